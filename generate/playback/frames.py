"""Small tools on a clip's frames: runs of them, envelopes over them, and poses between them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import ndimage
from scipy.interpolate import make_interp_spline

from motion_gen.core.blend import continued
from motion_gen.core.joints import FEET, PELVIS, Array, Flags
from motion_gen.core.poses import Poses
from motion_gen.core.rotations import matrix_to_quat, quat_to_matrix
from motion_gen.retarget.cleaning import smoothed

_STRIDE_SMOOTHING_FRAMES = 6.0  # takes the surge of each step out of a path


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The first frame, and the one after the last, of each run of true values."""
    edges = np.flatnonzero(np.diff(np.r_[False, flags, False])).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def envelope(values: Array, frames: int) -> Array:
    """A smooth curve on or above `values`, which rises `frames` before a peak and falls after."""
    widened = ndimage.maximum_filter1d(values, 2 * frames + 1, axis=0, mode="nearest")
    window = np.hanning(2 * frames + 3)
    return ndimage.convolve1d(widened, window / window.sum(), axis=0, mode="nearest")


def floor_path(poses: Poses) -> Array:
    """(T, 3): x, y (m) and unwrapped heading (rad) of the middle of the feet, smoothed."""
    left = (1.0, 1.0, 0.5) @ poses.rotations[:, [*FEET, PELVIS]][..., 1]
    yaw = np.unwrap(np.arctan2(-left[:, 0], left[:, 1]))
    return smoothed(np.c_[poses.positions[:, FEET, :2].mean(axis=1), yaw], _STRIDE_SMOOTHING_FRAMES)


def resampled(poses: Poses, frames: Array) -> Poses:
    """At fractional frame numbers, by a cubic spline: straight lines would jolt when slowed."""
    nearest = poses[np.rint(frames).astype(int)]
    if len(poses) < 4 or not (frames % 1).any():
        return nearest
    positions, rotations, joints = (
        make_interp_spline(np.arange(len(poses)), values)(frames)
        for values in (poses.positions, poses.rotations, poses.joints)
    )
    return replace(nearest, positions=positions, rotations=orthonormal(rotations), joints=joints)


def blended(past: Poses, wanted: Poses, frames: int) -> Poses:
    """`wanted[1:]`, continuing the two frames `past`. The difference fades out over `frames`."""
    return replace(
        wanted[1:],
        positions=continued(past.positions, wanted.positions, frames),
        rotations=orthonormal(continued(past.rotations, wanted.rotations, frames)),
        joints=continued(past.joints, wanted.joints, frames),
    )


def orthonormal(matrices: Array) -> Array:
    """The rotations nearest to (..., 3, 3) matrices that are almost rotations."""
    return quat_to_matrix(matrix_to_quat(matrices))

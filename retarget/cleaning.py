"""Taking glitches and noise out of a clip, and leaving a clean one as it is."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from motion_gen.core.errors import Refused
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import unflipped, wrap

# How much of each qpos column is worth a radian: metres, then quaternion components.
_UNITS = np.r_[[0.25] * 3, [0.5] * 4, np.ones(29)]
_SPIKE = 0.15  # units from the neighbours' median, beyond what their own movement explains
_BAD_FRAME_SHARE = 0.1  # of a frame's values: with more spikes, such as a T-pose, all of it goes
_QUIET, _HOPELESS = 0.004, 0.25  # units of noise: left alone below, refused above
_WILD_SHARE = 0.05  # of all angles
_EASINGS, _EASED_SHARE = 40, 0.85  # rounds; the share of the acceleration limit to aim for
_NOISE_GAIN = 0.6745 * np.sqrt(70)  # the median size of unit white noise's fourth difference


def cleaned(motion: Motion, robot: Robot) -> Motion:
    """The motion without spikes, noise or whole turns added to angles. Raises `Refused`."""
    qpos = motion.qpos.copy()
    sizes = np.linalg.norm(qpos[:, 3:7], axis=1)
    if (broken := ~np.isfinite(qpos).all(axis=1) | (sizes < 0.1)).any():
        raise Refused(f"frame {broken.argmax()} has a value that is not finite, or no rotation")
    qpos[:, 3:7] = unflipped(qpos[:, 3:7] / sizes[:, None])
    middle = (robot.lower + robot.upper) / 2
    qpos[:, 7:] = middle + wrap(qpos[:, 7:] - middle)
    excess = np.abs(qpos[:, 7:] - middle) - (robot.upper - middle)
    if (widest := np.abs(motion.joints).max()) > 2 * np.pi and (excess > 0.5).mean() > _WILD_SHARE:
        raise Refused(
            f"joint angles reach {widest:.0f} rad, far past the limits: are they degrees?"
        )
    qpos = despiked(qpos, _UNITS)
    qpos[:, 3:7] = unflipped(qpos[:, 3:7])
    qpos = _denoised(qpos, motion.fps)
    qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
    return Motion(qpos, motion.contacts, motion.fps)


def despiked(values: Array, units: Array | float) -> Array:
    """(T, N) values with spikes of a frame or two replaced by interpolation.

    `units` is how much of each column counts as much as one radian of a joint.
    """
    if len(values) < 7:
        return values
    median = ndimage.median_filter(values, 5, axes=0)[2:-2]  # the ends use their nearest window
    pace = ndimage.uniform_filter1d(np.abs(np.diff(median, axis=0)), 5, axis=0, mode="mirror")
    median, pace = np.pad(median, ((2, 2), (0, 0)), "edge"), np.pad(pace, ((2, 3), (0, 0)), "edge")
    spikes = np.abs(values - median) > _SPIKE * units + 3 * pace
    spikes |= spikes.mean(axis=1, keepdims=True) > _BAD_FRAME_SHARE
    values, frames = values.copy(), np.arange(len(values))
    for column in np.flatnonzero(spikes.any(axis=0) & ~spikes.all(axis=0)):
        good = ~spikes[:, column]
        values[:, column] = np.interp(frames, frames[good], values[good, column])
    return values


def smoothed(values: Array, frames: float) -> Array:
    """Gaussian smoothing along the first axis, with σ = `frames`. The ends keep their slope."""
    pad = int(4 * frames) + 1
    widths = [(pad, pad)] + [(0, 0)] * (values.ndim - 1)
    padded = np.pad(values, widths, "reflect", reflect_type="odd")
    return ndimage.gaussian_filter1d(padded, frames, axis=0)[pad:-pad]


def eased(motion: Motion, acceleration: Array) -> Motion:
    """The motion with joint accelerations above `acceleration` (rad/s²) smoothed away.

    It spreads each over the frames before and after. The solver cannot see ahead, so it would
    overshoot them.
    """
    qpos, most = motion.qpos.copy(), _EASED_SHARE * acceleration / motion.fps**2
    for _ in range(_EASINGS):
        changes = np.diff(qpos[:, 7:], 2, axis=0)
        if (np.abs(changes) <= 1.05 * most).all():
            break
        qpos[1:-1, 7:] += (changes - changes.clip(-most, most)) / 3
    return Motion(qpos, motion.contacts, motion.fps)


def _denoised(qpos: Array, fps: float) -> Array:
    if len(qpos) < 12:
        return qpos
    noise = np.median(np.abs(np.diff(qpos, 4, axis=0)), axis=0) / _NOISE_GAIN / _UNITS
    if np.median(noise[7:]) > _HOPELESS:
        raise Refused(
            f"the joint angles are mostly noise: {np.median(noise[7:]):.2f} rad from frame to "
            f"frame, limit {_HOPELESS} rad"
        )
    # Fast movement looks like noise in some joints, never in nearly all of them.
    for group in (slice(0, 3), slice(3, 7), slice(7, None)):
        level = np.quantile(noise[group], 0.2)
        if level > _QUIET:
            seconds = min(0.02 * (level / _QUIET) ** 0.4, 0.1)
            qpos[:, group] = smoothed(qpos[:, group], seconds * fps)
    return qpos

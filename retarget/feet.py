"""Where the feet go: planted ones stay put and on the floor, and lifted ones rejoin the source.

Places on the floor are complex numbers here, x + iy.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.joints import FEET, FPS, SOLE, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix

Places = NDArray[np.complex128]

_REACH_M = 0.08  # a foot that is said to be planted but is higher than this is not pulled down
_SCUFF_M = 0.018  # with neither foot planted, one that is this low bears the weight
_PIVOT_M = 0.002  # corners within about this height of the lowest share the pivot
_TWIST_RAD_S = 0.5  # a planted foot follows only as much of a twist as is faster than this
_FADE_FRAMES = 7  # the share of an offset that a frame of swing removes grows over this many
_SEAM_M = 0.01  # a smaller jump between history and source is taken for the foot's own movement


def plant(history: Motion, past: tuple[Array, Array], poses: Poses, flight_height: float) -> Poses:
    """`poses` with the feet moved, and with the contacts that they then have.

    `past` holds the link poses of the last two frames of `history`.
    """
    positions = poses.positions.copy()
    feet = np.concatenate([past[0][1:, FEET], positions[:, FEET]])  # frame 0 is history's last
    turns = np.concatenate([past[1][1:, FEET], poses.rotations[:, FEET]])
    corners = SOLE @ turns.swapaxes(-1, -2)
    depth = corners[..., 2].min(axis=-1)
    heights = feet[..., 2] + depth
    jump = np.maximum(heights[1:].min(axis=1) - 0.7 * flight_height, 0.0)[:, None]
    positions[..., 2] -= jump
    heights[1:] -= jump

    planted = np.concatenate([history.contacts[-1:], poses.contacts]) & (heights < _REACH_M)
    places = _places(feet)
    locked = _locked(planted, heights, places)
    planted[1:] |= locked
    keep = _fades(history.contacts, planted[1:])

    facing = _places(turns[..., :, 1])  # the y axis, which stays level as the foot rolls
    twist = np.angle(facing[1:] * facing[:-1].conj())
    twist[1:] = twist[1:].clip(-_TWIST_RAD_S / FPS, _TWIST_RAD_S / FPS)
    yaw = _accumulate(keep, locked, -twist * locked)

    above = corners[..., 2] - depth[..., None]
    shares = np.exp(-(above[1:] + above[:-1]) / (2 * _PIVOT_M))
    spun = _places(corners) * np.exp(1j * np.concatenate([np.zeros((1, 2)), yaw]))[..., None]
    slide = np.diff(places, axis=0) + (np.diff(spun, axis=0) * shares).sum(-1) / shares.sum(-1)
    pushes = -slide * locked
    pushes[0] += ~locked[0] * keep[0] * _seam(_places(past[0][0, FEET]), places)
    shift = _accumulate(keep, locked, pushes)

    lift = _accumulate(keep * ~planted[1:], np.zeros_like(locked), -heights[1:] * planted[1:])
    lift = np.maximum(lift, -heights[1:])
    positions[:, FEET] += np.stack([shift.real, shift.imag, lift], axis=-1)
    rotations = poses.rotations.copy()
    rotations[:, FEET] = quat_to_matrix(euler_to_quat(0, 0, yaw)) @ turns[1:]
    return replace(poses, positions=positions, rotations=rotations, contacts=planted[1:])


def _places(points: Array) -> Places:
    return points[..., 0] + 1j * points[..., 1]


def _locked(planted: Flags, heights: Array, places: Places) -> Flags:
    """(T, 2): the foot may not slide on its way into the frame."""
    locked = planted[1:] & planted[:-1]
    low = planted | (heights < _SCUFF_M)
    scuffing = low[1:] & low[:-1] & ~locked.any(axis=1, keepdims=True)
    slower = np.where(scuffing, np.abs(np.diff(places, axis=0)), np.inf).argmin(axis=1)
    return np.asarray(locked | (scuffing & (slower[:, None] == (0, 1))))


def _fades(earlier: Flags, planted: Flags) -> Array:
    """(T, 2): the share of its offset that a foot keeps, less the longer it has been lifted."""
    contacts = np.concatenate([earlier[-_FADE_FRAMES:], planted])
    frames = np.arange(len(contacts))[:, None]
    last_down = np.maximum.accumulate(np.where(contacts, frames, -_FADE_FRAMES), axis=0)
    lifted = (frames - last_down)[-len(planted) - 1 : -1] + 1
    return np.maximum(1 - lifted / _FADE_FRAMES, 0.0)


def _accumulate(keep: Array, locked: Flags, pushes: NDArray) -> NDArray:
    """Offsets (T, 2) that take each frame's push, and fade unless the foot is locked."""
    left, right, offsets = 0.0, 0.0, []
    for (a, b), (c, d) in zip(np.where(locked, 1.0, keep).tolist(), pushes.tolist(), strict=True):
        left, right = a * left + c, b * right + d
        offsets.append((left, right))
    return np.array(offsets)


def _seam(before: Places, places: Places) -> Places:
    """The offset that a swinging foot has in history: the jump that its speed does not explain."""
    steps = np.diff([before, *places[:3]], axis=0)
    expected = steps[::2].mean(axis=0)
    doubt = _SEAM_M * (1 if len(steps) > 2 else 3) + np.abs(expected) / 4
    jump = expected - steps[1]
    return jump * (1 - doubt / np.maximum(np.abs(jump), doubt))

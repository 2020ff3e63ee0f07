"""Foot locking: planted feet stay put and on the floor, and lifted ones rejoin the source.

Each foot gets an offset from the source in height, heading and position, which `spread` smooths
over time. Floor positions (*places*) are complex numbers, x + iy, in metres.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.g1 import FOOT_AXIS, FOOT_OUTLINE, SOLE_BALL_RADIUS_M
from motion_gen.core.joints import FEET, FPS, Array, Flags
from motion_gen.core.poses import Poses
from motion_gen.core.shapes import nearest_way

from .offsets import spread

Places = NDArray[np.complex128]

_FEET = slice(FEET[0], FEET[1] + 1, FEET[1] - FEET[0])  # quicker to index with than the list
_REACH_M = 0.08  # a foot that is said to be planted but is higher than this is not pulled down
_SCUFF_M = 0.021  # with neither foot planted, one that is this low bears the weight
_PIVOT_M = 0.002  # corners within about this height of the lowest share the pivot
_BALL_M = 0.008 * (
    FOOT_OUTLINE[:, 0] < 0
)  # as if the heel were higher: a flat foot turns on its ball
_TWIST_RAD_S = 1.8  # a planted foot's slower twist is a slip, and a faster one a pivot
_SEAM_M = 0.01  # a smaller jump between history and source is taken for the foot's own movement
_RIGID, _SKIMMING, _SWINGING = 1e9, 30.0, 3.0  # stiffnesses, for `spread`
_APART_M = 0.085  # the least distance between the two feet's `FOOT_AXIS`
_PARTINGS, _PARTING = 6, 10.0  # rounds of moving the feet apart, and the pull that each adds


def plant(past: Poses, poses: Poses, flight_height: float) -> Poses:
    """`poses` with the feet corrected to continue the two frames `past`, and new contacts.

    The body is lowered wherever its lower foot would come near `flight_height`, m.
    """
    positions, rotations = poses.positions.copy(), poses.rotations.copy()
    feet = np.concatenate([past.positions[1:, _FEET], positions[:, _FEET]])  # 0 is the last frame
    turns = np.concatenate([past.rotations[1:, _FEET], rotations[:, _FEET]])
    corners = FOOT_OUTLINE @ turns.swapaxes(-1, -2)
    depths = corners[..., 2].min(axis=-1)
    heights, places = feet[..., 2] + depths, _places(feet)

    too_high = np.maximum(heights[1:].min(axis=1) - 0.7 * flight_height, 0.0)[:, None]
    positions[..., 2] -= too_high
    heights[1:] -= too_high
    planted = np.concatenate([past.contacts[1:], poses.contacts]) & (heights < _REACH_M)
    down = planted[1:]
    lift = spread(np.full(down.shape, _SWINGING), 0.0, 1 + _RIGID * down, -heights[1:] * down)
    lift = np.maximum(lift, -heights[1:])
    heights[1:] += lift

    locked = _locked(planted, heights)
    stiffness = np.where(locked, _RIGID, _SWINGING + _SKIMMING * np.exp(-heights[1:] / _SCUFF_M))
    facing = _places(turns[..., :, 1])  # the y axis, which stays level as the foot rolls
    twist = np.angle(facing[1:] * facing[:-1].conj())
    twist[1:] *= np.exp(-((twist[1:] * FPS / _TWIST_RAD_S) ** 2))
    yaw = spread(stiffness, -twist * locked)

    above = corners[..., 2] - depths[..., None] + _BALL_M
    pivots = np.exp(-(above[1:] + above[:-1]) / (2 * _PIVOT_M))
    spun = _places(corners + SOLE_BALL_RADIUS_M * turns[..., None, :, 2])
    spin = np.exp(1j * yaw)[..., None]
    spun[1:] *= spin
    rolled = ((spun[1:] - spun[:-1]) * pivots).sum(axis=-1) / pivots.sum(axis=-1)
    pushes = (places[:-1] - places[1:] - rolled) * locked
    pushes[0] += ~locked[0] * _seam(_places(past.positions[0, _FEET]), places)

    turns, axes = rotations[:, _FEET], _places(turns[1:].swapaxes(-1, -2)) * spin
    turns[..., 0, :], turns[..., 1, :] = axes.real, axes.imag
    positions[:, _FEET, 2] += lift
    shift = _parted(positions[:, _FEET], turns, stiffness, pushes)
    positions[:, _FEET, 0] += shift.real
    positions[:, _FEET, 1] += shift.imag
    return replace(poses, positions=positions, rotations=rotations, contacts=down | locked)


def outlines(positions: Array, rotations: Array) -> Array:
    """World positions (T, 2, 6, 3) of both feet's `FOOT_OUTLINE`, from link poses."""
    return positions[:, FEET, None] + FOOT_OUTLINE @ rotations[:, FEET].swapaxes(-1, -2)


def _places(points: Array) -> Places:
    return points[..., 0] + 1j * points[..., 1]


def _locked(planted: Flags, heights: Array) -> Flags:
    """(T, 2): whether each foot must not slide between the previous frame and this one."""
    locked = planted[1:] & planted[:-1]
    low = planted | (heights < _SCUFF_M)
    return np.where(locked.any(axis=1, keepdims=True), locked, low[1:] & low[:-1])


def _parted(feet: Array, turns: Array, stiffness: Array, pushes: Places) -> Places:
    """Each foot's floor offset, changing by `pushes` a frame, but with the feet kept apart."""
    shift, ends = spread(stiffness, pushes), feet[..., None, :] + FOOT_AXIS @ turns.swapaxes(-1, -2)
    # Usually the left foot is well to the left of the right one's axis, and nothing more is needed.
    left = _places(turns[:, 1:, None, :, 1]).conj()
    across = ((_places(ends) + shift[..., None]) * left).real
    if (across[:, 0, :, None] - across[:, 1, None]).min() >= _APART_M:
        return shift
    ends = ends.T  # xyz, end, foot, frame
    spans, between = ends[:, 1] - ends[:, 0], ends[:, 0, 1] - ends[:, 0, 0]
    pull, rest = np.ones(stiffness.shape), np.zeros(stiffness.shape, dtype=complex)
    for _ in range(_PARTINGS):
        shift = spread(stiffness, pushes, pull, rest)
        apart = shift[:, 1] - shift[:, 0]
        moved = between + np.array([apart.real, apart.imag, np.zeros(len(apart))])
        way = nearest_way(spans[:, 0], spans[:, 1], moved)
        distances = np.linalg.norm(way, axis=0)
        if not (close := distances < _APART_M).any():
            break
        # Sideways, and the way that the middles lie, since crossed soles have no nearest side.
        sideways = _places(turns[close, :, :, 1].sum(axis=1))
        middles = _places((moved + (spans[:, 1] - spans[:, 0]) / 2).T[close])
        sideways *= np.where((middles * sideways.conj()).real > 0, 1, -1) / (abs(sideways) + 1e-9)
        away = sideways * (_APART_M + 0.004 - distances[close])
        rest[close] = shift[close] + away[:, None] * (-0.6, 0.6)
        pull[close] += _PARTING
    return shift


def _seam(before: Places, places: Places) -> Places:
    """The offset of a swinging foot at the join with the history.

    It is the part of the jump between them that the speed of the foot does not explain.
    """
    steps = places[:3] - np.concatenate([before[None], places[:-1][:2]])
    expected = (steps[0] + steps[2]) / 2 if len(steps) > 2 else steps[0]
    doubt = _SEAM_M * (1 if len(steps) > 2 else 3) + np.abs(expected) / 4
    jump = expected - steps[1]
    return jump * (1 - doubt / np.maximum(np.abs(jump), doubt))

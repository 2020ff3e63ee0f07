"""Finding the floor under a whole clip, and the frames on which each foot is planted."""

from __future__ import annotations

import cmath
from dataclasses import replace
from itertools import product

import numpy as np
from scipy import ndimage

from motion_gen.core.errors import Refused
from motion_gen.core.g1 import PLANTED_HEIGHT_M, PLANTED_SPEED_M_S
from motion_gen.core.joints import FEET, FPS, Array, Flags
from motion_gen.core.motion import rates
from motion_gen.core.poses import Poses

from .feet import outlines

_LONGEST_FLIGHT_FRAMES = 25
_UNEVEN_M = 0.12  # a floor that varies by more is stairs or a platform, and not a capture's error
_DRAGGED_M, _DRAGGED_M_S = 0.012, 0.9  # with no other support, a foot this low may slide this fast
_CREEP_M, _CREEP_RAD = 0.1, 0.5  # how far a planted foot may stray before it takes a step
_STEP = np.sin(np.linspace(0, np.pi, 9)[1:-1])  # its height in each frame, in clearances
_CLEARANCE_M = 0.028  # of a swinging foot, reached at
_CLEARED_M_S = 1.5


class UnevenFloor(Refused):
    """The feet rest at heights that differ by `spread_m`, as on stairs or a platform."""

    def __init__(self, spread_m: float, time_s: float) -> None:
        super().__init__(spread_m, time_s)
        self.spread_m, self.time_s = spread_m, time_s

    def __str__(self) -> str:
        return (
            f"the motion needs more than a flat floor: where the feet rest varies by "
            f"{self.spread_m:.2f} m, most at {self.time_s:.1f} s, limit {_UNEVEN_M} m"
        )


def grounded(poses: Poses) -> Poses:
    """The poses moved onto a floor at zero, with new contacts and swinging feet clear of it."""
    points = outlines(poses.positions, poses.rotations)
    heights = points[..., 2].min(axis=-1)
    speeds = np.linalg.norm(rates(points[..., :2], FPS), axis=-1).min(axis=-1)
    floor = _floor(heights, speeds)[:, None]
    heights = heights - floor
    resting = (heights < PLANTED_HEIGHT_M) & (
        np.hypot(speeds, 1.5 * rates(heights, FPS)) < PLANTED_SPEED_M_S
    )
    dragged = (heights < _DRAGGED_M) & (speeds < _DRAGGED_M_S)
    contacts = _steady(resting | (dragged & ~resting.any(axis=1, keepdims=True)))
    contacts, stepping = _with_steps(contacts, points)
    # A foot eases down beside a planted one, but drops from clear air if it is the first to land.
    far = 1 - 2 * ndimage.uniform_filter1d(1.0 * contacts, 5, axis=0, mode="nearest")
    free = np.maximum(far, ~contacts.any(axis=1, keepdims=True))
    swing = np.interp(speeds, [PLANTED_SPEED_M_S, _CLEARED_M_S], [0, 1]) * free
    lift = np.maximum(_CLEARANCE_M * np.maximum(swing, stepping) - heights, 0.0) * ~contacts
    positions = poses.positions.copy()
    positions[..., 2] -= floor
    positions[:, FEET, 2] += lift
    return replace(poses, positions=positions, contacts=contacts)


def _floor(heights: Array, speeds: Array) -> Array:
    """(T,): the height of whatever the feet stand on, m. Raises `Refused` if it is uneven."""
    lowest = heights.min(axis=1)
    level = ndimage.grey_opening(lowest, _LONGEST_FLIGHT_FRAMES, mode="reflect")
    usual = np.median(level)
    # Captures from video sink for a moment as the person nears the camera. That is no stair.
    filled = ndimage.grey_closing(level, _LONGEST_FLIGHT_FRAMES, mode="constant", cval=usual)
    rests = level + (filled - level).clip(0, _UNEVEN_M)
    if np.ptp(rests) > _UNEVEN_M:
        raise UnevenFloor(float(np.ptp(rests)), float(np.abs(rests - usual).argmax() / FPS))
    standing = ((heights < level[:, None] + PLANTED_HEIGHT_M) & (speeds < PLANTED_SPEED_M_S)).any(
        axis=1
    )
    if standing.any():
        level = np.interp(np.arange(len(level)), np.flatnonzero(standing), lowest[standing])
    return ndimage.gaussian_filter1d(level, 4.0, mode="nearest")


def _with_steps(contacts: Flags, points: Array) -> tuple[Flags, Array]:
    """Contacts with a small step wherever a planted foot has crept far, and those steps' heights.

    Locked for good, such a foot would be left behind.
    """
    contacts, heights = contacts.copy(), np.zeros(contacts.shape)
    places = points[..., 0] + 1j * points[..., 1]
    toes, facings = places[..., 2:4].mean(axis=-1), places[..., 0] - places[..., 1]
    anchors, half = [0, 0], len(_STEP) // 2
    for t, foot in product(range(half, len(contacts) - half), (0, 1)):
        if not (contacts[t - 1, foot] and contacts[t, foot]):
            anchors[foot] = t
            continue
        crept = abs(toes[t, foot] - toes[anchors[foot], foot]) > _CREEP_M
        turned = abs(cmath.phase(facings[t, foot] * facings[anchors[foot], foot].conjugate()))
        frames = slice(t - half, t + half + 1)
        if (crept or turned > _CREEP_RAD) and contacts[frames].all():
            contacts[frames, foot], heights[frames, foot] = False, _STEP
            anchors[foot] = t
    return contacts, heights


def _steady(contacts: Flags) -> Flags:
    """Contacts with gaps of a single frame filled."""
    filled = contacts.copy()
    filled[1:-1] |= contacts[:-2] & contacts[2:]
    return filled

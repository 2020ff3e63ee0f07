"""Our constraints and routes as the feature values that ARDY is conditioned on."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from motion_gen.core.intent import Constraint, Keyframe, Waypoint
from motion_gen.core.joints import FPS, Array

from ..constraint_frames import frame_of
from . import features
from .features import HEADING, POSITIONS, ROOT_WIDTH, ROTATIONS, WIDTH
from .window import NOTHING, Observed

_WRISTS_AND_ANKLES = {"left_foot": 6, "right_foot": 13, "left_hand": 24, "right_hand": 32}
_FLOOR_PLACE = [2, 0]  # our x and y


def observe(constraints: Sequence[Constraint]) -> Observed:
    """Waypoints and keyframes, on the frames of a rollout. Where two overlap, the later wins.

    ARDY takes a hand or foot only as part of a pose, so `constraints` makes a keyframe of each
    `LimbTarget`; any that is left is ignored.
    """
    given = [each for each in constraints if isinstance(each, Waypoint | Keyframe)]
    if not given:
        return NOTHING
    frames, rows = np.unique([frame_of(each) for each in given], return_inverse=True)
    values, mask = np.zeros((len(frames), WIDTH)), np.zeros((len(frames), WIDTH), bool)
    for row, constraint in zip(rows, given, strict=True):
        if isinstance(constraint, Keyframe):
            columns = _columns(constraint.limbs)
            values[row, columns] = features.from_qpos(constraint.qpos[None])[0, columns]
            mask[row, columns] = True
            continue
        values[row, _FLOOR_PLACE], mask[row, _FLOOR_PLACE] = constraint.position, True
        if constraint.yaw is not None:
            values[row, HEADING] = np.cos(constraint.yaw), np.sin(constraint.yaw)
            mask[row, HEADING] = True
    return Observed(frames, values, mask)


def observe_track(track: Array, frames: Sequence[int]) -> Observed:
    """Root waypoints with headings, on some frames of a (T, 3) track of x, y and yaw."""
    return observe(
        [Waypoint((frame + 1) / FPS, track[frame, :2], track[frame, 2]) for frame in frames]
    )


def _columns(limbs: Sequence[str]) -> np.ndarray:
    """A whole pose sets positions alone. A limb sets its end and tip, and the pelvis too."""
    if not limbs:
        return np.arange(POSITIONS.stop)
    joints = [_WRISTS_AND_ANKLES[limb] for limb in limbs if limb != "pelvis"]
    starts = [POSITIONS.start + 3 * (joint - 1) for joint in joints]
    starts += [ROTATIONS.start + 6 * joint for joint in (0, *joints)]
    return np.r_[:ROOT_WIDTH, np.add.outer(starts, np.arange(6)).ravel()]

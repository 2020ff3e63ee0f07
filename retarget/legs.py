"""Keeping the wanted feet within reach of the legs."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.g1 import LegDimensions
from motion_gen.core.joints import FEET, JOINTS, PELVIS, SIDES
from motion_gen.core.poses import Poses

KNEE_JOINTS = [JOINTS.index(f"{side}_knee_joint") for side in SIDES]

EASY_KNEE_RAD = 0.25  # straighter than this, a millimetre of reach swings the knee
_SLACK_M = 0.001
_MOST_SINK_M = 0.08
_SINK_SHAPE = np.array([0.15, 0.5, 0.85, 1.0, 0.85, 0.5, 0.15])  # over the frames around a need


def within_reach(poses: Poses, leg: LegDimensions) -> Poses:
    """The poses, changed wherever a leg is too short to reach its foot.

    The body eases down to a planted foot, and a lifted foot is drawn in. The solver would do the
    same, but a frame at a time, with the knee snapping straight.
    """
    at, turns = poses.positions, poses.rotations
    legs = leg.spans(at[:, PELVIS], turns[:, PELVIS], at.take(FEET, 1), turns.take(FEET, 1))
    longest = leg.length_at(poses.joints[:, KNEE_JOINTS].clip(0.0, EASY_KNEE_RAD)) + _SLACK_M
    spare = longest**2 - (legs**2).sum(axis=-1)
    if spare.min() >= 0:
        return poses
    needs = (-legs[..., 2] - np.sqrt((spare + legs[..., 2] ** 2).clip(0))).clip(0, _MOST_SINK_M)
    needed = (needs * poses.contacts * (spare < 0)).max(axis=1)
    sink, reach = np.zeros((len(poses) + len(_SINK_SHAPE) - 1, 1)), len(_SINK_SHAPE) // 2
    for frame in needed.nonzero()[0]:
        around = sink[frame : frame + len(_SINK_SHAPE), 0]
        np.maximum(around, needed[frame] * _SINK_SHAPE, out=around)
    sink = sink[reach:-reach]
    legs[..., 2] += sink
    excess = (1 - longest / np.maximum(np.linalg.norm(legs, axis=-1), longest)) * ~poses.contacts
    positions = at.copy()
    positions[..., 2] -= sink
    positions[:, FEET] = at[:, FEET] - legs * excess[..., None]
    return replace(poses, positions=positions)

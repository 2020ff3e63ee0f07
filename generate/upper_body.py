"""Giving some of the waist and arm joints a motion of their own, whatever the legs do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motion_gen.core.blend import fading
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

_COASTING_FRAMES = 6


def with_joints(poses: Poses, joints: Sequence[int], angles: Array, robot: Robot) -> Poses:
    """The poses with `joints` at `angles`, (T, len(joints)), and their links moved to suit.

    `joints` are a whole arm, both arms, or the waist and both arms.
    """
    all_angles = poses.joints.copy()
    all_angles[:, list(joints)] = angles
    at_origin = np.c_[np.tile([0.0, 0, 0, 1, 0, 0, 0], (len(poses), 1)), all_angles]
    own_positions, own_rotations = robot.link_poses(at_origin)
    base, links = robot.parents[joints[0]], [joint + 1 for joint in joints]
    turn = poses.rotations[:, base] @ own_rotations[:, base].swapaxes(1, 2)
    offsets = own_positions[:, links] - own_positions[:, [base]]
    positions, rotations = poses.positions.copy(), poses.rotations.copy()
    positions[:, links] = poses.positions[:, [base]] + offsets @ turn.swapaxes(1, 2)
    rotations[:, links] = turn[:, None] @ own_rotations[:, links]
    return replace(poses, positions=positions, rotations=rotations, joints=all_angles)


def left_where_they_are(stop: Poses, history: Motion, joints: Sequence[int], robot: Robot) -> Poses:
    """A stop that follows `history`, in which `joints` only come to rest."""
    if not joints:
        return stop
    before, last = history.joints[-2:, list(joints)]
    coasting = fading(np.zeros_like(last), last - before, len(stop), _COASTING_FRAMES)
    return with_joints(stop, joints, last + coasting, robot)

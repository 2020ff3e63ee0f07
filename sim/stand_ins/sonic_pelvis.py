"""Works out the pelvis's position, which SONIC's protocol leaves out and our trackers need."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot, sole_corners

_GRIP_M = 0.003  # a sole corner this much higher than the lowest has 1/e of its say


def with_pelvis_position(robot: Robot, rows: Array) -> Motion:
    """The motion of (T, 33) pelvis quaternions and joints whose lowest foot does not slide."""
    qpos = np.c_[np.zeros((len(rows), 3)), rows]
    corners = sole_corners(*robot.link_poses(qpos)).reshape(len(rows), -1, 3)
    qpos[:, 2] = -corners[..., 2].min(axis=1)
    heights = corners[..., 2] + qpos[:, 2:3]
    grip = np.exp(-(heights[1:] + heights[:-1]) / (2 * _GRIP_M)) + 1e-300
    slide = np.einsum("tc,tcx->tx", grip, np.diff(corners[..., :2], axis=0))
    qpos[1:, :2] = -np.cumsum(slide / grip.sum(axis=1, keepdims=True), axis=0)
    down = heights.reshape(len(rows), 2, -1).min(axis=2) < _GRIP_M
    return Motion(qpos, down)

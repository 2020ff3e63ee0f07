"""Turns what an IMU and joint encoders measure into the state of a simulated robot."""

from __future__ import annotations

import numpy as np

from motion_gen.core.g1 import SUPPORT_M
from motion_gen.core.joints import FPS, Array
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import CONJUGATE, euler_to_quat, quat_multiply

from .trackers.tracker import twist_angle


def as_measured(robot: Robot, simulated: Array, postures: Array) -> tuple[Array, Array]:
    """The measured robot's qpos in the simulation, and what to add to the simulated one's qvel.

    `simulated` is (2, 36) qpos and `postures` (2, 33) orientations and joint angles, of the same
    two frames. Position is not measured, so the point that both robots stand on is kept in place.
    """
    yaw = twist_angle(simulated[1, 3:7]) - twist_angle(postures[1, :4])
    quats = quat_multiply(euler_to_quat(0, 0, yaw), postures[:, :4])
    measured = np.c_[simulated[:, :3], quats, postures[:, 4:]]
    soles = sole_corners(*robot.link_poses(np.r_[simulated, measured])).reshape(2, 2, -1, 3)
    heights = soles[..., 2] - soles[..., 2].min(axis=2, keepdims=True)
    if soles[0, ..., 2].min(axis=1).max() < SUPPORT_M:
        pivot = heights.max(axis=(0, 1)).argmin()
        measured[:, :2] += soles[0, :, pivot, :2] - soles[1, :, pivot, :2]
    measured[:, 2] += soles[0, ..., 2].min(axis=1) - soles[1, ..., 2].min(axis=1)
    return measured[1], _velocity(measured) - _velocity(simulated)


def _velocity(rows: Array) -> Array:
    """As MuJoCo's qvel, over one frame."""
    turn, change = quat_multiply(rows[0, 3:7] * CONJUGATE, rows[1, 3:7]), rows[1] - rows[0]
    return np.r_[change[:3], np.copysign(2, turn[0]) * turn[1:], change[7:]] * FPS

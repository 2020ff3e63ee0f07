"""Leg odometry: how far the pelvis moves, from the joint angles and the pelvis's orientation."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot, sole_corners


def soles_from_pelvis(robot: Robot, joints: Array, orientation: Array) -> Array:
    """(8, 3): from the pelvis to each corner of both soles, m, along the world's axes."""
    qpos = np.concatenate([np.zeros(3), orientation / np.linalg.norm(orientation), joints])
    return sole_corners(*robot.link_poses(qpos[None])).reshape(-1, 3)


def pelvis_height_m(soles: Array) -> float:
    """Above the lowest corner."""
    return float(-soles[:, 2].min())


def pelvis_shift(soles_before: Array, soles: Array) -> Array:
    """(2,), m: the lowest corner bears the weight and stays put, so the pelvis moves against it."""
    planted = (soles_before[:, 2] + soles[:, 2]).argmin()
    return soles_before[planted, :2] - soles[planted, :2]

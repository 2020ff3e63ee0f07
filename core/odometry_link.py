"""From odometry of any link, such as the lidar in the head, to the pose of the pelvis."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from .joints import Array
from .robot import Robot
from .rotations import euler_to_quat, matrix_to_quat, quat_to_matrix, tilt

LIDAR = "mid360_link"
UPRIGHT_LIDAR = "mid360_upright"  # for a driver that turns the lidar's data the right way up
_UPSIDE_DOWN_RAD = 2.4  # further than a robot that lies on the floor
# The lidar hangs upside down. Older URDFs, the stock one among them, show it upright; this is its
# pose on the torso in unitree_ros d6f13aa.
_LIDAR_XYZ_M, _LIDAR_RPY_RAD = (0.0002835, 0.00003, 0.428434), (np.pi, 0.0511207, 0.0)


def pelvis_poses(robot: Robot, link_name: str, link_poses: Array, joints: Array) -> Array:
    """(T, 7) positions and wxyz quaternions of the pelvis, from the link's and (T, 29) joints."""
    link, mount = _mount(robot, link_name)
    at_origin = np.c_[np.tile([0, 0, 0, 1, 0, 0, 0], (len(joints), 1)), joints]
    positions, rotations = (part[:, link] for part in robot.link_poses(at_origin))
    turns = quat_to_matrix(link_poses[:, 3:]) @ (rotations @ mount[:3, :3]).swapaxes(1, 2)
    offsets = np.einsum("tij,tj->ti", turns, positions + rotations @ mount[:3, 3])
    return np.c_[link_poses[:, :3] - offsets, matrix_to_quat(turns)]


def is_upside_down(pelvis: Array) -> bool:
    """Whether (..., 7) poses mostly are, which means that the link or the world is misdescribed."""
    return bool(np.median(tilt(pelvis[..., 3:])) > _UPSIDE_DOWN_RAD)


@lru_cache(maxsize=8)
def _mount(robot: Robot, name: str) -> tuple[int, Array]:
    if name not in (LIDAR, UPRIGHT_LIDAR):
        return robot.mount(name)
    link, mount = robot.mount(LIDAR)
    is_shown_upright = mount[2, 2] > 0
    if name == UPRIGHT_LIDAR:
        return link, mount if is_shown_upright else mount @ np.diag([1.0, -1.0, -1.0, 1.0])
    if is_shown_upright:
        mount[:3, :3], mount[:3, 3] = quat_to_matrix(euler_to_quat(*_LIDAR_RPY_RAD)), _LIDAR_XYZ_M
    return link, mount

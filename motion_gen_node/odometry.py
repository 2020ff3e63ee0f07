"""Where the pelvis is, from odometry of the pelvis or of any link, such as the head's lidar."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from nav_msgs.msg import Odometry

from motion_gen.core.drift import STALE_S
from motion_gen.core.errors import InputError
from motion_gen.core.joints import PELVIS_FRAMES, Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat, quat_to_matrix

from .messages import position_of, quat_of, seconds_of

_CLOCK_SLACK_S = 0.1


class OdometryReader:
    """Its methods raise `InputError` for a message that cannot be used."""

    def __init__(self, robot: Robot, link: str) -> None:
        """`link` names the URDF link that the odometry follows; empty: its child_frame_id does."""
        self._robot, self._link = robot, link
        self._mount = lru_cache(maxsize=4)(robot.mount)
        if link not in PELVIS_FRAMES:
            self._mount(link)

    def needs_joints(self, message: Odometry) -> bool:
        return (self._link or message.child_frame_id) not in PELVIS_FRAMES

    def pelvis(self, message: Odometry, joints: Array) -> Array:
        """(7,): position and wxyz quaternion in the message's frame."""
        pose = message.pose.pose
        position, quat = position_of(pose, "the odometry"), quat_of(pose, "the odometry")
        if not self.needs_joints(message):
            return np.r_[position, quat]
        link, mount = self._mount(self._link or message.child_frame_id)
        positions, rotations = self._robot.link_poses(np.r_[0, 0, 0, 1, 0, 0, 0, joints][None])
        offset = positions[0, link] + rotations[0, link] @ mount[:3, 3]
        turn = quat_to_matrix(quat) @ (rotations[0, link] @ mount[:3, :3]).T
        return np.r_[position - turn @ offset, matrix_to_quat(turn)]

    @staticmethod
    def age_s(message: Odometry, robot_time_s: float) -> float:
        """By the robot's ROS clock, which need not be this machine's. Unstamped means now."""
        stamp_s = seconds_of(message.header.stamp)
        age_s = robot_time_s - stamp_s if stamp_s else 0.0
        if not -_CLOCK_SLACK_S <= age_s <= STALE_S:
            raise InputError(f"odometry must be stamped within {STALE_S:g} s of the robot's clock")
        return max(age_s, 0.0)

"""Reading `odom` messages, of the pelvis or of any link."""

from __future__ import annotations

import numpy as np
from nav_msgs.msg import Odometry

from motion_gen.core.errors import InputError
from motion_gen.core.joints import PELVIS_FRAMES, STAND, Array
from motion_gen.core.localization import ODOMETRY_STALE_S
from motion_gen.core.odometry_link import UPRIGHT_LIDAR, is_upside_down, pelvis_poses
from motion_gen.core.robot import Robot
from motion_gen.core.state import OdometryReading

from .messages import position_of, quat_of, seconds_of

_CLOCK_SLACK_S = 0.1
_LONGEST_FRAME_ID = 200


class OdometryReader:
    """Its methods raise `InputError` for a message that cannot be used."""

    def __init__(self, robot: Robot, link: str) -> None:
        """`link` names the URDF link that the odometry follows; empty: its child_frame_id does."""
        self._robot, self._link = robot, link
        if link not in PELVIS_FRAMES:  # so that a wrong name stops the start
            pelvis_poses(robot, link, robot.stand()[None, :7], STAND[None])

    def pelvis(self, message: Odometry, joints: Array) -> Array:
        """(7,): position and wxyz quaternion in the message's frame."""
        pose, link = message.pose.pose, self._link or message.child_frame_id
        pelvis = np.r_[position_of(pose, "the odometry"), quat_of(pose, "the odometry")]
        if link not in PELVIS_FRAMES:
            pelvis = pelvis_poses(self._robot, link, pelvis[None], joints[None])[0]
        if is_upside_down(pelvis):
            raise InputError(
                "it shows the robot upside down. The G1's lidar hangs that way: publish odometry "
                f"in a frame with z up, and set odom_link to {UPRIGHT_LIDAR} if the driver turns "
                "the lidar's data upright"
            )
        return pelvis

    def reading(self, message: Odometry, joints: Array, robot_time_s: float) -> OdometryReading:
        """Its age is by the robot's ROS clock. Unstamped means now."""
        stamp_s = seconds_of(message.header.stamp)
        age_s = robot_time_s - stamp_s if stamp_s else 0.0
        if not -_CLOCK_SLACK_S <= age_s <= ODOMETRY_STALE_S:
            raise InputError(
                f"it must be stamped within {ODOMETRY_STALE_S:g} s of the robot's clock"
            )
        frame_id = message.header.frame_id.removeprefix("/")[:_LONGEST_FRAME_ID] or "odom"
        return OdometryReading(self.pelvis(message, joints), max(age_s, 0.0), frame_id)

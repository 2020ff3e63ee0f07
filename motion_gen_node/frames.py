"""Brings poses into odometry's frame: by tf2 where it is installed, or not at all."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable

import numpy as np
from rclpy.node import Node
from rclpy.time import Time

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.joints import PELVIS_FRAMES
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import heading


class Frames:
    """`world` is the name of odometry's frame, and `robot_pose` gives the robot's pose in it."""

    def __init__(self, node: Node, robot_pose: Callable[[], Pose2]) -> None:
        self.world, self._robot_pose = "odom", robot_pose
        self._buffer = None
        if importlib.util.find_spec("tf2_ros"):
            import tf2_ros

            self._buffer = tf2_ros.Buffer()
            self._listener = tf2_ros.TransformListener(self._buffer, node)

    @staticmethod
    def moves_with_robot(frame: str) -> bool:
        return bool(frame) and frame.removeprefix("/") in PELVIS_FRAMES

    def origin(self, frame: str) -> Pose2:
        """Where a frame lies on the floor now. Raises `InputError` if that is not known."""
        world, frame = self.world, frame.removeprefix("/")
        if frame in ("", world):
            return ORIGIN
        if self.moves_with_robot(frame):
            return self._robot_pose()
        if self._buffer is None or not self._buffer.can_transform(world, frame, Time()):
            why = "tf2 is not installed" if self._buffer is None else "tf2 has no transform for it"
            raise InputError(f"unknown frame {quoted(frame)}: {why}; use {world} or base_link")
        transform = self._buffer.lookup_transform(world, frame, Time()).transform
        turn, shift = transform.rotation, transform.translation
        return Pose2(shift.x, shift.y, float(heading(np.array([turn.w, turn.x, turn.y, turn.z]))))

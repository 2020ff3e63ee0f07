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
    def __init__(self, node: Node, robot_pose: Callable[[], Pose2]) -> None:
        self.world = "odom"  # until odometry names its own
        self._robot_pose = robot_pose
        self._buffer = None
        if importlib.util.find_spec("tf2_ros"):
            import tf2_ros

            self._buffer = tf2_ros.Buffer()
            self._listener = tf2_ros.TransformListener(self._buffer, node)

    def origin(self, frame: str) -> Pose2:
        """Where a frame lies on the floor. The robot's own frames mean where it is now."""
        frame = frame.removeprefix("/")
        if frame in ("", self.world):
            return ORIGIN
        if frame in PELVIS_FRAMES:
            return self._robot_pose()
        if self._buffer is None or not self._buffer.can_transform(self.world, frame, Time()):
            why = "tf2 is not installed" if self._buffer is None else "tf2 has no transform for it"
            known = f"use {self.world} or base_link"
            raise InputError(f"unknown frame {quoted(frame)}: {why}; {known}")
        transform = self._buffer.lookup_transform(self.world, frame, Time()).transform
        turn, shift = transform.rotation, transform.translation
        return Pose2(shift.x, shift.y, float(heading(np.array([turn.w, turn.x, turn.y, turn.z]))))

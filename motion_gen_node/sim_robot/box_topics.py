"""The simulated robot's box: its fingers obey `markers`, and its pose goes out on `box`."""

from __future__ import annotations

import math
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.node import Node

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.planar import Pose2
from motion_gen.core.step import Box, BoxPlace
from motion_gen.sim.simulated_robot import SimulatedRobot

from .. import messages


class BoxTopics:
    """`numbers` are the parameter `box`."""

    def __init__(self, node: Node, robot: SimulatedRobot, numbers: list[float]) -> None:
        x, y, z, degrees, depth, width, height, mass_kg = numbers
        place = BoxPlace(Pose2(x, y, math.radians(degrees)), z)
        robot.set_out(Box((depth, width, height), mass_kg), place)
        assert robot.box
        self._box, self._logger = robot.box, node.get_logger()
        self._coming: Any = None  # the marker that the fingers wait for
        self._pose = node.create_publisher(PoseStamped, "box", 10)
        node.create_subscription(msg.Marker, "markers", self._on_marker, 100)

    def update(self, header: Any) -> None:
        """`header` has the present, and odometry's frame."""
        marker = self._coming
        if marker and messages.seconds_of(marker.stamp) <= messages.seconds_of(header.stamp):
            self._coming = None
            if marker.kind == marker.RELEASE:
                self._box.release()
            elif not self._box.grasp():
                self._logger.warning("the hands were not at the box when the fingers closed")
        pose = messages.pose_message(self._box.pose[:3], self._box.pose[3:])
        self._pose.publish(PoseStamped(header=header, pose=pose))

    def _on_marker(self, marker: Any) -> None:
        if marker.kind in (marker.GRASP, marker.RELEASE):
            self._coming = None if marker.cancelled else marker

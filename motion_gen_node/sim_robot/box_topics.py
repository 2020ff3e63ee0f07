"""The simulated robot's box: its fingers obey `markers`, and its pose goes out on `box`."""

from __future__ import annotations

import math
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.node import Node

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.markers import MarkerKind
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
        self._coming: set[tuple[float, str]] = set()  # the stamps and kinds of markers
        self._pose = node.create_publisher(PoseStamped, "box", 10)
        node.create_subscription(msg.Marker, "markers", self._on_marker, 100)

    def update(self, header: Any) -> None:
        """`header` has the present, and odometry's frame."""
        now_s = messages.seconds_of(header.stamp)
        for stamp_s, kind in sorted(each for each in self._coming if each[0] <= now_s):
            self._coming.remove((stamp_s, kind))
            if not self._box.obey(MarkerKind(kind)):
                self._logger.warning("the hands were not at the box when the fingers closed")
        pose = messages.pose_message(self._box.pose[:3], self._box.pose[3:])
        self._pose.publish(PoseStamped(header=header, pose=pose))

    def _on_marker(self, marker: Any) -> None:
        note = self._coming.discard if marker.cancelled else self._coming.add
        if marker.kind in (marker.GRASP, marker.RELEASE, marker.STEP_END):
            note((messages.seconds_of(marker.stamp), marker.kind))

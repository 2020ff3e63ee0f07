"""`display_node`: the robot, its plan and its fence as markers, for RViz and Foxglove.

They are all in odometry's frame, so a viewer needs no tf tree. For tools that do want one, it also
publishes `robot_description` and the links' frames.
"""

from __future__ import annotations

import os
import tempfile
from functools import cached_property
from pathlib import Path

import numpy as np
from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA, String
from visualization_msgs.msg import Marker, MarkerArray

from motion_gen.core.joints import FPS, Array
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.shapes import capsules

from ..messages import pose_message
from ..running import LATCHED, NEWEST, ConfiguredNode, run
from ..settings import DisplaySettings
from ..transforms import Broadcaster
from .description import Description
from .view import View, floor_lines, footprints, link_parts

_LIFETIME = Duration(sec=2)  # a picture that is no longer true goes away
_GREY, _BLUE, _ORANGE = (0.75, 0.77, 0.8), (0.25, 0.65, 1.0), (1.0, 0.6, 0.15)
_UPRIGHT = np.array([1.0, 0.0, 0.0, 0.0])


class DisplayNode(ConfiguredNode):
    is_sole = False  # each machine with a viewer needs its own mesh files

    def __init__(self) -> None:
        super().__init__("display")
        settings = self.configure(DisplaySettings)
        self._robot = settings.robot()
        self._view = View(self, self._robot, settings.odom_link)
        self._folder = tempfile.TemporaryDirectory(prefix="motion_gen-meshes-")
        drawings = {"robot": self._meshes, "capsules": self._capsules, "plan": self._plan}
        self._drawings = [
            (self.create_publisher(MarkerArray, f"display/{name}", NEWEST), draw)
            for name, draw in drawings.items()
        ]
        self._description, self._frames = Description(self._robot), Broadcaster(self)
        urdf = self.create_publisher(String, "robot_description", LATCHED)
        urdf.publish(String(data=self._description.urdf))
        now = self.get_clock().now().to_msg()
        Broadcaster(self, is_static=True).send(self._description.fixed_transforms, now)
        self.create_timer(1 / FPS, self._draw)

    def close(self) -> None:
        self._folder.cleanup()

    def _draw(self) -> None:
        watched = [pair for pair in self._drawings if pair[0].get_subscription_count()]
        if (watched or self._frames.is_heard()) and (qpos := self._view.body()) is not None:
            now = self.get_clock().now().to_msg()
            self._frames.send(self._description.moving_transforms(qpos[7:]), now)
            for publisher, draw in watched:
                publisher.publish(MarkerArray(markers=draw(qpos)))

    @cached_property
    def _files(self) -> list[tuple[int, Array, Path]]:
        """An STL file for each link and colour. The viewer must be on this machine to see them."""
        import trimesh

        files: list[tuple[int, Array, Path]] = []
        for link, colour, corners in link_parts(self._robot):
            path = Path(self._folder.name, f"{len(files)}.stl")
            trimesh.Trimesh(**trimesh.triangles.to_kwargs(corners)).export(path)
            files.append((link, colour, path))
        return files

    def _meshes(self, qpos: Array) -> list[Marker]:
        positions, rotations = self._robot.link_poses(qpos[None])
        quats, markers = matrix_to_quat(rotations[0]), []
        for index, (link, colour, path) in enumerate(self._files):
            marker = self._marker("robot", index, Marker.MESH_RESOURCE, colour, 1.0)
            marker.pose = pose_message(positions[0, link], quats[link])
            marker.mesh_resource = path.as_uri()
            markers.append(marker)
        return markers

    def _capsules(self, qpos: Array) -> list[Marker]:
        """The collision shapes, which need no files."""
        positions, rotations = self._robot.link_poses(qpos[None])
        markers = []
        for index, (_, link, start, end, radius) in enumerate(capsules(self._robot)):
            ends = positions[0, link] + np.array([start, end]) @ rotations[0, link].T
            balls = self._marker("ends", index, Marker.SPHERE_LIST, _GREY, 2 * radius)
            balls.points = _points(ends)
            tube = self._marker("tubes", index, Marker.CYLINDER, _GREY, 2 * radius)
            tube.scale.z = max(float(np.linalg.norm(end - start)), 1e-4)
            x, y, z = (ends[1] - ends[0]) * (1 if ends[1, 2] >= ends[0, 2] else -1)
            turn = np.array([tube.scale.z + z, -y, x, 0.0])  # half way from z to its axis
            tube.pose = pose_message(ends.mean(axis=0), turn / np.linalg.norm(turn))
            markers += [balls, tube]
        return markers

    def _plan(self, qpos: Array) -> list[Marker]:
        markers = [self._lines("fence", floor_lines(self._view.fence(), closed=True), _ORANGE)]
        if ahead := self._view.ahead():
            steps = floor_lines(footprints(ahead, self._robot), closed=True)
            markers.append(self._lines("path", floor_lines(ahead.qpos[:, :2]), _BLUE))
            markers.append(self._lines("footsteps", steps, _BLUE))
        if status := self._view.status:
            label = self._marker("status", 0, Marker.TEXT_VIEW_FACING, (1.0, 1.0, 1.0), 0.08)
            label.pose = pose_message(np.array([*qpos[:2], 1.5]), _UPRIGHT)
            label.text = "\n".join(filter(None, [status.state, status.action or status.reason]))
            markers.append(label)
        return markers

    def _lines(self, name: str, segments: Array, colour: tuple[float, ...]) -> Marker:
        marker = self._marker(name, 0, Marker.LINE_LIST, colour, 0.015)
        marker.points = _points(segments.reshape(-1, 3))
        marker.action = Marker.ADD if len(segments) else Marker.DELETE
        return marker

    def _marker(
        self, name: str, number: int, kind: int, colour: Array | tuple[float, ...], size: float
    ) -> Marker:
        (red, green, blue), size = map(float, colour), float(size)
        marker = Marker(ns=name, id=number, type=kind, lifetime=_LIFETIME)
        marker.header.frame_id = self._view.frame
        marker.header.stamp = self.get_clock().now().to_msg()
        marker.color = ColorRGBA(r=red, g=green, b=blue, a=1.0)
        marker.scale = Vector3(x=size, y=size, z=size)
        return marker


def _points(rows: Array) -> list[Point]:
    return [Point(x=x, y=y, z=z) for x, y, z in rows.tolist()]


def main() -> None:
    os.nice(5)
    run(DisplayNode)

"""One tab's 3D view: the robot, a ghost of what comes next, its path and the fence."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import viser

from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.node.display.view import floor_lines, footprints

from .robot_meshes import Colour, LinkMesh, RobotMeshes

WORLD = "/world"  # odometry's frame. It slides under the camera, which stays the operator's
BLUE, GREEN, ORANGE = (76, 166, 255), (70, 214, 140), (255, 159, 67)
_BACKGROUND = (17, 20, 26)
_SLACK_M = 0.6  # the robot may be this far from the middle before the view follows
_FOLLOW_SHARE = 0.08  # of the distance beyond that, each frame
_STAMP_S = 0.4


def configure(server: viser.ViserServer) -> None:
    """Set up what every tab's view shares: the first camera pose, the lights and the floor."""
    scene = server.scene
    server.gui.configure_theme(dark_mode=True, show_logo=False, show_share_button=False)
    server.initial_camera.position = (1.7, -2.7, 2.0)
    server.initial_camera.look_at = (0.0, 0.0, 0.45)
    server.initial_camera.fov = 0.9
    scene.set_background_image(np.full((1, 1, 3), _BACKGROUND, np.uint8), format="png")
    # Shadows and reflections would cost a laptop most of its frames.
    scene.configure_environment_map(None)
    scene.configure_default_lights(enabled=False, cast_shadow=False)
    scene.add_light_ambient("/fill", intensity=1.1)
    scene.add_light_directional("/key", intensity=2.4, position=(3.0, -1.0, 4.0))
    scene.add_grid(
        f"{WORLD}/floor",
        200,
        200,
        cell_color=(52, 58, 72),
        section_color=(78, 87, 106),
        fade_distance=22,
        shadow_opacity=0.0,
    )


class Scene:
    """What is drawn for one viewer alone, in front of what `configure` set up."""

    def __init__(
        self, viewer: viser.ClientHandle, robot: Robot, meshes: Sequence[LinkMesh]
    ) -> None:
        self.viewer, self._model = viewer, robot
        self._world = viewer.scene.add_frame(WORLD, show_axes=False)
        self.robot = RobotMeshes(viewer.scene, f"{WORLD}/robot", robot, meshes)
        self.ghost = RobotMeshes(viewer.scene, f"{WORLD}/ghost", robot, meshes, BLUE)
        self._clock = viewer.scene.add_frame("/clock", show_axes=False, visible=False)
        self._lines: dict[str, Any] = {}
        self._path_of: Motion | None = None

    @property
    def middle(self) -> Array:
        """(3,): the point in odometry's frame that is at viser's origin, m."""
        return -np.asarray(self._world.position)

    def stamp(self) -> None:
        """Put the time into the picture, as a hidden frame's x, for page/scene.js to check."""
        if time.monotonic() - self._clock.position[0] > _STAMP_S:
            self._clock.position = (time.monotonic(), 0.0, 0.0)

    def follow(self, qpos: Array) -> None:
        """Slide the world one frame's worth, to keep the robot near the middle."""
        away = qpos[:2] - self.middle[:2]
        beyond_m = np.linalg.norm(away) - _SLACK_M
        if beyond_m > 0.02:
            step = away / np.linalg.norm(away) * beyond_m * _FOLLOW_SHARE
            self._world.position = -self.middle - np.r_[step, 0.0]

    def show_path(self, motion: Motion | None) -> None:
        """Draw the pelvis's path and the footsteps."""
        if motion is not self._path_of:
            self._path_of, nothing = motion, np.zeros((0, 2, 3))
            steps = floor_lines(footprints(motion, self._model), True) if motion else nothing
            self._draw("path", floor_lines(motion.qpos[:, :2]) if motion else nothing, BLUE)
            self._draw("footsteps", steps, BLUE)

    def show_fence(self, corners: Array) -> None:
        self._draw("fence", floor_lines(corners, closed=True), ORANGE, 0.035)

    def _draw(self, name: str, segments: Array, colour: Colour, width_m: float = 0.014) -> None:
        lines, segments = self._lines.get(name), segments.astype(np.float32)
        if lines is None and len(segments):
            add = self.viewer.scene.add_line_segments
            self._lines[name] = add(f"{WORLD}/{name}", segments, colour, thickness=width_m)
        elif lines is not None:
            lines.visible = bool(len(segments))
            if len(segments) and not np.array_equal(lines.points, segments):
                lines.points = segments

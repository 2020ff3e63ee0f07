"""The markers that an operator places and drags in the 3D view: a goal, or a hand's target."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import viser

from motion_gen.core.intent import Course, Intent, LimbTarget
from motion_gen.core.joints import HANDS, SIDES, Array
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat, heading
from motion_gen.node.display.view import View

from .scene import GREEN, WORLD, Scene

_MARKER = f"{WORLD}/target"
_REACH_S = 2.0
_TURN_ONLY_M = 0.15  # a click this near the robot keeps its heading
_KNOB_M = 0.6  # from a goal to the knob that sets its facing
_GRIP_M = 0.16  # the radius in which a ball can be grabbed, with a finger too
_ARROW = np.array([[_KNOB_M, 0, 0.02], [0, 0.09, 0.02], [0, -0.09, 0.02]])


class Targets:
    """Shows one marker at a time; call it from viser's loop.

    `kind` is "goal", the side of a hand ("left" or "right"), or "" while there is none.
    `on_grab` is called when a drag begins, and `on_choice` with the command and its description.
    """

    def __init__(
        self,
        scene: Scene,
        view: View,
        on_choice: Callable[[Intent, str], None],
        on_grab: Callable[[], None],
    ) -> None:
        self._scene, self._view, self._on_choice, self._on_grab = scene, view, on_choice, on_grab
        self._nodes = scene.viewer.scene
        self._marker: Any = None
        self._grabbed = np.zeros(3)  # from the marker to where a drag took hold of it, m
        self.kind = ""
        self._nodes.on_click()(self._on_click)  # type: ignore[arg-type]  # async runs on its loop

    def clear(self) -> None:
        marker, self._marker, self.kind = self._marker, None, ""
        if marker:
            marker.remove()

    def show_hand(self, side: str) -> None:
        """Put a ball at a wrist."""
        if (qpos := self._view.body()) is None:
            return
        wrist = self._view.robot.link_poses(qpos[None])[0][0, HANDS[SIDES.index(side)]]
        self._place(side, wrist, 0.0)
        self._add_ball((0.0, 0.0, 0.0), self._move_hand, lambda: self._choose_hand(side))

    async def _on_click(self, click: viser.SceneClickEvent) -> None:
        qpos = self._view.body()
        place = self._on_floor(np.array(click.ray_origin), np.array(click.ray_direction))
        if qpos is None or place is None or self.kind in SIDES:
            return  # a missed grab of the ball must not send the robot walking
        x, y = place[:2] - qpos[:2]
        yaw = math.atan2(y, x) if math.hypot(x, y) > _TURN_ONLY_M else Pose2.of(qpos).yaw
        self._place("goal", place, yaw)
        self._nodes.add_mesh_simple(f"{_MARKER}/arrow", _ARROW, np.array([[0, 1, 2]]), color=GREEN)
        disc = self._nodes.add_cylinder(f"{_MARKER}/disc", 0.25, 0.02, GREEN, opacity=0.5)
        self._make_draggable(disc, self._move_goal, self._choose_goal)
        self._add_ball((_KNOB_M, 0.0, 0.02), self._turn_goal, self._choose_goal)
        self._choose_goal()

    def _place(self, kind: str, position: Array, yaw: float) -> None:
        self.clear()
        self.kind, wxyz = kind, euler_to_quat(0, 0, yaw)
        self._marker = self._nodes.add_frame(_MARKER, False, position=position, wxyz=wxyz)

    def _add_ball(
        self,
        position: tuple[float, float, float],
        move: Callable[[Array], None],
        choose: Callable[[], None],
    ) -> None:
        add = self._nodes.add_icosphere
        add(f"{_MARKER}/ball", 0.055, GREEN, subdivisions=2, position=position)
        grip = add(f"{_MARKER}/grip", _GRIP_M, GREEN, opacity=0.2, position=position)
        self._make_draggable(grip, move, choose)

    def _make_draggable(
        self, node: Any, move: Callable[[Array], None], choose: Callable[[], None]
    ) -> None:
        """`move` gets the pointer as a point in viser's frame, in a plane facing the camera."""
        marker = self._marker

        @node.on_drag
        async def _(drag: viser.SceneNodeDragEvent) -> None:
            if marker is not self._marker:
                return  # removing a marker ends its drag
            if drag.phase == "start":
                self._grabbed = np.array(drag.start_position) + self._scene.middle - marker.position
                self._on_grab()
            move(np.array(drag.end_position))
            if drag.phase == "end":
                choose()

    def _move_hand(self, pointer: Array) -> None:
        self._marker.position = self._scene.middle + pointer - self._grabbed

    def _move_goal(self, pointer: Array) -> None:
        if (place := self._floor_behind(pointer)) is not None:
            self._marker.position = place

    def _turn_goal(self, pointer: Array) -> None:
        if (place := self._floor_behind(pointer)) is not None:
            x, y, _ = place - self._marker.position
            self._marker.wxyz = euler_to_quat(0, 0, math.atan2(y, x))

    def _floor_behind(self, pointer: Array) -> Array | None:
        camera = self._scene.viewer.camera.position
        return self._on_floor(camera, pointer - camera)

    def _on_floor(self, origin: Array, direction: Array) -> Array | None:
        """Where a ray in viser's frame meets the floor, in odometry's frame."""
        if direction[2] * origin[2] >= 0:
            return None
        return self._scene.middle + origin - direction * origin[2] / direction[2]

    def _choose_goal(self) -> None:
        x, y, _ = map(float, self._marker.position)
        goal = Pose2(x, y, float(heading(self._marker.wxyz)))
        label = f"Walk to ({x:.2f}, {y:.2f}), facing {math.degrees(goal.yaw):.0f}°"
        self._on_choice(Intent(route=Course(goal)), label)

    def _choose_hand(self, side: str) -> None:
        place = np.array(self._marker.position, dtype=float)
        label = "Reach the {} hand to ({:.2f}, {:.2f}, {:.2f})".format(side, *place)
        self._on_choice(Intent(constraints=(LimbTarget(_REACH_S, f"{side}_hand", place),)), label)

"""What the operator points at in the scene: a place to walk to, or a place for a hand."""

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

from .stage import GREEN, WORLD, Stage

_REACH_S = 2.0
_ARROW = np.array([[0.3, 0, 0.01], [-0.12, 0.16, 0.01], [-0.03, 0, 0.01], [-0.12, -0.16, 0.01]])
_TURN_ONLY_M = 0.15  # a click this near the robot keeps its heading


class Targets:
    """One handle at a time. `on_choice` gets a step and its description; call from viser's loop."""

    def __init__(self, stage: Stage, view: View, on_choice: Callable[[Intent, str], None]) -> None:
        self._stage, self._view, self._on_choice = stage, view, on_choice
        self._handle: viser.TransformControlsHandle | None = None
        self._is_dragged = False
        stage.scene.on_click()(self._on_click)  # type: ignore[arg-type]  # async runs on its loop

    def clear(self) -> None:
        if self._handle:
            self._handle.remove()
        self._handle, self._is_dragged = None, False

    def offer_hand(self, side: str) -> None:
        if (qpos := self._view.body()) is None:
            return
        wrist = self._view.robot.link_poses(qpos[None])[0][0, HANDS[SIDES.index(side)]]
        handle = self._place(wrist, 0.0, lambda: self._choose_hand(side), disable_rotations=True)
        self._stage.scene.add_icosphere(f"{handle.name}/ball", 0.04, GREEN, subdivisions=2)

    async def _on_click(self, click: viser.SceneClickEvent) -> None:
        origin, direction = np.array(click.ray_origin), np.array(click.ray_direction)
        qpos = self._view.body()
        if qpos is None or self._is_dragged or direction[2] * origin[2] >= 0:
            return
        place = self._stage.middle + origin - direction * origin[2] / direction[2]
        x, y = place[:2] - qpos[:2]
        yaw = math.atan2(y, x) if math.hypot(x, y) > _TURN_ONLY_M else Pose2.of(qpos).yaw
        handle = self._place(place, yaw, self._choose_goal, active_axes=(True, True, False))
        faces = np.array([[0, 1, 2], [0, 2, 3]])
        self._stage.scene.add_mesh_simple(f"{handle.name}/arrow", _ARROW, faces, color=GREEN)
        self._choose_goal()

    def _place(
        self, position: Array, yaw: float, choose: Callable[[], None], **options: Any
    ) -> viser.TransformControlsHandle:
        self.clear()
        self._handle = handle = self._stage.scene.add_transform_controls(
            f"{WORLD}/target",
            0.3 if position[2] > 0.01 else 0.55,
            depth_test=False,
            position=position,
            wxyz=euler_to_quat(0, 0, yaw),
            **options,
        )

        @handle.on_update
        async def _(event: viser.TransformControlsEvent) -> None:
            self._is_dragged = event.phase != "end"
            if event.phase == "end" and handle is self._handle:
                choose()

        return handle

    def _choose_goal(self) -> None:
        assert self._handle
        x, y, _ = map(float, self._handle.position)
        goal = Pose2(x, y, float(heading(self._handle.wxyz)))
        label = f"Walk to ({x:.2f}, {y:.2f}), facing {math.degrees(goal.yaw):.0f}°"
        self._on_choice(Intent(route=Course(goal)), label)

    def _choose_hand(self, side: str) -> None:
        assert self._handle
        place = np.array(self._handle.position, dtype=float)
        label = "Reach the {} hand to ({:.2f}, {:.2f}, {:.2f})".format(side, *place)
        self._on_choice(Intent(constraints=(LimbTarget(_REACH_S, f"{side}_hand", place),)), label)

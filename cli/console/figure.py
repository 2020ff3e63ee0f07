"""The G1's meshes in a viser scene."""

from __future__ import annotations

import numpy as np
import viser

from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.node.display.view import link_parts

Colour = tuple[int, int, int]
_UNSEEN = 2e-3  # m or rad; for less than this, the browser is not made to draw again


class Figure:
    """With a `tint`, a ghost."""

    def __init__(
        self, scene: viser.SceneApi, name: str, robot: Robot, tint: Colour | None = None
    ) -> None:
        self._robot = robot
        self._root = scene.add_frame(name, show_axes=False, visible=False)
        self._shown = np.full_like(robot.stand(), np.inf)
        self._parts = []
        for index, (link, colour, corners) in enumerate(link_parts(robot)):
            vertices, faces = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
            mesh = scene.add_mesh_simple(
                f"{name}/{index}",
                vertices,
                faces.reshape(-1, 3),
                color=tint or 0.25 + 0.7 * colour,  # black parts would vanish on the dark floor
                opacity=0.35 if tint else None,
                flat_shading=True,
            )
            self._parts.append((link, mesh))

    def show(self, qpos: Array | None) -> None:
        self._root.visible = qpos is not None
        if qpos is None or np.abs(qpos - self._shown).max() < _UNSEEN:
            return
        self._shown = qpos
        positions, rotations = self._robot.link_poses(qpos[None])
        quats = matrix_to_quat(rotations[0])
        for link, mesh in self._parts:
            mesh.position, mesh.wxyz = positions[0, link], quats[link]

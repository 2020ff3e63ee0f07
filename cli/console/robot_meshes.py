"""Draws the G1's meshes in a viser scene, at a pose."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import viser
from numpy.typing import NDArray

from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.node.display.view import link_parts

Colour = tuple[int, int, int]
_SMALLEST_CHANGE = 2e-3  # m or rad; for less than this, the browser is not made to draw again


class LinkMesh(NamedTuple):
    """The part of one link that has one colour."""

    link: int
    colour: Array  # RGB from 0 to 1
    vertices: Array  # (N, 3) in the link's frame, m
    faces: NDArray[np.intp]  # (M, 3) indices of vertices


def link_meshes(robot: Robot) -> list[LinkMesh]:
    meshes = []
    for link, colour, corners in link_parts(robot):
        vertices, faces = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
        lightened = 0.25 + 0.7 * colour  # black parts would vanish on the dark floor
        meshes.append(LinkMesh(link, lightened, vertices, faces.reshape(-1, 3)))
    return meshes


class RobotMeshes:
    """One copy of the robot in a scene. With a `tint` it is a translucent ghost."""

    def __init__(
        self,
        scene: viser.SceneApi,
        name: str,
        robot: Robot,
        meshes: Sequence[LinkMesh],
        tint: Colour | None = None,
    ) -> None:
        self._robot = robot
        self._root = scene.add_frame(name, show_axes=False, visible=False)
        self._shown = np.full_like(robot.stand(), np.inf)
        self._handles = []
        for index, mesh in enumerate(meshes):
            handle = scene.add_mesh_simple(
                f"{name}/{index}",
                mesh.vertices,
                mesh.faces,
                color=tint or mesh.colour,
                opacity=0.35 if tint else None,
                flat_shading=True,
            )
            self._handles.append((mesh.link, handle))

    def show(self, qpos: Array | None) -> None:
        """None hides it."""
        self._root.visible = qpos is not None
        if qpos is None or np.abs(qpos - self._shown).max() < _SMALLEST_CHANGE:
            return
        self._shown = qpos
        positions, rotations = self._robot.link_poses(qpos[None])
        quats = matrix_to_quat(rotations[0])
        for link, handle in self._handles:
            handle.position, handle.wxyz = positions[0, link], quats[link]

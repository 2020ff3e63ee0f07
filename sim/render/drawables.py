"""What is drawn: the robot's meshes or a human's bones, as rigid pieces posed over time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats.human.kinematics import span_of
from motion_gen.formats.meshes import FINE, Detail, Meshes, visual_meshes

from .raster import Floats

_G1_SPAN_M = 1.85  # from toe to fingertip; a human is drawn at this size
_BONE_RADIUS_M = 0.024
_BONE_SIDES = 10
_LEFT, _MIDDLE, _RIGHT = (0.25, 0.6, 0.95), (0.75, 0.75, 0.75), (0.95, 0.5, 0.2)


@dataclass(frozen=True, eq=False)
class Drawable:
    """Rigid pieces of mesh, and their poses in each frame of a motion."""

    meshes: Meshes
    fps: float
    roots: Array  # (T, 3), m
    heading: float  # rad, the mean
    # For a frame: each piece's position (P, 3), the linear map of its corners, and of its normals.
    pose: Callable[[int], tuple[Array, Array, Array]]

    def frame_at(self, time_s: float) -> int:
        return min(round(time_s * self.fps), len(self.roots) - 1)

    def posed(self, frame: int, origin: Array) -> tuple[Floats, Floats]:
        """Corners, measured from `origin`, and normals, each (axis, corner, triangle)."""
        positions, shapes, rotations = self.pose(frame)
        local_corners, local_normals = self._local
        corners, normals = np.empty_like(local_corners), np.empty_like(local_normals)
        ends = np.searchsorted(self.meshes.links, np.arange(len(positions) + 1))
        for piece, position in enumerate((positions - origin).astype(np.float32)):
            rows = np.s_[:, :, ends[piece] : ends[piece + 1]]
            corners[rows] = shapes[piece].astype(np.float32) @ local_corners[rows]
            corners[rows] += position[:, None]
            normals[rows] = rotations[piece].astype(np.float32) @ local_normals[rows]
        return corners.swapaxes(0, 1), normals.swapaxes(0, 1)

    @cached_property
    def _local(self) -> list[Floats]:
        """Corners and normals as (corner, axis, triangle), which NumPy works through fastest."""
        return [np.array(a.transpose(1, 2, 0), np.float32, order="C") for a in self.meshes[:2]]


def drawable_of(motion: Motion | HumanMotion, robot: Robot, detail: Detail = FINE) -> Drawable:
    """The robot's meshes for a G1 motion, or a stick figure for a human one."""
    if isinstance(motion, HumanMotion):
        return _stick_figure(motion)

    def pose(frame: int) -> tuple[Array, Array, Array]:
        positions, rotations = robot.link_poses(motion.qpos[frame : frame + 1])
        return positions[0], rotations[0], rotations[0]

    facing = float(np.angle(np.exp(1j * heading(motion.qpos[:, 3:7])).sum()))
    return Drawable(visual_meshes(robot, detail), motion.fps, motion.qpos[:, :3], facing, pose)


def _stick_figure(human: HumanMotion) -> Drawable:
    """Blue on the left and orange on the right, as big as the robot, and on the floor."""
    points = human.positions * (_G1_SPAN_M / span_of(human.parents, human.positions[0]))
    points[..., 2] -= np.quantile(points[..., 2].min(axis=1), 0.1) - _BONE_RADIUS_M
    sides = np.array([_side(name) for name in human.names])
    parents = np.array(human.parents[1:])

    def pose(frame: int) -> tuple[Array, Array, Array]:
        starts = points[frame, parents]
        bones = points[frame, 1:] - starts
        turns = np.linalg.svd(bones[:, None])[2][:, [1, 2, 0]].swapaxes(1, 2)  # z along the bone
        turns[..., 2] *= np.where((turns[..., 2] * bones).sum(axis=1) < 0, -1, 1)[:, None]
        turns[..., 0] *= np.linalg.det(turns)[:, None]
        shapes = np.concatenate([turns[..., :2] * _BONE_RADIUS_M, bones[..., None]], axis=-1)
        return starts, shapes, turns

    corners, normals = _bone()
    count = len(parents)
    pieces = np.repeat(np.arange(count), len(corners))
    colours = np.array([_RIGHT, _MIDDLE, _LEFT])[sides[1:] + 1][pieces]
    meshes = Meshes(*(np.tile(a, (count, 1, 1)) for a in (corners, normals)), pieces, colours)  # type: ignore[call-arg,arg-type]
    leftward = (sides - sides.mean()) @ points.mean(axis=0)
    facing = float(np.arctan2(-leftward[0], leftward[1]))
    return Drawable(meshes, human.fps, points[:, 0], facing, pose)


def _side(name: str) -> int:
    """1 for a joint on the left, -1 on the right, else 0."""
    name = name.rpartition(":")[2]
    for side, word in ((1, "left"), (-1, "right")):
        lettered = name[:1].lower() == word[0] and (name[1:2].isupper() or name[1:2] == "_")
        if (
            word in name.lower()
            or lettered
            or name.lower().endswith(("_" + word[0], "." + word[0]))
        ):
            return side
    return 0


def _bone() -> tuple[Array, Array]:
    """Triangles and normals of a spindle of radius 1 that runs from z = 0 to z = 1."""
    turn = np.linspace(0, 2 * np.pi, _BONE_SIDES + 1)
    outward = np.stack([np.cos(turn), np.sin(turn), np.zeros_like(turn)], axis=-1)
    profile = np.array([(0, -0.02), (0.7, 0), (1, 0.2), (0.6, 1), (0, 1.02)])  # radius, z
    rings = np.stack([outward * radius + (0, 0, z) for radius, z in profile])

    def triangles(grid: Array) -> Array:
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)

    return triangles(rings), triangles(np.broadcast_to(outward, rings.shape))

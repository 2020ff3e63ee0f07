"""An npz with a human skeleton of any shape, and its local rotations."""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.ardy_skeleton import AXES
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_to_matrix
from motion_gen.core.skeleton import HumanMotion

from ..arrays.archive import Archive
from ..clip import Clip, frame_rate, unit_quaternions
from .kinematics import check_size, posed


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    archive = Archive(path)
    names = archive.names("names")
    parents = tuple(map(int, archive.numbers("parents", len(names))))
    offsets = archive.numbers("offsets", len(names), 3)
    root = archive.numbers("root_pos", None, 3)
    fps, _ = frame_rate(fps or archive.rate())
    check_size(len(root), parents, fps)
    local = quat_to_matrix(unit_quaternions(archive.numbers("rot", len(root), len(names), 4)))
    positions, rotations = posed(parents, offsets, {0: root}, local)
    human = HumanMotion(names, parents, positions @ AXES, AXES.T @ rotations, fps, offsets)
    return Clip(human, archive.meta())

"""BONES-SEED's G1 CSV: named columns, centimetres, degrees and Euler angles, at 120 fps."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from motion_gen.core.joints import JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_to_euler

from ..clip import Clip, Meta, frame_rate, g1_motion
from ..table import Table, read_table, write_table

_FPS = 120
_HEADER_BYTES = 1 << 16
_COLUMNS = (
    *(f"root_{kind}{axis}" for kind in ("translate", "rotate") for axis in "XYZ"),
    *(f"{joint}_dof" for joint in JOINTS),
)


def is_bones(path: Path) -> bool:
    """Whether the header has its Euler angles."""
    with path.open("rb") as file:
        return bool(re.search(rb"root[ _.-]*rotate", file.read(_HEADER_BYTES).lower()))


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    table = read_table(path)
    values = table.values[:, table.columns(_COLUMNS)]
    angles = np.radians(values[:, 3:])
    qpos = np.c_[values[:, :3] / 100, euler_to_quat(*angles[:, :3].T), angles[:, 3:]]
    fps, notes = frame_rate(fps, _FPS / _frame_step(table))
    return Clip(g1_motion(qpos, fps, robot), {}, notes)


def write(path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    qpos = motion.resampled(_FPS).qpos
    angles = np.c_[np.unwrap(quat_to_euler(qpos[:, 3:7]), axis=0), qpos[:, 7:]]
    rows = np.c_[np.arange(len(qpos)), qpos[:, :3] * 100, np.degrees(angles)]
    write_table(path, rows, ("Frame", *_COLUMNS))


def _frame_step(table: Table) -> float:
    """A file thinned to every nth row says so in its frame numbers."""
    if not table.has("Frame") or len(table.values) < 2:
        return 1.0
    frames = table.values[:, table.columns(["Frame"])[0]]
    steps = np.diff(frames)
    for row in np.flatnonzero((steps != steps[0]) | (steps <= 0))[:1]:
        raise ValueError(
            f"its frames are not evenly spaced: {frames[row + 1]:g} follows {frames[row]:g}"
        )
    return float(steps[0])

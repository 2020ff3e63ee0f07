"""The 36-column CSV of ARDY, Kimodo and the LAFAN retargets: position, quaternion, 29 joints."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motion_gen.core.joints import JOINTS, QPOS_WIDTH, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import tilt

from .bones_csv import is_bones
from .clip import Clip, Meta, g1_motion
from .table import Table, read_table, write_table

CHOICES = "ardy-csv (wxyz, 25 fps), kimodo-csv (wxyz, 30 fps) or lafan-csv (xyzw, 30 fps)"

_UPSIDE_DOWN_RAD = 2.1
_SAMPLED_FRAMES = 300


@dataclass(frozen=True)
class QposCsv:
    fps: float
    scalar_first: bool  # wxyz, not xyzw

    def read(self, path: Path, robot: Robot, fps: float | None) -> Clip:
        rows = self._ordered(read_table(path))
        motion = g1_motion(_rolled(rows, 0 if self.scalar_first else 1), fps or self.fps, robot)
        self._check_order(motion, robot)
        return Clip(motion)

    def write(self, path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
        write_table(path, _rolled(motion.resampled(self.fps).qpos, 0 if self.scalar_first else -1))

    def _ordered(self, table: Table) -> Array:
        """The 36 columns, in the order that a header gives them if there is one."""
        if is_bones(table):
            raise ValueError("it has the header of a BONES-SEED file: use --format bones-csv")
        columns = list(range(table.values.shape[1]))
        if len(columns) == QPOS_WIDTH + 1 and (np.diff(table.values[:, 0]) == 1).all():
            del columns[0]  # row numbers
        if len(columns) != QPOS_WIDTH:
            raise ValueError(f"it has {len(columns)} columns, and a G1 motion has {QPOS_WIDTH}")
        if any(map(table.has, JOINTS)):
            joints = table.columns(JOINTS)
            columns = [column for column in columns if column not in joints] + joints
        letters = "".join(table.names[column][-1:] for column in columns[:7] if table.names)
        wanted = "xyzwxyz" if self.scalar_first else "xyzxyzw"
        if sorted(letters) == sorted(wanted) and letters != wanted:
            raise ValueError(
                f"its header has the root's columns in the order {letters}, and this format has "
                f"{wanted}: the choices are {CHOICES}"
            )
        return table.values[:, columns]

    def _check_order(self, motion: Motion, robot: Robot) -> None:
        """Depending on its heading, a misread robot is upside down, leaning, or facing backward."""
        other = _rolled(motion.qpos, 1 if self.scalar_first else -1)
        as_read, otherwise = (_strangeness(q, motion.fps, robot) for q in (motion.qpos, other))
        upside_down = np.median(tilt(motion.qpos[:, 3:7])) > _UPSIDE_DOWN_RAD
        if upside_down or as_read > 1.6 * otherwise + 0.01:
            order, fix = ("xyzw", "ardy-csv or kimodo-csv")
            if self.scalar_first:
                order, fix = "wxyz", "lafan-csv"
            effect = "is upside down" if upside_down else "leans over or slides"
            raise ValueError(
                f"with quaternions read as {order} the robot {effect}: try --format {fix}"
            )


def _rolled(rows: Array, shift: int) -> Array:
    """1 takes quaternions from xyzw to wxyz, and -1 back."""
    return np.c_[rows[:, :3], np.roll(rows[:, 3:7], shift, axis=1), rows[:, 7:]]


def _strangeness(qpos: Array, fps: float, robot: Robot) -> float:
    """About 0.05 for a robot that is upright, with a foot at rest on the floor; in metres."""
    frames = np.linspace(0, len(qpos) - 1, min(len(qpos), _SAMPLED_FRAMES)).astype(int)
    now, then = (
        sole_corners(*robot.link_poses(qpos[rows])) for rows in (frames, (frames - 1).clip(0))
    )
    height = np.abs(now[..., 2].min(axis=(1, 2)))
    slide = fps * np.linalg.norm(now - then, axis=-1).min(axis=(1, 2))
    return float(np.mean(height + 0.3 * slide + 0.3 * tilt(qpos[frames, 3:7])))

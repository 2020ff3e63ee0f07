"""The 36-column CSV of ARDY, Kimodo and the LAFAN retargets: position, quaternion, 29 joints."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from ..clip import Clip, Meta, frame_rate, g1_motion
from ..table import Table, read_table, write_table
from .bones_csv import is_bones
from .joint_orders import JOINT_COUNTS, UNITREE, g1_joint
from .layout import Layout, Stored, best_reading, is_upside_down, split_rows

CHOICES = "ardy-csv (wxyz, 25 fps), kimodo-csv (wxyz, 30 fps) or lafan-csv (xyzw, 30 fps)"


@dataclass(frozen=True)
class QposCsv:
    fps: float
    quaternions: str  # "wxyz" or "xyzw"

    def read(self, path: Path, robot: Robot, fps: float | None) -> Clip:
        """The user chose the quaternions' order, so a wrong one is refused, not mended."""
        if is_bones(path):
            raise ValueError("it has the header of a BONES-SEED file: use --format bones-csv")
        stored, column_notes = self._stored(read_table(path))
        fps, notes = frame_rate(fps, self.fps)
        reading = best_reading(stored, Layout(self.quaternions, UNITREE), fps, robot)
        if reading.layout.quaternions != self.quaternions or is_upside_down(reading.qpos):
            fix = "lafan-csv" if self.quaternions == "wxyz" else "ardy-csv or kimodo-csv"
            raise ValueError(
                f"with quaternions read as {self.quaternions} the robot leans over, slides or is "
                f"upside down: try --format {fix}"
            )
        return Clip(g1_motion(reading.qpos, fps, robot), {}, notes + column_notes + reading.notes)

    def write(self, path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
        qpos = motion.resampled(self.fps).qpos
        quats = qpos[:, [3 + "wxyz".index(part) for part in self.quaternions]]
        write_table(path, np.c_[qpos[:, :3], quats, qpos[:, 7:]])

    def _stored(self, table: Table) -> tuple[Stored, list[str]]:
        """Columns that a header names may come in any order."""
        columns = list(range(table.values.shape[1]))
        if len(columns) - 8 in JOINT_COUNTS and (np.diff(table.values[:, 0]) == 1).all():
            del columns[0]  # row numbers
        if not table.names:
            return split_rows(table.values[:, columns])
        joints = [column for column in columns if g1_joint(table.names[column])]
        root = [column for column in columns if column not in joints] if joints else columns[:7]
        if joints and len(root) != 7:
            raise ValueError(f"beside the joints it has {len(root)} columns, and the root needs 7")
        root = [root[place] for place in self._root_order([table.names[c] for c in root])]
        names = [table.names[column] for column in joints]
        return split_rows(table.values[:, root + (joints or columns[7:])], names)

    def _root_order(self, names: list[str]) -> list[int]:
        """Where the format's seven root columns are, if their names end in x, y, z and w."""
        letters, wanted = "".join(name[-1:] for name in names), f"xyz{self.quaternions}"
        if sorted(letters) != sorted(wanted) or letters == wanted:
            return list(range(len(names)))
        stem = names[letters.index("w")][:-1]
        parts = [(name[:-1] == stem, name[-1]) for name in names]
        places = [(place >= 3, letter) for place, letter in enumerate(wanted)]
        if sorted(parts) != sorted(places):
            raise ValueError("its header does not tell the position's columns from the rotation's")
        return [parts.index(place) for place in places]

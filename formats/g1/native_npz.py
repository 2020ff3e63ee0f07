"""Our own file: `qpos`, `fps` and `contacts`, with how the motion was made.

Other tools' files with a `qpos` read too, once their layout is established.
"""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.joints import QPOS_WIDTH
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from ..arrays.archive import Archive, write_archive
from ..clip import Clip, Meta, frame_rate, g1_motion
from .joint_orders import UNITREE
from .layout import Layout, best_reading, split_rows

VERSION = 1


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    archive = Archive(path)
    if "motion_gen_version" not in archive.keys:
        return _read_foreign(archive, robot, fps)
    if (version := archive.numbers("motion_gen_version")) != VERSION:
        raise ValueError(f"it has format version {version:g}, and this release reads {VERSION}")
    qpos = archive.numbers("qpos", None, QPOS_WIDTH)
    contacts = archive.numbers("contacts", len(qpos), 2) > 0.5
    fps, _ = frame_rate(fps or archive.rate())
    return Clip(g1_motion(qpos, fps, robot, contacts), archive.meta())


def write(path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    arrays = {"qpos": motion.qpos, "contacts": motion.contacts, "fps": motion.fps}
    write_archive(path, meta, motion_gen_version=VERSION, **arrays)


def _read_foreign(archive: Archive, robot: Robot, fps: float | None) -> Clip:
    rows = archive.numbers("qpos", None, None)
    stored, notes = split_rows(rows, archive.names("joint_names", "dof_names"))
    fps, _ = frame_rate(fps or archive.rate())
    reading = best_reading(stored, Layout("wxyz", UNITREE), fps, robot)
    return Clip(g1_motion(reading.qpos, fps, robot), archive.meta(), notes + reading.notes)

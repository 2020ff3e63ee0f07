"""Our own file: `qpos`, `fps` and `contacts`, with how the motion was made.

Any npz with `qpos` and `fps` reads as one.
"""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.joints import QPOS_WIDTH
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from .archive import Archive, write_archive
from .clip import Clip, Meta, g1_motion

VERSION = 1


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    archive = Archive(path)
    qpos, contacts = archive.numbers("qpos", None, QPOS_WIDTH), None
    if "motion_gen_version" in archive.keys:
        if (version := archive.numbers("motion_gen_version")) != VERSION:
            raise ValueError(f"it has format version {version:g}, and this release reads {VERSION}")
        contacts = archive.numbers("contacts", len(qpos), 2) > 0.5
    return Clip(g1_motion(qpos, fps or archive.fps(), robot, contacts), archive.meta())


def write(path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    arrays = {"qpos": motion.qpos, "contacts": motion.contacts, "fps": motion.fps}
    write_archive(path, meta, motion_gen_version=VERSION, **arrays)

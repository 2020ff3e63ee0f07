"""One clip of SONIC's `--motion-data`: a folder of tables at 50 fps, in IsaacLab's order."""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.joints import JOINTS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from ..arrays.archive import as_json
from ..clip import Clip, Meta, g1_motion, json_meta, text_of
from ..table import read_table, write_table
from .body_states import FPS, states_of
from .joint_orders import ISAAC_LAB
from .layout import Layout, Stored, best_reading

_BODIES = [0, 4, 10, 18, 5, 11, 19, 9, 16, 22, 28, 17, 23, 29]  # those of SONIC's own clips
_BODY_TABLES = {"pos": "_", "quat": "_", "lin_vel": "_vel_", "ang_vel": "_angvel_"}
FILES = {
    *(f"body_{kind}.csv" for kind in _BODY_TABLES),
    *("joint_pos.csv", "joint_vel.csv", "metadata.txt", "meta.json"),
}


def is_clip(folder: Path) -> bool:
    return (folder / "joint_pos.csv").is_file()


def read(folder: Path, robot: Robot, fps: float | None) -> Clip:
    joints = _columns(folder / "joint_pos.csv", [f"joint_{n}" for n in range(len(JOINTS))])
    position = _columns(folder / "body_pos.csv", [f"body_0_{axis}" for axis in "xyz"])
    quat = _columns(folder / "body_quat.csv", [f"body_0_{axis}" for axis in "wxyz"])
    if not len(joints) == len(position) == len(quat):
        raise ValueError(f"its tables have {len(joints)}, {len(position)} and {len(quat)} rows")
    fps = fps or FPS  # the only rate that SONIC plays
    stored = Stored(position, quat, joints)
    qpos, _, notes = best_reading(stored, Layout("wxyz", ISAAC_LAB), fps, robot)
    if not position.any():  # SONIC needs no positions, so some clips have none
        qpos = robot.grounded(qpos)
        notes.append("it has no positions, so the robot stays at the origin")
    meta = folder / "meta.json"
    return Clip(
        g1_motion(qpos, fps, robot), json_meta(text_of(meta)) if meta.is_file() else {}, notes
    )


def write(folder: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    folder.mkdir()
    states = states_of(motion, robot, ISAAC_LAB, float)
    for table, stem in (("joint_pos", "joint"), ("joint_vel", "joint_vel")):
        names = [f"{stem}_{joint}" for joint in range(len(JOINTS))]
        write_table(folder / f"{table}.csv", states[table], names)
    for kind, infix in _BODY_TABLES.items():
        values = states[f"body_{kind}_w"][:, _BODIES]
        axes = "wxyz"[-values.shape[2] :]
        names = [f"body_{body}{infix}{axis}" for body in range(len(_BODIES)) for axis in axes]
        write_table(folder / f"body_{kind}.csv", values.reshape(len(values), -1), names)
    (folder / "metadata.txt").write_text(f"Body part indexes:\n[{' '.join(map(str, _BODIES))}]\n")
    if meta:
        (folder / "meta.json").write_text(as_json(meta))


def _columns(path: Path, names: list[str]) -> Array:
    """By SONIC's names if the table has them, or else its first columns."""
    try:
        table = read_table(path)
        if any(map(table.has, names)):
            return table.values[:, table.columns(names)]
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    count, width = len(names), table.values.shape[1]
    if width % count or (count == len(JOINTS) != width):
        raise ValueError(f"{path.name} has {width} columns, which does not fit {count}")
    return table.values[:, :count]

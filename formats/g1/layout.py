"""Establishes the order of a file's quaternions and joints, which tools differ in.

Stored names decide first, then stored bodies against forward kinematics, then which reading has
the robot standing. A format's usual layout is kept unless another fits clearly better.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import tilt

from ..clip import check_radians, check_timing, unit_quaternions
from .evidence import Bodies, body_misfit, posture_oddness, stance_oddness
from .joint_orders import JOINT_COUNTS, JointOrder, possible_orders

_SAMPLED_FRAMES = 120
_BODIES_FIT_M = 0.04  # revisions of the G1 differ by about 1 cm
_ODD = 0.8  # a reading this odd is too unlike standing to overrule another
_UPSIDE_DOWN_RAD = 2.1
_OBJECT_COLUMNS = 7

Choice = TypeVar("Choice")


class Layout(NamedTuple):
    quaternions: str  # "wxyz" or "xyzw"
    joints: JointOrder


class Stored(NamedTuple):
    """A motion as a file has it, a row for each frame."""

    position: Array
    quaternion: Array
    angles: Array
    joint_names: Sequence[str] = ()
    bodies: Bodies | None = None

    def qpos(self, layout: Layout, frames: np.ndarray | slice = slice(None)) -> Array:
        quats = self.quaternion[frames][:, [layout.quaternions.index(part) for part in "wxyz"]]
        return np.c_[self.position[frames], quats, layout.joints.angles(self.angles[frames])]


class Reading(NamedTuple):
    qpos: Array
    layout: Layout
    notes: list[str]


def split_rows(rows: Array, joint_names: Sequence[str] = ()) -> tuple[Stored, list[str]]:
    """Rows of a root pose and then angles, and notes on how they differ from a MuJoCo qpos."""
    notes = []
    if rows.shape[1] - 7 - _OBJECT_COLUMNS in JOINT_COUNTS and (
        _is_unit(rows[:, -4:]) or _is_unit(rows[:, -7:-3])
    ):
        rows = rows[:, :-_OBJECT_COLUMNS]
        notes.append("its last seven columns are an object's pose, which is left out")
    if not joint_names and rows.shape[1] - 7 not in JOINT_COUNTS:
        raise ValueError(
            f"it has {rows.shape[1]} columns, and a G1 motion has 36, or 30 with 23 joints"
        )
    if _is_unit(rows[:, :4]) and not _is_unit(rows[:, 3:7]):
        notes.append("its quaternion comes before its position")
        return Stored(rows[:, 4:7], rows[:, :4], rows[:, 7:], joint_names), notes
    return Stored(rows[:, :3], rows[:, 3:7], rows[:, 7:], joint_names), notes


def best_reading(stored: Stored, usual: Layout, fps: float, robot: Robot) -> Reading:
    """With notes on whatever differs from `usual`, or is in doubt."""
    count = len(stored.angles)
    check_timing(count, fps)
    orders = possible_orders(stored.angles.shape[1], stored.joint_names)
    check_radians(stored.angles)
    stored = stored._replace(quaternion=unit_quaternions(stored.quaternion))
    frames = np.linspace(0, count - 1, min(count, _SAMPLED_FRAMES)).astype(int)
    samples = {
        layout: stored.qpos(layout, frames)
        for layout in (Layout(parts, order) for order in orders for parts in ("wxyz", "xyzw"))
    }
    if stored.bodies:
        bodies = stored.bodies._replace(positions=stored.bodies.positions[frames])
        samples = {layout: samples[layout] for layout in _fitting(samples, bodies, robot)}
    stances = {
        layout: stance_oddness(rows, stored.qpos(layout, (frames - 1).clip(0)), fps, robot)
        for layout, rows in samples.items()
    }

    by_order: dict[JointOrder, float] = {}
    for layout in sorted(stances, key=stances.__getitem__):
        posture = posture_oddness(samples[layout][:, 7:], robot)
        by_order.setdefault(layout.joints, stances[layout] + posture)
    joints, other_joints = _choose(by_order, usual.joints)
    by_parts = {layout.quaternions: odd for layout, odd in stances.items() if layout[1] == joints}
    parts, other_parts = _choose(by_parts, usual.quaternions)
    layout, notes = Layout(parts, joints), []

    if joints != usual.joints and not stored.joint_names:
        notes.append(f"its joints fit {joints.description}, and are read so")
    if other_joints:
        notes.append(f"its joints are read in {joints[0]}, but {other_joints[0]} fits as well")
    if parts != usual.quaternions:
        notes.append(f"its quaternions fit {parts}, not the usual {usual[0]}, and are read so")
    if other_parts:
        notes.append(f"its quaternions are read as {parts}, but {other_parts} fits as well")
    if is_upside_down(samples[layout]):
        notes.append("the robot is upside down for most of it")
    return Reading(stored.qpos(layout), layout, notes + joints.omissions())


def is_upside_down(qpos: Array) -> bool:
    return bool(np.median(tilt(qpos[:, 3:7])) > _UPSIDE_DOWN_RAD)


def _fitting(samples: Mapping[Layout, Array], bodies: Bodies, robot: Robot) -> list[Layout]:
    """The layouts that put the links where the file has its bodies."""
    misfits = {layout: body_misfit(rows, bodies, robot) for layout, rows in samples.items()}
    if (least := min(misfits.values())) > _BODIES_FIT_M:
        raise ValueError(
            f"its bodies are {100 * least:.0f} cm from where its angles put a G1's, in any known "
            "order of joints and quaternions: is it another robot's?"
        )
    return [layout for layout, misfit in misfits.items() if misfit <= 1.2 * least + 0.001]


def _choose(oddness: Mapping[Choice, float], usual: Choice) -> tuple[Choice, Choice | None]:
    """The choice, and the rival that leaves it in doubt, if one does."""
    best, *others = sorted(oddness, key=oddness.__getitem__)

    def beats(other: Choice) -> bool:
        return oddness[best] < _ODD and oddness[other] > 1.6 * oddness[best] + 0.01

    if usual not in oddness:
        return best, next((other for other in others if not beats(other)), None)
    if beats(usual):
        return best, None
    return usual, best if oddness[usual] > oddness[best] + 0.002 else None


def _is_unit(quats: Array) -> bool:
    return bool((np.abs(np.linalg.norm(quats, axis=1) - 1) < 0.01).all())

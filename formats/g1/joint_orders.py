"""Which joint each column of a file's angles belongs to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import quoted
from motion_gen.core.joints import JOINTS, TO_ISAACLAB, Array

from ..table import plain_name


class JointOrder(NamedTuple):
    description: str
    columns: tuple[str, ...]  # a name outside `JOINTS`, such as a finger's, is left out

    def angles(self, stored: Array) -> Array:
        """(T, 29) in our order. A joint that the file lacks is at zero."""
        angles = np.zeros((len(stored), len(JOINTS)))
        kept = [column for column, name in enumerate(self.columns) if name in JOINTS]
        angles[:, [JOINTS.index(self.columns[column]) for column in kept]] = stored[:, kept]
        return angles

    def omissions(self) -> list[str]:
        """Notes on the joints that the file lacks, and on those that the robot does."""
        absent = [name.removesuffix("_joint") for name in JOINTS if name not in self.columns]
        extra = sum(name not in JOINTS for name in self.columns)
        notes = [f"it has no {', '.join(absent)}, so they are at zero"] if absent else []
        if extra:
            notes.append(f"{extra} more joints, such as fingers, are left out")
        return notes


def _without(*parts: str) -> tuple[str, ...]:
    return tuple(name for name in JOINTS if not any(part in name for part in parts))


def _breadth_first(names: tuple[str, ...]) -> tuple[str, ...]:
    """As Isaac Lab numbers joints: by how many lie between each and the pelvis."""
    legs, waist, arms = (
        [name for name in names if re.search(part, name)]
        for part in ("hip|knee|ankle", "waist", "shoulder|elbow|wrist")
    )
    depths = [*range(len(legs) // 2)] * 2 + [*range(len(waist))]
    depths += [*range(len(waist), len(waist) + len(arms) // 2)] * 2
    return tuple(names[joint] for joint in np.argsort(depths, kind="stable"))


_G1_23 = _without("waist_roll", "waist_pitch", "wrist_pitch", "wrist_yaw")
_FINGERS = ("finger",) * 7

UNITREE = JointOrder("Unitree's order", JOINTS)
ISAAC_LAB = JointOrder("Isaac Lab's order", tuple(JOINTS[joint] for joint in TO_ISAACLAB))
NO_WRISTS = JointOrder("Unitree's order without wrists", _without("wrist"))
_ORDERS = (
    UNITREE,
    ISAAC_LAB,
    JointOrder("the 23-joint G1's order", _G1_23),
    JointOrder("Isaac Lab's order for the 23-joint G1", _breadth_first(_G1_23)),
    NO_WRISTS,
    JointOrder("Unitree's order with a locked waist", _without("waist_roll", "waist_pitch")),
    JointOrder("Unitree's order with Dex3 hands", JOINTS[:22] + _FINGERS + JOINTS[22:] + _FINGERS),
)
JOINT_COUNTS = sorted({len(order.columns) for order in _ORDERS})


def possible_orders(count: int, names: Sequence[str] = ()) -> list[JointOrder]:
    """The order that `names` give, or else every known order of `count` joints."""
    if names:
        return [_named(count, names)]
    if count not in JOINT_COUNTS:
        known = ", ".join(map(str, JOINT_COUNTS))
        raise ValueError(f"it has {count} joints and names none; a G1 has one of {known}")
    return [order for order in _ORDERS if len(order.columns) == count]


def g1_joint(name: str) -> str | None:
    """The one of `JOINTS` that a file means by `name`, which may have a prefix such as `robot/`."""
    return _BY_PLAIN_NAME.get(plain_name(name.rpartition("/")[2]))


_BY_PLAIN_NAME = {plain_name(name): name for name in JOINTS}


def _named(count: int, names: Sequence[str]) -> JointOrder:
    if len(names) == count + 1 and not g1_joint(names[0]):
        names = names[1:]  # MuJoCo's free joint
    if len(names) != count:
        raise ValueError(f"it names {len(names)} joints, and has angles for {count}")
    columns = tuple(g1_joint(name) or name for name in names)
    if repeated := [name for name in JOINTS if columns.count(name) > 1]:
        raise ValueError(f"it has {repeated[0]} more than once")
    strangers = [name for name in columns if name not in JOINTS]
    absent = [name for name in JOINTS if name not in columns]
    # A stranger beside an absent joint may be that joint misspelt, unless it is a finger.
    doubtful = [name for name in strangers if not re.search("hand|finger|thumb", name.lower())]
    wrists = [name.partition("_")[2] for name in absent if "wrist" in name]
    is_lopsided = len(wrists) != 2 * len(set(wrists))
    if absent and (doubtful or is_lopsided or set(absent) & set(_without("wrist", "waist"))):
        instead = f", and has {quoted(doubtful[0])}" if doubtful else ""
        raise ValueError(f"its joints are not a G1's: it lacks {absent[0]}{instead}")
    return JointOrder("the order of its names", columns)

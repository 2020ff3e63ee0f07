"""Which joints of a skeleton are the hips, knees and so on: by their names, or by its shape."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.joints import Array
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats.human.limbs import Limb, find_limbs, fork_of

from .skeleton_names import KNOWN_SKELETONS, read_skeletons

_SAMPLED_FRAMES = 100
_CLEAR_FACING = 0.02  # of a leg's length: how far knees and toes must point ahead to show it
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SIDE_WORDS = {"l": 1, "left": 1, "r": -1, "right": -1}
_ADVICE = "name its joints in a file, and give that with --skeleton"


class Side(NamedTuple):
    """Joint numbers on one side of the body."""

    hip: int
    knee: int
    ankle: int
    toe: int  # the ankle, if the skeleton ends there
    shoulder: int
    elbow: int
    wrist: int
    hand: int


class Roles(NamedTuple):
    pelvis: int
    chest: int
    left: Side
    right: Side
    by_shape: bool = False  # its names were unknown
    mirrored: bool = False  # the joints named left are on the right, as with left-handed axes

    def notes(self, human: HumanMotion) -> list[str]:
        """What was inferred, for the user to check."""
        names = ", ".join(quoted(human.names[joint]) for joint in self.left[:3] + self.left[4:7])
        shape = f"its skeleton was recognised by shape, with the left leg and arm as {names}"
        mirror = "its axes are left-handed, since its left limbs are on the right: it is mirrored"
        return [
            note for note, applies in ((shape, self.by_shape), (mirror, self.mirrored)) if applies
        ]


def roles_of(human: HumanMotion, skeletons: Path | None = None) -> Roles:
    """By the first entry that fits in `skeletons`; with no such file, by known names or shape."""
    numbers = {_plain(name): joint for joint, name in enumerate(human.names)}
    lacking = {}
    for family, sides in read_skeletons(skeletons or KNOWN_SKELETONS).items():
        names = [name for side in sides for name in side.values()]
        lacking[family] = [name for name in names if _plain(name) not in numbers]
        if not lacking[family]:
            found = [{role: numbers[_plain(name)] for role, name in s.items()} for s in sides]
            return _roles(human, _side(human, found[0]), _side(human, found[1]), by_shape=False)
    if skeletons:
        nearest = min(lacking, key=lambda family: len(lacking[family]))
        raise InputError(
            f"no entry of {skeletons} fits: the nearest, {nearest}, has "
            f"{', '.join(lacking[nearest])} and the skeleton does not"
        )
    return _by_shape(human)


def _side(human: HumanMotion, joints: dict[str, int]) -> Side:
    below = [joint for joint, parent in enumerate(human.parents) if parent == joints["ankle"]]
    return Side(**{"toe": [*below, joints["ankle"]][0], "hand": joints["wrist"]} | joints)


def _by_shape(human: HumanMotion) -> Roles:
    if not (limbs := find_limbs(human)):
        raise InputError(f"its skeleton does not have a person's two legs and two arms: {_ADVICE}")
    legs, arms = limbs
    if _named_side(human, legs) < 0 or (not _named_side(human, legs) and _facing(human, legs) < 0):
        legs = legs[::-1]
    if not _named_side(human, legs) and _facing(human, legs) < _CLEAR_FACING:
        raise InputError(f"its names, knees and toes do not tell left from right: {_ADVICE}")
    hips, shoulders = (_across(human.positions, pair) for pair in (legs, arms))
    if (hips * shoulders).sum() < 0:
        arms = arms[::-1]
    left, right = (Side(*leg, *arm[:3], arm.end) for leg, arm in zip(legs, arms, strict=True))
    return _roles(human, left, right, by_shape=True)


def _roles(human: HumanMotion, left: Side, right: Side, by_shape: bool) -> Roles:
    pelvis = fork_of(human.parents, left.hip, right.hip)
    chest = fork_of(human.parents, left.shoulder, right.shoulder)
    mirrored = _facing(human, (Limb(*left[:4]), Limb(*right[:4]))) < -_CLEAR_FACING
    return Roles(pelvis, chest, left, right, by_shape, mirrored)


def _named_side(human: HumanMotion, pair: tuple[Limb, Limb]) -> int:
    """Positive if the names say that the first limb is the left, negative if the right, or 0."""
    first, second = (
        sum(_SIDE_WORDS.get(word.lower(), 0) for word in _WORDS.findall(human.names[limb.middle]))
        for limb in pair
    )
    return first - second


def _facing(human: HumanMotion, legs: tuple[Limb, Limb]) -> float:
    """How far knees and toes point ahead, in leg lengths, if the first leg is the left."""
    points = human.positions[:: len(human) // _SAMPLED_FRAMES + 1]
    leftward, total = _across(points, legs), 0.0
    for leg in legs:
        hip, knee, ankle, toe = (points[:, joint] for joint in leg)
        thigh, shin = hip - knee, knee - ankle
        size = (np.linalg.norm(thigh, axis=1) + np.linalg.norm(shin, axis=1)) ** 2 + 1e-12
        bends = np.cross(thigh, shin) + np.cross(shin, toe - ankle)  # both point to the left
        total += float(((bends * leftward).sum(axis=1) / size).mean())
    return total


def _across(points: Array, pair: tuple[Limb, Limb]) -> Array:
    """(T, 3) unit vectors from the second limb's root to the first's."""
    gaps = points[:, pair[0].root] - points[:, pair[1].root]
    return gaps / (np.linalg.norm(gaps, axis=1, keepdims=True) + 1e-12)


def _plain(name: str) -> str:
    return name.rpartition(":")[2].casefold()

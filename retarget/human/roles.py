"""Which joints of a skeleton are the hips, knees and so on."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import yaml

from motion_gen.core.errors import InputError
from motion_gen.core.files import CONFIG
from motion_gen.core.skeleton import HumanMotion

SKELETONS = CONFIG / "skeletons.yaml"


class Side(NamedTuple):
    """Joint numbers on one side of the body."""

    hip: int
    knee: int
    ankle: int
    toe: int
    shoulder: int
    elbow: int
    wrist: int
    hand: int


class Roles(NamedTuple):
    pelvis: int
    chest: int
    left: Side
    right: Side


def roles_of(human: HumanMotion, skeletons: Path = SKELETONS) -> Roles:
    """By the first entry of the `skeletons` file that fits."""
    numbers = {name.rpartition(":")[2].casefold(): i for i, name in enumerate(human.names)}
    lacking = {}
    for family, names in _families(skeletons).items():
        lacking[family] = [name for name in dict.fromkeys(names) if name.casefold() not in numbers]
        if not lacking[family]:
            found = [numbers[name.casefold()] for name in names]
            left, right = Side(*found[0::2]), Side(*found[1::2])
            pelvis = _fork(human.parents, left.hip, right.hip)
            return Roles(pelvis, _fork(human.parents, left.shoulder, right.shoulder), left, right)
    nearest = min(lacking, key=lambda family: len(lacking[family]))
    raise InputError(
        f"unknown skeleton: the nearest, {nearest}, has {', '.join(lacking[nearest])} and this one "
        f"does not. Add its joint names to {skeletons}"
    )


def _families(path: Path) -> dict[str, list[str]]:
    """Each family's joint names in the order of `Side`, left then right."""
    try:
        families = {}
        for family, entry in yaml.safe_load(path.read_bytes()).items():
            joints, (left, right) = (
                {"hand": entry["joints"]["wrist"], **entry["joints"]},
                entry["sides"],
            )
            patterns = [joints[role] for role in Side._fields]
            families[family] = [p.replace("*", side) for p in patterns for side in (left, right)]
    except KeyError as error:
        raise InputError(f"{path}: {family} lacks {error}") from error
    except (OSError, yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"cannot use the skeletons in {path}: {error}") from error
    return families


def _fork(parents: tuple[int, ...], one: int, other: int) -> int:
    while one != other:  # parents come first, so the later joint is never the fork
        one, other = min(one, other), parents[max(one, other)]
    return max(one, 0)

"""Reads a file that names the joints of human skeletons, such as `config/skeletons.yaml`."""

from __future__ import annotations

from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from motion_gen.core.errors import InputError
from motion_gen.core.files import CONFIG

KNOWN_SKELETONS = CONFIG / "skeletons.yaml"
_MOST_BYTES = 100_000


class _Joints(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hip: str
    knee: str
    ankle: str
    toe: str = ""
    shoulder: str
    elbow: str
    wrist: str
    hand: str = ""


class _Skeleton(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sides: tuple[str, str]
    joints: _Joints


_FILE = TypeAdapter(dict[str, _Skeleton])


def read_skeletons(path: Path) -> dict[str, list[dict[str, str]]]:
    """For each skeleton, its left and then its right joint names, by role."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise ValueError(f"it is over {_MOST_BYTES // 1000} kB")
        skeletons = _FILE.validate_python(yaml.load(path.read_bytes(), yaml.BaseLoader))
        if not skeletons:
            raise ValueError("it names none")
        return {name: _sides(name, skeleton) for name, skeleton in skeletons.items()}
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(f"cannot use the skeletons in {path}: {where}: {fault['msg']}") from None
    except (OSError, yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"cannot use the skeletons in {path}: {error}") from error


def _sides(name: str, skeleton: _Skeleton) -> list[dict[str, str]]:
    patterns = skeleton.joints.model_dump(exclude_defaults=True)
    if unsided := [role for role, pattern in patterns.items() if "*" not in pattern]:
        raise ValueError(f"{name}.joints.{unsided[0]} needs a * where the side goes")
    return [
        {role: pattern.replace("*", side) for role, pattern in patterns.items()}
        for side in skeleton.sides
    ]

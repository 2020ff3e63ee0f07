"""The parameters that `motion-gen up` would give a node, read without ROS."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from motion_gen.core.errors import InputError
from motion_gen.core.settings import Model, leaves, parse
from motion_gen.node.settings import check_names
from motion_gen.node.system import System


def settings_of(system: System, node: str, model: type[Model]) -> Model:
    """Raises `InputError` for what would keep the node from starting."""
    values: dict[str, Any] = {}
    for file in system.files:
        for name, value in _read(file):
            owner, _, parameter = name.partition(".ros__parameters.")
            if not parameter:
                raise InputError(f"{file}: {name} is not under a node's ros__parameters")
            if owner.replace("/", ".").rpartition(".")[2] in ("*", "**", node):
                values[parameter] = value
    values |= system.overrides
    check_names(values)
    own = {name for name, _, _ in leaves(model())}
    return parse(model, {name: values[name] for name in values.keys() & own}, "parameter")


def _read(file: Path) -> list[tuple[str, Any]]:
    try:
        return list(_flat(yaml.safe_load(file.read_bytes()) or {}))
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"cannot read {file}: {error}") from error


def _flat(tree: Any, *path: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(tree, dict):
        yield ".".join(path), tree
        return
    for name, branch in tree.items():
        yield from _flat(branch, *path, str(name))

"""Reads ROS parameter files strictly: what ROS would silently skip is an error here.

It knows the nodes' names but not their parameters, so the guard and the launch files can use it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from motion_gen.core.errors import InputError, quoted

PLANNER = "motion_gen_node"
NODES = (PLANNER, "guard", "sim_robot", "recorder", "display", "encoder")
SYSTEM_WIDE = ("controller", "stand_in")  # given to any node, they hold for all
_MARKER = "ros__parameters"
_MOST_BYTES, _MOST_DEPTH = 100_000, 20
_WILDCARDS = {"**": r"(/\w+)*", "*": r"/\w+"}


class Assignment(NamedTuple):
    """One parameter's value, the nodes that it is addressed to, and where it was written."""

    name: str
    value: Any
    nodes: tuple[str, ...] = NODES
    source: str = ""


def read(
    files: Iterable[Path], namespace: str = "", renamed: dict[str, str] | None = None
) -> list[Assignment]:
    """Later ones win: a later file over an earlier, and a node's own section over `/**`.

    `renamed` gives the name under which a node runs, where that is not its own.
    """
    prefix = f"/{namespace.strip('/')}".rstrip("/")
    full_names = {node: f"{prefix}/{(renamed or {}).get(node, node)}" for node in NODES}
    return [assignment for file in files for assignment in _assignments(file, full_names)]


def values_for(node: str, assignments: Iterable[Assignment]) -> dict[str, Any]:
    return {a.name: a.value for a in assignments if node in a.nodes or a.name in SYSTEM_WIDE}


def entries(file: Path) -> Iterator[tuple[str, str, Any]]:
    """The section, dotted name and value of each parameter in the file."""
    for path, value in _leaves_of(file):
        if _MARKER not in path[1:-1]:
            fault = "is empty" if path[-1] == _MARKER else f"is not under a node's {_MARKER}"
            raise InputError(f"{file}: {quoted('.'.join(path))} {fault}")
        split = path.index(_MARKER, 1)
        name = ".".join(path[split + 1 :])
        if value is None:
            raise InputError(f"{file}: {quoted(name)} has no value")
        yield "/".join(part.strip("/") for part in path[:split]), name, value


def _assignments(file: Path, full_names: dict[str, str]) -> list[Assignment]:
    found: list[Assignment] = []
    given: dict[tuple[str, str, bool], Any] = {}
    for section, name, value in entries(file):
        nodes = _addressed(section, full_names, file)
        for node in nodes:
            key = name, node, nodes == NODES
            if key in given:
                raise InputError(f"{file}: {quoted(name)} is given twice")
            given[key] = value
        if name in SYSTEM_WIDE and any(a.name == name and a.value != value for a in found):
            raise InputError(f"{file}: the nodes disagree on {name}; give it once, under /**")
        found.append(Assignment(name, value, nodes, str(file)))
    return sorted(found, key=lambda assignment: assignment.nodes != NODES)


def _addressed(section: str, full_names: dict[str, str], file: Path) -> tuple[str, ...]:
    parts = re.sub(r"(\*\*/)+\*\*", "**", section).split("/")
    pattern = "".join(_WILDCARDS.get(part, f"/{re.escape(part)}") for part in parts)
    if nodes := tuple(node for node, full in full_names.items() if re.fullmatch(pattern, full)):
        return nodes
    raise InputError(
        f"{file}: the section {quoted(section)} names no node; "
        f"use /**, or one of {', '.join(full_names.values())}"
    )


def _leaves_of(file: Path) -> list[tuple[tuple[str, ...], Any]]:
    import yaml  # here, so that a launch file imports with the standard library alone

    def walk(node: yaml.Node, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
        if not isinstance(node, yaml.MappingNode):
            yield path, loader.construct_object(node, deep=True)
            return
        if not node.value:
            yield path, None
        keys = set()
        for key, branch in node.value:
            if (name := str(key.value)) in keys:
                raise InputError(f"{file}: {quoted(name)} is given twice")
            keys.add(name)
            yield from walk(branch, (*path, name))

    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise InputError(f"{file} is over {_MOST_BYTES // 1000} kB: it is no parameter file")
        depth = 0
        for event in yaml.parse(data):
            if isinstance(event, yaml.AliasEvent):
                raise InputError(f"{file} uses a YAML alias, which ROS does not read")
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MOST_DEPTH:
                raise ValueError(f"it is nested over {_MOST_DEPTH} deep")
        loader = yaml.SafeLoader(data)
        root = loader.get_single_node()
        if not (isinstance(root, yaml.MappingNode) and root.value):
            raise InputError(f"{file} holds no parameters: they go under /**, then {_MARKER}")
        return list(walk(root, ()))
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InputError(f"cannot read {file}: {' '.join(str(error).split())}") from error

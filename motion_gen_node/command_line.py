"""The parameters on a node's own command line, checked as `motion-gen up` checks them."""

from __future__ import annotations

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

from motion_gen.core.errors import InputError, quoted

from . import parameter_files
from .parameter_files import Assignment


class CommandLine:
    """Reads `--params-file FILE` and `-p NAME:=VALUE`. Raises `InputError` for a malformed file."""

    def __init__(self, arguments: list[str]) -> None:
        pairs = list(pairwise(arguments))
        self._files = [Path(value) for option, value in pairs if option == "--params-file"]
        rules = [value.partition(":=") for option, value in pairs if option in ("-p", "--param")]
        self._singles = {name.rpartition(":")[2]: text for name, _, text in rules}
        given = {
            name: value for file in self._files for _, name, value in parameter_files.entries(file)
        }
        given |= self._singles
        self.is_simulation = given.get("controller") == "sim" or (
            str(given.get("stand_in")).lower() == "true"
        )

    def values(
        self, node: str, own_names: set[str], full_name: str, delivered: dict[str, Any]
    ) -> dict[str, Any]:
        """Of the node's own parameters. `delivered` is what ROS made of the command line.

        ROS's distributions differ on which section of a file wins, so files are read here.
        """
        namespace, _, name = full_name.rpartition("/")
        assignments = parameter_files.read(self._files, namespace, {node: name})
        if lost := self._singles.keys() - delivered.keys():
            raise InputError(f"-p {quoted(min(lost))} is addressed to another node than {name}")
        in_files = {assignment.name for assignment in assignments} - self._singles.keys()
        assignments += [
            Assignment(name, value, (node,))
            for name, value in delivered.items()
            if name not in in_files
        ]
        if any(a.name not in own_names or node not in a.nodes for a in assignments):
            _check_for_all_nodes(assignments)
        values = parameter_files.values_for(node, assignments)
        return {name: value for name, value in values.items() if name in own_names}


def _check_for_all_nodes(assignments: list[Assignment]) -> None:
    """In a process of its own, since the planner's settings would load generation into a guard."""
    check = subprocess.run(
        [sys.executable, "-m", "motion_gen.node.config"],
        input=json.dumps(assignments, default=str),
        capture_output=True,
        text=True,
    )
    if check.returncode:
        raise InputError(check.stderr.strip())

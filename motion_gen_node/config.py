"""Checks that every parameter is used, and gives each node's settings. It needs no ROS."""

from __future__ import annotations

import difflib
import json
import re
import sys
from typing import Any

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.settings import Model, Settings, parse
from motion_gen.generate.text.settings import EncoderSettings

from .parameter_files import PLANNER, Assignment, values_for
from .planner.settings import PlannerNodeSettings
from .settings import DisplaySettings, RecorderSettings, SimRobotSettings, names_of
from .system import System

NODE_SETTINGS: dict[str, type[Settings]] = {
    PLANNER: PlannerNodeSettings,
    "guard": GuardSettings,
    "sim_robot": SimRobotSettings,
    "recorder": RecorderSettings,
    "display": DisplaySettings,
    "encoder": EncoderSettings,
}


class Parameters:
    """The values that a system gives to each node's parameters.

    Raises `InputError` for whatever would keep any node of the system from starting.
    """

    def __init__(self, system: System) -> None:
        self.by_node = check(system.assignments())

    def settings(self, model: type[Model]) -> Model:
        """Of the node that has this model, such as `GuardSettings`."""
        node = next(node for node, own in NODE_SETTINGS.items() if own is model)
        return _parse(model, self.by_node[node])


def check(assignments: list[Assignment]) -> dict[str, dict[str, Any]]:
    """Each node's values. One that no node would read is an error, as is a bad one."""
    names = {node: names_of(model) for node, model in NODE_SETTINGS.items()}
    for assignment in assignments:
        _check_name(assignment, names)
        if re.search("[\ud800-\udfff]", str(assignment.value)):
            raise InputError(f"{assignment.name} is not UTF-8, as a ROS parameter must be")
    parameters = {}
    for node, model in NODE_SETTINGS.items():
        given = values_for(node, assignments)
        parameters[node] = {name: value for name, value in given.items() if name in names[node]}
        _parse(model, parameters[node])
    return parameters


def _check_name(assignment: Assignment, names: dict[str, set[str]]) -> None:
    name, where = assignment.name, f"{assignment.source}: " if assignment.source else ""
    readers = [node for node in names if name in names[node]]
    if not readers:
        close = difflib.get_close_matches(name, set().union(*names.values()), 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"{where}no node has a parameter {quoted(name)}{hint}")
    if not set(readers) & set(assignment.nodes):
        raise InputError(
            f"{where}{name} is given to {' and '.join(assignment.nodes)}, "
            f"but is read by {' and '.join(readers)}: put it under /**"
        )


def _parse(model: type[Model], parameters: dict[str, Any]) -> Model:
    values = dict(parameters)
    if not isinstance(values.pop("use_sim_time", False), bool):
        raise InputError("bad parameter use_sim_time: it is true or false")
    return parse(model, values, "parameter")


if __name__ == "__main__":  # for a node that must not import the other nodes' settings
    try:
        check([Assignment(*fields) for fields in json.load(sys.stdin)])
    except InputError as error:
        sys.exit(str(error))

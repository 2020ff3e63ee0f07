"""What makes up a running system. The launch files and `motion-gen up` both start exactly this.

`ros2 launch` imports it with the system's Python, so it needs only the standard library.
"""

from __future__ import annotations

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.files import CONFIG

from . import loopback, parameter_files
from .parameter_files import PLANNER, Assignment

CONTROLLERS = ("sim", "sonic", "unitree", "external")
PARENT_VARIABLE = "MOTION_GEN_PARENT"  # the id of a process with which a node is to end
# The node and the module that each executable runs, in the order in which they are stopped.
EXECUTABLES = {
    "motion_gen_node": (PLANNER, "motion_gen.node.planner"),
    "recorder_node": ("recorder", "motion_gen.node.recorder"),
    "guard_node": ("guard", "motion_gen.node.guard"),
    "sim_robot_node": ("sim_robot", "motion_gen.node.sim_robot"),
    "display_node": ("display", "motion_gen.node.display"),
}


@dataclass(frozen=True)
class System:
    """Later parameter files win over earlier ones, and `overrides` over all of them."""

    executables: list[str]
    files: list[Path]
    overrides: dict[str, Any] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    viewer: list[str] = field(default_factory=list)  # a command to run beside the nodes
    namespace: str = "/"

    def assignments(self) -> list[Assignment]:
        overrides = [Assignment(name, value) for name, value in self.overrides.items()]
        return parameter_files.read(self.files, self.namespace) + overrides

    def child_environment(self, executable: str = "") -> dict[str, str]:
        """What to add to a node's environment: it also makes the node end with this process."""
        added = self.environment | {PARENT_VARIABLE: str(os.getpid())}
        if executable == "motion_gen_node":  # large networks are read faster from huge pages
            added["GLIBC_TUNABLES"] = os.environ.get("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
        return added


def describe(
    controller: str = "",
    model: str = "",
    config: str | Path = "",
    only: str = "",
    stand_in: bool = False,
    record: bool = True,
    display: bool = False,
    rviz: bool = False,
    namespace: str = "",
    settings: dict[str, Any] | None = None,
    default_controller: str = "",
) -> System:
    """The system for these options of `motion-gen up`. An empty one leaves it to the config file.

    `only` is guard or planner, for two machines. `stand_in` simulates a real controller.
    `settings` are single parameters. `default_controller` serves if nothing else names one.
    """
    if only not in ("", "guard", "planner"):
        raise InputError(f"cannot start only {only!r}: use guard or planner")
    if config and not Path(config).is_file():
        raise InputError(f"the config file {config} does not exist")
    if rviz and not shutil.which("rviz2"):
        raise InputError("rviz2 is not on PATH: install it, and source ROS")
    namespace, own_files = absolute_namespace(namespace), [Path(config)] if config else []
    overrides = merged(
        settings or {}, controller=controller, model=model, stand_in=stand_in or None
    )
    given = parameter_files.values_for("guard", parameter_files.read(own_files, namespace))
    given |= overrides
    # A planner alone simulates nothing unless told to: it looks for its guard on the network.
    default = default_controller or ("external" if only == "planner" else "sim")
    controller = overrides["controller"] = given.get("controller", default)
    if controller not in CONTROLLERS:
        raise InputError(f"unknown controller {controller!r}: use one of {', '.join(CONTROLLERS)}")
    stand_in = given.get("stand_in") is True
    simulated = controller == "sim" or stand_in

    files = [CONFIG / ("sim.yaml" if controller == "sim" else "robot.yaml")]
    if stand_in:
        files.append(CONFIG / "stand_in.yaml")
    executables = _executables(only, simulated, record, display or rviz)
    environment = loopback.environment() if simulated else {}
    viewer = _viewer(namespace) if rviz else []
    return System(executables, files + own_files, overrides, environment, viewer, namespace)


def absolute_namespace(namespace: str) -> str:
    """`g1` or `/g1` as `/g1`, and none as `/`."""
    absolute = "/" + namespace.strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w{0,60}){1,3}", absolute, re.ASCII):
        raise InputError(f"{quoted(namespace)} is no ROS namespace: use one such as g1 or lab/g1")
    return absolute


def merged(settings: dict[str, Any], **options: Any) -> dict[str, Any]:
    """Single parameters, and those with an option of their own. None or "" is one not given."""
    both = dict(settings)
    for name, value in options.items():
        if value not in (None, "") and both.setdefault(name, value) != value:
            raise InputError(f"{name} is given both as {value!r} and as {both[name]!r}")
    return both


def _executables(only: str, simulated: bool, record: bool, display: bool) -> list[str]:
    has_guard = only != "planner"
    wanted = {
        "motion_gen_node": only != "guard",
        "guard_node": has_guard,
        "sim_robot_node": has_guard and simulated,
        "recorder_node": has_guard and record,  # beside the guard, a lost link hides nothing
        "display_node": display,
    }
    return [executable for executable, is_wanted in wanted.items() if is_wanted]


def _viewer(namespace: str) -> list[str]:
    layout = str(CONFIG / "motion_gen.rviz")
    return ["rviz2", "-d", layout, "--ros-args", "-r", f"__ns:={namespace}"]

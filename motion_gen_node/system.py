"""What makes up a running system. The launch files and `motion-gen up` both start exactly this."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from motion_gen.core.errors import InputError
from motion_gen.core.files import CONFIG

_OLD_LOOPBACK = {"ROS_LOCALHOST_ONLY": "1"}  # Humble knows only this; Jazzy warns of it
_NEW_LOOPBACK = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}
LOOPBACK = _OLD_LOOPBACK if os.environ.get("ROS_DISTRO") == "humble" else _NEW_LOOPBACK
# Each executable's module, in the order in which they are stopped.
MODULES = {
    "motion_gen_node": "motion_gen.node.planner",
    "recorder_node": "motion_gen.node.recorder",
    "guard_node": "motion_gen.node.guard",
    "sim_robot_node": "motion_gen.node.sim_robot",
    "display_node": "motion_gen.node.display",
}


@dataclass(frozen=True)
class System:
    """Later parameter files win over earlier ones, and `overrides` over all of them."""

    executables: list[str]
    files: list[Path]
    overrides: dict[str, Any] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    viewer: list[str] = field(default_factory=list)  # a command to run beside the nodes


def describe(
    controller: str = "sim",
    model: str = "",
    config: str | Path = "",
    only: str = "",
    stand_in: bool = False,
    record: bool = True,
    display: bool = False,
    rviz: bool = False,
) -> System:
    """`only` is guard or planner, for two machines. `stand_in` simulates a real controller.

    The recorder runs beside the guard, where a lost link hides nothing from it.
    """
    if controller not in ("sim", "sonic", "unitree", "external"):
        raise InputError(f"unknown controller {controller!r}: use sim, sonic, unitree or external")
    if only not in ("", "guard", "planner"):
        raise InputError(f"cannot start only {only!r}: use guard or planner")
    if config and not Path(config).is_file():
        raise InputError(f"the config file {config} does not exist")
    if rviz and not shutil.which("rviz2"):
        raise InputError("rviz2 is not on PATH: install it, and source ROS")
    simulated = controller == "sim" or stand_in
    executables = ["motion_gen_node"] * (only != "guard")
    if only != "planner":
        executables += ["guard_node"] + ["sim_robot_node"] * simulated + ["recorder_node"] * record
    executables += ["display_node"] * (display or rviz)
    files = [CONFIG / ("sim.yaml" if controller == "sim" else "robot.yaml")]
    files += [CONFIG / "stand_in.yaml"] * stand_in + [Path(config)] * bool(config)
    overrides = {"controller": controller} | ({"model": model} if model else {})
    # A whole simulation keeps off the network, where a real robot might hear it.
    isolated = simulated and not only
    viewer = ["rviz2", "-d", str(CONFIG / "motion_gen.rviz")] * rviz
    return System(executables, files, overrides, dict(LOOPBACK) if isolated else {}, viewer)

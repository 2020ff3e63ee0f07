"""The options that say which system is meant, shared by the commands that start or reach one."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .step_options import assignments

if TYPE_CHECKING:
    from motion_gen.node.system import System

Controller = Annotated[
    str,
    typer.Option(
        help="sim, sonic, unitree, or external for your own on joint_trajectory. "
        "Default: the config file's, or else sim.",
        show_default=False,
    ),
]
Namespace = Annotated[str, typer.Option(help="The robot's ROS namespace, such as g1.")]
Config = Annotated[Path | None, typer.Option(help="A ROS parameter file of your own.")]
Only = Annotated[str, typer.Option(help="guard or planner: this machine's part, of two.")]
StandIn = Annotated[
    bool, typer.Option("--stand-in", help="The simulated robot plays the controller's part.")
]


def system_of(context: typer.Context) -> System:
    """From a command whose options are all named after the arguments of `describe`."""
    from motion_gen.node.system import describe

    options: dict[str, Any] = {name: it for name, it in context.params.items() if it is not None}
    options["settings"] = assignments(options.get("settings"))
    return describe(**options)

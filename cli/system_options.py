"""The options that say which system is meant, shared by the commands that start or reach one."""

from __future__ import annotations

from typing import Annotated

import typer

Controller = Annotated[
    str,
    typer.Option(
        help="sim, sonic, unitree, or external for your own on joint_trajectory. "
        "Default: the config file's, or else sim.",
        show_default=False,
    ),
]
Namespace = Annotated[str, typer.Option(help="The robot's ROS namespace, such as g1.")]

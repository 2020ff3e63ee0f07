from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

from motion_gen.core.errors import printable

from ..step_options import Model, Set
from ..system_options import Config, Controller, Namespace, Only, StandIn, system_of

if TYPE_CHECKING:
    from ..doctor import Finding


def command(
    context: typer.Context,
    controller: Controller = "",
    model: Model = None,
    config: Config = None,
    settings: Set = None,
    only: Only = "",
    stand_in: StandIn = False,
    namespace: Namespace = "",
) -> None:
    """Check the install, model, ROS and the link to the robot, and say how to fix each."""
    import os

    from ..doctor import install

    if not _show("Install", install.findings()):
        raise typer.Exit(1)  # the other checks import those packages

    from motion_gen.bridge.guard_settings import GuardSettings
    from motion_gen.node.config import Parameters
    from motion_gen.node.planner.settings import PlannerNodeSettings

    from ..doctor import controller as link
    from ..doctor import model as source
    from ..doctor import ros

    system = system_of(context)
    os.environ.update(system.environment)
    parameters = Parameters(system)
    guard, planner = parameters.settings(GuardSettings), parameters.settings(PlannerNodeSettings)
    planned = only == "guard" or _show("Model", source.findings(planner, guard.chosen_profile))
    has_ros = _show("ROS", ros.findings(guard))
    linked = only == "planner" or not has_ros or _show("Controller", link.findings(guard))
    raise typer.Exit(0 if planned and has_ros and linked else 1)


def _show(title: str, findings: Iterable[Finding]) -> bool:
    """Whether nothing is fatal."""
    typer.secho(title, bold=True)
    sound = True
    for text, fix, fatal in findings:
        mark, colour = (
            ("ok  ", "green") if not fix else ("FAIL", "red") if fatal else ("warn", "yellow")
        )
        typer.echo(f"  {typer.style(mark, fg=colour)}  {printable(text)}")
        if fix:
            typer.echo(f"        fix: {fix}")
        sound &= not (fix and fatal)
    return sound

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from motion_gen.core.errors import printable

from ..step_options import Model, Set
from ..system_options import Controller, Namespace

if TYPE_CHECKING:
    from ..doctor import Finding


def command(
    controller: Controller = "",
    model: Model = None,
    config: Annotated[Path | None, typer.Option(help="The parameter file you give to up.")] = None,
    settings: Set = None,
    only: Annotated[str, typer.Option(help="guard or planner: this machine's part.")] = "",
    stand_in: Annotated[bool, typer.Option("--stand-in", help="As given to up.")] = False,
    namespace: Namespace = "",
) -> None:
    """Check the install, model, ROS and the link to the robot, and say how to fix each."""
    import os

    from ..doctor import install

    if not _show("Install", install.findings()):
        raise typer.Exit(1)  # the other checks import those packages

    from motion_gen.bridge.guard_settings import GuardSettings
    from motion_gen.node.config import settings_of
    from motion_gen.node.planner.settings import PlannerNodeSettings
    from motion_gen.node.system import describe

    from ..doctor import controller as link
    from ..doctor import model as source
    from ..doctor import ros
    from ..step_options import assignments

    system = describe(
        controller,
        model or "",
        config or "",
        only,
        stand_in,
        namespace=namespace,
        settings=assignments(settings),
    )
    os.environ.update(system.environment)
    guard = settings_of(system, GuardSettings)
    planner = settings_of(system, PlannerNodeSettings)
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

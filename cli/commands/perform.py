from __future__ import annotations

from dataclasses import replace
from typing import Annotated

import typer

from ..option_groups import with_option_groups
from ..step_options import StepOptions
from ..system_options import Namespace


@with_option_groups
def command(
    asked: StepOptions,
    relative: Annotated[
        bool, typer.Option("--relative", help="Places are from the robot, not in odom.")
    ] = False,
    namespace: Namespace = "",
) -> None:
    """Have the running robot do one step, or a script, and wait for it. Ctrl-C stops it."""
    from motion_gen.core.errors import Refused

    from ..processes import require_ros
    from ..step_text import step_line

    steps = [replace(step, relative=relative or step.relative) for step in asked.script().steps]
    require_ros()
    from motion_gen.node.client import Client

    with Client(namespace) as client:
        client.connect()
        if client.status.state == "disarmed":
            typer.echo("the robot is disarmed: steps are planned and shown, but it will not move")
        outcome = client.perform(steps)
    for result in outcome.steps:
        typer.echo(step_line(result))
    for note in outcome.notes:
        typer.echo(f"note: {note}")
    if not outcome.succeeded:
        raise Refused(
            outcome.message if outcome.kind == "refused" else f"{outcome.kind}: {outcome.message}"
        )

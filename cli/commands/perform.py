from __future__ import annotations

from typing import Annotated

import typer

from ..step_options import Constraints, Goal, Seconds, Text
from ..system_options import Namespace


def command(
    text: Text,
    goal: Goal = None,
    seconds: Seconds = None,
    constraints: Constraints = None,
    relative: Annotated[
        bool, typer.Option("--relative", help="Places are from the robot, not in odom.")
    ] = False,
    namespace: Namespace = "",
) -> None:
    """Have the running robot do one step, or a script, and wait for it. Ctrl-C stops it."""
    from motion_gen.core.errors import Refused, printable

    from ..processes import require_ros
    from ..step_options import script_of

    script = script_of(text, goal, seconds, constraints)
    require_ros()
    from motion_gen.node.client import Client

    with Client(namespace) as client:
        client.connect()
        if client.status.state == "disarmed":
            typer.echo("the robot is disarmed: steps are planned and shown, but it will not move")
        for number, step in enumerate(script.steps, 1):
            outcome = client.perform(step.intent, "base_link" if relative or step.relative else "")
            said = ": ".join(filter(None, (outcome.kind, outcome.message)))
            typer.echo(f"step {number}: {printable(said)}")
            # Whatever the script expects, it does not go on after someone has stopped the robot.
            if not step.is_met_by(outcome.kind) or outcome.kind in ("stopped", "replaced"):
                raise Refused(f"step {number} was expected to be {step.expect}")

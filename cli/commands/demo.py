from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..step_options import Model
from ..system_options import Namespace

_START_S = 120.0


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .png, .mp4 or .gif of the run.")
    ] = Path("out/demo.png"),
    model: Model = None,
    namespace: Namespace = "",
) -> None:
    """Take the simulated robot on a tour over ROS topics, where no real robot can hear."""
    import math
    import os
    import secrets
    import time

    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from motion_gen.core.errors import InputError, Refused
    from motion_gen.core.robot import Robot
    from motion_gen.node.system import describe
    from motion_gen.sim.render import render_strip, render_video

    from ..processes import Processes, require_ros

    if output.suffix.lower() not in (".png", ".mp4", ".gif"):
        raise InputError(f"{output} must end in .png, .mp4 or .gif")
    require_ros()
    system = describe("sim", model or "", namespace=namespace)
    os.environ.update(system.environment, ROS_DOMAIN_ID=str(60 + secrets.randbelow(40)))
    from motion_gen.node.client import Client

    from ..tour import Observer, Tour

    console, robot = Console(highlight=False), Robot.load()
    table = Table("", "Asked", "What happened", "Planned", "Moved")
    with Processes(system) as processes, Client(namespace) as client:
        observer = Observer(client)

        def is_ready() -> bool:
            return (
                client.is_connected() and client.status.state == "standing" and bool(observer.rows)
            )

        client.wait_for(lambda: is_ready() or processes.ended(), _START_S)
        if not is_ready():
            raise Refused("the nodes did not start; motion-gen doctor may say why")
        began_s, legs = time.monotonic(), []
        for leg in Tour(client, observer, robot).legs():
            legs.append(leg)
            console.print(Text(f"{leg.asked}: {leg.happened}", style="dim"))
            times = (
                "" if math.isnan(s) else f"{s * 1000:.0f} ms"
                for s in (leg.planned_s, leg.responded_s)
            )
            mark = Text("ok", style="green") if leg.passed else Text("FAILED", style="red")
            table.add_row(mark, Text(leg.asked), Text(leg.happened), *times)
        motion = observer.motion(robot, began_s)
    console.print(table)
    captions = [(leg.began_s - began_s, leg.asked) for leg in legs]
    if output.suffix.lower() == ".png":
        render_strip(motion, robot, output, frames=12, captions=captions)
    else:
        render_video(motion, robot, output, captions=captions)
    console.print(Text(f"What the simulated robot did: {output}"))
    if not all(leg.passed for leg in legs):
        raise Refused("a step of the demo failed")

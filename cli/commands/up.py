from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..step_options import Model
from ..system_options import Controller, Namespace


def command(
    controller: Controller = "",
    model: Model = None,
    config: Annotated[Path | None, typer.Option(help="A ROS parameter file of your own.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", "-p", metavar="NAME=VALUE", help="One parameter; may be repeated."),
    ] = None,
    only: Annotated[str, typer.Option(help="guard or planner, to use two machines.")] = "",
    stand_in: Annotated[
        bool, typer.Option("--stand-in", help="The simulated robot plays the controller's part.")
    ] = False,
    record: Annotated[
        bool, typer.Option(help="Keep the last minutes, to be written on request and on faults.")
    ] = True,
    display: Annotated[
        bool, typer.Option("--display", help="Publish markers, for Foxglove or RViz.")
    ] = False,
    rviz: Annotated[bool, typer.Option("--rviz", help="The same, and open RViz.")] = False,
    namespace: Namespace = "",
) -> None:
    """Start the nodes, as the launch files do. Ctrl-C leaves the robot standing."""
    import contextlib
    import os
    import signal
    import subprocess
    import threading

    from motion_gen.core.errors import InputError
    from motion_gen.node.system import describe

    from ..processes import Processes
    from ..step_options import assignments

    system = describe(
        controller,
        model or "",
        config or "",
        only,
        stand_in,
        record,
        display,
        rviz,
        namespace,
        assignments(settings),
    )
    interrupted = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: interrupted.set())
    with Processes(system) as processes, contextlib.ExitStack() as stack:
        if system.viewer:
            viewer = subprocess.Popen(system.viewer, env=os.environ | system.environment)
            stack.callback(viewer.terminate)
        reported: set[str] = set()
        while not interrupted.wait(0.2) and len(reported) < len(processes.children):
            for name, status in processes.ended().items():
                if status == 2:
                    raise InputError(f"{name} could not start; see its message above")
                if name not in reported:  # the others stay, so that the robot ends standing
                    reported.add(name)
                    typer.echo(f"{name} ended with status {status}", err=True)
        if not interrupted.is_set():
            raise typer.Exit(1)

from __future__ import annotations

from typing import Annotated

import typer

from ..step_options import Model, Set
from ..system_options import Config, Controller, Namespace, Only, StandIn, system_of


def command(
    context: typer.Context,
    controller: Controller = "",
    model: Model = None,
    config: Config = None,
    settings: Set = None,
    only: Only = "",
    stand_in: StandIn = False,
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

    from ..processes import Processes

    system = system_of(context)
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

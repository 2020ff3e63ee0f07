from __future__ import annotations

import re
from typing import Annotated

import typer


def _checked(namespace: str) -> str:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", namespace, re.ASCII):
        raise typer.BadParameter("it must be like /g1 or /lab/g1")
    return namespace


Namespace = Annotated[
    str, typer.Option(callback=_checked, help="The ROS namespace that the nodes run in.")
]


def command(
    prompts: Annotated[
        list[str] | None,
        typer.Option("--prompt", "-p", metavar="TEXT", help="For the next number key; repeat it."),
    ] = None,
    namespace: Namespace = "",
) -> None:
    """Direct the running robot from this terminal. Letting go, or leaving, stops it."""
    import asyncio
    import contextlib
    import sys

    import platformdirs
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    from motion_gen.core.errors import InputError

    from ..processes import require_ros

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("teleop needs a terminal; over SSH, use ssh -t")
    require_ros()
    from motion_gen.node.client import Client

    from ..teleop.session import OperatorSession
    from ..teleop.status_monitor import StatusMonitor
    from ..teleop.terminal import NUMBER_KEYS, TeleopTerminal
    from ..teleop.velocity_publisher import VelocityPublisher

    if len(prompts or ()) > NUMBER_KEYS:
        raise InputError(f"there are only {NUMBER_KEYS} number keys")
    history: History = InMemoryHistory()
    with contextlib.suppress(OSError):  # a read-only home only forgets what was typed
        file = platformdirs.user_state_path("motion_gen", ensure_exists=True) / "teleop_history"
        file.touch(0o600)
        history = FileHistory(file)
    with Client(namespace) as client, contextlib.closing(VelocityPublisher(client)) as publisher:
        session = OperatorSession(client, StatusMonitor(client), publisher, "terminal")
        with contextlib.closing(session):
            asyncio.run(TeleopTerminal(session, prompts or (), history).run())

from __future__ import annotations

from typing import Annotated

import typer

from ..file_options import Urdf
from .teleop import Namespace


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 for any that is free.")] = 8090,
    host: Annotated[
        str,
        typer.Option(metavar="IP", help="For a phone: listen at this address, behind a key."),
    ] = "",
    namespace: Namespace = "",
    urdf: Urdf = None,
    odom_link: Annotated[str, typer.Option(help="As the nodes' parameter of that name.")] = "",
) -> None:
    """Serve a page for directing the running robot; by default, to this machine alone."""
    import contextlib
    import signal

    from motion_gen.core.robot import Robot

    from ..processes import require_ros

    require_ros()
    from motion_gen.node.client import Client
    from motion_gen.node.display.view import View

    from ..console.access import Access
    from ..console.app import Console

    access = Access.on_network(host) if host else Access()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        Client(namespace) as client,
        contextlib.closing(
            Console(client, View(client.node, Robot.load(urdf), odom_link), access, port)
        ) as console,
    ):
        port = console.server.get_port()
        typer.echo(f"Open {access.link(port)}")
        if host:
            typer.echo("Whoever has that link, or can read this network, can direct the robot.")
        else:
            typer.echo(f"From another machine, first: ssh -L {port}:localhost:{port} THIS_MACHINE")
            typer.echo("For a phone, start it with --host and this machine's address.")
        console.updating.result()

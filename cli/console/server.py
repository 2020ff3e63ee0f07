"""Starts viser's web server so that it serves the whole console on one port.

Viser accepts any origin and has no hook for other routes, so the server that it starts is wrapped.
"""

from __future__ import annotations

import contextlib
import io
import socket
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any
from unittest import mock

import viser
import websockets.asyncio.server
from websockets.asyncio.server import ServerConnection

from motion_gen.core.errors import InputError

from .routes import TRANSFER_S, Routes

Handler = Callable[[ServerConnection], Awaitable[None]]

# Inside viser's async callbacks: the ID in /scene/ID, the address that their viewer connected to.
scene_id: ContextVar[str] = ContextVar("scene_id")
_LARGEST_MESSAGE = 1 << 16  # bytes


def start(host: str, port: int, routes: Routes, serve_tab: Handler) -> viser.ViserServer:
    """`serve_tab` gets each page's websocket at /control. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    serve = websockets.asyncio.server.serve

    def serve_console(serve_scene: Handler, *_: object, **options: Any) -> Any:
        async def serve_socket(connection: ServerConnection) -> None:
            assert connection.request
            path = connection.request.path
            scene_id.set(path.removeprefix("/scene/"))
            await (serve_tab if path == "/control" else serve_scene)(connection)

        options.update(
            process_request=routes.answer, max_size=_LARGEST_MESSAGE, open_timeout=TRANSFER_S
        )
        return serve(serve_socket, sock=listener, **options)

    wrapped = mock.patch.object(websockets.asyncio.server, "serve", side_effect=serve_console)
    with wrapped as wrapper, contextlib.redirect_stdout(io.StringIO()):
        server = viser.ViserServer("127.0.0.1", 0, verbose=False)
    if not wrapper.called:
        stop(server)
        raise InputError(f"viser {viser.__version__} cannot be closed to other pages; use 1.1")
    server.request_share_url = lambda *_, **__: None  # type: ignore[method-assign]
    return server


def stop(server: viser.ViserServer) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        server.stop()

"""One loopback port for the page, viser's scene and the controls, closed to other web pages.

Viser accepts any origin and has no hook for it, so the server that it starts is wrapped.
"""

from __future__ import annotations

import contextlib
import io
import re
import socket
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any
from unittest import mock

import viser
import websockets.asyncio.server
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from motion_gen.core.errors import InputError

Handler = Callable[[ServerConnection], Awaitable[None]]

_FILES = {
    "/": ("page.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
# Given a query of another's choosing, viser's page would load a scene, and run scripts, from it.
_SCENE = "/index.html?darkMode"
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")  # a tunnel may change the port
_PAGE_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_SCENE_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
)
_LARGEST_MESSAGE = 1 << 16  # bytes


def start(port: int, control: Handler) -> viser.ViserServer:
    """`control` serves each page's websocket at /control. Port 0 takes any that is free."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; try --port") from error
    serve = websockets.asyncio.server.serve

    def serve_guarded(scene: Handler, *_: object, **options: Any) -> Any:
        scene_page = options["process_request"]

        async def route(connection: ServerConnection) -> None:
            is_control = connection.request and connection.request.path == "/control"
            await (control if is_control else scene)(connection)

        options["process_request"] = lambda *exchange: _answer(scene_page, *exchange)
        options["max_size"] = _LARGEST_MESSAGE
        return serve(route, sock=listener, **options)

    wrapped = mock.patch.object(websockets.asyncio.server, "serve", side_effect=serve_guarded)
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


def _answer(scene_page: Any, connection: ServerConnection, request: Request) -> Response | None:
    """None lets a websocket open."""

    def header(name: str) -> str:
        return ", ".join(request.headers.get_all(name))

    host = header("Host")
    is_ours = _LOOPBACK.fullmatch(host) and header("Sec-Fetch-Site") in ("", "none", "same-origin")
    if not is_ours or (header("Upgrade") and header("Origin") != f"http://{host}"):
        advice = "Other pages may not open the console. Type its address: http://localhost:PORT\n"
        return connection.respond(HTTPStatus.FORBIDDEN, advice)
    if header("Upgrade"):
        return None
    if request.path == _SCENE:
        response = scene_page(connection, request)
    elif request.path in _FILES:
        name, kind = _FILES[request.path]
        text = Path(__file__).with_name(name).read_text(encoding="utf-8")
        response = connection.respond(HTTPStatus.OK, text)
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = f"{kind}; charset=utf-8"
    else:
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
    policy = _SCENE_POLICY if request.path == _SCENE else _PAGE_POLICY
    response.headers["Content-Security-Policy"] = policy
    response.headers["Cache-Control"] = "no-store"
    return response

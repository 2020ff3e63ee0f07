"""The console's HTTP side: the page's files, viser's page and saved recordings."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path

import viser
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from .access import Access

TRANSFER_S = 600.0  # the longest that sending one file may take

_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {f"/{file.name}": file for file in _PAGE.iterdir() if file.suffix in _TYPES}
_FILES["/"] = _FILES.pop("/index.html")
# Given a query of another's choosing, viser's page would load a scene, and run scripts, from it.
_SCENE = re.compile(r"/scene/\w+/\?darkMode")
_SCENE_FILE = Path(viser.__file__).parent / "client/build/index.html"
_PAGE_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_SCENE_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
)


class Routes:
    """Answers the HTTP requests that `access` allows. `recordings` are files by name."""

    def __init__(self, access: Access, recordings: Mapping[str, Path]) -> None:
        self._access, self._recordings = access, recordings

    async def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a websocket open."""
        if not self._access.allows(request):
            advice = "Type the whole address that motion-gen console printed.\n"
            return connection.respond(HTTPStatus.FORBIDDEN, advice)
        if "Upgrade" in request.headers:
            return None
        path = "/" if request.path == self._access.first_path else request.path
        file = _SCENE_FILE if _SCENE.fullmatch(path) else _FILES.get(path)
        file = file or self._recordings.get(path.removeprefix("/recordings/"))
        if not (file and file.is_file()):
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
        connection.close_timeout = TRANSFER_S
        response = _file_response(file, await asyncio.to_thread(file.read_bytes))
        if path == "/" and self._access.key:
            response.headers["Set-Cookie"] = self._access.cookie
        return response


def _file_response(file: Path, body: bytes) -> Response:
    kind = _TYPES.get(file.suffix)
    headers = {
        "Content-Type": f"{kind}; charset=utf-8" if kind else "application/octet-stream",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _SCENE_POLICY if file == _SCENE_FILE else _PAGE_POLICY,
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)

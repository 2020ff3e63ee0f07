"""The console's server side: it accepts browser tabs, and updates each one every frame.

All of it runs on viser's event loop, so commands are handled in the order in which they came.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import threading
from pathlib import Path

import viser
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from motion_gen.core.joints import FPS
from motion_gen.node.client import Client
from motion_gen.node.display.view import View

from ..teleop.session import OperatorSession
from ..teleop.status_monitor import StatusMonitor
from ..teleop.velocity_publisher import VelocityPublisher
from . import server
from .access import Access
from .floor_map import FloorMap
from .report import ReportStream
from .robot_meshes import link_meshes
from .routes import Routes
from .scene import Scene, configure
from .tab import Tab

_PING_S, _LOST_S = 0.5, 3.0
_REPORT_FRAMES = 3


class Console:
    """Serves the page on `port` until closed. `updating` ends only if something goes wrong."""

    def __init__(self, client: Client, view: View, access: Access, port: int) -> None:
        self._client, self._view = client, view
        self._monitor, self._publisher = StatusMonitor(client), VelocityPublisher(client)
        self._meshes = link_meshes(view.robot)
        self._tabs: dict[ServerConnection, tuple[Tab, ReportStream]] = {}
        self._recordings: dict[str, Path] = {}  # those that may be downloaded, by name
        self._is_ready = False
        routes = Routes(access, self._recordings)
        self.server = server.start(access.host, port, routes, self._serve_tab)
        configure(self.server)
        self.server.on_client_connect(self._open_scene)
        self.server.on_client_disconnect(self._drop_scene)
        self._map = FloorMap(self.server.scene, client, view)
        loop = self.server.get_event_loop()
        self.updating = asyncio.run_coroutine_threadsafe(self._update_tabs(), loop)
        self._is_ready = True

    def close(self) -> None:
        self.updating.cancel()
        self._is_ready = False
        for tab, _ in list(self._tabs.values()):
            tab.session.close()
        self._publisher.close()
        server.stop(self.server)

    async def _serve_tab(self, socket: ServerConnection) -> None:
        if not self._is_ready:
            return  # the page tries again
        tab = Tab(OperatorSession(self._client, self._monitor, self._publisher, "tab"), self._view)
        self._tabs[socket] = tab, ReportStream(tab, self._recordings)
        watchdog = asyncio.create_task(_disconnect_when_silent(socket))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in socket:
                    try:
                        tab.handle(json.loads(text))
                    except (ValueError, LookupError, TypeError, RecursionError):
                        tab.session.refuse("The page sent something unusable; reload it")
        finally:
            watchdog.cancel()
            del self._tabs[socket]
            if self._is_ready:
                threading.Thread(target=tab.session.close, daemon=True).start()

    async def _open_scene(self, viewer: viser.ClientHandle) -> None:
        if tab := self._tab_of_scene():
            tab.attach_scene(Scene(viewer, self._view.robot, self._meshes))

    async def _drop_scene(self, _: viser.ClientHandle) -> None:
        if tab := self._tab_of_scene():
            tab.detach_scene()

    def _tab_of_scene(self) -> Tab | None:
        """The tab whose 3D view is the subject of the viser callback that is running."""
        scene_id = server.scene_id.get()
        return next((tab for tab, _ in self._tabs.values() if tab.scene_id == scene_id), None)

    async def _update_tabs(self) -> None:
        frame = 0
        while True:
            await asyncio.sleep(1 / FPS)
            if not self._tabs:
                continue
            frame += 1
            is_reporting = frame % _REPORT_FRAMES == 0
            qpos, plan = self._view.body(), self._view.ahead()
            for socket, (tab, reports) in self._tabs.items():
                tab.update(qpos, plan, with_floor=is_reporting)
                if is_reporting:  # unlike `send`, `broadcast` never waits for a slow tab
                    broadcast([socket], json.dumps(reports.changes()))


async def _disconnect_when_silent(socket: ServerConnection) -> None:
    """A dropped link closes nothing. Pings are counted, not timed, as we may be the slow one."""
    with contextlib.suppress(ConnectionClosed):
        answer, unanswered = asyncio.ensure_future(await socket.ping()), 0
        while unanswered < _LOST_S / _PING_S:
            await asyncio.sleep(_PING_S)
            unanswered += 1
            if answer.done():
                answer, unanswered = asyncio.ensure_future(await socket.ping()), 0
    socket.transport.abort()

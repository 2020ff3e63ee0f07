"""The occupancy grid, as a picture on the scene's floor."""

from __future__ import annotations

import contextlib
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import viser
from nav_msgs.msg import OccupancyGrid

from motion_gen.core.errors import InputError
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.node import messages
from motion_gen.node.client import Client
from motion_gen.node.display.view import View
from motion_gen.node.frames import Frames
from motion_gen.node.running import LATCHED, NEWEST

from .scene import WORLD

_PIXELS = 1024
_OCCUPIED = 50  # percent
_COLOURS = np.array([(0, 0, 0, 0), (110, 120, 140, 70), (235, 90, 90, 200)], np.uint8)  # RGBA


class FloorMap:
    """Draws the `map` topic for every tab, on its own thread so that no map holds up a stop."""

    def __init__(self, scene: viser.SceneApi, client: Client, view: View) -> None:
        self._scene, self._view = scene, view
        self._frames = Frames(client.node, lambda: ORIGIN)
        self._painter = ThreadPoolExecutor(1, "map")
        self._next: Future[None] = Future()
        for quality in (LATCHED, NEWEST):  # a map server latches; other publishers do not
            client.node.create_subscription(OccupancyGrid, "map", self._on_map, quality)

    def _on_map(self, grid: OccupancyGrid) -> None:
        info, self._frames.world = grid.info, self._view.frame
        with contextlib.suppress(InputError):  # the planner refuses the same map, and says why
            frame = self._frames.origin(grid.header.frame_id)
            origin = frame @ messages.floor_pose_of(info.origin, "the map")
            self._next.cancel()
            self._next = self._painter.submit(self._paint, grid, origin)

    def _paint(self, grid: OccupancyGrid, origin: Pose2) -> None:
        cells = np.frombuffer(grid.data, np.int8).reshape(grid.info.height, grid.info.width)
        kinds = np.where(cells >= _OCCUPIED, np.uint8(2), cells < 0)  # free, unknown, occupied
        pool = -(-max(cells.shape) // _PIXELS)
        kinds = np.pad(kinds, [(0, -size % pool) for size in cells.shape])
        kinds = kinds.reshape(-1, pool, kinds.shape[1] // pool, pool).max(axis=(1, 3))
        height_m, width_m = (size * pool * grid.info.resolution for size in kinds.shape)
        sharp = _PIXELS // max(kinds.shape)  # or the browser would blur the cells
        centre = origin @ Pose2(width_m / 2, height_m / 2)
        self._scene.add_image(
            f"{WORLD}/map",
            _COLOURS[kinds.repeat(sharp, axis=0).repeat(sharp, axis=1)],
            width_m,
            height_m,
            format="png",
            wxyz=euler_to_quat(0, 0, centre.yaw),
            position=(centre.x, centre.y, 0.004),
        )

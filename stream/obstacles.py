"""An occupancy grid: ways round what is on it, and whether a plan keeps clear."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.errors import InputError, Refused, Violation
from motion_gen.core.intent import Course
from motion_gen.core.joints import Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2

MAX_CELLS = 25_000_000
BODY_RADIUS_M = 0.3  # the pelvis stays this far from anything occupied or unknown
_SWAY_M, _TOUCHING_M = 0.1, 0.15
_ROUTE_RADIUS_M = 0.42  # routes leave more, for sway and drift
_COMFORT_M = 0.9  # and prefer this much
_CELL_M = 0.1  # finer grids are pooled to about this
_DETOUR_M = 8.0  # how far beyond a leg's two ends a way is looked for
_OCCUPIED = 50  # percent


class Obstacles:
    """`cells[row, column]` is as in nav_msgs/OccupancyGrid. Unknown or off the map is blocked."""

    def __init__(self, cells: NDArray[np.int8], cell_m: float, origin: Pose2) -> None:
        from scipy.ndimage import distance_transform_edt

        if not 0 < cells.size <= MAX_CELLS or not 1e-3 <= cell_m <= 10:
            raise InputError(f"a map needs 1 to {MAX_CELLS} cells of 1 mm to 10 m")
        pool = max(int(_CELL_M / cell_m + 1e-3), 1)
        blocked = (cells < 0) | (cells >= _OCCUPIED)
        blocked = np.pad(blocked, [(0, -size % pool) for size in cells.shape], mode="edge")
        pooled = blocked.reshape(-1, pool, blocked.shape[1] // pool, pool).any(axis=(1, 3))
        self._cell_m = cell_m * pool
        free = np.pad(~pooled, 1)
        self._clearance = (distance_transform_edt(free).T - 0.5) * self._cell_m  # [x, y], m
        self._origin = origin @ Pose2(-self._cell_m / 2, -self._cell_m / 2)  # of cell [0, 0]

    def clearance(self, points: Array) -> Array:
        """From each (N, 2) point to the nearest blocked cell, m."""
        from scipy.ndimage import map_coordinates

        return np.asarray(map_coordinates(self._clearance, self._cells(points).T, order=1))

    def check(self, trajectory: Trajectory, to_map: Pose2, began: Pose2) -> Violation | None:
        """A motion that `began` close to something has room to sway while it leaves."""
        points = np.vstack([began[:2], to_map.move_points(trajectory.motion.qpos[:, :2])])
        at_first, *room = self.clearance(points)
        least = min(BODY_RADIUS_M, max(at_first - _SWAY_M, min(_TOUCHING_M, at_first - 0.03)))
        for frame, metres in enumerate(room, trajectory.start):
            if metres < least:
                return Violation(
                    "obstacle", frame, "the room around the pelvis", metres, least, "m"
                )
        return None

    def blocks(self, start: Pose2, course: Course) -> bool:
        points = np.vstack([start[:2], course.via, course.goal[:2]])
        room = self.clearance(np.vstack([self._line(*leg) for leg in pairwise(points)]))
        return bool(room.min() < min(BODY_RADIUS_M + 0.05, room[0] - 0.05))

    def route(self, start: Pose2, course: Course) -> Course:
        """The course, with a detour wherever it is blocked. Raises `Refused` if there is none."""
        points = np.vstack([start[:2], course.via, course.goal[:2]])
        usable = self.clearance(points) >= _ROUTE_RADIUS_M
        if not usable[-1]:
            raise Refused(f"the goal is off the map or within {_ROUTE_RADIUS_M} m of an obstacle")
        usable[0] = True
        points = points[usable]
        legs = [self._leg(*ends) for ends in pairwise(points)]
        return replace(course, via=np.vstack([points[:1], *legs])[:-1])

    def _cells(self, points: Array) -> Array:
        return self._origin.inverse().move_points(points) / self._cell_m

    def _line(self, start: Array, end: Array) -> Array:
        return np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / self._cell_m * 2))

    def _leg(self, start: Array, end: Array) -> Array:
        """Points after `start`, up to and including `end`."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import dijkstra

        room = self.clearance(self._line(start, end))
        if room.min() >= min(_ROUTE_RADIUS_M + 0.15, room[0], room[-1]) - 1e-3 > 0:
            return end[None]
        ends = np.rint(self._cells(np.array([start, end]))).astype(int)
        if room[0] <= 0:
            raise Refused("the robot is off the map, or on a blocked or unknown cell")
        margin = int(_DETOUR_M / self._cell_m)
        low, high = np.maximum(ends.min(axis=0) - margin, 0), ends.max(axis=0) + margin
        area = self._clearance[low[0] : high[0], low[1] : high[1]]
        index = np.arange(area.size).reshape(area.shape)
        source, target = index[tuple((ends - low).T)]
        near_start = np.hypot(*(np.indices(area.shape).T - (ends[0] - low)).T) * self._cell_m < 0.5
        passable = area >= np.where(
            near_start, min(room[0] - 0.05, _ROUTE_RADIUS_M), _ROUTE_RADIUS_M
        )
        passable.flat[[source, target]] = True
        cost = np.where(passable, 1 + 8 * np.maximum(1 - area / _COMFORT_M, 0), np.inf).ravel()
        neighbours = [
            (index[1:], index[:-1], 1.0),
            (index[:, 1:], index[:, :-1], 1.0),
            (index[1:, 1:], index[:-1, :-1], 2**0.5),
            (index[1:, :-1], index[:-1, 1:], 2**0.5),
        ]
        a, b = np.hstack([(one.ravel(), other.ravel()) for one, other, _ in neighbours])
        lengths = np.concatenate([np.full(pair[0].size, pair[2]) for pair in neighbours])
        weights = lengths * (cost[a] + cost[b])
        kept = np.isfinite(weights)
        graph = coo_array((weights[kept], (a[kept], b[kept])), shape=(area.size, area.size))
        _, previous = dijkstra(graph.tocsr(), False, source, return_predecessors=True)
        way = [target]
        while way[-1] != source:
            if previous[way[-1]] < 0:
                raise Refused("the map shows no way to the goal that is wide enough")
            way.append(previous[way[-1]])
        cells = np.column_stack(np.unravel_index(way[::-1][1:-1], area.shape)) + low
        return np.vstack([self._origin.move_points(cells * self._cell_m), end])

"""Finding a way round what is on the map. `safety` has the last word on whether it is clear."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course
from motion_gen.core.joints import Array, Flags
from motion_gen.core.planar import Pose2
from motion_gen.safety.clearance import WALKING_REACH_M
from motion_gen.safety.fence import fence_boundary
from motion_gen.safety.occupancy import (
    MARGIN_M,
    Cells,
    OccupancyMap,
    is_occupied,
    is_unknown,
)
from motion_gen.safety.workspace import ARRIVAL_SLACK_M, Workspace

_STRAIGHT_M = 0.15  # a straight line with this much room to spare is taken as it is
_COMFORT_M = 0.4  # a detour prefers this much
_CELL_M = 0.1
_DETOUR_M = 8.0  # how far beyond a leg's two ends a way is looked for
_LEAVING_M = 1.0  # this near its start, a way may be as cramped as the start is
_WATCHED_M = 3.0  # of the way ahead


def is_way_blocked(workspace: Workspace, at: Pose2, course: Course) -> bool:
    """Whether the next few metres of a course have become too narrow to walk."""
    if (occupancy := workspace.occupancy) is None:
        return False
    points = np.vstack([at[:2], course.via, course.goal[:2]])
    along = np.r_[0.0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))]
    distances = np.arange(0, min(along[-1], _WATCHED_M) + _CELL_M / 2, _CELL_M / 2)
    ahead = np.column_stack([np.interp(distances, along, axis) for axis in points.T])
    room = occupancy.clearance(ahead, _is_blocked)
    return bool(room.min() < min(_radius_m(workspace), room[0]) - 2 * ARRIVAL_SLACK_M)


def route_round_obstacles(workspace: Workspace, start: Pose2, course: Course) -> Course:
    """The course, with a detour wherever it is blocked. Raises `Refused` if there is none."""
    if (occupancy := workspace.occupancy) is None:
        return course
    points = np.vstack([start[:2], course.via, course.goal[:2]])
    radius_m = _radius_m(workspace)
    field = occupancy.distances(points, _is_blocked, radius_m + _COMFORT_M, _CELL_M)
    usable = field.at(points) >= radius_m
    usable[[0, -1]] = True
    way = [points[:1]]
    for here, there in pairwise(points[usable]):
        room = field.at(np.linspace(here, there, 2 + int(2 * np.hypot(*there - here) / _CELL_M)))
        is_clear = room.min() >= min(radius_m + _STRAIGHT_M, room[0], room[-1]) - 1e-3 > 0
        ends = np.array([here, there])
        way.append(ends[1:] if is_clear else _detour(occupancy, workspace.fence, ends, radius_m))
    return replace(course, via=np.vstack(way)[:-1])


def _radius_m(workspace: Workspace) -> float:
    """The least clearance of a route."""
    return MARGIN_M + WALKING_REACH_M + ARRIVAL_SLACK_M + workspace.localization.uncertainty_m


def _is_blocked(cells: Cells) -> Flags:
    return is_occupied(cells) | is_unknown(cells)


def _detour(occupancy: OccupancyMap, fence: Array | None, ends: Array, radius_m: float) -> Array:
    """Points after the first of two `ends`, up to and including the second."""
    start, end = ends
    fields = [
        occupancy.distances(ends, kind, _DETOUR_M, _CELL_M) for kind in (is_occupied, is_unknown)
    ]
    grid = fields[0]
    cells = np.moveaxis(np.indices(grid.metres.shape, dtype=float), 0, -1)
    centres = grid.origin.move_points(cells * grid.cell_m)
    if fence is not None:
        fields.append(replace(grid, metres=fence_boundary(fence).clearance(centres)))
    leaving = np.linalg.norm(centres - start, axis=-1) < _LEAVING_M
    passable = np.ones_like(leaving)
    for field in fields:
        cramped = min(field.at(start[None])[0] - _CELL_M / 2, radius_m)
        passable &= field.metres >= np.where(leaving, cramped, radius_m)
    source, target = map(tuple, np.rint(grid.cells_of(ends)).astype(int))
    passable[source] = passable[target] = True
    room = np.min([field.metres for field in fields], axis=0)
    cost = np.where(passable, 1 + 8 * np.maximum(1 - room / (radius_m + _COMFORT_M), 0), np.inf)
    if not (way := _cheapest_way(cost, source, target)):
        raise Refused(f"the map shows no way to the goal that is {2 * radius_m:.2g} m wide")
    return np.vstack([centres.reshape(-1, 2)[way[1:-1]], end])


def _cheapest_way(cost: Array, source: tuple[int, ...], target: tuple[int, ...]) -> list[int]:
    """Flat indices of neighbouring cells, from `source` to `target`; none if there is no way."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import dijkstra

    index = np.arange(cost.size).reshape(cost.shape)
    neighbours = [
        (index[1:], index[:-1], 1.0),
        (index[:, 1:], index[:, :-1], 1.0),
        (index[1:, 1:], index[:-1, :-1], 2**0.5),
        (index[1:, :-1], index[:-1, 1:], 2**0.5),
    ]
    a, b = np.hstack([(one.ravel(), other.ravel()) for one, other, _ in neighbours])
    lengths = np.concatenate([np.full(one.size, length) for one, _, length in neighbours])
    weights = lengths * (cost.flat[a] + cost.flat[b])
    kept = np.isfinite(weights)
    graph = coo_array((weights[kept], (a[kept], b[kept])), shape=(cost.size, cost.size))
    _, previous = dijkstra(graph.tocsr(), False, index[source], return_predecessors=True)
    way = [index[target]]
    while way[-1] != index[source]:
        if previous[way[-1]] < 0:
            return []
        way.append(previous[way[-1]])
    return way[::-1]

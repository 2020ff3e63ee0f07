"""An occupancy grid, and how far points are from what is on it.

Distances are worked out only around the points that are asked about, so a map of any size is ready
at once, and can be placed anew whenever its frame moves.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.errors import InputError
from motion_gen.core.joints import Array, Flags
from motion_gen.core.planar import ORIGIN, Pose2

from .clearance import Boundary

MAX_CELLS = 25_000_000
MARGIN_M = 0.1
_RESOLUTION_M = 0.05
_SIGHT_M = 1.0  # clearances beyond this make no difference
_DEEPEST_M = 6.0  # how far free floor is looked for from inside what is blocked
_OCCUPIED_PERCENT, _UNKNOWN = 50, -1

Cells = NDArray[np.int8]


def is_occupied(cells: Cells) -> Flags:
    return cells >= _OCCUPIED_PERCENT


def is_unknown(cells: Cells) -> Flags:
    return cells <= _UNKNOWN


@dataclass(frozen=True, eq=False)
class DistanceField:
    """`metres[x, y]`: from each cell's centre to the nearest blocked one; negative inside one."""

    metres: Array
    cell_m: float
    origin: Pose2  # of the centre of cell [0, 0]

    def cells_of(self, points: Array) -> Array:
        return self.origin.inverse().move_points(points) / self.cell_m

    def at(self, points: Array) -> Array:
        """For (..., 2) points."""
        from scipy.ndimage import map_coordinates

        coordinates = np.moveaxis(self.cells_of(points), -1, 0)
        return np.asarray(map_coordinates(self.metres, coordinates, order=1, mode="nearest"))


@dataclass(frozen=True, eq=False)
class OccupancyMap:
    """`cells[row, column]` is as in nav_msgs/OccupancyGrid. All that is off the map is unknown."""

    cells: Cells
    cell_m: float
    origin: Pose2 = ORIGIN  # of the corner of cell [0, 0]

    def __post_init__(self) -> None:
        if not 0 < self.cells.size <= MAX_CELLS or not 1e-3 <= self.cell_m <= 10:
            raise InputError(f"a map needs 1 to {MAX_CELLS} cells of 1 mm to 10 m")

    def moved(self, by: Pose2) -> OccupancyMap:
        return replace(self, origin=by @ self.origin)

    def boundaries(self) -> list[Boundary]:
        """Each stands alone, so that leaving unknown floor is no licence to enter a wall."""
        return [
            Boundary(
                "obstacle", partial(self.clearance, is_blocked=is_occupied), MARGIN_M, is_solid=True
            ),
            Boundary("unknown floor", partial(self.clearance, is_blocked=is_unknown), MARGIN_M),
        ]

    def clearance(self, points: Array, is_blocked: Callable[[Cells], Flags]) -> Array:
        """From each of (..., 2) points to the nearest blocked cell, from -6 to 1 m."""
        metres = self.distances(points, is_blocked, _SIGHT_M).at(points)
        if metres.min() <= -_SIGHT_M + _RESOLUTION_M:
            metres = self.distances(points, is_blocked, _DEEPEST_M).at(points)
        return metres.clip(-_DEEPEST_M, _SIGHT_M)

    def distances(
        self,
        points: Array,
        is_blocked: Callable[[Cells], Flags],
        around_m: float,
        resolution_m: float = _RESOLUTION_M,
    ) -> DistanceField:
        """Over a box that reaches `around_m` beyond the points, in cells of about that size."""
        from scipy.ndimage import distance_transform_edt

        # Small cells are pooled into larger ones, and large cells are split.
        pool = max(int(resolution_m / self.cell_m + 1e-3), 1)
        split = max(math.ceil(self.cell_m / resolution_m / 2 - 1e-3), 1)
        local, block_m = (
            self.origin.inverse().move_points(points.reshape(-1, 2)),
            self.cell_m * pool,
        )
        low = np.floor((local.min(axis=0) - around_m) / block_m).astype(int)
        high = np.ceil((local.max(axis=0) + around_m) / block_m).astype(int)
        blocked = is_blocked(self._window(low * pool, high * pool))
        width, height = high - low
        pooled = np.asarray(blocked.reshape(width, pool, height, pool).any(axis=(1, 3)))
        blocked = pooled.repeat(split, axis=0).repeat(split, axis=1)
        cell_m = block_m / split
        if blocked.all() or not blocked.any():
            metres = np.where(blocked, -around_m, around_m)
        else:
            outside, inside = distance_transform_edt(~blocked), distance_transform_edt(blocked)
            metres = np.where(blocked, 0.5 - inside, outside - 0.5) * cell_m
        return DistanceField(metres, cell_m, self.origin @ Pose2(*low * block_m + cell_m / 2))

    def _window(self, low: NDArray[np.int_], high: NDArray[np.int_]) -> Cells:
        """Cells [x, y] from `low` up to `high`, which may lie off the map."""
        cells = self.cells.T
        window = np.full(high - low, _UNKNOWN, np.int8)
        first, end = low.clip(0, cells.shape), high.clip(0, cells.shape)
        window[tuple(map(slice, first - low, end - low))] = cells[tuple(map(slice, first, end))]
        return window

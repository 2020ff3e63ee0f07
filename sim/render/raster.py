"""A depth-buffered triangle rasteriser, vectorised over all triangles at once."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

EMPTY = -1
_NEXT = [1, 2, 0]  # the corner at the other end of each edge
_VALUE_BITS = 16
_DEPTH_STEPS_PER_M = 1e5


def spans(x: Floats, y: Floats, width: int, height: int) -> tuple[Indices, ...]:
    """The runs of pixel centres inside triangles with (3, N) corners: triangle, row, first, end."""
    top = np.ceil(y.min(axis=0) - 0.5).clip(0, height).astype(np.intp)
    bottom = np.ceil(y.max(axis=0) - 0.5).clip(0, height).astype(np.intp)
    triangle, row = ranges(top, bottom)
    below = row.astype(np.float32) + 0.5 - y.take(triangle, axis=1)  # each corner
    with np.errstate(divide="ignore", invalid="ignore"):  # level edges cross no row
        slopes = (x[_NEXT] - x) / (y[_NEXT] - y)
        crossings = x.take(triangle, axis=1) + below * slopes.take(triangle, axis=1)
    is_above = below < 0
    crossings = np.where(is_above == is_above[_NEXT], np.float32(np.nan), crossings)
    left = np.fmin.reduce(crossings, initial=width)
    right = np.fmax.reduce(crossings, initial=0)
    first, end = (np.ceil(side - 0.5).clip(0, width).astype(np.intp) for side in (left, right))
    return triangle, row, first, np.maximum(first, end)


def ranges(first: Indices, end: Indices) -> tuple[Indices, Indices]:
    """Every integer of every range, after the number of the range that it is in."""
    counts = end - first
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (end - counts.cumsum())[owner]


def covered(x: Floats, y: Floats, width: int, height: int) -> NDArray[np.bool_]:
    """(height, width): the pixels that some triangle covers."""
    _, row, first, end = spans(x, y, width, height)
    mask = np.zeros(height * width, dtype=bool)
    mask[ranges(row * width + first, row * width + end)[1]] = True
    return mask.reshape(height, width)


def nearest(x: Floats, y: Floats, depth: Floats, value: Floats, width: int, height: int) -> Indices:
    """(height, width): the nearest triangle's interpolated `value`, a 16-bit number, or EMPTY.

    All are (3, N), one row a corner; `depth` is in metres. No triangle may be without area.
    """
    triangle, row, first, end = spans(x, y, width, height)
    span, pixel = ranges(row * width + first, row * width + end)
    along = (pixel - (row * width + first)[span]).astype(np.float32)
    dx, dy = x[1:] - x[0], y[1:] - y[0]
    area = dx[0] * dy[1] - dx[1] * dy[0]
    to_x = (first + 0.5).astype(np.float32) - x[0][triangle]
    to_y = (row + 0.5).astype(np.float32) - y[0][triangle]

    def interpolated(corners: Floats) -> Indices:
        rise = corners[1:] - corners[0]
        per_x = ((rise[0] * dy[1] - rise[1] * dy[0]) / area)[triangle]
        per_y = ((rise[1] * dx[0] - rise[0] * dx[1]) / area)[triangle]
        start = corners[0][triangle] + per_x * to_x + per_y * to_y
        return (start[span] + per_x[span] * along).astype(np.intp)

    # With depth in the high bits, one minimum finds the nearest fragment and carries its value.
    fragments = interpolated(depth * _DEPTH_STEPS_PER_M) << _VALUE_BITS | interpolated(value)
    untouched = np.iinfo(np.intp).max
    buffer = np.full(height * width, untouched)
    np.minimum.at(buffer, pixel, fragments)
    values = buffer & (1 << _VALUE_BITS) - 1
    values[buffer == untouched] = EMPTY
    return values.reshape(height, width)

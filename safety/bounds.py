"""A quantity that must stay between two limits in every frame, and finding where it does not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.joints import Array

TOLERANCE = 1e-6  # on every limit, in its own unit: room for rounding and no more


class Bound(NamedTuple):
    """`low <= values <= high`. Either limit is a number, or an array that fits `values`."""

    check: str
    parts: Sequence[str]  # what each column is of
    values: Array  # (rows, parts)
    low: float | Array
    high: float | Array
    unit: str
    first_frame: int = 0  # of the first row
    frames_per_row: int = 1


def first_violation(bounds: Iterable[Bound], start: int = 0) -> Violation | None:
    """The first row of the first bound that fails. `start` is added to its frame number."""
    for check, parts, values, low, high, unit, first_frame, frames_per_row in bounds:
        within = (values >= low - TOLERANCE) & (values <= high + TOLERANCE)  # NaN is not
        if np.count_nonzero(within) < within.size:
            row, column = np.argwhere(~within)[0]
            limit = np.where(values < low, low, high)[row, column]
            frame = start + first_frame + int(row) * frames_per_row
            value = values[row, column]
            return Violation(check, frame, parts[column], float(value), float(limit), unit)
    return None

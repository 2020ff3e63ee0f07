"""Tables of numbers as scripts and spreadsheets save them."""

from __future__ import annotations

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import quoted
from motion_gen.core.joints import Array

from .clip import LARGEST_NUMBER, MOST_FRAMES, text_of

_SEPARATORS = ";\t|, "  # a comma is the separator only if none of those before it is there


class Table(NamedTuple):
    names: list[str]  # one a column, in lower case with letters and digits only; or none at all
    values: Array  # (rows, columns)

    def columns(self, names: Sequence[str]) -> list[int]:
        """Where each name is. A joint may be called with or without `_joint` and `_dof`."""
        if missing := [name for name in names if _plain(name) not in self.names]:
            raise ValueError(f"it has no column {missing[0]}")
        if repeated := [name for name in names if self.names.count(_plain(name)) > 1]:
            raise ValueError(f"it has more than one column {repeated[0]}")
        return [self.names.index(_plain(name)) for name in names]

    def has(self, name: str) -> bool:
        return _plain(name) in self.names


def read_table(path: Path) -> Table:
    """Titles, comments, empty rows and columns, and a repeated header are passed over."""
    rows = _rows(text_of(path).replace("\u2212", "-").split("\n"))
    headings: list[list[str]] = []
    used: list[int] = []
    numbers, lines = array("d"), []
    for line, cells in rows:
        if not used and not _is_data(cells):
            headings.append(cells)
        elif cells not in headings[-1:]:
            used = used or [column for column, cell in enumerate(cells) if cell.strip()]
            numbers.extend(_numbers(cells, used, line, lines[0] if lines else line))
            lines.append(line)
        if max(len(lines), len(headings)) > MOST_FRAMES:
            raise ValueError(f"it has more than the limit of {MOST_FRAMES} rows")
    if not lines:
        raise ValueError("it has no rows of numbers; it should be a table saved as UTF-8 text")
    values = np.array(numbers).reshape(len(lines), -1)
    for row, column in np.argwhere(~(np.abs(values) < LARGEST_NUMBER))[:1]:
        raise ValueError(f"line {lines[row]}, column {used[column] + 1} is {values[row, column]}")
    headers = [cells for cells in headings if sum(map(bool, cells)) > max(len(used) // 2, 1)]
    header = [*headers[0], *[""] * used[-1], ""] if headers else []
    return Table([_plain(header[column]) for column in used if header], values)


def write_table(path: Path, values: Array, names: Sequence[str] = ()) -> None:
    np.savetxt(path, values, fmt="%.12g", delimiter=",", header=",".join(names), comments="")


def _rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The number and cells of each line that holds something."""
    filled = [n for n, line in enumerate(lines) if re.match(r"(?!\s*#).*\w", line)]
    sample = max((lines[n].strip() for n in filled[-20:]), key=len, default="")
    separator = next((mark for mark in _SEPARATORS if sample.count(mark) > 1), ",")
    for n in filled:
        if separator == " ":
            yield n + 1, lines[n].split()
        else:
            yield n + 1, next(csv.reader([lines[n]], delimiter=separator, skipinitialspace=True))


def _is_data(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    counting = filled == [str(column) for column in range(len(filled))]  # pandas's header
    numbers = sum(_number(cell) is not None for cell in filled)
    return numbers > max(len(filled) // 2, 2) and not counting


def _numbers(cells: list[str], used: list[int], line: int, first_line: int) -> list[float]:
    if len(cells) == len(used):
        try:
            return list(map(float, cells))
        except ValueError:
            pass  # decimal commas, or a fault to name
    filled = [column for column, cell in enumerate(cells) if cell.strip()]
    if filled != used:
        column = min(set(filled) ^ set(used)) + 1
        raise ValueError(
            f"line {line} has {len(filled)} values and line {first_line} has {len(used)}: "
            f"see column {column}"
        )
    numbers = [_number(cells[column]) for column in used]
    if None in numbers:
        column = used[numbers.index(None)]
        raise ValueError(f"line {line}, column {column + 1}: {quoted(cells[column])} is no number")
    return [number for number in numbers if number is not None]


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower()).removesuffix("dof").removesuffix("joint")

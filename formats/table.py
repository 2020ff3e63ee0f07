"""Tables of numbers as scripts and spreadsheets save them."""

from __future__ import annotations

import contextlib
import csv
import re
from array import array
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import quoted
from motion_gen.core.joints import Array

from .clip import LARGEST_NUMBER, MOST_FRAMES, text_of

_SEPARATORS = ";\t|, "  # a comma is the separator only if none of those before it is there
_COMMENT = "# "  # with its space, unlike a spreadsheet's #DIV/0!


class Table(NamedTuple):
    names: list[str]  # one a column, in lower case with letters and digits only; or none at all
    values: Array  # (rows, columns)

    def columns(self, names: Sequence[str]) -> list[int]:
        """Where each name is. A joint may be called with or without `_joint` and `_dof`."""
        if missing := [name for name in names if plain_name(name) not in self.names]:
            raise ValueError(f"it has no column {missing[0]}")
        if repeated := [name for name in names if self.names.count(plain_name(name)) > 1]:
            raise ValueError(f"it has more than one column {repeated[0]}")
        return [self.names.index(plain_name(name)) for name in names]

    def has(self, name: str) -> bool:
        return plain_name(name) in self.names


def plain_name(name: str) -> str:
    """In lower case, with letters and digits only, and without the endings _joint and _dof."""
    return re.sub(r"[^a-z0-9]", "", name.lower()).removesuffix("dof").removesuffix("joint")


def read_table(path: Path) -> Table:
    """Titles, comments, empty rows and columns, and named columns of words are passed over."""
    lines = text_of(path).replace("\u2212", "-").split("\n")
    filled = [n for n, line in enumerate(lines, 1) if re.search(r"\w", line)]
    if len(filled) > MOST_FRAMES:
        raise ValueError(f"it has more than the limit of {MOST_FRAMES} rows")
    split = _splitter([lines[n - 1] for n in filled[-20:]])
    above = list(takewhile(lambda n: not _is_data(split(lines[n - 1])), filled))
    headings = {lines[n - 1] for n in above}  # files that were joined repeat them
    rows = [n for n in filled if lines[n - 1] not in headings and lines[n - 1][:2] != _COMMENT]
    if not rows:
        raise ValueError("it has no rows of numbers; it should be a table saved as UTF-8 text")

    first, last = (split(lines[n - 1]) for n in (rows[0], rows[-1]))
    headers = (split(lines[n - 1]) for n in above)
    header = next((cells for cells in headers if len(_filled(cells)) > len(_filled(first)) / 2), [])
    words = {
        column
        for column, (_, *cells) in enumerate(zip(header, first, last, strict=False))
        if all(_number(cell) is None for cell in cells)
    }
    used = [column for column in _filled(first) if column not in words]
    numbers = array("d")
    for n in rows:
        numbers.extend(_numbers(split(lines[n - 1]), used, words, n, rows[0]))
    values = np.array(numbers).reshape(len(rows), len(used))
    for row, column in np.argwhere(~(np.abs(values) < LARGEST_NUMBER))[:1]:
        raise ValueError(f"line {rows[row]}, column {used[column] + 1} is {values[row, column]}")
    names = dict(enumerate(map(plain_name, header)))
    return Table([names.get(column, "") for column in used if header], values)


def write_table(path: Path, values: Array, names: Sequence[str] = ()) -> None:
    np.savetxt(path, values, fmt="%.12g", delimiter=",", header=",".join(names), comments="")


def _splitter(sample: list[str]) -> Callable[[str], list[str]]:
    line = max(sample, key=len, default="").strip()
    separator = next((mark for mark in _SEPARATORS if line.count(mark) > 1), ",")
    if separator == " ":
        return lambda line: line.removeprefix(_COMMENT).split()
    return lambda line: next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _filled(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if cell.strip()]


def _is_data(cells: list[str]) -> bool:
    filled = [cells[column].strip() for column in _filled(cells)]
    counting = filled == [str(column) for column in range(len(filled))]  # pandas's header
    numbers = sum(_number(cell) is not None for cell in filled)
    return numbers > max(len(filled) // 2, 2) and not counting


def _numbers(
    cells: list[str], used: list[int], words: set[int], line: int, first_line: int
) -> list[float]:
    if len(cells) == len(used):
        with contextlib.suppress(ValueError):  # decimal commas, or a fault to name
            return list(map(float, cells))
    filled = [column for column in _filled(cells) if column not in words]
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

"""The checks of `motion-gen doctor`. None of them moves a robot."""

from __future__ import annotations

from typing import NamedTuple


class Finding(NamedTuple):
    """All is well unless it has a `fix`. What is not `fatal` is only a warning."""

    text: str
    fix: str = ""
    fatal: bool = True

"""A step's result as one line, for `perform` and `simulate`."""

from __future__ import annotations

from motion_gen.core.errors import printable
from motion_gen.stream.command import StepResult


def step_line(result: StepResult) -> str:
    said = ": ".join(filter(None, (result.kind, result.message)))
    return printable(f"step {result.number}: {said} ({result.name}, from {result.start_s:.1f} s)")

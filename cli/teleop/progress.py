"""How far the running command has come, from a `motion_gen/Status` message, for an operator."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from .refusal_text import plain


@dataclass(frozen=True)
class Progress:
    """`msg/Status.msg` describes the fields. Those that do not apply are empty."""

    heading: str  # what was understood, or which step of how many is playing
    time_left: str
    steps: list[str]  # none for a command of one step
    step: int
    next_cue: str
    trigger: str
    layer: str
    notes: list[str]


def progress_of(status: Any) -> Progress | None:
    """None while nothing runs and the arms hold nothing."""
    if status is None or not (status.understood or status.steps or status.layer):
        return None
    steps = [plain(name) for name in status.steps] if len(status.steps) > 1 else []
    heading = f"Understood: {plain(status.understood)}" if status.understood else ""
    if steps:
        heading = f"Step {status.step + 1} of {len(steps)}" if status.step >= 0 else "Starting"
    return Progress(
        heading,
        _time_left(status.time_left) if heading else "",
        steps,
        status.step,
        plain(status.next_cue),
        status.trigger,
        plain(status.layer),
        [plain(note) for note in status.notes],
    )


def _time_left(seconds: float) -> str:
    if not math.isfinite(seconds):
        return ""
    minutes, rest = divmod(math.ceil(max(seconds, 0)), 60)
    return f"{minutes}:{rest:02} left"

"""A command as the planner received it, and how it ended. Neither ever changes."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from motion_gen.core.markers import Marker
from motion_gen.core.motion import Motion

from .segment import Segment

MAX_POINTS = 10_000  # in the path or the constraints of one command


class OutcomeKind(str, Enum):
    """Each is also the plain word that `status` and the `perform` action give."""

    DONE = "done"  # it ran to its end
    ARRIVED = "arrived"  # the same, and odometry shows the robot at its goal
    STOPPED = "stopped"  # something ended it early, or it fell short of its goal
    REPLACED = "replaced"  # by a newer command
    REFUSED = "refused"  # it was not understood, or failed a check

    def __str__(self) -> str:
        return self.value


class StepResult(NamedTuple):
    """How one step of a command ended."""

    number: int  # in its script, from 1; the actions of one sentence share it
    name: str
    start_s: float  # after the first step started
    kind: OutcomeKind
    message: str


@dataclass(frozen=True, eq=False)
class Outcome:
    """How a command ended, and why."""

    kind: OutcomeKind
    message: str = ""
    measured: bool = False  # the errors come from odometry
    position_error: float = math.nan  # m
    heading_error: float = math.nan  # rad
    constraint_error: float = math.nan  # m
    hand_error: float = math.nan  # m, of the measured robot
    seed: int = -1
    notes: tuple[str, ...] = ()  # what was adapted
    steps: tuple[StepResult, ...] = ()
    motion: Motion | None = None  # of a preview
    markers: tuple[Marker, ...] = ()  # of that motion

    @property
    def succeeded(self) -> bool:
        return self.kind in (OutcomeKind.DONE, OutcomeKind.ARRIVED)


@dataclass(frozen=True, eq=False)
class Command:
    """One step, a sentence or a script. `on_end` is called exactly once."""

    segments: list[Segment]
    received_s: float
    on_end: Callable[[Outcome], None] = lambda outcome: None
    driven: bool = False  # by cmd_vel, whose sender says when it ends
    preview: bool = False  # generate and validate it, but do not move

    def prompts(self) -> list[str]:
        """Every text that a source will be given."""
        layers = [each.layer_request.intent for each in self.segments if each.layer_request]
        intents = [*(segment.intent for segment in self.segments), *layers]
        return [intent.text for intent in intents if intent.text]

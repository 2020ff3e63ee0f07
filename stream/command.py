"""A command as the planner received it, and how it ended. Neither ever changes."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from motion_gen.core.intent import Intent
from motion_gen.core.motion import Motion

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


@dataclass(frozen=True, eq=False)
class Outcome:
    """How a command ended, and why."""

    kind: OutcomeKind
    message: str = ""
    measured: bool = False  # the errors come from odometry
    position_error: float = math.nan  # m
    heading_error: float = math.nan  # rad
    constraint_error: float = math.nan  # m
    seed: int = -1
    motion: Motion | None = None  # of a preview

    @property
    def succeeded(self) -> bool:
        return self.kind in (OutcomeKind.DONE, OutcomeKind.ARRIVED)


@dataclass(frozen=True, eq=False)
class Command:
    """The intent's places are in odometry's frame. `on_end` is called exactly once."""

    intent: Intent
    received_s: float
    on_end: Callable[[Outcome], None] = lambda outcome: None
    driven: bool = False  # by cmd_vel, whose sender says when it ends
    preview: bool = False  # generate and validate it, but do not move

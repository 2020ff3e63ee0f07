"""A command on its way through the planner, and how it ended."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from motion_gen.core.intent import Intent
from motion_gen.core.motion import Motion

MAX_POINTS = 10_000  # in the path or the constraints of one order


@dataclass(frozen=True, eq=False)
class Outcome:
    """`kind` is done, arrived, stopped, replaced or refused."""

    kind: str
    message: str = ""
    measured: bool = False  # the errors come from odometry
    position_error: float = math.nan  # m
    heading_error: float = math.nan  # rad
    constraint_error: float = math.nan  # m
    seed: int = -1
    motion: Motion | None = None  # of a preview

    @property
    def succeeded(self) -> bool:
        return self.kind in ("done", "arrived")


@dataclass(eq=False)
class Order:
    """The intent's places are in odometry's frame. `on_end` is called exactly once."""

    intent: Intent
    received_s: float
    on_end: Callable[[Outcome], None] = lambda _: None
    driven: bool = False  # by cmd_vel, whose sender says when it ends
    preview: bool = False

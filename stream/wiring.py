"""How a planner meets the world: its clock, its outputs and its two helper threads."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from motion_gen.core.markers import Marker
from motion_gen.core.plan import Plan
from motion_gen.core.planar import ORIGIN, Pose2


class InlineExecutor(Executor):
    """Does each job at once, so that a run on a virtual clock is repeatable."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@dataclass(frozen=True)
class Wiring:
    """The defaults suit a virtual clock.

    One thread calls the planner and owns all its state. The two executors are given only values
    that do not change, and answer through futures.
    """

    clock: Callable[[], float]  # s
    send: Callable[[Plan], None]
    wake: Callable[[], None] = lambda: None  # asks, from any thread, for `step` to be called
    generator: Executor = field(default_factory=InlineExecutor)  # makes frames
    preparer: Executor = field(default_factory=InlineExecutor)  # checks steps and searches maps
    log_event: Callable[[str, dict[str, object]], None] = lambda kind, facts: None
    # A marker, the seconds until it, and whether it is being taken back.
    announce: Callable[[Marker, float, bool], None] = lambda marker, ahead_s, cancelled: None
    # Where a named frame lies in odometry's. Raises `InputError` while that is not known.
    locate_frame: Callable[[str], Pose2] = lambda frame: ORIGIN

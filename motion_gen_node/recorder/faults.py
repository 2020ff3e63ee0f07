"""Tells faults from ordinary life, by what the planner and the guard publish."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

TICK_S = 0.1
_SILENT_TICKS = 30  # counted in ticks, so that a recorder that was itself held up blames nobody
_TROUBLES = ("the planner stalled", "lost contact with the guard", "plans reach the guard too late")


class Faults:
    """Calls `report` once as each begins. A command that is merely not understood is no fault."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._silent_ticks: dict[str, int] = {}
        self._guard_was_well = False  # it is not, while it waits for the robot at the start

    def heard(self, process: str) -> None:
        self._silent_ticks[process] = 0

    def tick(self) -> None:
        for process in self._silent_ticks:
            self._silent_ticks[process] += 1
            if self._silent_ticks[process] == _SILENT_TICKS:
                self._report(f"the {process} fell silent")

    def diagnosis(self, error: str) -> None:
        """The guard's: an emergency stop, or its concern for the robot. Empty when all is well."""
        if error and self._guard_was_well:
            self._report(error)
        self._guard_was_well = not error

    def event(self, event: Mapping[str, Any]) -> None:
        outcome, message = event.get("outcome"), str(event.get("message"))
        was_started = event.get("seed", -1) >= 0
        refused = outcome == "refused" and (was_started or message.startswith("internal error"))
        if refused or (outcome == "stopped" and message in _TROUBLES):
            self._report(message)

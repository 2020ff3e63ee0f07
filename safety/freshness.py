"""Which commands are too old to be obeyed: those from before a stop, and those that have expired.

All times are seconds on the planner's clock.
"""

from __future__ import annotations

import math

from motion_gen.core.errors import Refused

EXPIRY_S = 2.0  # from the sending of a command to its arrival
_STALL_S = 0.3  # a planner that has not run for this long has stalled
_BACKLOG_S = 0.5  # what arrives this soon after a stall may have waited through all of it
# DDS gives a link up well before this, so an older stamp is from a clock that is not set.
_FOREIGN_CLOCK_S = 60.0


class Freshness:
    """A message can wait in a queue or on a link, so arriving after a stop proves nothing."""

    def __init__(self, now_s: float) -> None:
        self._ran_s = now_s
        self._stalled_s = self._stopped_s = -math.inf
        self._resumed_s = self._first_resumed_s = -math.inf

    def note_running(self, now_s: float) -> None:
        """Call it in every cycle of the planner."""
        if now_s - self._ran_s > _STALL_S:
            if not self._is_working_off_backlog():
                self._stalled_s, self._first_resumed_s = self._ran_s, now_s
            self._resumed_s = now_s
        self._ran_s = now_s

    def note_stop(self, stopped_s: float) -> None:
        self._stopped_s = max(self._stopped_s, stopped_s)

    def sent_s(self, now_s: float, age_s: float | None = None) -> float:
        """When a message that arrives now was sent.

        That is by its stamp, if `age_s` can be right. Otherwise it is the earliest that it can have
        reached the planner.
        """
        if age_s is not None and 0 <= age_s <= _FOREIGN_CLOCK_S:
            return now_s - age_s
        if now_s - self._ran_s > _STALL_S:
            return self._stalled_s if self._is_working_off_backlog() else self._ran_s
        return self._stalled_s if now_s - self._resumed_s < _BACKLOG_S else now_s

    def check(self, sent_s: float, now_s: float) -> None:
        """Raises `Refused` for a command that must not move the robot."""
        if sent_s < self._stopped_s:
            raise Refused("the command was sent before the last stop, arming or reset")
        if (age_s := now_s - sent_s) > EXPIRY_S:
            raise Refused(
                f"the command has expired: it is {age_s:.1f} s old, limit {EXPIRY_S:g} s. "
                "If it is not, its sender's clock is behind this machine's"
            )

    def _is_working_off_backlog(self) -> bool:
        """A stall that begins meanwhile is part of the same one."""
        return self._ran_s - self._first_resumed_s < _BACKLOG_S


class DeadMansSwitch:
    """`cmd_vel` drives only while it keeps coming, and after a stop it has to be let go first."""

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._heard_s = -math.inf
        self.must_release = False

    def is_silent(self, now_s: float) -> bool:
        return now_s - self._heard_s > self._timeout_s

    def hear(self, is_zero: bool, sent_s: float, now_s: float) -> None:
        """Silence counts only up to `sent_s`, so a stall of the planner is not taken for it."""
        if self.is_silent(sent_s):
            self.must_release = False
        self._heard_s = -math.inf if is_zero else now_s

    def note_stop(self) -> None:
        """Whoever is driving now has to let go. Someone who starts later does not."""
        self.must_release = True

"""The planner's end of its link to the guard: plans out, reports in, and the guard's clock."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.plan import PROMISED_FRAMES, Held, Plan, Trajectory

from . import timing
from .clock import RecentDurations, RemoteClock
from .timeline import ValidatedPlan

SILENCE_S = 1.0  # after this long without a report, the guard counts as lost
_MISSED_FRAMES = 2  # reports come at least once a frame
_SAME_GUARD_EPOCHS = 1000  # each guard starts from a random epoch, so a far one is another guard's


class GuardLink:
    """Plans are sent without waiting for the last one's answer, so a slow link costs no gap."""

    def __init__(self, name: str, clock: Callable[[], float], send: Callable[[Plan], None]) -> None:
        self.name, self._clock, self._send = name, clock, send
        self.held: Held | None = None
        self.transit = RecentDurations()  # from the sending of a plan to its arrival
        self.accepted = 0
        self.last_brake = -math.inf  # of the last plan that was sent in this epoch
        self._remote = RemoteClock()
        self._heard_s = -math.inf
        self._sequence = 0
        self._unanswered: dict[int, float] = {}  # when each was sent, in frames

    @property
    def is_up(self) -> bool:
        return self._clock() - self._heard_s <= SILENCE_S

    @property
    def is_answered(self) -> bool:
        """Whether every plan has been answered, or given up for lost."""
        return not self._unanswered

    @property
    def next_sequence(self) -> int:
        return self._sequence + 1

    def now(self) -> float:
        """In the guard's frames. It must have been heard."""
        return self._remote.now(self._clock())

    def earliest_arrival(self) -> int:
        """The frame that is due, at the least, when a plan sent now arrives."""
        return timing.earliest_arrival(self.now(), self.transit.least)

    def send(self, plan: ValidatedPlan) -> int:
        """Returns the plan's sequence number."""
        assert self.held
        self._sequence, self.last_brake = self._sequence + 1, plan.brake_frame
        now = self._unanswered[self._sequence] = self.now()
        self._send(plan.addressed(self.held.epoch, self._sequence, self.name, math.floor(now) - 1))
        return self._sequence

    def is_stale(self, held: Held) -> bool:
        """Whether a report was overtaken by a later one of the same guard."""
        last = self.held
        if last is None or not self.is_up or abs(held.epoch - last.epoch) > _SAME_GUARD_EPOCHS:
            return False
        return (held.epoch, held.now) < (last.epoch, last.now)

    def hear(self, held: Held) -> bool:
        """Returns whether it brings news that one of our plans was refused."""
        if self.held and not 0 <= held.epoch - self.held.epoch <= _SAME_GUARD_EPOCHS:
            self._remote.forget()
            self._unanswered.clear()
        if self.held and held.epoch != self.held.epoch:
            self.last_brake = -math.inf
        last_report = self.held.now if self.held else held.now
        self.held, self._heard_s = held, self._clock()
        self._remote.hear(held.now, self._heard_s)
        refused = held.refused_planner == self.name and held.refused_sequence in self._unanswered
        accepted = held.planner == self.name and held.sequence in self._unanswered
        answered = max(held.refused_sequence if refused else 0, held.sequence if accepted else 0)
        if refused and held.refused_check == "late":  # the link is slower than it was
            self.transit = RecentDurations()
        if answered:
            # Reports are missed during a long validation, and any of them may have had the answer.
            by = held.now if held.now - last_report < _MISSED_FRAMES else last_report
            self.transit.add(by - self._unanswered[answered])
        self.accepted += accepted
        self._unanswered = {
            sequence: sent
            for sequence, sent in self._unanswered.items()
            if sequence > answered and held.now - sent < SILENCE_S * FPS
        }
        return refused

    def divergence(self, ours: Trajectory) -> int | None:
        """The first frame at which the guard's trajectory differs from ours, if any.

        While plans are on their way, only frames that they can no longer change are compared.
        """
        assert self.held
        theirs = self.held.trajectory
        promised = math.floor(self.held.now) + PROMISED_FRAMES + 1
        end = max(theirs.end, ours.end, promised) if self.is_answered else promised
        end = min(end, theirs.end + 10 * FPS)  # a restarted guard counts from zero again
        rows = (each.window(theirs.start, end).motion.qpos for each in (theirs, ours))
        differing = np.flatnonzero(np.not_equal(*rows).any(axis=1))
        return theirs.start + int(differing[0]) if len(differing) else None

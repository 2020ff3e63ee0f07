"""The order and timing of the gestures in one rollout."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from .move_codes import Move


class MovePhase(NamedTuple):
    """A move, and how far into it the robot is."""

    move: str
    clock: float  # frames, on the move's own clock


@dataclass
class GestureSequence:
    """Schedules `count` gestures, taken from `moves` in turn and played at `rate` times tempo."""

    moves: list[tuple[str, Move]]
    count: float
    rate: float
    last_frames: float = math.inf  # on its own clock, after which the last one is cut short
    _starts: list[int] = field(default_factory=list)  # the frame of the rollout at which each began

    @property
    def needs_both_legs(self) -> bool:
        return any(move.kind == "whole body" for _, move in self.moves)

    @property
    def has_more(self) -> bool:
        return bool(self.moves) and len(self._starts) < self.count

    @property
    def free_from(self) -> float:
        """The frame at which the latest gesture ends."""
        if not self._starts:
            return 0.0
        frames = min(self._latest[1].frames, math.inf if self.has_more else self.last_frames)
        return self._starts[-1] + frames / self.rate

    def playing(self, elapsed: int) -> MovePhase | None:
        """The gesture under way on the frame `elapsed`, if any.

        The planner may go back to an earlier frame, so gestures that began after it are forgotten.
        """
        self._starts = [start for start in self._starts if start < elapsed]
        if elapsed >= self.free_from:
            return None
        return MovePhase(self._latest[0], (elapsed - self._starts[-1]) * self.rate)

    def start_next(self, elapsed: int) -> MovePhase:
        self._starts.append(elapsed)
        return MovePhase(self._latest[0], 0.0)

    @property
    def _latest(self) -> tuple[str, Move]:
        return self.moves[(len(self._starts) - 1) % len(self.moves)]

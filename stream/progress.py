"""What has been played of a command: each step's frames, markers and result."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from motion_gen.core.joints import FPS
from motion_gen.core.markers import Marker, MarkerKind

from .command import Outcome, StepResult
from .segment import CheckedSegment


@dataclass
class PlayedSegment:
    """One that has begun. Its frames are numbered as the guard's are."""

    segment: CheckedSegment
    first_frame: int
    end_frame: float = math.inf
    outcome: Outcome | None = None


@dataclass
class PlayedStep:
    """Its segments so far."""

    segments: list[PlayedSegment] = field(default_factory=list)
    is_over: bool = False

    @property
    def first_frame(self) -> int:
        return self.segments[0].first_frame

    @property
    def end_frame(self) -> float:
        return self.segments[-1].end_frame if self.is_over else math.inf

    def outcome(self, unfinished: Outcome) -> Outcome:
        """Its failure, or else its last reach, or else how it ended."""
        outcomes = [played.outcome or unfinished for played in self.segments]
        last = outcomes[-1] if self.is_over else unfinished
        reaches = [each for each in outcomes if not math.isnan(each.hand_error)]
        return reaches[-1] if reaches and last.succeeded else last

    def result(self, command_began: int, unfinished: Outcome) -> StepResult:
        opening, outcome = self.segments[0].segment, self.outcome(unfinished)
        start_s = (self.first_frame - command_began) / FPS
        return StepResult(opening.number, opening.name, start_s, outcome.kind, outcome.message)

    def markers(self) -> list[Marker]:
        """A user's marker that would come after the step's end comes at its end."""
        opening, first, end = self.segments[0].segment, self.first_frame, self.end_frame
        if opening.refusal:
            return []
        found = [Marker(first, MarkerKind.STEP_START, opening.name)]
        for name, time_s in opening.step.markers:
            found.append(Marker(int(min(first + round(time_s * FPS), end)), MarkerKind.USER, name))
        for played in self.segments:
            if kind := played.segment.marker:
                found.append(Marker(played.first_frame, kind, opening.name))
        if self.is_over:
            found.append(Marker(int(end), MarkerKind.STEP_END, opening.name))
        return found

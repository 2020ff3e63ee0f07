"""The way through one command's segments, the same live and offline: which is next, when it may
start, and what the arms are doing.
"""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import takewhile

from motion_gen.core.errors import quoted
from motion_gen.core.intent import Course
from motion_gen.core.joints import FPS
from motion_gen.core.markers import Marker
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.generate.layers import Layer
from motion_gen.generate.reaching import stance_for

from .command import Outcome, OutcomeKind, StepResult
from .progress import PlayedSegment, PlayedStep
from .segment import CheckedSegment


class SegmentCursor:
    """For each segment in turn: `begin` it, `note_start`, and `finish` it.

    Segments are planned ahead of time, so the robot may still be playing an earlier one.
    """

    def __init__(self, segments: list[CheckedSegment], layer: Layer | None) -> None:
        self.layer = layer  # as the last segment left it
        self.names = [segment.name for segment in segments if segment.opens_step]
        self.understood = ", then ".join(each.label for each in segments if each.opens_step)
        self.steps: list[PlayedStep] = []
        self._is_script = segments[-1].number > 1
        self._to_do = list(segments)  # from the current one on
        self._started: PlayedSegment | None = None  # the current one, once it has a first frame
        self.free_from = -math.inf  # the frame after the last one's
        self._is_triggered = False  # the next cued step
        self._step_origin = ORIGIN
        self._passed_goal: Pose2 | None = None  # the last segment's, if it did not stand there

    @property
    def current(self) -> CheckedSegment:
        return self._to_do[0]

    @property
    def following(self) -> CheckedSegment | None:
        return self._to_do[1] if len(self._to_do) > 1 else None

    @property
    def started(self) -> PlayedSegment:
        """The current one, after `note_start`."""
        assert self._started
        return self._started

    # Cues.

    def next_cued(self) -> CheckedSegment | None:
        """The first segment that has a cue and has not started."""
        return next((each for each in self._to_do[bool(self._started) :] if each.has_cue), None)

    def hear(self, trigger: str) -> bool:
        """Whether the next cued step waits for it. If so, it is kept until that step's turn."""
        cued = self.next_cued()
        is_awaited = bool(trigger and cued and cued.step.trigger == trigger)
        self._is_triggered |= is_awaited
        return is_awaited

    def earliest_start(self) -> float:
        """The current segment's first frame, at the earliest; infinite until its trigger."""
        segment, step = self.current, self.current.step
        if segment.has_cue and step.trigger and not (self._is_triggered or self._started):
            return math.inf
        if segment.has_cue and step.at_s is not None and self.steps:
            return max(self.free_from, self.steps[0].first_frame + round(step.at_s * FPS))
        return self.free_from

    def is_cut_short(self) -> bool:
        """Whether the current segment was only filling the time until a trigger that has come."""
        following = self.following
        is_next = following is not None and following.has_cue and self._started is not None
        return self.current.is_open_ended and is_next and self._is_triggered

    def may_pass_goal(self) -> bool:
        """Whether the next segment may follow the current one's goal with no stand to arrive."""
        following = self.following
        if following is None or self.current.must_arrive:
            return False
        return not (following.starts_standing or following.has_cue)

    # Moving on.

    def begin(self, at: Pose2) -> CheckedSegment:
        """The current segment, placed for a robot `at` a pose in odometry's frame."""
        segment, following = self.current, self.following
        if segment.opens_step:
            self._step_origin = self._passed_goal or at
        segment = segment.placed(self._step_origin)
        intent = segment.intent
        if segment.walks_to_reach:
            intent = replace(intent, route=Course(stance_for(segment.walks_to_reach, at)))
        if segment.is_open_ended and following and following.step.at_s is not None:
            began = self.earliest_start() - self.steps[0].first_frame if self.steps else 0
            intent = replace(intent, seconds=max(following.step.at_s - began / FPS, 1 / FPS))
        return replace(segment, intent=intent, layer=segment.layer_after(self.layer))

    def note_start(self, first_frame: int) -> None:
        """Only the first call for a segment counts."""
        if self._started is None:
            self._started = PlayedSegment(self.current, first_frame)
            self._is_triggered &= not self.current.has_cue
            if self.current.opens_step:
                self.steps.append(PlayedStep())
            self.steps[-1].segments.append(self._started)

    def note_end(self, end_frame: float) -> None:
        """Ahead of `finish`, for the marker; infinite while it is not known."""
        following, self.started.end_frame = self.following, end_frame
        self.steps[-1].is_over = math.isfinite(end_frame) and (
            not following or following.opens_step
        )

    def finish(
        self, outcome: Outcome, end_frame: int, layer: Layer | None, passed_goal: Pose2 | None
    ) -> Outcome | None:
        """Go on to the next segment, or else give the outcome of the whole command.

        `layer` is the one that the segment was under, as far as it was played.
        """
        self.note_start(end_frame)
        self.note_end(end_frame)
        segment, following, step = self.current, self.following, self.steps[-1]
        self.started.outcome, self.free_from, self._passed_goal = outcome, end_frame, passed_goal
        self.layer = layer if segment.leaves_layer else None
        step.is_over |= not outcome.succeeded
        rest = self._to_do[1:]
        if not (outcome.succeeded and following and following.number == segment.number):
            outcome = step.outcome(outcome)
            if not segment.step.is_met_by(outcome.kind):
                return self._unexpected(outcome, segment)
            rest = [each for each in rest if each.number != segment.number]
        if not rest:
            return outcome if outcome.succeeded else replace(outcome, kind=OutcomeKind.DONE)
        self._to_do, self._started = rest, None
        return None

    def _unexpected(self, outcome: Outcome, segment: CheckedSegment) -> Outcome:
        message = outcome.message
        if outcome.succeeded:
            what = f"{quoted(segment.name)} was expected to be {segment.step.expect}"
            message = ": ".join(filter(None, (f"{what}, but was {outcome.kind}", message)))
        kind = OutcomeKind.STOPPED if outcome.succeeded else outcome.kind
        prefix = f"step {segment.number}: " if self._is_script else ""
        return replace(outcome, kind=kind, message=prefix + message)

    # What to tell.

    def playing(self, frame: int) -> int:
        """The index in `names` of the step that has that frame; -1 before the first."""
        return sum(step.first_frame <= frame for step in self.steps) - 1

    def seconds_left(self, frame: int) -> float:
        """An estimate, which counts no wait for a trigger. NaN if some length is not known."""
        began = self.steps[0].first_frame if self.steps else frame
        end = float(self._started.first_frame if self._started else max(self.free_from, frame))
        for segment in self._to_do:
            if segment.has_cue and segment.step.at_s is not None:
                end = max(end, began + segment.step.at_s * FPS)
            end = max(end + segment.seconds * FPS, frame)
        return (end - frame) / FPS

    def markers(self, since: float = -math.inf) -> list[Marker]:
        """Those of the steps that have begun, and had not ended by frame `since`."""
        recent = list(takewhile(lambda step: step.end_frame >= since, reversed(self.steps)))
        return [marker for step in reversed(recent) for marker in step.markers()]

    def results(self, unfinished: Outcome) -> tuple[StepResult, ...]:
        """Of each step that has begun. `unfinished` is for one that was cut short."""
        return tuple(step.result(self.steps[0].first_frame, unfinished) for step in self.steps)

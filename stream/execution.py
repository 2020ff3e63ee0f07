"""The phases of a command, and what is known of it in them. `state_machine` changes both."""

from __future__ import annotations

import math
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum
from threading import Event
from typing import Any

import numpy as np

from motion_gen.core.intent import Route
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2

from .command import Command
from .context import PlanningContext
from .cursor import SegmentCursor
from .goal import GoalSeeker
from .hands import HandSeeker
from .progress import PlayedSegment
from .segment import CheckedSegment
from .streamer import PlanStreamer


class Phase(Enum):
    QUEUED = "queued"  # for its turn, a text encoder, or the map's place
    CHECKING = "checking"  # another thread goes through all its steps, or makes its preview
    WAITING = "waiting"  # for the time or the trigger of its next segment
    PREPARING = "preparing"  # another thread finds that segment's way and source
    STARTING = "starting"  # until the guard takes the segment's first plan
    RUNNING = "running"  # entered anew with each plan that the guard takes
    LATE = "late"  # a plan was not made, or did not arrive, in time, so the robot is braking
    SETTLING = "settling"  # the robot must stand before it is judged
    ENDED = "ended"


_LEAVING = {Phase.SETTLING, Phase.PREPARING, Phase.WAITING}
NEXT_PHASES = {
    Phase.QUEUED: {Phase.CHECKING},
    Phase.CHECKING: {Phase.WAITING},
    Phase.WAITING: {Phase.PREPARING, Phase.WAITING},
    Phase.PREPARING: {Phase.STARTING, Phase.WAITING},
    Phase.STARTING: {Phase.RUNNING, Phase.LATE, *_LEAVING},
    Phase.RUNNING: {Phase.RUNNING, Phase.LATE, *_LEAVING},
    Phase.LATE: {Phase.RUNNING, *_LEAVING},
    Phase.SETTLING: {Phase.RUNNING, Phase.LATE, Phase.PREPARING, Phase.WAITING},
}
# A robot that has stood for a while must not set off by surprise, so no phase waits for ever.
# WAITING ends at its cue's time, or after the setting `trigger_timeout`.
LONGEST_S = {
    Phase.QUEUED: 5.0,
    Phase.CHECKING: 120.0,
    Phase.PREPARING: 60.0,
    Phase.STARTING: 10.0,
    Phase.RUNNING: 0.6,  # with no plan taken; it is then LATE
    Phase.LATE: 2.5,
}


@dataclass(eq=False)
class Execution:
    """One command's progress."""

    command: Command
    route: Route | None  # of the segment in hand, as it has been steered since
    entered_s: float  # its phase
    phase: Phase = Phase.QUEUED
    is_active: bool = False  # it has taken the stream of plans over
    job: Future[Any] | None = None  # while CHECKING or PREPARING
    has_ended: Event = field(default_factory=Event)  # for that job to see
    _cursor: SegmentCursor | None = None
    first_plan: int = 0  # the number of the first that it sent
    notes: dict[str, None] = field(default_factory=dict)  # what was adapted, in order
    seed: int = -1  # with this, the last step's motion can be made again
    constraint_error: float = math.nan  # the worst in the reference, m
    # Of the segment in hand.
    segment: CheckedSegment | None = None  # placed, once it has begun
    last_brake: int | None = None  # see `Handover.last_brake`
    streamer: PlanStreamer | None = None
    seeker: GoalSeeker | None = None
    hands: HandSeeker = field(default_factory=HandSeeker)
    # Goals that were left behind with no stand, to be judged when the robot gets there.
    passed: list[tuple[PlayedSegment, GoalSeeker]] = field(default_factory=list)

    @property
    def is_checked(self) -> bool:
        return self._cursor is not None

    @property
    def cursor(self) -> SegmentCursor:
        """Its place among its segments, once they have been checked."""
        assert self._cursor
        return self._cursor

    @cursor.setter
    def cursor(self, cursor: SegmentCursor) -> None:
        self._cursor = cursor

    @property
    def measures_hands(self) -> bool:
        return bool(self.segment and self.segment.hands and self.segment.hands.measured)

    @property
    def route_left(self) -> Route | None:
        return self.seeker.course if self.seeker else self.route

    def route_after(self, pose: Pose2) -> Route | None:
        return self.seeker.route(pose) if self.seeker else self.route

    def note_progress(self, streamer: PlanStreamer) -> None:
        """Keep what is now known of the segment: what made it, and its first and last frames."""
        assert self.segment
        whole = streamer.whole
        self.notes |= streamer.notes
        if self.segment.opens_step:
            self.seed = streamer.prepared.seed + (whole.sample if whole else 0)
        if whole:
            self.constraint_error = float(np.fmax(self.constraint_error, whole.constraint_error))
        if whole and streamer.prepared.whole:
            self.hands.expect(streamer.constraints_ahead())
        if streamer.first_frame is not None:
            self.cursor.note_start(streamer.first_frame)
            is_known = streamer.has_sent_all and not (self.seeker or self.measures_hands)
            self.cursor.note_end(streamer.end_frame if is_known else math.inf)

    def announce(self, context: PlanningContext) -> None:
        """Publish its markers that are coming up."""
        streamer, cursor = self.streamer, self.cursor
        if streamer and streamer.sent_until is not None:
            planned_until = math.inf if streamer.is_finished else streamer.sent_until
        else:
            planned_until = math.inf if cursor.current.starts_standing else cursor.earliest_start()
        context.announce(planned_until, cursor.markers(since=context.due() - FPS))

    def drop_streamer(self) -> None:
        """Forget the frames and the job that have not been sent or finished."""
        if self.streamer:
            self.streamer.cancel()
        if self.job:
            self.job.cancel()
        self.streamer = self.seeker = self.job = None

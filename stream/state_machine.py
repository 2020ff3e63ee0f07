"""The life of a command, from its admission to its outcome. Every change of phase is in this file.

    QUEUED ─▶ PREPARING ─▶ STARTING ─▶ RUNNING ◀─▶ SETTLING
                  ▲                     │  ▲ ▼
                  └── the way is blocked┘  LATE           any phase ─▶ ENDED

Commands wait in one queue, oldest first. The first may be *active*: it has the stream of plans.
It keeps that until the next has been prepared, so one that is refused before then changes nothing.
The next then takes over in `_start`, and goes on from the timeline with no stand between.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from enum import Enum

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Route, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2

from .command import Command, Outcome, OutcomeKind
from .context import PlanningContext
from .goal import GoalSeeker
from .preparation import PreparedCommand, prepare
from .routing import is_way_blocked
from .streamer import PlanStreamer

_log = logging.getLogger(__name__)
SPACING_S = 0.2  # at most five commands a second are started; of a flood, the newest wins
_SETTLE_FRAMES = 15  # for the robot to settle, and the smoothed odometry to catch up
_SHARP_CHANGE = Velocity(0.15, 0.1, 0.3)  # of cmd_vel; smaller ones wait for the next step
_MAP_CHECK_S = 0.3
_REPLACED = Outcome(OutcomeKind.REPLACED, "by a newer command")


class Phase(Enum):
    QUEUED = "queued"  # for its turn, a text encoder, or the map's place
    PREPARING = "preparing"  # another thread finds its way and its source
    STARTING = "starting"  # until the guard takes its first plan
    RUNNING = "running"  # entered anew with each plan that the guard takes
    LATE = "late"  # a plan was not made, or did not arrive, in time, so the robot is braking
    SETTLING = "settling"  # its last plan is playing out
    ENDED = "ended"


_NEXT = {
    Phase.QUEUED: {Phase.PREPARING},
    Phase.PREPARING: {Phase.STARTING},
    Phase.STARTING: {Phase.RUNNING, Phase.LATE, Phase.SETTLING, Phase.PREPARING},
    Phase.RUNNING: {Phase.RUNNING, Phase.LATE, Phase.SETTLING, Phase.PREPARING},
    Phase.LATE: {Phase.RUNNING, Phase.SETTLING, Phase.PREPARING},
    Phase.SETTLING: {Phase.RUNNING, Phase.LATE},
}
# A robot that has stood for a while must not set off by surprise, so no phase waits for ever.
_LONGEST_S = {
    Phase.QUEUED: 5.0,
    Phase.PREPARING: 60.0,
    Phase.STARTING: 10.0,
    Phase.RUNNING: 0.6,  # with no plan taken; it is then LATE
    Phase.LATE: 2.5,
}


@dataclass(eq=False)
class Execution:
    """One command's progress. Only the state machine changes it."""

    command: Command
    route: Route | None  # as it has been steered since
    entered_s: float  # its phase
    phase: Phase = Phase.QUEUED
    preparation: Future[PreparedCommand] | None = None
    streamer: PlanStreamer | None = None  # while it is active
    seeker: GoalSeeker | None = None
    first_sequence: int = 0  # of its plans

    @property
    def route_left(self) -> Route | None:
        return self.seeker.course if self.seeker else self.route

    def route_after(self, pose: Pose2) -> Route | None:
        return self.seeker.route(pose) if self.seeker else self.route


class CommandStateMachine:
    """`on_end` hears of every outcome, before the command's own callback does."""

    def __init__(
        self, context: PlanningContext, on_end: Callable[[Command, Outcome], None]
    ) -> None:
        self._context, self._on_end = context, on_end
        self._queue: list[Execution] = []
        self._prepared_s = self._map_checked_s = -math.inf

    @property
    def newest(self) -> Execution | None:
        return self._queue[-1] if self._queue else None

    @property
    def active(self) -> Execution | None:
        return next((execution for execution in self._queue if execution.streamer), None)

    # What happens to commands from outside.

    def submit(self, command: Command) -> None:
        self._end_as_replaced(Phase.QUEUED)
        self._queue.append(Execution(command, command.intent.route, self._context.clock()))
        self._context.wiring.wake()

    def steer(self, velocity: Velocity) -> None:
        """Change the velocity of the newest command, which is being driven."""
        execution = self._queue[-1]
        before, execution.route = execution.route, velocity
        assert isinstance(before, Velocity)
        changes = zip(before, velocity, _SHARP_CHANGE, strict=True)
        if execution.streamer and any(abs(old - new) > most for old, new, most in changes):
            execution.streamer.redirect()

    def stop(self, reason: str) -> None:
        """End every command. No more plans are sent, so the last one plays out to its stand."""
        for execution in self._queue[::-1]:
            self._end(execution, Outcome(OutcomeKind.STOPPED, reason))

    def cancel(self, on_end: Callable[[Outcome], None]) -> None:
        """End the one command that has this callback."""
        for execution in self._queue[::-1]:
            if execution.command.on_end == on_end:
                self._end(execution, Outcome(OutcomeKind.STOPPED, "cancelled"))

    def plan_accepted(self, sequence: int) -> None:
        execution = self.active
        if execution is None or sequence < execution.first_sequence:
            return
        if execution.phase is Phase.STARTING:
            waited_s = self._context.clock() - execution.command.received_s
            self._context.statistics.latency_s = waited_s
        if execution.phase is not Phase.SETTLING:
            self._enter(execution, Phase.RUNNING)

    def plan_refused(self, sequence: int, why: str) -> None:
        if (execution := self.active) and sequence >= execution.first_sequence:
            self._end(execution, Outcome(OutcomeKind.REFUSED, f"the guard refused the plan: {why}"))

    def plan_missed(self, frame: int) -> None:
        """From `frame` on, the guard holds something other than what was sent."""
        if (execution := self.active) and execution.streamer:
            execution.streamer.restart_from(frame)
            has_sent = self._context.link.next_sequence > execution.first_sequence
            if has_sent and execution.phase is not Phase.LATE:
                self._enter(execution, Phase.LATE)

    def step(self) -> None:
        """Move each command on as far as it can go, the newest first."""
        for execution in self._queue[::-1]:
            try:
                self._advance(execution)
            except MotionGenError as error:
                self._end(execution, Outcome(OutcomeKind.REFUSED, str(error)))
            except Exception as error:
                _log.error("a command failed", exc_info=error)
                self._end(execution, Outcome(OutcomeKind.REFUSED, f"internal error: {error!r}"))

    # What each phase does.

    def _advance(self, execution: Execution) -> None:
        if execution.phase is Phase.QUEUED:
            self._wait_for_turn(execution)
        if execution.phase is Phase.PREPARING:
            self._start(execution)
        if execution.streamer:
            self._run(execution, execution.streamer)

    def _wait_for_turn(self, execution: Execution) -> None:
        context = self._context
        if context.catalog.is_waiting_for(execution.command.intent.text):
            execution.entered_s = context.clock()  # the encoder has a time limit of its own
        elif context.clock() - self._prepared_s >= SPACING_S:
            try:
                context.workspace()
            except Refused:
                if self._has_timed_out(execution):
                    raise
                return
            self._end_as_replaced(Phase.PREPARING)
            self._prepare(execution)

    def _prepare(self, execution: Execution) -> None:
        context, command = self._context, execution.command
        command = replace(command, intent=replace(command.intent, route=execution.route))
        execution.preparation = context.wiring.preparer.submit(
            prepare, command, context.pose(), context.workspace(), context.catalog, context.settings
        )
        execution.preparation.add_done_callback(lambda _: context.wiring.wake())
        self._prepared_s = context.clock()
        self._enter(execution, Phase.PREPARING)

    def _start(self, execution: Execution) -> None:
        """Once it is prepared, take the stream of plans over."""
        context = self._context
        assert execution.preparation
        if not execution.preparation.done():
            if self._has_timed_out(execution):
                raise Refused("it took too long to prepare")
            return
        prepared = execution.preparation.result()
        if previous := self.active:
            self._end(previous, _REPLACED)
        if prepared.course:
            execution.seeker = GoalSeeker(prepared.course, context.localization, context.is_armed)
        execution.streamer = PlanStreamer(prepared, execution.route_after, context)
        execution.first_sequence = context.link.next_sequence
        self._enter(execution, Phase.STARTING)
        facts = {"action": prepared.rollouts[0].label, "seed": prepared.seed}
        context.wiring.log_event("start", facts)

    def _run(self, execution: Execution, streamer: PlanStreamer) -> None:
        if execution.phase is Phase.RUNNING and self._has_timed_out(execution):
            self._enter(execution, Phase.LATE)
        if why := self._reason_to_stop(execution, streamer):
            self._end(execution, Outcome(OutcomeKind.STOPPED, why))
            return
        if self._must_reroute(execution, streamer):
            streamer.cancel()
            execution.route, execution.streamer, execution.seeker = execution.route_left, None, None
            self._prepare(execution)
            return
        streamer.step()
        if streamer.prepared.preview and streamer.whole:
            motion = streamer.whole.with_stop.moved(self._context.localization.offset)
            message = "previewed; the robot has not moved"
            self._end(execution, Outcome(OutcomeKind.DONE, message, motion=motion))
        elif streamer.is_finished and self._context.link.is_answered:
            if execution.phase is not Phase.SETTLING:
                self._enter(execution, Phase.SETTLING)
            self._settle(execution, streamer)
        elif execution.phase is Phase.SETTLING:  # it has been steered, or is correcting a miss
            self._enter(execution, Phase.RUNNING)

    def _settle(self, execution: Execution, streamer: PlanStreamer) -> None:
        """Once the robot stands, judge the result."""
        context, seeker = self._context, execution.seeker
        still_for = _SETTLE_FRAMES if seeker and seeker.measured else 0
        if not context.timeline.trajectory.at_rest(context.due() - still_for):
            return
        if seeker is None:
            frames = (execution.command.intent.seconds or 0) * FPS
            if context.due() >= (streamer.first_frame or 0) + frames:
                self._end(execution, Outcome(OutcomeKind.DONE))
        elif outcome := seeker.conclude(context.reference(), streamer.has_time_left):
            self._end(execution, outcome)
        else:
            streamer.stream_the_rest()

    def _reason_to_stop(self, execution: Execution, streamer: PlanStreamer) -> str:
        is_generating_whole = execution.phase is Phase.STARTING and streamer.prepared.whole
        if self._has_timed_out(execution) and not is_generating_whole:
            return "plans reach the guard too late"
        return execution.seeker.update(self._context.localization) if execution.seeker else ""

    def _must_reroute(self, execution: Execution, streamer: PlanStreamer) -> bool:
        """Whether the map, as it now is and now lies, blocks the way to the goal."""
        context, seeker = self._context, execution.seeker
        is_on_the_way = execution is self.newest and execution.phase is not Phase.SETTLING
        if seeker is None or not is_on_the_way or streamer.prepared.whole:
            return False
        if context.clock() - self._map_checked_s < _MAP_CHECK_S:
            return False
        self._map_checked_s = context.clock()
        return is_way_blocked(context.workspace(), context.pose(), seeker.course)

    # Changes of phase.

    def _has_timed_out(self, execution: Execution) -> bool:
        longest_s = _LONGEST_S.get(execution.phase, math.inf)
        return self._context.clock() - execution.entered_s > longest_s

    def _enter(self, execution: Execution, phase: Phase) -> None:
        assert phase in _NEXT[execution.phase], f"{execution.phase} cannot lead to {phase}"
        execution.phase, execution.entered_s = phase, self._context.clock()

    def _end_as_replaced(self, phase: Phase) -> None:
        """The newest command wins, so no two wait in the same phase."""
        for execution in self._queue[::-1]:
            if execution.phase is phase:
                self._end(execution, _REPLACED)

    def _end(self, execution: Execution, outcome: Outcome) -> None:
        if execution.phase is Phase.ENDED:
            return
        self._queue.remove(execution)
        streamer, execution.streamer, execution.phase = execution.streamer, None, Phase.ENDED
        if execution.preparation:
            execution.preparation.cancel()
        if streamer:
            streamer.cancel()
            outcome = self._with_details(outcome, streamer)
        self._on_end(execution.command, outcome)
        execution.command.on_end(outcome)

    def _with_details(self, outcome: Outcome, streamer: PlanStreamer) -> Outcome:
        whole, remarks = streamer.whole, [outcome.message]
        outcome = replace(outcome, seed=streamer.prepared.seed + (whole.sample if whole else 0))
        if not outcome.succeeded:
            return outcome
        if not (self._context.is_armed or streamer.prepared.preview):
            remarks.insert(0, "the robot is disarmed, and did not move")
        if whole:
            remarks += whole.notes
            outcome = replace(outcome, constraint_error=whole.constraint_error)
        return replace(outcome, message="; ".join(filter(None, remarks)))

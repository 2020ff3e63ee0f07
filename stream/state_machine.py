"""The life of a command, from its admission to its outcome. Every change of phase is in this file.

                           ┌─────────────── its next segment ───────────────┬───────────┐
                           ▼                                                │           │
    QUEUED ─▶ CHECKING ─▶ WAITING ─▶ PREPARING ─▶ STARTING ─────────────▶ RUNNING ◀─▶ SETTLING
                                         ▲                                │  ▲ ▼        │
                                         ├─────── the way is blocked ─────┘  LATE       │
    any phase ─▶ ENDED                   └─────── a hand missed its target ─────────────┘

Commands wait in one queue, oldest first. The first may be *active*: it has the stream of plans.
It keeps that until the next has been prepared, or waits for a cue, so one that is refused before
then changes nothing. The next takes over, and goes on from the timeline with no stand between. One
segment of a command follows another in the same way, from the frame at which that ends.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from typing import Any

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS

from . import ending, jobs
from .command import Command, Outcome, OutcomeKind
from .context import PlanningContext
from .cursor import SegmentCursor
from .execution import LONGEST_S, NEXT_PHASES, Execution, Phase
from .goal import GoalSeeker
from .hands import HandSeeker
from .routing import is_way_blocked
from .streamer import Handover, PlanStreamer

_log = logging.getLogger(__name__)
SPACING_S = 0.2  # at most five commands a second are started; of a flood, the newest wins
_SHARP_CHANGE = Velocity(0.15, 0.1, 0.3)  # of cmd_vel; smaller ones wait for the next step
_MAP_CHECK_S = 0.3
_GIVE_WAY_S = 0.03  # in which a newer command is usually ready to take over
_LEAD_FRAMES = 3 * FPS  # a segment that has a time to start at is prepared this long before
_REPLACED = Outcome(OutcomeKind.REPLACED, "by a newer command")


class CommandStateMachine:
    """`on_end` hears of every outcome, before the command's own callback does."""

    def __init__(
        self, context: PlanningContext, on_end: Callable[[Command, Outcome], None]
    ) -> None:
        self._context, self._on_end = context, on_end
        self._queue: list[Execution] = []
        self._checked_s = self._map_checked_s = -math.inf

    @property
    def newest(self) -> Execution | None:
        return self._queue[-1] if self._queue else None

    @property
    def active(self) -> Execution | None:
        return next((execution for execution in self._queue if execution.is_active), None)

    @property
    def busy_since_s(self) -> float:
        """When its oldest command came; infinite if it has none."""
        return self._queue[0].command.received_s if self._queue else math.inf

    # What happens to commands from outside.

    def submit(self, command: Command) -> None:
        self._replace(lambda other: other.phase is Phase.QUEUED)
        route = command.segments[0].intent.route
        self._queue.append(Execution(command, route, self._context.clock()))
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
        if not (execution and execution.streamer and sequence >= execution.streamer.first_plan):
            return
        if (
            execution.phase is Phase.STARTING
            and execution.streamer.first_plan == execution.first_plan
        ):
            waited_s = self._context.clock() - execution.command.received_s
            self._context.statistics.latency_s = waited_s
        if execution.phase is not Phase.SETTLING:
            self._enter(execution, Phase.RUNNING)

    def plan_refused(self, sequence: int, why: str) -> None:
        if (execution := self.active) and sequence >= execution.first_plan:
            self._end(execution, Outcome(OutcomeKind.REFUSED, f"the guard refused the plan: {why}"))

    def plan_missed(self, frame: int) -> None:
        """From `frame` on, the guard holds something other than what was sent."""
        if execution := self.active:
            execution.last_brake = None
        if execution and execution.streamer:
            execution.streamer.restart_from(frame)
            if execution.streamer.sent_until is not None and execution.phase is not Phase.LATE:
                self._enter(execution, Phase.LATE)

    def step(self) -> None:
        """Move each command on as far as it can go, the newest first."""
        for execution in self._queue[::-1]:
            try:
                self._advance(execution)
            except MotionGenError as error:
                self._refuse(execution, str(error))
            except Exception as error:
                _log.error("a command failed", exc_info=error)
                self._end(execution, Outcome(OutcomeKind.REFUSED, f"internal error: {error!r}"))

    # What each phase does.

    def _advance(self, execution: Execution) -> None:
        if execution.phase is Phase.QUEUED:
            self._wait_for_turn(execution)
        if execution.phase is Phase.CHECKING:
            self._wait_for_checks(execution)
        if execution.is_active and (missed := ending.judge_what_passes(execution, self._context)):
            self._end(execution, missed)
        if execution.phase is Phase.WAITING:
            self._wait_for_cue(execution)
        if execution.phase is Phase.PREPARING:
            self._start(execution)
        if execution.streamer:
            self._run(execution, execution.streamer)

    def _wait_for_turn(self, execution: Execution) -> None:
        context = self._context
        if any(map(context.catalog.is_waiting_for, execution.command.prompts())):
            execution.entered_s = context.clock()  # the encoder has a time limit of its own
        elif context.clock() - self._checked_s >= SPACING_S:
            try:
                context.workspace()
            except Refused:
                if self._has_timed_out(execution):
                    raise
                return
            self._replace(lambda other: not (other is execution or other.is_active))
            self._checked_s = context.clock()
            execution.job = jobs.check(execution, context)
            self._enter(execution, Phase.CHECKING)

    def _wait_for_checks(self, execution: Execution) -> None:
        if (result := self._result_of_job(execution)) is None:
            return
        if execution.command.preview:
            self._end(execution, result)
        else:
            execution.cursor = SegmentCursor(result, self._context.layer)
            self._enter(execution, Phase.WAITING)

    def _wait_for_cue(self, execution: Execution) -> None:
        context, cursor = self._context, execution.cursor
        start = cursor.earliest_start()
        if start - context.due() <= _LEAD_FRAMES:
            at = context.stopping_pose() if execution.is_active else context.pose()
            execution.segment = cursor.begin(at)
            if not execution.command.driven:
                execution.route = execution.segment.intent.route
            if execution.segment.opens_step:
                execution.hands = HandSeeker()
            self._prepare(execution)
            return
        self._take_over(execution)
        waited_s = context.clock() - execution.entered_s
        if math.isinf(start) and waited_s > context.settings.trigger_timeout:
            why = f"the trigger {cursor.current.step.trigger!r} did not come in {waited_s:.0f} s"
            self._end(execution, Outcome(OutcomeKind.STOPPED, why))

    def _prepare(self, execution: Execution) -> None:
        execution.drop_streamer()
        execution.job = jobs.prepare_segment(execution, self._context)
        self._enter(execution, Phase.PREPARING)

    def _start(self, execution: Execution) -> None:
        context = self._context
        if (prepared := self._result_of_job(execution)) is None:
            return
        self._take_over(execution)
        if prepared.course:
            execution.seeker = GoalSeeker(prepared.course, context.localization, context.is_armed)
        handover = Handover(execution.cursor.earliest_start(), execution.last_brake)
        execution.streamer = PlanStreamer(prepared, execution.route_after, context, handover)
        execution.last_brake = None
        self._enter(execution, Phase.STARTING)
        facts = {"action": prepared.rollouts[0].label, "seed": prepared.seed}
        context.wiring.log_event("start", facts)

    def _run(self, execution: Execution, streamer: PlanStreamer) -> None:
        context = self._context
        if execution.phase is Phase.RUNNING and self._has_timed_out(execution):
            self._enter(execution, Phase.LATE)
        if why := self._reason_to_stop(execution, streamer):
            self._end(execution, Outcome(OutcomeKind.STOPPED, why))
            return
        if self._must_reroute(execution, streamer):
            execution.route = execution.route_left
            self._prepare(execution)
            return
        if execution is not self.newest and context.clock() - self._checked_s < _GIVE_WAY_S:
            return  # a plan begun now would hold that one up, only to be replaced
        streamer.step()
        execution.note_progress(streamer)
        if streamer.sent_until is not None:
            context.note_layer(streamer.prepared.layer)
        if end := ending.without_a_stand(execution, streamer, context):
            self._finish_segment(execution, end)
        elif ending.aims_again(execution, streamer, context):
            streamer.stream_the_rest()
        elif streamer.is_finished and context.link.is_answered:
            if execution.phase is not Phase.SETTLING:
                self._enter(execution, Phase.SETTLING)
            self._settle(execution, streamer)
        elif execution.phase is Phase.SETTLING:  # it has been steered, or is correcting a miss
            self._enter(execution, Phase.RUNNING)

    def _settle(self, execution: Execution, streamer: PlanStreamer) -> None:
        if not ending.has_settled(execution, streamer, self._context):
            return
        if end := ending.at_a_stand(execution, streamer, self._context):
            self._finish_segment(execution, end)
        elif execution.seeker:
            streamer.stream_the_rest()
        else:
            self._prepare(execution)

    def _reason_to_stop(self, execution: Execution, streamer: PlanStreamer) -> str:
        is_generating_whole = execution.phase is Phase.STARTING and streamer.prepared.whole
        if self._has_timed_out(execution) and not (is_generating_whole or streamer.is_paused):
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
        longest_s = LONGEST_S.get(execution.phase, math.inf)
        return self._context.clock() - execution.entered_s > longest_s

    def _result_of_job(self, execution: Execution) -> Any:
        """None while the other thread is at work. Raises what that raised."""
        assert execution.job
        if execution.job.done():
            return execution.job.result()
        if self._has_timed_out(execution):
            raise Refused("it took too long to prepare")
        return None

    def _enter(self, execution: Execution, phase: Phase) -> None:
        assert phase in NEXT_PHASES[execution.phase], f"{execution.phase} cannot lead to {phase}"
        execution.phase, execution.entered_s = phase, self._context.clock()

    def _take_over(self, execution: Execution) -> None:
        if not execution.is_active:
            self._replace(lambda other: other.is_active)
            execution.is_active, execution.first_plan = True, self._context.link.next_sequence

    def _replace(self, is_replaced: Callable[[Execution], bool]) -> None:
        for execution in self._queue[::-1]:
            if is_replaced(execution):
                self._end(execution, _REPLACED)

    def _refuse(self, execution: Execution, why: str) -> None:
        """End the command; or, if the step in hand expects a refusal, go on to the next."""
        outcome = Outcome(OutcomeKind.REFUSED, why)
        if execution.phase in (Phase.QUEUED, Phase.CHECKING):
            self._end(execution, outcome)
        else:
            self._finish_segment(execution, ending.refused(execution, outcome, self._context))

    def _finish_segment(self, execution: Execution, end: ending.SegmentEnd) -> None:
        outcome = execution.cursor.finish(end.outcome, end.frame, end.layer, end.passed_goal)
        if outcome:
            self._end(execution, outcome)
            return
        execution.drop_streamer()
        execution.last_brake = end.last_brake
        self._enter(execution, Phase.WAITING)
        self._context.wiring.wake()

    def _end(self, execution: Execution, outcome: Outcome) -> None:
        if execution.phase is Phase.ENDED:
            return
        self._queue.remove(execution)
        if execution.is_active:
            if outcome.succeeded:
                execution.announce(self._context)
            elif outcome.kind is not OutcomeKind.REPLACED:
                self._context.leave_layer_as_it_is()
        outcome = ending.with_details(outcome, execution, self._context)
        execution.phase, execution.is_active = Phase.ENDED, False
        execution.has_ended.set()
        execution.drop_streamer()
        self._on_end(execution.command, outcome)
        execution.command.on_end(outcome)

"""The planner's inputs: commands, maps and the guard's reports.

It only proposes. Whatever goes wrong here, the guard's last plan ends in a stand.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from motion_gen.core.errors import InputError, MotionGenError, Refused, quoted
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.plan import Held
from motion_gen.core.step import Step
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.active_limits import reported_limits
from motion_gen.safety.freshness import DeadMansSwitch, Freshness
from motion_gen.safety.occupancy import OccupancyMap

from .admission import check_allowed, combine
from .command import Command, Outcome, OutcomeKind
from .context import PlanningContext
from .execution import Phase
from .guard_link import SILENCE_S
from .pipeline import Pipeline
from .reading import read_steps
from .resolution import check_velocity, why_stop
from .settings import PlannerSettings
from .state_machine import SPACING_S, CommandStateMachine
from .status import CommandHistory, Status, status_of
from .sudden_obstacles import ObstacleWatch
from .wiring import Wiring

_TIMING_CHECKS = ("late", "early")  # refusals by the guard that say nothing about the motion
_STILL = 1e-3  # m/s and rad/s
_ROUNDING_S = 1e-6


class Planner:
    """Call `step` at least once a frame, and every method from the same thread.

    The newest command wins, except that a person driving with cmd_vel is never overridden.
    `age_s` is how long ago a command was sent, if its message tells.
    """

    def __init__(
        self, settings: PlannerSettings, catalog: Catalog, pipeline: Pipeline, wiring: Wiring
    ) -> None:
        self.context = PlanningContext(settings, catalog, pipeline, wiring)
        self.machine = CommandStateMachine(self.context, self._record)
        self._clock = self.context.clock
        self._history = CommandHistory()
        self._freshness = Freshness(self._clock())
        self._switch = DeadMansSwitch(settings.cmd_vel_timeout)
        self._obstacles = ObstacleWatch(self.context)
        self._stepped_s = self._clock()

    def text(self, text: str, age_s: float | None = None) -> None:
        self._receive([Step(Intent(text))], Command([], self._clock()), self._sent_s(age_s))

    def course(self, course: Course, age_s: float | None = None) -> None:
        self._receive([Step(Intent(route=course))], Command([], self._clock()), self._sent_s(age_s))

    def perform(
        self,
        steps: Intent | Sequence[Step],
        on_end: Callable[[Outcome], None],
        preview: bool = False,
        age_s: float | None = None,
    ) -> None:
        """One complete step, or a script. It inherits no route or style from what came before."""
        command = Command([], self._clock(), on_end, preview=preview)
        steps = [Step(steps)] if isinstance(steps, Intent) else steps
        self._receive(steps, command, self._sent_s(age_s), inherits=False)

    def trigger(self, name: str, age_s: float | None = None) -> None:
        """It counts only for the next cue of the command in hand, and only if it is fresh."""
        execution = self.machine.newest
        try:
            self._freshness.check(self._sent_s(age_s), self._clock())
            if not (execution and execution.is_checked and execution.cursor.hear(name)):
                raise Refused(f"no step is waiting for {quoted(name)}")
        except Refused as error:
            self.reject(f"trigger: {error}")
        self.context.wiring.wake()

    def velocity(self, velocity: Velocity, age_s: float | None = None) -> None:
        """Zero only ends driving, so that an idle joystick does not cancel other commands."""
        try:
            check_velocity(velocity)
        except InputError as error:
            self.reject(error)
            velocity = Velocity()
        # Only the newest of a stream is kept, so its stamp does not show what a stall has hidden.
        sent_s = min(self._sent_s(age_s), self._sent_s(None))
        is_zero = max(map(abs, velocity)) <= _STILL
        self._switch.hear(is_zero, sent_s, self._clock())
        if is_zero:
            self._stop_driving("the drive controls were let go")
        elif self._is_driven():
            self.machine.steer(velocity)
        elif not self._switch.must_release:
            command = Command([], self._clock(), driven=True)
            self._receive([Step(Intent(route=velocity))], command, sent_s)

    def set_map(self, occupancy: OccupancyMap, frame: str = "") -> None:
        """It is kept until the next, and placed anew wherever its frame comes to lie."""
        self.context.map = occupancy, frame

    def reject(self, why: object) -> None:
        """For a command that was unusable before it got here."""
        self._history.commands += 1
        self._refuse(str(why))

    def hear(self, held: Held) -> None:
        """Take in the guard's report."""
        context, link = self.context, self.context.link
        if link.is_stale(held):
            return
        before, accepted = link.held, link.accepted
        was_refused = link.hear(held)
        if held.posture is not None:
            context.timeline.postures.add(held.posture_frame, held.posture)
        if before is None or held.epoch != before.epoch:
            self._begin_epoch(held)
        elif was_refused:
            context.statistics.rejections += 1
            if held.refused_check not in _TIMING_CHECKS:
                self.machine.plan_refused(held.refused_sequence, held.refusal)
        if link.accepted > accepted:
            self.machine.plan_accepted(held.sequence)
        if before is None:
            context.timeline.adopt(held.trajectory, held.trajectory.start)
        elif (frame := link.divergence(context.timeline.trajectory)) is not None:
            context.timeline.adopt(held.trajectory, frame)
            self.machine.plan_missed(frame)
            if not self.machine.active:
                context.leave_layer_as_it_is()
        if before is None or _limits_key(held) != _limits_key(before):
            self._follow_limits(held)

    def step(self) -> None:
        context, now_s = self.context, self._clock()
        self._freshness.note_running(now_s)
        if self._switch.is_silent(now_s):
            self._stop_driving("the drive commands stopped coming")
        if now_s - max(self._stepped_s, self.machine.busy_since_s) > SILENCE_S:
            self.machine.stop("the planner stalled")  # motion must not resume by itself, later
        elif not context.link.is_up:
            self.machine.stop("lost contact with the guard")
        elif (brake := self._obstacles.brake_if_blocked()) is not None:
            self.machine.plan_missed(brake)
        self.machine.step()
        is_idle = context.link.held and not self.machine.active
        if is_idle and context.timeline.is_rested(context.due()):
            context.timeline.standing_snapshot()
        if active := self.machine.active:
            active.announce(context)
        elif context.link.held:
            context.announce()
        self._stepped_s = self._clock()

    def status(self) -> Status:
        return status_of(self.context, self.machine, self._history)

    def _sent_s(self, age_s: float | None) -> float:
        return self._freshness.sent_s(self._clock(), age_s)

    def _receive(
        self, steps: Sequence[Step], command: Command, sent_s: float, inherits: bool = True
    ) -> None:
        """`command` has no segments until the steps have been read."""
        context, current = self.context, self.machine.newest
        self._history.commands += 1
        for step in steps[:1]:
            facts = {"text": step.intent.text[:1000], "route": str(step.intent.route)}
            context.wiring.log_event("command", {**facts, "steps": len(steps)})
        try:
            if len(steps) == 1 and (reason := why_stop(steps[0].intent)):  # however old it is
                self._stop_all(reason, min(sent_s + _ROUNDING_S, self._clock()))
                self._end_at_once(command, Outcome(OutcomeKind.DONE, reason))
                return
            self._freshness.check(sent_s, self._clock())
            box = context.layer.box if context.layer else None
            segments = read_steps(steps, context.pose(), box, context.catalog, context.settings)
            command = replace(command, segments=segments)
            if inherits and current:
                command = combine(command, current, context.catalog)
            check_allowed(command, current, context)
        except MotionGenError as error:
            self._end_at_once(command, Outcome(OutcomeKind.REFUSED, str(error)))
            return
        is_flood = current and command.received_s - current.command.received_s < SPACING_S
        if current and is_flood and current.phase is Phase.QUEUED:
            self._refuse(f"over {1 / SPACING_S:g} commands a second: only the newest is kept")
        self.machine.submit(command)
        self._history.outcome, self._history.reason = None, ""

    def _begin_epoch(self, held: Held) -> None:
        """The guard was stopped, armed, reset or restarted, which voids all that came before."""
        ago_s = (self.context.link.now() - held.epoch_began) / FPS
        reason = held.reason or "the guard was armed, reset or restarted"
        self._stop_all(reason, self._clock() - ago_s - _ROUNDING_S)
        self._history.outcome = OutcomeKind.STOPPED if held.reason else None
        self._history.reason = held.reason
        if not held.reason:  # as the guard does, when it is armed or reset
            self.context.marks.clear()

    def _follow_limits(self, held: Held) -> None:
        """A motion that is within the guard's new limits goes on. Any other is played out."""
        context = self.context
        is_changed = context.set_limits(reported_limits(context.settings, held))
        if is_changed and context.pipeline.gate.check_trajectory(held.trajectory):
            self.machine.stop("the limits were tightened")
            context.timeline.adopt(held.trajectory, held.trajectory.start)  # go on only from rest

    def _stop_all(self, reason: str, stopped_s: float) -> None:
        self._freshness.note_stop(stopped_s)
        self._switch.note_stop()
        self.machine.stop(reason)

    def _is_driven(self) -> bool:
        return self.machine.newest is not None and self.machine.newest.command.driven

    def _stop_driving(self, reason: str) -> None:
        if self._is_driven():
            self.machine.stop(reason)

    def _end_at_once(self, command: Command, outcome: Outcome) -> None:
        self._record(command, outcome)
        command.on_end(outcome)

    def _record(self, command: Command, outcome: Outcome) -> None:
        """Note how a command ended, for `status` and the events."""
        if outcome.kind is OutcomeKind.REFUSED:
            self._refuse(outcome.message)
        elif outcome.kind is not OutcomeKind.REPLACED and self.machine.newest is None:
            self._history.outcome, self._history.reason = outcome.kind, outcome.message
        if command.driven and outcome.kind is not OutcomeKind.REPLACED:
            self._switch.note_stop()
        facts = {"outcome": outcome.kind.value, "message": outcome.message}
        self.context.wiring.log_event("outcome", {**facts, "seed": outcome.seed})

    def _refuse(self, why: str) -> None:
        history = self._history
        history.refusals += 1
        history.outcome, history.reason, history.refusal = OutcomeKind.REFUSED, why, why
        self.context.wiring.log_event("refusal", {"reason": why})


def _limits_key(held: Held) -> tuple[object, ...]:
    return held.profile, held.mode_machine, held.limits

"""The planning cycle. It only proposes: whatever goes wrong here, the last plan ends in a stand."""

from __future__ import annotations

import logging
import math
import secrets
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace

from motion_gen.core.drift import Drift
from motion_gen.core.errors import MotionGenError, Unsafe
from motion_gen.core.intent import Course, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, Held, Plan, State
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.generate.catalog import Catalog

from .casting import Casting, cast
from .clock import ForwardClock
from .link import SILENCE_S, Link
from .obstacles import Obstacles
from .order import Order, Outcome
from .performance import Performance, Workshop
from .seeking import Seeker
from .settings import PlannerSettings
from .shadow import Draft, Shadow
from .stages import Stages
from .supply import InlineExecutor

_log = logging.getLogger(__name__)
_TIMING_CHECKS = ("late", "early")  # refusals that say nothing about the motion
_STARVED_S = 2.5  # by now the robot stands, and people may take it to have finished
_SETTLE_FRAMES = 15  # for the robot to settle, and the smoothed odometry to catch up
_SHARP_CHANGE = Velocity(0.15, 0.1, 0.3)  # of cmd_vel; smaller ones wait for the next step


@dataclass(frozen=True)
class Wiring:
    """How a planner meets the world. The defaults suit a virtual clock."""

    clock: Callable[[], float]  # s
    send: Callable[[Plan], None]
    wake: Callable[[], None] = lambda: None  # asks, from any thread, for `step` to be called
    worker: Executor = field(default_factory=InlineExecutor)  # generates
    reader: Executor = field(default_factory=InlineExecutor)  # encodes text and searches maps
    note: Callable[[str, dict[str, object]], None] = lambda kind, facts: None  # for the record


class Planner:
    """Call `step` at least once a frame, and every method from the same thread."""

    def __init__(
        self, settings: PlannerSettings, catalog: Catalog, stages: Stages, wiring: Wiring
    ) -> None:
        wiring = replace(wiring, clock=ForwardClock(wiring.clock))
        self.settings, self.catalog, self.stages, self.wiring = settings, catalog, stages, wiring
        self.link = Link(secrets.token_hex(4), wiring.clock, wiring.send)
        own = stages if isinstance(wiring.worker, InlineExecutor) else stages.twin()
        self.workshop = Workshop(wiring.worker, own, wiring.wake)
        self.drift = Drift()
        self.obstacles: Obstacles | None = None
        self.shadow: Shadow | None = None
        self.performance: Performance | None = None
        self.latency_s = self.joint_error = math.nan
        self._pending: tuple[Order, Future[tuple[Order, Casting]]] | None = None
        self._draft: Draft | None = None
        self._first_plan: tuple[int, float] | None = None  # its sequence; when the order came
        self._began_at = ORIGIN
        self._starved_s = math.inf  # since when a motion has been cut off by late plans
        self._stepped_s = wiring.clock()

    @property
    def order(self) -> Order | None:
        """The newest that has not ended."""
        if self._pending:
            return self._pending[0]
        return self.performance.order if self.performance else None

    def reference(self, age_s: float = 0.0) -> Pose2:
        """Where the pelvis is, or was, in the reference."""
        if self.shadow is None:
            return ORIGIN
        return Pose2.of(self.shadow.line.row(round(self.link.now() - age_s * FPS)))

    def pose(self) -> Pose2:
        """Where the pelvis is in odometry's frame."""
        return self.drift.offset @ self.reference()

    def locate(self, measured: Pose2, age_s: float) -> None:
        """Take in odometry of the pelvis. While disarmed the robot follows no plan."""
        held = self.link.held
        if held and (held.state is not State.DISARMED or self.order is None):
            if held.state is State.DISARMED:
                self.drift.forget()
            self.drift.update(measured, self.reference(age_s), self.wiring.clock())

    def hear(self, held: Held) -> None:
        """Take in the guard's report."""
        if self.link.is_stale(held):
            return
        before, accepted, refused = self.link.held, self.link.accepted, self.link.hear(held)
        if self.link.accepted > accepted:
            self._starved_s = math.inf
        if before is None or held.epoch != before.epoch:
            self.stop(held.reason or "the guard was armed, reset or restarted")
        elif refused:
            self.workshop.rejections += 1
            if held.refused_check not in _TIMING_CHECKS:
                self._end(Outcome("refused", f"the guard refused the plan: {held.refusal}"))
        if (
            self._first_plan
            and held.planner == self.link.name
            and held.sequence >= self._first_plan[0]
        ):
            self.latency_s, self._first_plan = self.wiring.clock() - self._first_plan[1], None
        self._follow(held)

    def submit(self, order: Order) -> None:
        """Start a resolved order. What is being done goes on until the new one proves possible."""
        self._drop_pending(Outcome("replaced", "by a newer command"))
        at, to_reference, obstacles = self.pose(), self.drift.offset.inverse(), self.obstacles

        def prepare() -> tuple[Order, Casting]:
            intent = order.intent
            if obstacles and isinstance(intent.route, Course):
                intent = replace(intent, route=obstacles.route(at, intent.route))
            local, start = intent.moved(to_reference), to_reference @ at
            casting = cast(self.catalog, local, start, self.settings, order.preview)
            order.intent = intent
            return order, replace(casting, limit=math.inf) if order.driven else casting

        self._pending = order, self.wiring.reader.submit(prepare)
        self._pending[1].add_done_callback(lambda _: self.wiring.wake())

    def steer(self, velocity: Velocity) -> None:
        """Change the velocity of the order in hand."""
        if order := self.order:
            before, order.intent = order.intent.route, replace(order.intent, route=velocity)
            assert isinstance(before, Velocity)
            sharp = any(
                abs(a - b) > c for a, b, c in zip(before, velocity, _SHARP_CHANGE, strict=True)
            )
            if sharp and self.performance and self.performance.order is order:
                self.performance.redirect()
                self._draft = None

    def avoid(self, obstacles: Obstacles) -> None:
        """Use a new map. If it blocks the way to the goal, brake and look for another."""
        self.obstacles, performance = obstacles, self.performance
        if performance and performance.seeker and not self._pending:
            course = performance.seeker.course
            if obstacles.blocks(self.pose(), course):
                performance.interrupt(0)
                performance.order.intent = replace(performance.order.intent, route=course)
                self.performance = self._draft = None
                self.submit(performance.order)

    def stop(self, reason: str) -> None:
        """Send no more plans, so that the last one plays out."""
        self._drop_pending(Outcome("stopped", reason))
        self._end(Outcome("stopped", reason))

    def step(self) -> None:
        now_s = self.wiring.clock()
        if self.performance and now_s - self._stepped_s > SILENCE_S:
            self.stop("the planner stalled")  # motion must not resume by itself, later
        elif not self.link.is_up:
            self.stop("lost contact with the guard")
        elif now_s - self._starved_s > _STARVED_S:
            self.stop("plans reach the guard too late")
        try:
            self._begin()
            self._perform()
        except Exception as error:
            self._end(_refusal(error))
        self._stepped_s = self.wiring.clock()

    def _follow(self, held: Held) -> None:
        if self.shadow is None:
            self.shadow = Shadow(self.stages, held.trajectory)
        elif (frame := self.link.divergence(self.shadow.line)) is not None:
            if frame == held.trajectory.start:  # the reference was started afresh, as at arming
                self.drift.forget()
            self.shadow.adopt(held.trajectory, frame)
            self._draft = None
            if self.performance:
                self.performance.interrupt(frame)
                if self._first_plan is None:
                    self._starved_s = min(self._starved_s, self.wiring.clock())

    def _begin(self) -> None:
        if not (self._pending and self._pending[1].done() and self.shadow):
            return None
        if error := self._pending[1].exception():
            return self._drop_pending(_refusal(error))
        (order, casting), self._pending = self._pending[1].result(), None
        self._end(Outcome("replaced", "by a newer command"))
        route, now_s = order.intent.route, self.wiring.clock()
        seeker = None
        if isinstance(route, Course):
            seeker = Seeker(route, self.drift, now_s)
            seeker.measured &= (
                self.link.held is not None and self.link.held.state is not State.DISARMED
            )
        self.performance = Performance(
            order, casting, seeker, self.shadow, self.link, self.workshop
        )
        self._first_plan = self.link.next_sequence, order.received_s
        self._began_at, self._starved_s = self.pose(), math.inf
        self.wiring.note("start", {"action": self.performance.label, "seed": casting.seed})
        return None

    def _perform(self) -> None:
        performance, shadow = self.performance, self.shadow
        if shadow is None:
            return None
        if performance is None:
            if shadow.is_rested(math.floor(self.link.now())):
                shadow.settle()
            return None
        if performance.seeker and (trouble := performance.seeker.trouble(self.wiring.clock())):
            return self._end(Outcome("stopped", trouble))
        self._draft = self._draft or performance.prepare()
        if (
            self._draft
            and self._draft.brake_frame - self.link.soonest_arrival() <= BRAKE_WITHIN_FRAMES
        ):
            self._send(performance, shadow, self._draft)
        elif performance.order.preview and performance.rehearsal and performance.rehearsal.stopped:
            motion = performance.rehearsal.stopped.moved(self.drift.offset)
            self._end(Outcome("done", "previewed; the robot has not moved", motion=motion))
        elif performance.is_played_out and self.link.is_settled:
            self._conclude(performance, shadow)
        return None

    def _send(self, performance: Performance, shadow: Shadow, draft: Draft) -> None:
        self._draft = None
        if self.obstacles:
            for trajectory in filter(None, (draft.line, draft.early_stop)):
                ahead = trajectory.since(math.floor(self.link.now()))
                if violation := self.obstacles.check(ahead, self.drift.offset, self._began_at):
                    raise Unsafe(violation.later(-(performance.started or 0)), FPS)
        sequence = self.link.send(draft)
        shadow.commit(draft)
        performance.sent(draft)
        self.joint_error = draft.joint_error
        verdict = {"sequence": sequence, "joint_error": draft.joint_error, "notes": draft.notes}
        self.wiring.note("verdict", verdict)

    def _conclude(self, performance: Performance, shadow: Shadow) -> None:
        now, seeker, intent = (
            math.floor(self.link.now()),
            performance.seeker,
            performance.order.intent,
        )
        if not shadow.line.at_rest(now - _SETTLE_FRAMES * bool(seeker and seeker.measured)):
            return
        if seeker:
            if outcome := seeker.conclude(self.reference(), performance.has_time_left):
                self._end(outcome)
            else:
                performance.stream_the_rest()
        elif now >= (performance.started or 0) + (intent.seconds or 0) * FPS:
            self._end(Outcome("done"))

    def _end(self, outcome: Outcome) -> None:
        performance, self.performance, self._draft = self.performance, None, None
        self._starved_s = math.inf
        if performance is None:
            return
        performance.interrupt(0)
        seed, rehearsal = performance.casting.seed, performance.rehearsal
        outcome = replace(outcome, seed=seed + (rehearsal.sample if rehearsal else 0))
        if rehearsal and outcome.succeeded:
            message = "; ".join(filter(None, [outcome.message, *rehearsal.notes]))
            outcome = replace(outcome, message=message, constraint_error=rehearsal.constraint_error)
        performance.order.on_end(outcome)

    def _drop_pending(self, outcome: Outcome) -> None:
        pending, self._pending = self._pending, None
        if pending:
            pending[1].cancel()
            pending[0].on_end(outcome)


def _refusal(error: BaseException) -> Outcome:
    if isinstance(error, MotionGenError):
        return Outcome("refused", str(error))
    _log.error("a command failed", exc_info=error)
    return Outcome("refused", f"internal error: {error!r}")

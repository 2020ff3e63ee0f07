"""Where commands arrive: what each one means beside the others, and what the operator is told."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from motion_gen.core.errors import InputError, MotionGenError, Refused, quoted
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.plan import Held, State
from motion_gen.generate.phrases import gives_direction

from .casting import check_velocity, resolve
from .obstacles import Obstacles
from .order import Order, Outcome
from .planner import Planner

_SPACING_S = 0.2  # at most five commands a second are started; of a flood, the newest wins
_STILL = 1e-3  # m/s and rad/s


@dataclass(frozen=True)
class Report:
    """`msg/Status.msg` describes the fields."""

    state: str
    action: str
    outcome: str
    reason: str
    commands: int
    refusals: int
    refusal: str
    model: str
    actions: list[str]
    dead_reckoning: bool
    plans_accepted: int = field(compare=False)
    plans_rejected: int = field(compare=False)
    reference: list[float] = field(compare=False)
    goal_distance: float = field(compare=False)
    goal_angle: float = field(compare=False)
    latency: float = field(compare=False)
    cycle_time: float = field(compare=False)
    tracking_error: float = field(compare=False)


class Desk:
    """The newest command wins, except that a person driving with cmd_vel is never overridden.

    Text without a direction in it, such as "sneak", is a style: it joins the route in hand, and a
    route that follows joins it.
    """

    def __init__(self, planner: Planner) -> None:
        self.planner, self._clock = planner, planner.wiring.clock
        self._waiting: Order | None = None
        self._started_s = self._driven_s = -math.inf
        self._must_release = False  # after a stop, cmd_vel has to fall silent or to zero first
        self._map: Future[Obstacles] | None = None
        self._outcome, self._reason = "", ""
        self._commands, self._refusals, self._refusal = 0, 0, ""

    def text(self, text: str) -> None:
        self._order(Intent(text), joins=True)

    def course(self, course: Course) -> None:
        self._order(Intent(route=course), joins=True)

    def perform(
        self, intent: Intent, on_end: Callable[[Outcome], None], preview: bool = False
    ) -> Order:
        """A complete step, which takes nothing from the one before."""
        return self._order(intent, on_end=on_end, preview=preview)

    def velocity(self, velocity: Velocity) -> None:
        """Zero only ends driving, so that an idle joystick does not cancel other commands."""
        try:
            check_velocity(velocity)
        except InputError as error:
            self.reject(error)
            velocity = Velocity()
        now_s, order = self._clock(), self._current()
        moving = max(map(abs, velocity)) > _STILL
        if not moving or now_s - self._driven_s > self.planner.settings.cmd_vel_timeout:
            self._must_release = False
        self._driven_s = now_s
        if not moving:
            self._stop_driving("cmd_vel went to zero")
        elif order and order.driven and order is self._waiting:
            order.intent = replace(order.intent, route=velocity)
        elif order and order.driven:
            self.planner.steer(velocity)
        elif not self._must_release:
            self._order(Intent(route=velocity), joins=True, driven=True)

    def map(self, build: Callable[[], Obstacles]) -> None:
        """A large map takes a while to build, so that happens off the planning thread."""
        if self._map:
            self._map.cancel()
        self._map = self.planner.wiring.reader.submit(build)

    def cancel(self, order: Order) -> None:
        if order is self._current():
            self.stop("cancelled")

    def stop(self, reason: str) -> None:
        self._drop_waiting(Outcome("stopped", reason))
        self.planner.stop(reason)

    def reject(self, why: object) -> None:
        """For a command that was unusable before it got here."""
        self._commands += 1
        self.refuse(why)

    def refuse(self, why: object) -> None:
        """Put a reason on status."""
        self._refusals += 1
        self._refusal = self._reason = str(why)
        self._outcome = "refused"
        self.planner.wiring.note("refusal", {"reason": self._refusal})

    def hear(self, held: Held) -> None:
        before = self.planner.link.held
        self.planner.hear(held)
        if before and held.epoch != before.epoch and self.planner.link.held is held:
            self._drop_waiting(Outcome("stopped", held.reason))
            self._outcome, self._reason = "stopped" if held.reason else "", held.reason

    def step(self) -> None:
        now_s, catalog = self._clock(), self.planner.catalog
        if now_s - self._driven_s > self.planner.settings.cmd_vel_timeout:
            self._stop_driving("cmd_vel went silent")
        if self._map and self._map.done():
            built, self._map = self._map, None
            if error := built.exception():
                self.refuse(f"the map was not used: {error}")
            else:
                self.planner.avoid(built.result())
        is_due = not self._map and now_s - self._started_s >= _SPACING_S
        if self._waiting and is_due and not catalog.is_waiting_for(self._waiting.intent.text):
            order, self._waiting, self._started_s = self._waiting, None, now_s
            self.planner.submit(order)
        self.planner.step()

    def report(self) -> Report:
        planner, held = self.planner, self.planner.link.held
        performance = planner.performance
        miss = performance and performance.seeker and performance.seeker.miss(planner.reference())
        return Report(
            state=held.state.value if held and planner.link.is_up else "no_guard",
            action=performance.label if performance else "preparing" if self._current() else "",
            outcome=self._outcome,
            reason=self._reason,
            commands=self._commands,
            refusals=self._refusals,
            refusal=self._refusal,
            model=planner.catalog.description,
            actions=planner.settings.allowed_prompts or planner.catalog.actions(),
            dead_reckoning=not planner.drift.is_fresh(self._clock()),
            plans_accepted=planner.link.accepted,
            plans_rejected=planner.workshop.rejections,
            reference=[float(part) for part in planner.drift.offset],
            goal_distance=miss.distance if miss else math.nan,
            goal_angle=float(miss.yaw) if miss else math.nan,
            latency=planner.latency_s,
            cycle_time=planner.workshop.drafting.usual_s,
            tracking_error=planner.joint_error,
        )

    def _current(self) -> Order | None:
        return self._waiting or self.planner.order

    def _order(
        self,
        intent: Intent,
        on_end: Callable[[Outcome], None] = lambda _: None,
        joins: bool = False,
        driven: bool = False,
        preview: bool = False,
    ) -> Order:
        order = Order(intent, self._clock(), driven=driven, preview=preview)
        order.on_end = lambda outcome: self._ended(order, outcome, on_end)
        self._commands += 1
        self.planner.wiring.note(
            "command", {"text": intent.text[:1000], "route": str(intent.route)}
        )
        try:
            resolved = resolve(intent, self.planner.pose(), self.planner.settings)
            if resolved is None:
                self.stop("told to stop")
                order.on_end(Outcome("done", "told to stop"))
                return order
            order.intent = resolved
            self._admit(order, joins)
        except MotionGenError as error:
            order.on_end(Outcome("refused", str(error)))
            return order
        if self._waiting and order.received_s - self._waiting.received_s < _SPACING_S:
            self.refuse(f"over {1 / _SPACING_S:g} commands a second: only the newest is kept")
        self._drop_waiting(Outcome("replaced", "by a newer command"))
        self._waiting, self._outcome, self._reason = order, "", ""
        self.planner.wiring.wake()
        return order

    def _admit(self, order: Order, joins: bool) -> None:
        planner, current, intent = self.planner, self._current(), order.intent
        allowed = [prompt.casefold().strip() for prompt in planner.settings.allowed_prompts]
        if allowed and intent.text and intent.text.casefold().strip(" .!") not in allowed:
            raise Refused(f"{quoted(intent.text)} is not one of the allowed prompts")
        if not planner.link.is_up or planner.link.held is None:
            raise Refused("the guard is not running, or cannot be heard")
        if planner.link.held.state is State.ESTOP:
            raise Refused("the emergency stop is latched: call reset")
        if order.preview and current:
            raise Refused("a preview needs the robot to be idle")
        if current and joins and not (intent.text and intent.route is not None):
            if intent.text and current.intent.route is not None and self._is_style(intent):
                order.intent, order.driven = (
                    replace(intent, route=current.intent.route),
                    current.driven,
                )
                if planner.performance and planner.performance.order is current:
                    order.intent = replace(order.intent, route=planner.performance.route)
            elif not intent.text and current.intent.text and self._is_style(current.intent):
                order.intent = replace(intent, text=current.intent.text)
        if current and current.driven and not order.driven:
            raise Refused("the robot is being driven with cmd_vel; release it first")

    def _is_style(self, intent: Intent) -> bool:
        return not gives_direction(intent.text) and self.planner.catalog.is_steerable(intent.text)

    def _ended(self, order: Order, outcome: Outcome, on_end: Callable[[Outcome], None]) -> None:
        if outcome.kind == "refused":
            self.refuse(outcome.message)
        elif outcome.kind != "replaced" and not self._current():
            self._outcome, self._reason = outcome.kind, outcome.message
        if order.driven and outcome.kind != "replaced":
            self._must_release = True
        facts: dict[str, object] = {
            "outcome": outcome.kind,
            "message": outcome.message,
            "seed": outcome.seed,
        }
        self.planner.wiring.note("outcome", facts)
        on_end(outcome)

    def _stop_driving(self, reason: str) -> None:
        order = self._current()
        if order and order.driven:
            self.stop(reason)
            self._must_release = False

    def _drop_waiting(self, outcome: Outcome) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.on_end(outcome)

"""One order being carried out: keeping its supply of frames ahead, and drafting the next plan."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace

from motion_gen.core.errors import Unsafe
from motion_gen.core.intent import Route
from motion_gen.core.joints import FPS
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, PROMISED_FRAMES
from motion_gen.core.planar import Pose2

from .casting import Casting
from .clock import Recent
from .link import Link
from .order import Order
from .production import HISTORY_KEPT, Job, Product, produce, rehearse
from .seeking import Seeker
from .shadow import Draft, Shadow
from .stages import Stages
from .supply import Supply

STRIDE_FRAMES = 5  # between plans. Each is ready early, and waits until the guard may take it
_OTHER_BRAKES = (0, -2, 1, -4, 0)  # frames; a stop that fails at one moment may pass at another
_FORGIVEN = 0.25  # of a rejection, for each plan that passes
_SAFETY_FRAMES = 0.3


@dataclass(eq=False)
class Workshop:
    """The worker, with stages of its own, and how long things have lately taken."""

    executor: Executor
    stages: Stages
    wake: Callable[[], None]
    generating: Recent = field(default_factory=Recent)
    drafting: Recent = field(default_factory=Recent)
    rejections: int = 0


class Performance:
    """`prepare` raises `Refused` once it has run out of things to try."""

    def __init__(
        self,
        order: Order,
        casting: Casting,
        seeker: Seeker | None,
        shadow: Shadow,
        link: Link,
        workshop: Workshop,
    ) -> None:
        self.order, self.casting, self.seeker = order, casting, seeker
        self._shadow, self._link, self._workshop = shadow, link, workshop
        self.started: int | None = None  # frame
        self.rehearsal: Product | None = None
        self._supply: Supply | None = None
        self._elapsed = 0  # frames played by earlier supplies
        self._brake_frame = 0
        self._rejections = 0.0
        self._tries = 0  # at the present seam
        self._requested = 0.0  # frame

    @property
    def label(self) -> str:
        return self.casting.rollouts[0].label

    @property
    def route(self) -> Route | None:
        """What is left of the order's."""
        return self.seeker.course if self.seeker else self.order.intent.route

    @property
    def is_played_out(self) -> bool:
        """Whether the last plan has been sent."""
        supply = self._supply
        if supply is None or not supply.finished or len(supply.ahead):
            return False
        return supply.is_fresh or self._brake_frame >= supply.seam

    @property
    def has_time_left(self) -> bool:
        elapsed = self._supply.elapsed_at(self._supply.seam) if self._supply else self._elapsed
        return elapsed < self.casting.limit

    def interrupt(self, frame: int) -> None:
        """The timeline no longer plays our frames from `frame` on, so start again from it."""
        if self._supply:
            self._elapsed = self._supply.elapsed_at(frame)
            self._supply.discard()
        self._supply, self._tries = None, 0

    def redirect(self) -> None:
        """Start again as soon as can be, as the route has changed."""
        self.interrupt(self._earliest_seam())

    def stream_the_rest(self) -> None:
        """For corrections at a goal, which are the gait's."""
        sample = self.rehearsal.sample if self.rehearsal else 0
        self.casting = replace(self.casting, rollouts=self.casting.rollouts[sample:], whole=False)
        self.redirect()

    def prepare(self) -> Draft | None:
        """The next plan, if its frames are ready."""
        supply = self._stock()
        if supply is None or self.is_played_out or self.order.preview:
            return None
        look_ahead, brake = self._look_ahead(), self._next_brake(supply)
        if supply.end < brake + look_ahead and not supply.finished:
            pressing = supply.is_fresh or self._earliest_seam() >= self._deadline(supply)
            if not pressing or not len(supply.ahead):
                return None
        live = supply.ahead[: max(brake + look_ahead - supply.seam, 0)]
        began = self._link.now()
        try:
            return self._shadow.draft(supply.seam, live, min(brake, supply.seam + len(live)))
        except Unsafe as rejection:
            self._reject(supply, rejection)
            return None
        finally:
            self._workshop.drafting.add(self._link.now() - began)

    def sent(self, draft: Draft) -> None:
        assert self._supply
        self._supply.sent(draft.live_end)
        self._brake_frame, self._tries = draft.brake_frame, 0
        self._rejections = max(self._rejections - _FORGIVEN, 0.0)
        self._workshop.wake()

    def _stock(self) -> Supply | None:
        """The supply, topped up, or None while there is nothing to build on."""
        supply, shadow = self._supply, self._shadow
        if supply and not self.is_played_out and self._is_overdue(supply):
            self.interrupt(supply.seam)
        if self._supply is None:
            seam = self._earliest_seam(0 if self.casting.whole else self._workshop.generating.usual)
            if not (shadow.is_rested(seam) if self.casting.whole else shadow.is_known(seam)):
                return None
            self._supply = Supply(seam, shadow.history(seam, HISTORY_KEPT), self._elapsed)
        supply = self._supply
        self._collect(supply)
        reserve = (
            2 * self._workshop.generating.usual * (not supply.is_fresh or len(supply.ahead) > 0)
        )
        missing = self._next_brake(supply) + self._look_ahead() - supply.end
        if missing + math.floor(reserve) > 0 and not (supply.finished or supply.is_working):
            planned_to = supply.last_row
            route = self.seeker.route(Pose2.of(planned_to)) if self.seeker else None
            self._request(supply, route or self.order.intent.route, max(missing, 1))
            self._collect(supply)
        if supply.is_fresh and shadow.line.at_rest(supply.seam - 2):
            supply.postpone(max(supply.seam, self._earliest_seam()))
        if self.started is None and (len(supply.ahead) or supply.finished):
            self.started = supply.seam
        return supply

    def _request(self, supply: Supply, route: Route | None, frames: int) -> None:
        shop, rollouts = self._workshop, self.casting.rollouts

        def start(job: Job) -> Future[Product]:
            if self.casting.whole:
                job = replace(job, constraints=self.casting.constraints)
                return shop.executor.submit(
                    rehearse, shop.stages, rollouts, job, self.casting.samples
                )
            return shop.executor.submit(produce, shop.stages, rollouts[0], job, frames)

        self._requested = self._link.now()
        supply.request(start, route, self.casting.limit).add_done_callback(lambda _: shop.wake())

    def _collect(self, supply: Supply) -> None:
        product = supply.collect()
        if product and self.casting.whole:
            self.rehearsal = product
        elif product:
            self._workshop.generating.add(self._link.now() - self._requested)

    def _reject(self, supply: Supply, rejection: Unsafe) -> None:
        self._workshop.rejections += 1
        self._rejections += 1
        self._tries += 1
        if self._rejections >= len(_OTHER_BRAKES):
            raise Unsafe(rejection.violation.later(supply.elapsed_at(supply.seam)), FPS)
        if not self.casting.whole:
            supply.discard()  # the rollout is asked again, for another sample
        self._workshop.wake()

    def _look_ahead(self) -> int:
        return self._link.held.look_ahead if self._link.held else 0

    def _next_brake(self, supply: Supply) -> int:
        at_once = self._link.soonest_arrival() + BRAKE_WITHIN_FRAMES
        if supply.is_fresh:
            return max(at_once + _OTHER_BRAKES[self._tries], supply.seam + 2)
        return max(self._brake_frame + STRIDE_FRAMES, at_once) + _OTHER_BRAKES[self._tries]

    def _earliest_seam(self, generating: float = 0.0) -> int:
        """The first frame that will not yet be promised when a plan begun now arrives."""
        delay = generating + self._workshop.drafting.usual + self._link.transit.usual
        return math.floor(self._link.now() + delay + _SAFETY_FRAMES) + PROMISED_FRAMES + 1

    def _deadline(self, supply: Supply) -> int:
        """The guard takes an early stop by itself, a frame before it would be promised."""
        early_stop = not supply.is_fresh and self._brake_frame < supply.seam
        return self._brake_frame - 1 if early_stop else supply.seam

    def _is_overdue(self, supply: Supply) -> bool:
        if supply.is_fresh and (supply.is_working or self._shadow.line.at_rest(supply.seam - 2)):
            return False
        return self._link.soonest_arrival() + PROMISED_FRAMES >= self._deadline(supply)

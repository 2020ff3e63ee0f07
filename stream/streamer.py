"""The planning cycle of one segment: keep frames generated ahead, and send them as plans."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from motion_gen.core.errors import Unsafe, Violation
from motion_gen.core.intent import Constraint, Route
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.generate.adaptable import constraints_of, tone_down
from motion_gen.generate.constraint_frames import frame_of
from motion_gen.generate.playback import ClipRollout
from motion_gen.safety.workspace import Workspace
from motion_gen.sim.checks import BALANCE_CHECKS

from . import cycle_time, timing
from .context import PlanningContext
from .frame_queue import FrameQueue
from .generation import (
    HISTORY_KEPT,
    FrameRequest,
    GeneratedFrames,
    WholeMotion,
    generate_frames,
    generate_whole,
)
from .preparation import PreparedSegment
from .retries import HESITATION_FRAMES, Retries
from .timeline import ValidatedPlan


class Handover(NamedTuple):
    """Where a segment's frames begin. If that has gone by, they begin as soon as they can."""

    frame: float
    # The brake of the last segment's last plan. Given this, the first new plan is timed to replace
    # that stop before it plays, as any plan replaces the one before. None lets the robot stand.
    last_brake: int | None


class PlanStreamer:
    """`route_after` gives the route for the frames that follow a pose, in the plans' frame.

    `step` raises `Refused` once it has run out of things to try.
    """

    def __init__(
        self,
        prepared: PreparedSegment,
        route_after: Callable[[Pose2], Route | None],
        context: PlanningContext,
        handover: Handover,
    ) -> None:
        self.prepared, self._route_after, self._context = prepared, route_after, context
        self._link, self._timeline = context.link, context.timeline
        self._statistics = context.statistics
        self._handover, self.first_plan = handover, context.link.next_sequence
        self.first_frame: int | None = None
        self.sent_until: int | None = None  # the frame after the last that was sent
        self.notes: dict[str, None] = {}  # what was adapted, in order
        self.whole: WholeMotion | None = None
        self._queue: FrameQueue | None = None
        self._waiting_plan: ValidatedPlan | None = None
        self._elapsed = 0  # frames played from earlier queues
        self._retries, self._is_toned_down = Retries(), False
        self.is_paused = False  # while the rest of a whole motion is generated anew
        self._easing: Callable[[], None] | None = None  # to be done before that

    @property
    def has_sent_all(self) -> bool:
        """Whether every frame is sent. More plans may follow, to move an early stop along."""
        queue = self._queue
        return bool(queue and queue.finished and not (len(queue.unsent) or self._waiting_plan))

    @property
    def is_finished(self) -> bool:
        """Whether the last plan has been sent."""
        queue = self._queue
        if queue is None or not self.has_sent_all:
            return False
        return queue.last_brake is None or queue.last_brake >= queue.seam

    @property
    def last_brake(self) -> int | None:
        return self._queue.last_brake if self._queue else None

    @property
    def end_frame(self) -> int:
        """Once all is sent: after its last frame, or after its duration if that is longer."""
        assert self.first_frame is not None
        return max(self.sent_until or 0, self.first_frame + self.prepared.least_frames)

    @property
    def frames_played(self) -> int:
        return self._queue.elapsed_at(self._queue.seam) if self._queue else self._elapsed

    @property
    def has_time_left(self) -> bool:
        return self.frames_played < self.prepared.most_frames

    def constraints_ahead(self) -> list[tuple[int, Constraint]]:
        """Those of a whole motion since it last started, with their frames. None in a pause."""
        queue = self._queue
        if not (self.whole and queue and queue.has_begun):
            return []
        start = queue.seam - queue.elapsed_at(queue.seam)
        constraints = constraints_of(self.prepared.rollouts[self.whole.sample])
        return [(start + frame_of(c), c) for c in constraints if frame_of(c) >= self._elapsed]

    def step(self) -> None:
        """Do whatever is due: ask for frames, validate the next plan, or send it."""
        plan = self._waiting_plan = self._waiting_plan or self._next_plan()
        if plan and timing.may_send(plan.brake_frame, self._link.earliest_arrival()):
            self._waiting_plan = None
            self._send(plan)

    def restart_from(self, frame: int) -> None:
        """The guard will not play our frames from `frame` on, so go on from what it does play."""
        if self._queue:
            self._elapsed = self._queue.elapsed_at(frame)
            self._queue.discard()
        self._queue, self._waiting_plan, self._retries.attempt = None, None, 0
        self._handover = self._handover._replace(last_brake=None)

    def redirect(self) -> None:
        """The route has changed, so restart as soon as can be."""
        self.restart_from(self._earliest_seam())

    def stream_the_rest(self) -> None:
        """For corrections at a goal, which are the gait's."""
        rollouts = self.prepared.rollouts[self.whole.sample if self.whole else 0 :]
        self.prepared = replace(self.prepared, rollouts=rollouts, whole=False)
        self.redirect()

    def cancel(self) -> None:
        if self._queue:
            self._queue.discard()

    def _next_plan(self) -> ValidatedPlan | None:
        """If its frames are ready, and pass."""
        queue = self._topped_up_queue()
        if queue is None or self.is_finished:
            return None
        brake = self._next_brake(queue)
        wanted_end = brake + self._look_ahead()
        if queue.end < wanted_end and not queue.finished:  # a shorter plan is better than none
            deadline = timing.deadline(queue.seam, queue.last_brake)
            can_wait = queue.has_begun and self._earliest_seam() < deadline
            if can_wait or not len(queue.unsent):
                return None
        frames = queue.unsent[: max(wanted_end - queue.seam, 0)]
        brake, began = min(brake, queue.seam + len(frames)), self._link.now()
        self._timeline.hold = self.prepared.hold
        try:
            plan = self._timeline.validate(math.floor(began), queue.seam, frames, brake)
            return self._started_promptly(plan, queue)
        except Unsafe as rejection:
            self._retry(queue, rejection)
            return None
        finally:
            self._statistics.validating.add(self._link.now() - began)

    def _retry(self, queue: FrameQueue, rejection: Unsafe) -> None:
        """With another sample and another brake, unless too many have failed of late."""
        self._statistics.rejections += 1
        if rejection.violation.check in BALANCE_CHECKS and not self.prepared.whole:
            self._tone_down(queue)
        if not self._retries.take_retry():
            self._let_stop_play(queue, rejection.violation.later(queue.elapsed_at(queue.seam)))
        elif not self.prepared.whole:
            queue.discard()
        self._context.wiring.wake()

    def _tone_down(self, queue: FrameQueue) -> None:
        """Where one sample stumbles, another that is as vigorous would pass only by luck."""
        if tone_down(self.prepared.rollouts[0]) and not self._is_toned_down:
            self._is_toned_down = True
            self.notes[f"toned down from {_seam_s(queue):.1f} s, to keep its balance"] = None

    def _let_stop_play(self, queue: FrameQueue, violation: Violation) -> None:
        """The last plan's stop plays, and the segment is refused unless it can go on from that.

        A clip goes on from the stand, with that part eased, and so do constraints that may be met
        late. A model that found no safe stop from this stride goes on from the stop's first step.
        """
        prepared, retries = self.prepared, self._retries
        clip = prepared.rollouts[0] if isinstance(prepared.rollouts[0], ClipRollout) else None
        lacks_a_stop = violation.brake_frame is not None and not self._starts_from_rest(queue)
        may_wait = prepared.constraints and all(each.may_slow for each in prepared.constraints)
        when = f"at {_seam_s(queue):.1f} s, to keep a safe stop"
        if clip and retries.take_pause():
            self._pause(queue)
            self._easing = partial(clip.ease_after_pause, violation, self._elapsed)
        elif lacks_a_stop and may_wait and retries.take_pause():
            self._pause(queue)
            self.notes[f"paused {when}"] = None
        elif lacks_a_stop and not (clip or prepared.whole) and retries.take_hesitation(queue.seam):
            self.restart_from(queue.seam)
            self._handover = Handover(queue.seam + HESITATION_FRAMES, None)
            self.notes[f"hesitated {when}"] = None
        else:
            raise Unsafe(violation, FPS)

    def _pause(self, queue: FrameQueue) -> None:
        self.restart_from(queue.seam)
        self.prepared, self.is_paused = replace(self.prepared, whole=True), True

    def _started_promptly(self, plan: ValidatedPlan, queue: FrameQueue) -> ValidatedPlan:
        """From a stand it starts as soon as it can, however long it took to validate."""
        link = self._link
        seam = int(max(timing.earliest_seam(link.now(), link.transit.usual), self._handover.frame))
        is_rested = self._timeline.is_rested(min(seam, queue.seam))
        if queue.has_begun or seam == queue.seam or not is_rested:
            return plan
        plan = self._timeline.retimed(plan, queue.seam, seam)
        queue.start_at(seam)
        return plan

    def _send(self, plan: ValidatedPlan) -> None:
        """The fence and the map are checked at the last moment, by the latest that is known."""
        context, queue = self._context, self._queue
        assert queue
        first_frame = queue.seam if self.first_frame is None else self.first_frame
        if violation := context.check_surroundings(plan):
            raise Unsafe(violation.later(-first_frame), FPS)
        sequence = self._link.send(plan)
        self._timeline.commit(plan)
        self.is_paused &= not queue.has_begun  # the guard has yet to take the first plan
        queue.mark_sent(plan.next_seam, plan.brake_frame)
        self.first_frame, self.sent_until = first_frame, plan.next_seam
        self._retries.note_passed()
        self._statistics.joint_error = plan.joint_error
        facts = {"sequence": sequence, "joint_error": plan.joint_error, "notes": plan.notes}
        context.wiring.log_event("verdict", facts)
        context.wiring.wake()

    def _topped_up_queue(self) -> FrameQueue | None:
        """None while there is nothing to build on."""
        self._drop_if_late()
        queue = self._queue = self._queue or self._new_queue()
        if queue is None:
            return None
        self._collect(queue)
        missing = self._next_brake(queue) + self._look_ahead() - queue.end
        is_flowing = queue.has_begun or len(queue.unsent)
        reserve = math.ceil(2 * self._statistics.generating.usual) if is_flowing else 0
        if missing + reserve > 0 and not (queue.finished or queue.is_waiting):
            self._request(queue, max(missing, 1))
            self._collect(queue)
        if self._starts_from_rest(queue):
            queue.start_at(max(queue.seam, self._earliest_seam()))
        if self.first_frame is None and self.has_sent_all:  # it has no frames, as a wait has none
            self.first_frame = queue.seam
        return queue

    def _new_queue(self) -> FrameQueue | None:
        """A whole motion begins where the last stop ends, and is generated while that plays."""
        timeline, (start, last_brake) = self._timeline, self._handover
        if self.prepared.whole:
            seam = int(max(self._earliest_seam(), start, timeline.trajectory.end))
            history = Motion.still(timeline.trajectory.row(seam), HISTORY_KEPT)
        else:
            is_prompt = last_brake is not None and self._earliest_seam() <= start
            earliest = self._earliest_seam(self._statistics.generating.usual)
            seam = int(start if is_prompt else max(earliest, start))
            history = timeline.history(seam, HISTORY_KEPT)
        if not timeline.can_continue_at(seam):
            return None
        return FrameQueue(seam, history, self._elapsed, last_brake if seam == start else None)

    def _request(self, queue: FrameQueue, frames: int) -> None:
        context, prepared = self._context, self.prepared
        generator, pipeline = context.wiring.generator, context.generator_pipeline
        clock = context.clock.source  # which any thread may read
        easing, self._easing, requested_s = self._easing, None, clock()

        def whole(request: FrameRequest, workspace: Workspace) -> WholeMotion:
            if easing:
                easing()
            return generate_whole(pipeline, prepared, request, workspace)

        def timed(request: FrameRequest) -> GeneratedFrames:
            made = generate_frames(pipeline, prepared.rollouts[0], request, frames)
            return replace(made, took_s=clock() - requested_s)

        def submit(request: FrameRequest) -> Future[GeneratedFrames]:
            if prepared.whole:
                return generator.submit(whole, request, context.workspace())
            return generator.submit(timed, request)

        route = self._route_after(Pose2.of(queue.last_row))
        future = queue.request(submit, route, prepared.most_frames)
        future.add_done_callback(lambda _: context.wiring.wake())

    def _collect(self, queue: FrameQueue) -> None:
        frames = queue.collect()
        self.notes |= dict.fromkeys(frames.notes if frames else ())
        if isinstance(frames, WholeMotion):
            self.whole = frames
        elif frames:
            self._statistics.generating.add(frames.took_s * FPS)

    def _starts_from_rest(self, queue: FrameQueue) -> bool:
        return not queue.has_begun and self._timeline.trajectory.at_rest(queue.seam - 2)

    def _drop_if_late(self) -> None:
        """A plan that would miss its deadline is never made. The last one's stop plays instead."""
        if self._queue and not self.is_finished and self._is_late(self._queue):
            self.restart_from(self._queue.seam)

    def _is_late(self, queue: FrameQueue) -> bool:
        if self._starts_from_rest(queue) or (queue.is_waiting and not queue.has_begun):
            return False
        return timing.is_late(self._link.earliest_arrival(), queue.seam, queue.last_brake)

    def _look_ahead(self) -> int:
        return self._link.held.look_ahead if self._link.held else 0

    def _next_brake(self, queue: FrameQueue) -> int:
        cycle, look_ahead = self._context.cycle(), self._look_ahead()
        arrival, period = self._link.earliest_arrival(), cycle_time.plan_period(cycle, look_ahead)
        if queue.last_brake is None:
            arrival += cycle_time.head_start(cycle, look_ahead)
        attempt = self._retries.attempt
        return timing.next_brake(arrival, queue.seam, queue.last_brake, attempt, period)

    def _earliest_seam(self, generating: float = 0.0) -> int:
        delay = generating + self._context.cycle() + self._link.transit.usual
        return timing.earliest_seam(self._link.now(), delay)


def _seam_s(queue: FrameQueue) -> float:
    """How far into the segment its next plan begins."""
    return queue.elapsed_at(queue.seam) / FPS

"""The guard's state machine. It holds one trajectory, which always ends in a stand.

It has no clock and no outputs of its own: `now` is the caller's time, in frames.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import PROMISED_FRAMES, REST_FRAMES, Held, Plan, State, Trajectory
from motion_gen.core.planar import Pose2

from .fence import Fence
from .gate import Gate

_PAST_FRAMES = FPS  # kept, to match late odometry and to let the planner catch up


class Guard:
    """While disarmed it takes plans as usual, so that they can be shown; the caller sends none."""

    def __init__(
        self,
        gate: Gate,
        epoch: int,
        fence: Fence | None = None,
        objection: Callable[[Trajectory], Violation | None] = lambda _: None,
    ) -> None:
        self.gate, self.fence, self._objection = gate, fence, objection
        self.armed = False
        self.latched = False
        self._hindrance = ""
        self._now = 0.0
        self._early_stop: Trajectory | None = None
        self._brake_frame = 0
        self._stopping = False
        self._held = Held(0.0, epoch, State.DISARMED, _still(0, gate.robot.stand()))

    @property
    def due(self) -> int:
        """The frame that is playing."""
        return math.floor(self._now)

    @property
    def trajectory(self) -> Trajectory:
        return self._held.trajectory

    @property
    def at_rest(self) -> bool:
        return self.trajectory.at_rest(self.due)

    @property
    def state(self) -> State:
        if self.latched:
            return State.ESTOP
        if not self.armed:
            return State.DISARMED
        if self.at_rest:
            return State.STANDING
        return State.STOPPING if self._stopping or self.due >= self._brake_frame else State.MOVING

    def report(self) -> Held:
        return replace(self._held, now=self._now, state=self.state)

    def tick(self, now: float) -> None:
        """Move on in time, never back. Call it before anything else, and at least once a frame."""
        before, self._now = self.due, max(now, self._now)
        if self.due == before:
            return
        if self.fence:
            self.fence.spend(self.trajectory.window(before, self.due + 1), self._now)
        self._hold(self.trajectory.since(self.due - _PAST_FRAMES))
        if self._brake_frame <= self.due + PROMISED_FRAMES + 1:  # silence means stop
            self._take_early_stop()

    def offer(self, plan: Plan, busy: str = "") -> bool:
        """Take the plan, or keep the last one and report why. `busy` is the caller's own reason."""
        held = self._held
        if plan.planner == held.planner and plan.sequence <= held.sequence:
            return False  # a repeat, or one that was overtaken
        try:
            self._admit(plan, busy)
        except Refused as refusal:
            self._held = replace(
                held,
                refused_planner=plan.planner,
                refused_sequence=plan.sequence,
                refused_check=refusal.violation.check if isinstance(refusal, Unsafe) else "state",
                refusal=str(refusal),
            )
            return False
        self._held = replace(held, planner=plan.planner, sequence=plan.sequence)
        self._hold(held.trajectory.then(plan.trajectory.since(self.due)))
        self._early_stop, self._brake_frame = plan.early_stop, plan.brake_frame
        self._stopping = False
        return True

    def stop(self, reason: str) -> None:
        """Take the earliest stop. Plans already on their way belong to the old epoch."""
        self._take_early_stop()
        self._stopping = True
        self._new_epoch(reason)

    def estop(self, reason: str) -> None:
        """The same, latched until `reset`."""
        self.latched = True
        self.stop(reason)

    def hinder(self, reason: str) -> None:
        """Stop, and take no plan until this is called with "". Nothing resumes by itself."""
        if reason and not self._hindrance:
            self.stop(reason)
        self._hindrance = reason

    def reset(self) -> None:
        """Release the latch and renew the travel budget."""
        if not self.at_rest:
            raise Refused("cannot reset while the robot is moving")
        self.latched = False
        if self.fence:
            self.fence.renew()
        self._new_epoch("")

    def arm(self, measured: Array) -> None:
        """Open an epoch that holds a measured qpos still."""
        if self.latched or self.armed:
            raise Refused("the emergency stop is latched" if self.latched else "already armed")
        still = _still(self.due, measured)
        if violation := self.gate.check_trajectory(still):
            raise Unsafe(violation)
        self._hold(still)
        self._early_stop, self.armed = None, True
        if self.fence:
            self.fence.place(Pose2.of(measured))
        self._new_epoch("")

    def disarm(self, reason: str) -> None:
        """The caller sends nothing more, so wait for `at_rest` unless the robot is to sink."""
        self.armed = False
        self.stop(reason)

    def _admit(self, plan: Plan, busy: str) -> None:
        held = self._held
        if self.latched:
            raise Refused("the emergency stop is latched: call reset")
        if reason := self._hindrance or busy:
            raise Refused(reason)
        if plan.epoch != held.epoch:
            raise Refused("the plan is from before the last stop or arming")
        if plan.planner != held.planner and not self.at_rest:
            raise Refused("another planner is moving the robot")
        if violation := self.gate.check_plan(plan, held.trajectory, self.due):
            raise Unsafe(violation)
        for whole in filter(None, (plan.trajectory, plan.early_stop)):
            ahead = whole.since(self.due)
            outside = self.fence and self.fence.check(ahead, held.trajectory, self._now)
            if violation := outside or self._objection(ahead):
                raise Unsafe(violation)

    def _take_early_stop(self) -> None:
        # After a stall it may have passed; the main trajectory ends in a stop too.
        if self._early_stop and self._brake_frame > self.due + PROMISED_FRAMES:
            self._hold(self.trajectory.then(self._early_stop.since(self.due)))
        self._early_stop = None

    def _hold(self, trajectory: Trajectory) -> None:
        self._held = replace(self._held, trajectory=trajectory)

    def _new_epoch(self, reason: str) -> None:
        self._held = replace(self._held, epoch=self._held.epoch + 1, reason=reason)


def _still(start: int, qpos: Array) -> Trajectory:
    return Trajectory.of(start, Motion.still(qpos, REST_FRAMES))

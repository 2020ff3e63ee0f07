"""The guard, which owns the robot: it takes or refuses plans, stops, latches and reports."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.plan import Held, Plan, State, Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import is_rotation
from motion_gen.core.state import OdometryReading, RobotState

from .active_limits import ActiveLimits
from .arming import Arming, ArmingPhase
from .bridge import Bridge
from .buffer import TrajectoryBuffer
from .clearance import ClearanceMarks
from .fence import FenceSettings
from .gate import Gate
from .leg_odometry import pelvis_height_m, soles_from_pelvis
from .localizer import Localizer
from .watch import Watch, has_fallen
from .workspace import Workspace

LATCHED_REASON = "the emergency stop is latched: call reset"
_FALLEN = "the robot has fallen"
_PLANNER_FRAMES = 2 * FPS  # how long what the planner said of itself holds
_ORIENTATION_FRAMES = FPS // 2  # how long odometry's orientation stands in for a missing IMU


class _Answer(NamedTuple):
    """To one plan. `check` and `why` are empty if it was accepted."""

    planner: str = ""
    sequence: int = 0
    check: str = ""
    why: str = ""


class Guard:
    """Call `tick` once a frame, and `catch_up` before acting in between. `now` is in frames.

    While disarmed it takes plans as usual, so that they can be shown, and sends nothing.
    """

    def __init__(
        self,
        gate: Gate,
        watch: Watch,
        localizer: Localizer,
        fence: FenceSettings | None,
        bridge: Bridge,
        profile: str,
        epoch: int,
    ) -> None:
        self.gate, self.localizer, self.bridge = gate, localizer, bridge
        self._watch, self._fence, self._profile = watch, fence, profile
        self.buffer = TrajectoryBuffer(gate.robot.stand(), epoch)
        self._limits = ActiveLimits(gate)
        self.arming = Arming(gate, self._limits, self.buffer, bridge, self._on_arming)
        self.latched = False
        self.measured: RobotState | None = None
        self.concern = watch.concern(None, 0.0, None)
        self._fallen = False
        self._posture: Array | None = None
        self._posture_frame = 0.0
        self._too_slow, self._planner_heard = "", self.buffer.now
        self._marks: ClearanceMarks = {}
        self._odometry: tuple[float, Array] | None = None  # when it came, and its orientation
        self._accepted = self._refused = _Answer()

    def report(self) -> Held:
        buffer = self.buffer
        return Held(
            now=buffer.now,
            epoch=buffer.epoch,
            state=self._state(),
            trajectory=buffer.trajectory,
            epoch_began=buffer.epoch_began,
            armed=self.arming.is_armed,
            latched=self.latched,
            concern=self.concern,
            reason=buffer.reason,
            planner=self._accepted.planner,
            sequence=self._accepted.sequence,
            refused_planner=self._refused.planner,
            refused_sequence=self._refused.sequence,
            refused_check=self._refused.check,
            refusal=self._refused.why,
            look_ahead=self.bridge.look_ahead,
            profile=self._profile,
            mode_machine=(self.measured and self.measured.mode_machine) or 0,
            limits=self._limits.tightening,
            fence=self._fence.corners(self.localizer.start) if self._fence else None,
            localization=self.localizer.localization(buffer.now / FPS),
            posture=self._posture,
            posture_frame=self._posture_frame,
        )

    def catch_up(self, now: float) -> None:
        self.buffer.advance(now)

    def tick(self, now: float) -> None:
        """Read the robot, act on anything that is wrong with it, and send it its trajectory."""
        self.catch_up(now)
        self._measure()
        if not self.latched:
            if self.measured and self.measured.remote_stop:
                self.estop("the remote's stop button was pressed")
            elif self._fallen and self.arming.is_armed:
                self.estop(_FALLEN)
        self.arming.advance(self.measured, self.concern)
        self._send()

    def locate(self, reading: OdometryReading) -> None:
        """Take in odometry of the pelvis."""
        buffer = self.buffer
        if not np.isfinite(reading.pelvis).all():
            self.localizer.reject("it is not finite")
            return
        self._odometry = buffer.now, reading.pelvis[3:]
        then = Pose2.of(buffer.trajectory.row(round(buffer.now - reading.age_s * FPS)))
        if self.arming.is_armed or self.arming.phase is ArmingPhase.ENGAGING:
            self.localizer.follow_odometry(reading, then, buffer.now / FPS)
        else:
            resting = Pose2.of(buffer.trajectory.row(buffer.due)) if buffer.at_rest else None
            self.localizer.reanchor(reading, resting, buffer.now / FPS)

    def offer(self, plan: Plan) -> bool:
        """Take the plan, or keep the last one and report why."""
        if plan.planner == self._accepted.planner and plan.sequence <= self._accepted.sequence:
            return False  # a repeat, or one that was overtaken
        try:
            self._check(plan)
        except Refused as refusal:
            check = refusal.violation.check if isinstance(refusal, Unsafe) else "state"
            self._refused = _Answer(plan.planner, plan.sequence, check, str(refusal))
            return False
        self._accepted = _Answer(plan.planner, plan.sequence)
        self.buffer.accept(plan)
        self._send()
        return True

    def hear_planner(self, too_slow: str) -> None:
        """Why the planner could not keep the robot moving, or "". It must keep saying so."""
        self._too_slow, self._planner_heard = too_slow, self.buffer.now

    def arm(self) -> None:
        """Start arming, which takes some ticks. Raises `Refused` if it is hopeless."""
        if self.latched:
            raise Refused(LATCHED_REASON)
        if self._too_slow and self.buffer.now - self._planner_heard <= _PLANNER_FRAMES:
            raise Refused(f"cannot arm: {self._too_slow}")
        self.arming.arm()
        self.tick(self.buffer.now)
        if self.latched or self.arming.phase is ArmingPhase.RELEASING:
            raise Refused(self.buffer.reason)

    def disarm(self, reason: str = "disarmed") -> None:
        self.arming.disarm(reason)
        self._send()

    def stop(self, reason: str) -> None:
        """Reach a stand and keep balancing. All that was commanded before is void."""
        self.buffer.stop(reason)
        self.arming.cancel(reason)
        self._send()

    def estop(self, reason: str) -> None:
        """The same, latched until `reset`."""
        self.latched = True
        self.stop(reason)

    def damp(self) -> None:
        """Let the robot sink. If the controller cannot, it stops, latches and raises `Refused`."""
        self.estop("told to damp; the controller has yet to confirm it")
        try:
            self.arming.damp()
        except Refused as refusal:
            self.stop(str(refusal))
            raise

    def reset(self) -> None:
        """Release the latch, believe odometry again, and renew the budget of travel without it."""
        if not self.buffer.at_rest:
            raise Refused("cannot reset while the robot is moving")
        if self.arming.phase is ArmingPhase.DAMPING:
            raise Refused("cannot reset while the robot is being damped")
        if self._fallen and self.arming.is_armed:
            raise Refused(f"cannot reset: {_FALLEN}; disarm, and stand it up first")
        if self.concern == self.localizer.fault:
            self.concern = ""
        self.latched = False
        self.localizer.reset()
        self._marks.clear()
        self.buffer.stop("")

    def set_limits(self, bounds: Mapping[str, Any]) -> None:
        """As `ActiveLimits.change`. They hold for every plan from now on.

        A motion that is beyond them is stopped, by the stop that was validated with it: no
        gentler one is known to be safe.
        """
        ahead = self.buffer.ahead
        self._limits.change(bounds, ahead.motion.qpos[-1])
        if not self.buffer.is_braking and (violation := self.gate.check_trajectory(ahead)):
            self.stop(f"the limit on {violation.check} was tightened")

    def _state(self) -> State:
        if self._fallen:
            return State.FALLEN
        if self.latched:
            return State.ESTOP
        if not self.arming.is_armed:
            return State.DISARMED
        if self._watch.is_blind:
            return State.UNWATCHED
        if self.buffer.at_rest:
            return State.STANDING
        return State.STOPPING if self.buffer.is_braking else State.MOVING

    def _measure(self) -> None:
        """Update `measured` and `concern`, and stop when a concern first appears."""
        buffer, before = self.buffer, self.measured
        state = self.bridge.poll(buffer.now / FPS)
        reference = buffer.trajectory.row(buffer.due) if self.arming.is_armed else None
        has_imu = state is not None and state.orientation is not None
        if state and not has_imu and self._odometry:
            heard, orientation = self._odometry
            if buffer.now - heard <= _ORIENTATION_FRAMES:
                state = replace(state, orientation=orientation)
        self.measured = state
        if state and (before is None or state.time_s > before.time_s):
            self._follow_body(state, reference, has_imu)
        concern = self._watch.concern(state, buffer.now / FPS, reference)
        concern = _FALLEN if self._fallen else concern or self.localizer.fault
        if concern and not self.concern and self.arming.phase is ArmingPhase.ARMED:
            buffer.stop(concern)
        self.concern = concern

    def _follow_body(self, state: RobotState, reference: Array | None, has_imu: bool) -> None:
        orientation, robot = state.orientation, self.gate.robot
        if orientation is None or not (
            is_rotation(orientation) and np.isfinite(state.joints).all()
        ):
            return  # the watch has a concern
        self._posture, self._posture_frame = np.r_[orientation, state.joints], state.time_s * FPS
        soles = soles_from_pelvis(robot, state.joints, orientation)
        self._fallen = has_fallen(orientation, pelvis_height_m(soles), reference)
        if reference is None:
            return
        if not has_imu:  # odometry's own orientation could not show it to be wrong
            orientation = reference[3:7]
            soles = soles_from_pelvis(robot, state.joints, orientation)
        self.localizer.follow_legs(state.time_s, soles, orientation, Pose2.of(reference), has_imu)

    def _on_arming(self) -> None:
        reference = Pose2.of(self.buffer.trajectory.row(self.buffer.due))
        self.localizer.restart(reference, self.buffer.now / FPS)
        self._marks.clear()

    def _check(self, plan: Plan) -> None:
        """Raises `Refused`, or `Unsafe` with its evidence."""
        buffer = self.buffer
        if self.latched:
            raise Refused(LATCHED_REASON)
        if not self.arming.is_settled:
            raise Refused("the guard is arming or disarming")
        if self.concern and self.arming.is_armed:
            raise Refused(self.concern)
        if plan.epoch != buffer.epoch:
            raise Refused("the plan is from before the last stop or arming")
        if plan.planner != self._accepted.planner and not buffer.at_rest:
            raise Refused("another planner is moving the robot")
        violation = self.gate.check_plan(
            plan, buffer.trajectory, buffer.due, self.bridge.look_ahead
        )
        held = self.report()
        for trajectory in filter(None, (plan.trajectory, plan.early_stop)):
            violation = violation or self._check_surroundings(trajectory.since(buffer.due), held)
        if violation:
            raise Unsafe(violation)

    def _check_surroundings(self, ahead: Trajectory, held: Held) -> Violation | None:
        """The fence, and what the controller can do."""
        if self._fence:
            workspace = Workspace(held.localization, held.fence)
            violation = workspace.check(ahead, self.gate.robot, self._marks)
            if not violation and not held.localization.has_odometry:
                violation = self._fence.check_travel(ahead, self.localizer.dead_reckoned_m)
            if violation:
                return violation
        return self.bridge.check(ahead)

    def _send(self) -> None:
        if self.arming.is_armed:
            self.bridge.send(self.buffer.ahead, self.buffer.now)

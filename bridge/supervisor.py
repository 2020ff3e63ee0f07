"""The guard, its watch and a bridge, joined: arming, sending and letting go."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS, Array
from motion_gen.core.plan import Held, Plan, State
from motion_gen.core.planar import Pose2
from motion_gen.core.state import RobotState
from motion_gen.safety.guard import Guard
from motion_gen.safety.watch import Watch, variant_limits

from .base import Bridge

_STILL_RAD_S = 0.6  # no joint may be faster at arming
_PATIENCE_FRAMES = 3 * FPS  # for the robot to be still


class Phase(Enum):
    IDLE = auto()
    WAKING = auto()
    ENGAGING = auto()
    SENDING = auto()
    FINISHING = auto()  # disarming, once the robot stands
    RELEASING = auto()


class Supervisor:
    """Call `tick` once a frame, and `catch_up` before acting in between. `now` is in frames."""

    def __init__(self, guard: Guard, watch: Watch, bridge: Bridge, profile: str) -> None:
        self.guard, self.bridge, self._watch, self._profile = guard, bridge, watch, profile
        self._limits = guard.gate.limits
        self.phase = Phase.IDLE
        self.state: RobotState | None = None
        self.concern = ""
        self._now, self._damping = 0.0, False
        self._awake_since: float | None = None

    @property
    def sending(self) -> bool:
        """Whether the held trajectory may leave the program."""
        return self.phase in (Phase.SENDING, Phase.FINISHING)

    def report(self) -> Held:
        variant = (self.state and self.state.mode_machine) or 0
        held = self.guard.report()
        state = held.state if self.sending or self.guard.latched else State.DISARMED
        held = replace(held, state=state, look_ahead=self.bridge.look_ahead)
        return replace(held, profile=self._profile, mode_machine=variant)

    def catch_up(self, now: float) -> None:
        self._now = now
        self.guard.tick(now)

    def tick(self, now: float) -> None:
        guard = self.guard
        self.catch_up(now)
        self.state = self.bridge.poll(now / FPS)
        self._damp()
        reference = guard.trajectory.row(guard.due) if self.sending else None
        self.concern = self._watch.concern(self.state, now / FPS, reference)
        if self.state and self.state.remote_stop and not guard.latched:
            self.estop("the remote's stop button was pressed")
        try:
            self._advance()
        except Refused as refusal:
            self._give_up(f"cannot arm: {refusal}")
        guard.hinder(self.concern if self.phase is Phase.SENDING else "")
        self._send()

    def offer(self, plan: Plan) -> bool:
        settled = self.phase in (Phase.IDLE, Phase.SENDING)
        accepted = self.guard.offer(plan, "" if settled else "the guard is arming or disarming")
        if accepted:
            self._send()
        return accepted

    def locate(self, measured: Pose2, age_s: float) -> None:
        """Odometry of the pelvis, for the fence."""
        if self.guard.fence and self.sending:
            then = self.guard.trajectory.row(round(self._now - age_s * FPS))
            self.guard.fence.locate(measured, Pose2.of(then), self._now)

    def arm(self) -> None:
        """Start arming, which takes some ticks. Raises `Refused` if it is hopeless."""
        if self.guard.latched:
            raise Refused("the emergency stop is latched: call reset")
        if self.phase in (Phase.FINISHING, Phase.RELEASING):
            raise Refused("still disarming")
        if self.phase is Phase.IDLE:
            self.phase, self._awake_since = Phase.WAKING, None
            self.tick(self._now)
            if self.phase is Phase.RELEASING:
                raise Refused(self.guard.report().reason)

    def disarm(self, reason: str = "disarmed") -> None:
        """Bring the robot to a stand, then hand it back to its controller."""
        if self.sending:
            self.stop(reason)
            self.phase = Phase.FINISHING
        elif self.phase is not Phase.IDLE:
            self._give_up(reason)

    def stop(self, reason: str) -> None:
        self.guard.stop(reason)
        self._send()

    def estop(self, reason: str) -> None:
        self.guard.estop(reason)
        if self.phase in (Phase.WAKING, Phase.ENGAGING):
            self._give_up(reason)
        self._send()

    def damp(self) -> None:
        """Let the robot sink. It stays latched and disarmed."""
        self._damping = True
        self._damp()
        self.guard.estop("damped")
        self.guard.disarm("damped")
        self.phase = Phase.IDLE

    def _damp(self) -> None:
        try:
            self._damping = self._damping and not self.bridge.damp(self._now / FPS)
        except Refused:
            self._damping = False

    def _advance(self) -> None:
        guard, bridge = self.guard, self.bridge
        if self.phase is Phase.WAKING:
            self._wake()
        if self.phase is Phase.ENGAGING:
            if self.concern:
                raise Refused(self.concern)
            if bridge.engage(guard.trajectory.since(guard.due), self._now):
                self.phase = Phase.SENDING
        elif self.phase is Phase.FINISHING and guard.at_rest:
            self._give_up(guard.report().reason)
        elif self.phase is Phase.RELEASING and bridge.release():
            self.phase = Phase.IDLE

    def _wake(self) -> None:
        if self.state is not None and self.concern:
            raise Refused(self.concern)
        if self._awake_since is None:
            if not self.bridge.wake(self._now / FPS):
                return
            self._awake_since = self._now
        if self.state is None:
            raise Refused(self.concern)
        if np.abs(self.state.joint_velocities).max() > _STILL_RAD_S:
            if self._now - self._awake_since > _PATIENCE_FRAMES:
                raise Refused("the robot is not at rest")
            return
        self.guard.gate.limits = variant_limits(self._limits, self.state.mode_machine)
        self.guard.arm(self._measured_qpos(self.state))
        self.phase = Phase.ENGAGING

    def _measured_qpos(self, state: RobotState) -> Array:
        """Standing on the floor at the origin, with the measured heading."""
        gate = self.guard.gate
        joints = np.clip(state.joints, gate.limits.lower, gate.limits.upper)
        quat = np.array([1.0, 0.0, 0.0, 0.0]) if state.orientation is None else state.orientation
        quat = quat / np.linalg.norm(quat)
        return gate.robot.grounded(np.r_[0.0, 0.0, 0.0, quat, joints][None])[0]

    def _give_up(self, reason: str) -> None:
        self.guard.disarm(reason)
        self.phase = Phase.RELEASING

    def _send(self) -> None:
        if self.sending:
            self.bridge.send(self.guard.trajectory.since(self.guard.due), self._now)

"""Taking the robot over from its controller, and giving it back.

DISARMED ─arm─▶ WAKING ─▶ ENGAGING ─▶ ARMED ─disarm─▶ DISARMING
    ▲              └──────────┴─ any trouble ─▶ RELEASING ◀─┘ at rest
    ├───────────────────────────────────────────────┘
    └── DAMPING ◀─damp─ any phase
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from motion_gen.core.errors import Refused, Unsafe
from motion_gen.core.joints import FPS, Array
from motion_gen.core.state import RobotState

from .active_limits import ActiveLimits
from .bridge import Bridge
from .buffer import TrajectoryBuffer, still
from .gate import Gate

_STILL_RAD_S = 0.6  # no joint may be faster at arming
_STILL_WITHIN_FRAMES = 3 * FPS


class ArmingPhase(Enum):
    DISARMED = auto()
    WAKING = auto()  # until the controller balances by itself, and the robot is still
    ENGAGING = auto()  # until the controller follows the measured pose, held still
    ARMED = auto()
    DISARMING = auto()  # until the robot stands
    RELEASING = auto()  # until the controller has let go
    DAMPING = auto()  # until the controller is seen to go limp


class Arming:
    """`on_restart` is called when the reference starts afresh from the measured pose."""

    def __init__(
        self,
        gate: Gate,
        limits: ActiveLimits,
        buffer: TrajectoryBuffer,
        bridge: Bridge,
        on_restart: Callable[[], None],
    ) -> None:
        self.phase = ArmingPhase.DISARMED
        self._gate, self._buffer, self._bridge = gate, buffer, bridge
        self._limits, self._on_restart = limits, on_restart
        self._awake_since: float | None = None

    @property
    def is_armed(self) -> bool:
        """Whether the held trajectory may leave the program."""
        return self.phase in (ArmingPhase.ARMED, ArmingPhase.DISARMING)

    @property
    def is_settled(self) -> bool:
        return self.phase in (ArmingPhase.DISARMED, ArmingPhase.ARMED)

    def arm(self) -> None:
        """Begin to arm; `advance` does the rest."""
        if self.phase is ArmingPhase.DISARMED:
            self.phase, self._awake_since = ArmingPhase.WAKING, None
        elif self.phase not in (ArmingPhase.WAKING, ArmingPhase.ENGAGING, ArmingPhase.ARMED):
            raise Refused("still disarming")

    def disarm(self, reason: str) -> None:
        """Bring the robot to a stand, then hand it back to its controller."""
        if self.is_armed:
            self._buffer.stop(reason)
            self.phase = ArmingPhase.DISARMING
        else:
            self.cancel(reason)

    def cancel(self, reason: str) -> None:
        """Give up arming, if that is under way."""
        if self.phase in (ArmingPhase.WAKING, ArmingPhase.ENGAGING):
            self._release(reason)

    def damp(self) -> None:
        """Let the robot sink. Raises `Refused`, and changes nothing, if the controller cannot."""
        if self.phase is not ArmingPhase.DAMPING:
            self._bridge.damp(self._buffer.now / FPS)
            self.phase = ArmingPhase.DAMPING

    def advance(self, state: RobotState | None, concern: str) -> None:
        """Once a tick. What goes wrong becomes the buffer's reason."""
        if self.phase is ArmingPhase.DAMPING:
            self._confirm_damping()
        elif self.phase is ArmingPhase.RELEASING:
            if self._bridge.hand_back():
                self.phase = ArmingPhase.DISARMED
        elif self.phase is ArmingPhase.DISARMING:
            if self._buffer.at_rest:
                self._release(self._buffer.reason)
        else:
            try:
                self._continue_arming(state, concern)
            except Refused as refusal:
                self._release(f"cannot arm: {refusal}")

    def _continue_arming(self, state: RobotState | None, concern: str) -> None:
        if self.phase is ArmingPhase.WAKING:
            self._wake(state, concern)
        if self.phase is ArmingPhase.ENGAGING:
            if concern:
                raise Refused(concern)
            if self._bridge.engage(self._buffer.ahead, self._buffer.now):
                self.phase = ArmingPhase.ARMED

    def _wake(self, state: RobotState | None, concern: str) -> None:
        now = self._buffer.now
        if state is not None and concern:
            raise Refused(concern)
        if self._awake_since is None:
            if not self._bridge.wake(now / FPS):
                return
            self._awake_since = now
        if state is None:
            raise Refused(concern)
        if np.abs(state.joint_velocities).max() > _STILL_RAD_S:
            if now - self._awake_since > _STILL_WITHIN_FRAMES:
                raise Refused("the robot is not at rest")
            return
        self._limits.fit_hardware(state.mode_machine)
        measured = self._measured_qpos(state)
        if violation := self._gate.check_trajectory(still(self._buffer.due, measured)):
            raise Unsafe(violation)
        self._buffer.restart(measured)
        self._on_restart()
        self.phase = ArmingPhase.ENGAGING

    def _measured_qpos(self, state: RobotState) -> Array:
        """Standing on the floor at the origin, with the measured heading."""
        assert state.orientation is not None  # or there would be a concern
        joints = np.clip(state.joints, self._gate.limits.lower, self._gate.limits.upper)
        quat = state.orientation / np.linalg.norm(state.orientation)
        return self._gate.robot.grounded(np.r_[np.zeros(3), quat, joints][None])[0]

    def _confirm_damping(self) -> None:
        try:
            if not self._bridge.damp(self._buffer.now / FPS):
                return
            reason = "damped"
        except Refused as refusal:
            reason = str(refusal)
        self._buffer.stop(reason)
        self.phase = ArmingPhase.DISARMED

    def _release(self, reason: str) -> None:
        self._buffer.stop(reason)
        self.phase = ArmingPhase.RELEASING

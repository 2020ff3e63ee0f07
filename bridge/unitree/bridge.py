"""Arming, following, disarming and damping with Unitree's stock controller."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.timeout import Timeout
from motion_gen.core.errors import Refused, Violation
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, UPPER_BODY, WAIST
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.state import RobotState
from motion_gen.safety import unitree_limits

from .arms import ArmStreamer
from .locomotion import Locomotion
from .messages import DAMP_FSM, UnitreeClient
from .walking import PAST_FRAMES, walking_velocity

_WAKE_S = 3.0
_SETTLE_FRAMES = FPS // 2  # for the arms to settle under our gains, before any motion
_DAMP_S = 2.0  # how long damping is repeated; much longer would fight an operator who stands it up
# Asked to walk this fast for this long, some leg joint has to move this fast.
_WALK_M_S, _WALK_RAD_S, _WALK_WITHIN_S, _LEG_RAD_S = 0.15, 0.3, 2.0, 0.5


class UnitreeBridge:
    """A `Bridge` that sends a motion's waist and arms as they are, and its legs as a velocity.

    It never stands the robot up: the operator does that with the remote.
    """

    look_ahead = 0

    def __init__(self, settings: UnitreeSettings, robot: Robot, client: UnitreeClient) -> None:
        self._settings, self._robot, self._client = settings, robot, client
        self._arms = ArmStreamer(client, settings.arm_speed)
        self._locomotion = Locomotion(client, settings)
        self._heard = False  # whether `lowstate` has come
        self._timeline: Trajectory | None = None  # None while disarmed
        self._settled_frames = self._velocity_frame = 0
        self._left_mode = ""  # why nothing is sent until the next arming
        self._obeyed_s = math.inf  # when the legs last moved, or did not have to
        self._waking, self._damping = Timeout(_WAKE_S), Timeout(_DAMP_S)

    def poll(self, now_s: float) -> RobotState | None:
        self._locomotion.poll(now_s)
        state = self._client.reading(now_s)
        self._heard = state is not None
        if state is None:
            return None
        forward, left, turn = self._locomotion.velocity
        walking = math.hypot(forward, left) > _WALK_M_S or abs(turn) > _WALK_RAD_S
        if not walking or np.abs(state.joint_velocities[: WAIST.start]).max() > _LEG_RAD_S:
            self._obeyed_s = now_s
        trouble = state.trouble or (self._trouble(now_s) if self._timeline else "")
        return replace(state, trouble=trouble, following=UPPER_BODY)

    def check(self, trajectory: Trajectory) -> Violation | None:
        return unitree_limits.check(trajectory, self._robot, self._settings)

    def wake(self, now_s: float) -> bool:
        self._locomotion.ask_mode()
        if not self._heard:
            return self._waking.wait(now_s, "no lowstate from the robot: run `motion-gen doctor`")
        why = self._locomotion.mode_trouble
        return self._waking.wait(now_s, why) if why else self._waking.done()

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        if why := self._locomotion.mode_trouble:
            raise Refused(why)
        self.send(trajectory, now)
        self._settled_frames += 1
        return self._settled_frames >= _SETTLE_FRAMES

    def send(self, trajectory: Trajectory, now: float) -> None:
        fsm = self._locomotion.fsm
        if self._timeline and fsm != self._settings.walking_fsm and not self._left_mode:
            self._left_mode = f"the robot went to FSM {fsm}: disarm, and arm again"
            self._locomotion.walk(Velocity())
            self._arms.drop()  # the operator has damped or seated it, so they must not stay stiff
        if self._left_mode:
            return
        frame = math.floor(now)
        past = (self._timeline or trajectory).window(frame - PAST_FRAMES, frame + 1)
        self._timeline = timeline = past.then(trajectory)
        self._arms.follow(timeline, now)
        if abs(frame - self._velocity_frame) >= 2:
            self._velocity_frame = frame
            self._locomotion.walk(walking_velocity(timeline, frame, self._robot, self._settings))
        self._locomotion.ask_mode()

    def hand_back(self) -> bool:
        self._timeline, self._left_mode, self._settled_frames = None, "", 0
        self._waking.done()
        self._locomotion.walk(Velocity())
        return self._arms.fade()

    def damp(self, now_s: float) -> bool:
        """Confirmed once the service reports its damping mode."""
        if not self._damping.running:
            self._arms.drop()
            self.hand_back()
            self._locomotion.fsm = None  # an earlier answer says nothing of the present
        if self._locomotion.fsm == DAMP_FSM:
            return self._damping.done()
        self._locomotion.damp()
        fsm = self._locomotion.fsm
        seen = "does not report its mode" if fsm is None else f"is still in FSM {fsm}"
        why = f"damp is not confirmed, as the robot {seen}: use the remote's damping keys"
        return self._damping.wait(now_s, why)

    def close(self) -> None:
        self._locomotion.walk(Velocity())
        self._client.close()

    def _trouble(self, now_s: float) -> str:
        if now_s - self._obeyed_s > _WALK_WITHIN_S:
            return "the robot takes velocity requests but does not walk: check unitree.walking_fsm"
        return self._locomotion.walk_trouble or self._left_mode or self._locomotion.mode_trouble

"""The bridge to Unitree's stock controller, which keeps the legs and lends the waist and arms."""

from __future__ import annotations

import json
import math
from dataclasses import replace

import numpy as np

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.timeout import Timeout
from motion_gen.core.errors import Refused, Violation
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, WAIST, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.state import RobotState
from motion_gen.safety import unitree_limits

from .messages import (
    DAMP_FSM,
    GET_FSM,
    SET_FSM,
    SET_VELOCITY,
    UPPER_BODY,
    ArmCommand,
    UnitreeClient,
)

EXPIRY_S = 0.3  # of each velocity request: all that stops the robot if the guard dies
_RAMP_FRAMES = 2 * FPS  # of the arm weight, from 0 to 1 or back
_ASK_EVERY_S, _ANSWER_S = 0.25, 1.5
_WAKE_S = 3.0
_HALVES = np.array([0.0, 0.5, 1.0])  # of a frame
_DAMP_S = 1.0  # how long damping is repeated; any longer would fight an operator who stands it up
# Asked to walk this fast for this long, some leg joint has to move this fast.
_WALK_M_S, _WALK_RAD_S, _WALK_WITHIN_S, _LEG_RAD_S = 0.15, 0.3, 2.0, 0.5


class UnitreeBridge:
    """A `Bridge`. It never stands the robot up: the operator does that with the remote."""

    look_ahead = 0

    def __init__(self, settings: UnitreeSettings, robot: Robot, client: UnitreeClient) -> None:
        self._settings, self._robot, self._client = settings, robot, client
        self._now_s = self._asked_s = self._answered_s = -math.inf
        self._fsm: int | None = None
        self._error, self._error_s = 0, -math.inf  # of the last walk that was refused
        self._left_mode = ""
        self._ramp = 0  # the arm weight, in frames of the ramp
        self._timeline: Trajectory | None = None  # None while disarmed
        self._arms: ArmCommand | None = None
        self._arms_at = 0.0  # in frames
        self._velocity, self._velocity_frame = Velocity(), 0
        self._as_asked_s = math.inf  # when the legs last moved, or did not have to
        self._waking = Timeout(_WAKE_S)
        self._damping = Timeout(_DAMP_S)

    def poll(self, now_s: float) -> RobotState | None:
        self._now_s = now_s
        self._read_replies()
        if (state := self._client.reading(now_s)) is None:
            return None
        forward, left, turn = self._velocity
        walking = math.hypot(forward, left) > _WALK_M_S or abs(turn) > _WALK_RAD_S
        if not walking or np.abs(state.joint_velocities[: WAIST.start]).max() > _LEG_RAD_S:
            self._as_asked_s = now_s
        trouble = state.trouble or (self._trouble() if self._timeline else "")
        return replace(state, trouble=trouble, following=UPPER_BODY)

    def check(self, trajectory: Trajectory) -> Violation | None:
        return unitree_limits.check(trajectory, self._robot, self._settings)

    def wake(self, now_s: float) -> bool:
        self._ask_fsm()
        if self._client.reading(now_s) is None:
            return self._waking.wait(now_s, "no lowstate from the robot: run `motion-gen doctor`")
        why = self._mode_trouble()
        return self._waking.wait(now_s, why) if why else self._waking.done()

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        if why := self._mode_trouble():
            raise Refused(why)
        self._ramp = min(self._ramp + 1, _RAMP_FRAMES)
        self.send(trajectory, now)
        return self._ramp == _RAMP_FRAMES

    def send(self, trajectory: Trajectory, now: float) -> None:
        if self._timeline and self._fsm != self._settings.walking_fsm and not self._left_mode:
            self._left_mode = f"the robot went to FSM {self._fsm}: disarm, and arm again"
            self._let_go()  # the operator has damped or seated it, so the arms must not stay stiff
        if self._left_mode:
            return
        frame = math.floor(now)
        past = (self._timeline or trajectory).window(frame - unitree_limits.PAST_FRAMES, frame + 1)
        self._timeline = timeline = past.then(trajectory)
        self._move_arms(timeline.motion.at(now - timeline.start + _HALVES).joints, now)
        if abs(frame - self._velocity_frame) >= 2:
            self._velocity_frame = frame
            self._walk(
                unitree_limits.walking_velocity(timeline, frame, self._robot, self._settings)
            )
        self._ask_fsm()

    def release(self) -> bool:
        self._timeline, self._left_mode = None, ""
        self._waking.done()
        return self._ramp_down()

    def damp(self, now_s: float) -> bool:
        self._let_go()
        self.release()
        if self._fsm == DAMP_FSM:
            return self._damping.done()
        self._client.request(SET_FSM, {"data": DAMP_FSM})
        self._ask_fsm()
        return self._damping.wait(now_s, "damp is not confirmed: use the remote's damping keys")

    def close(self) -> None:
        self._walk(Velocity())
        self._client.close()

    def _let_go(self) -> None:
        self._ramp = min(self._ramp, 1)
        self._ramp_down()

    def _ramp_down(self) -> bool:
        self._walk(Velocity())
        if self._arms and self._ramp:
            self._ramp -= 1
            held = self._arms.joints
            self._client.command_arms(
                ArmCommand(self._ramp / _RAMP_FRAMES, held, np.zeros_like(held))
            )
        if not self._ramp:
            self._arms = None
        return not self._ramp

    def _move_arms(self, rows: Array, now: float) -> None:
        """`arm_sdk` takes only the present, so after a late tick the arms catch up, not jump."""
        most = self._settings.arm_speed / FPS  # rad a frame
        held = self._arms.joints if self._arms else rows[0]
        elapsed, self._arms_at = min(abs(now - self._arms_at), 1.0), now
        for index, frames in enumerate((elapsed, 0.5, 0.5)):
            held = rows[index] = np.clip(rows[index], held - most * frames, held + most * frames)
        velocities, weight = np.diff(rows, axis=0) * 2 * FPS, self._ramp / _RAMP_FRAMES
        self._arms = ArmCommand(weight, rows[0], velocities[0])
        self._client.command_arms(self._arms, ArmCommand(weight, rows[1], velocities[1]))

    def _walk(self, velocity: Velocity) -> None:
        """A standing robot hears one zero and then nothing, which leaves the remote in charge."""
        if any(velocity) or any(self._velocity):
            self._client.request(SET_VELOCITY, {"velocity": list(velocity), "duration": EXPIRY_S})
        self._velocity = velocity

    def _ask_fsm(self) -> None:
        if abs(self._now_s - self._asked_s) >= _ASK_EVERY_S:
            self._asked_s = self._now_s
            self._client.request(GET_FSM, {})

    def _read_replies(self) -> None:
        for api_id, code, data in self._client.replies():
            if api_id == SET_VELOCITY and code:
                self._error, self._error_s = code, self._now_s
            elif api_id == GET_FSM and not code:
                try:
                    self._fsm, self._answered_s = int(json.loads(data)["data"]), self._now_s
                except (ValueError, KeyError, TypeError, OverflowError):
                    continue  # as good as no answer

    def _mode_trouble(self) -> str:
        service, wanted = self._settings.service, self._settings.walking_fsm
        if self._fsm is None or abs(self._now_s - self._answered_s) > _ANSWER_S:
            return (
                f"the {service} service does not report its mode: check that Unitree's controller "
                "runs, and unitree.service (sport, or loco on older firmware)"
            )
        if self._fsm != wanted:
            return (
                f"the robot is in FSM {self._fsm}, not {wanted}: bring it to walking with the "
                "remote, or set unitree.walking_fsm if it already is"
            )
        return ""

    def _trouble(self) -> str:
        if self._now_s - self._as_asked_s > _WALK_WITHIN_S:
            return "the robot takes velocity requests but does not walk: check unitree.walking_fsm"
        if abs(self._now_s - self._error_s) < _ANSWER_S:
            return f"the robot refuses to walk, with error {self._error}"
        return self._left_mode or self._mode_trouble()

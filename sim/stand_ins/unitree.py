"""Puts Unitree's requests in front of the simulated robot.

Our gait and tracker take the place of the stock controller, which is closed. This shows what the
bridge asks for and when it expires, and nothing about how Unitree's controller walks or balances.
"""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.unitree.messages import (
    DAMP_FSM,
    GET_FSM,
    SET_FSM,
    SET_VELOCITY,
    WALKING_FSMS,
    ArmCommand,
    Reply,
)
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, UPPER_BODY
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.state import RobotState
from motion_gen.generate.gait import Gait, Style
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget import Retargeter
from motion_gen.sim.simulated_robot import SimulatedRobot

_NOT_IMPLEMENTED = 3203
_SIDE_FRAMES = 2  # given to the tracker before and after the present, for its differences


class UnitreeStandIn:
    """Takes the controller's requests. It is a `UnitreeClient`, so a bridge needs no ROS for it.

    It keeps the last arm command for ever, and outside its walking modes it answers "taken" to
    velocity requests and ignores them, as the running mode of a real G1 does.
    """

    def __init__(self, simulated: SimulatedRobot, robot: Robot) -> None:
        limits = Limits.of(robot, "gentle")
        self._simulated = simulated
        self._gait, self._retargeter = Gait(robot, limits), Retargeter(robot, limits)
        self._walk = Motion.still(robot.stand(), HISTORY_FRAMES)
        self._frame, self._standing = HISTORY_FRAMES - 1, True  # the present, in `_walk`
        self._time_s = self._owed_frames = self._expires_s = 0.0
        self._velocity = Velocity()
        self._replies: list[Reply] = []
        self.fsm = UnitreeSettings().walking_fsm
        self.arms = ArmCommand(0.0, self._walk.joints[0], 0 * self._walk.joints[0])

    @property
    def velocity(self) -> Velocity:
        """The request in force."""
        obeyed = self.fsm in WALKING_FSMS and self._time_s < self._expires_s
        return self._velocity if obeyed else Velocity()

    def advance(self, seconds: float) -> None:
        """Let time pass, for the simulated robot too."""
        self._owed_frames += seconds * FPS
        while self._owed_frames > 1 - 1e-6:
            self._owed_frames -= 1
            ahead = max(_SIDE_FRAMES, self._simulated.look_ahead + 1)
            while self._frame + ahead >= len(self._walk):
                self._plan_step()
            near = self._walk[self._frame - _SIDE_FRAMES : self._frame + ahead + 1]
            qpos, upper = near.qpos.copy(), np.array(UPPER_BODY)
            qpos[:, 7 + upper] += self.arms.weight * (self.arms.joints - near.joints)[:, upper]
            self._simulated.receive(Trajectory.of(0, Motion(qpos, near.contacts)), _SIDE_FRAMES)
            self._simulated.advance(1 / FPS)
            self._frame += 1
            self._time_s += 1 / FPS

    def reading(self, now_s: float) -> RobotState:
        qpos, qvel = self._simulated.qpos, self._simulated.qvel
        return RobotState(
            now_s, qpos[7:], qvel[6:], qpos[3:7], battery_percent=100.0, mode_machine=5
        )

    def command_arms(self, command: ArmCommand, halfway: ArmCommand | None = None) -> None:
        self.arms = command

    def request(self, api_id: int, parameter: dict[str, Any]) -> None:
        if api_id == SET_VELOCITY:
            self._velocity = Velocity(*parameter["velocity"])
            self._expires_s = self._time_s + parameter.get("duration", 1.0)
        elif api_id == SET_FSM:
            self.fsm = parameter["data"]
            self._simulated.fallen |= self.fsm == DAMP_FSM  # which makes it limp
        code = 0 if api_id in (GET_FSM, SET_FSM, SET_VELOCITY) else _NOT_IMPLEMENTED
        data = json.dumps({"data": self.fsm}) if api_id == GET_FSM else ""
        self._replies.append(Reply(api_id, code, data))

    def replies(self) -> list[Reply]:
        replies, self._replies = self._replies, []
        return replies

    def close(self) -> None:
        """There is nothing to free."""

    def _plan_step(self) -> None:
        history = self._walk[-HISTORY_FRAMES:]
        poses = self._gait.step(history, self.velocity, Style()) if any(self.velocity) else None
        if poses is None and self._standing:
            ahead = Motion.still(history.qpos[-1], _SIDE_FRAMES + 1)
        else:
            self._standing = poses is None
            ahead = self._retargeter.extend(history, poses or self._gait.stop(history))
        self._frame -= len(self._walk) - len(history)
        self._walk = Motion.join(history, ahead)

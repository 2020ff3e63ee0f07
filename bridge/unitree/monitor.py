"""Gathers what is heard on the robot's topics into one `RobotState`. It needs no ROS."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from motion_gen.core.joints import JOINTS
from motion_gen.core.state import RobotState

from .messages import pressed

NO_BATTERY = "the battery's charge is unknown: check that the robot publishes lf/bmsstate"
_BATTERY_S = 5.0  # an older charge is unknown
_BATTERY_GRACE_S = 2.0  # after the first `lowstate`, for the other topic to be discovered
_RIVAL_S = 1.0  # how long another program's command counts as a second commander


class RobotMonitor:
    """Tell it each message as it is heard, and ask for a `reading` once a tick."""

    def __init__(self, stop_button: str) -> None:
        self._stop_button = stop_button
        self._lowstate: Any = None
        self._was_pressed = False  # since the last reading
        self._lowstate_s = self._charge_s = self._rival_s = -math.inf
        self._first_lowstate_s = math.inf
        self._charge, self._rival_topic = 0.0, ""
        self._motor_commands: deque[Hashable] = deque(maxlen=8)  # the latest that differ

    @property
    def mode_machine(self) -> int:
        """The hardware variant, which every command must echo; 0 until it is heard."""
        return self._lowstate.mode_machine if self._lowstate else 0

    def hear_lowstate(self, lowstate: Any, now_s: float) -> None:
        """A `unitree_hg/LowState`. One whose tick has not moved on is a repeat, and no news."""
        self._was_pressed |= self._is_pressed(lowstate)
        self._first_lowstate_s = min(self._first_lowstate_s, now_s)
        if self._lowstate is None or lowstate.tick != self._lowstate.tick:
            self._lowstate, self._lowstate_s = lowstate, now_s

    def hear_battery(self, percent: float, now_s: float) -> None:
        self._charge, self._charge_s = percent, now_s

    def hear_rival(self, topic: str, now_s: float) -> None:
        """Another program has sent a command on `topic`."""
        self._rival_topic, self._rival_s = topic, now_s

    def hear_motor_commands(self, checksums: Iterable[Hashable], topic: str, now_s: float) -> None:
        """The traffic on `lowcmd` while SONIC owns the motors, which names no sender.

        SONIC writes each command ten times in a row and never comes back to it. So a command that
        returns after a different one shows two writers taking turns.
        """
        for checksum in checksums:
            if self._motor_commands and checksum == self._motor_commands[-1]:
                continue
            if checksum in self._motor_commands:
                self.hear_rival(topic, now_s)
            self._motor_commands.append(checksum)

    def reading(self, now_s: float) -> RobotState | None:
        """The latest state. A press of the stop button shows once even if it is already over."""
        if (lowstate := self._lowstate) is None:
            return None
        was_pressed, self._was_pressed = self._was_pressed, False
        motors = lowstate.motor_state[: len(JOINTS)]
        casing, winding = np.array([motor.temperature for motor in motors], dtype=float).T
        charge = self._charge if abs(now_s - self._charge_s) < _BATTERY_S else None
        trouble = ""
        if abs(now_s - self._rival_s) < _RIVAL_S:
            trouble = f"a second commander publishes on {self._rival_topic}"
        elif charge is None and now_s - self._first_lowstate_s > _BATTERY_GRACE_S:
            trouble = NO_BATTERY
        return RobotState(
            time_s=self._lowstate_s,
            joints=np.array([motor.q for motor in motors]),
            joint_velocities=np.array([motor.dq for motor in motors]),
            orientation=np.array(lowstate.imu_state.quaternion, dtype=float),
            casing_temperatures=casing,
            winding_temperatures=winding,
            motor_faults=tuple(joint for joint, motor in enumerate(motors) if motor.motorstate),
            battery_percent=charge,
            mode_machine=lowstate.mode_machine,
            remote_stop=was_pressed or self._is_pressed(lowstate),
            trouble=trouble,
        )

    def _is_pressed(self, lowstate: Any) -> bool:
        return pressed(bytes(lowstate.wireless_remote), self._stop_button)

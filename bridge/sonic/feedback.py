"""Keeps what SONIC last said of itself: whether it runs, which policy, and whether it is still."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.state import RobotState

from . import messages
from .transport import Transport

RUNNING_S = 0.5  # feedback as fresh as this means that the policy runs
_CONFIG_S = 5.0  # `robot_config` comes every 2 s
_STEADY_S, _STEADY_RAD = 1.0, 0.05  # SONIC's own idle reference creeps


class FeedbackReader:
    """Call `poll` first in every tick. Times are the guard's, in seconds."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.latest: messages.Feedback | None = None
        self.policy_paths: dict[str, str] | None = None  # None unless SONIC has lately named them
        self.unreadable = ""  # why its last message could not be read
        self._now_s = self.latest_s = self.config_s = -math.inf
        self._steady_target: Array | None = None
        self._steady_since_s = math.inf

    @property
    def running(self) -> bool:
        """Whether the policy has been started, and still reports."""
        return self._now_s - self.latest_s < RUNNING_S

    @property
    def steady(self) -> bool:
        """Whether the reference that the policy follows has been still for a second."""
        return self._now_s - self._steady_since_s >= _STEADY_S

    def expect_motion(self) -> None:
        """Count the time for `steady` afresh."""
        self._steady_since_s = self._now_s

    def poll(self, now_s: float) -> messages.Feedback | None:
        """New feedback, if any. Only the newest is decoded, so a backlog never becomes a delay."""
        self._now_s, newest = now_s, None
        if abs(now_s - self.config_s) > _CONFIG_S or not self._transport.connected:
            self.policy_paths = None  # the next SONIC may run another policy
        try:
            for message in self._transport.receive():
                if message.startswith(messages.CONFIG):
                    self.policy_paths = None
                    self.policy_paths, self.config_s = messages.read_policy_paths(message), now_s
                else:
                    newest = message
            if newest is None:
                return None
            feedback = messages.read_feedback(newest)
        except ValueError as error:
            self.unreadable = f"SONIC's feedback is unreadable: {error}"
            return None
        steady = self._steady_target if self.running else None
        if steady is None or not np.abs(feedback.target - steady).max() <= _STEADY_RAD:
            self._steady_target, self._steady_since_s = feedback.target, now_s
        self.latest, self.latest_s, self.unreadable = feedback, now_s, ""
        return feedback

    def reading(self) -> RobotState | None:
        """The robot as SONIC last reported it."""
        if (feedback := self.latest) is None:
            return None
        casing, winding = (None, None) if feedback.temperatures is None else feedback.temperatures.T
        joints, velocities = feedback.joints, feedback.velocities
        return RobotState(self.latest_s, joints, velocities, feedback.orientation, casing, winding)

"""The stages between a source and the guard, set up for one robot and one set of limits."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import REST_FRAMES
from motion_gen.core.robot import Robot
from motion_gen.generate.gait import Gait
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget import Retargeter
from motion_gen.safety.gate import Gate
from motion_gen.sim.validator import Validator

_SETTLED = 2e-3  # m or rad a frame
_SETTLING_FRAMES, _SETTLING_ROUNDS = 4, 5


class Stages:
    """For one thread at a time, as its validator is."""

    def __init__(self, robot: Robot, limits: Limits, tracker: str = "") -> None:
        self.robot, self.limits, self._tracker = robot, limits, tracker
        self.gait = Gait(robot, limits)
        self.retargeter = Retargeter(robot, limits)
        self.gate = Gate(robot, limits)

    @cached_property
    def validator(self) -> Validator:
        return Validator(self.robot, self._tracker or None)

    def twin(self) -> Stages:
        """The same, for another thread."""
        return Stages(self.robot, self.limits, self._tracker)

    def stopped(self, motion: Motion) -> Motion:
        """`motion`, then the stop, then the stand held still."""
        history = motion[-HISTORY_FRAMES:]
        poses = self.gait.stop(history)
        stop = self.retargeter.extend(history, poses)
        for _ in range(_SETTLING_ROUNDS):  # limits can make the joints arrive late
            if np.abs(stop.qpos[-1] - stop.qpos[-2]).max() < _SETTLED:
                break
            more = self.retargeter.extend(stop, poses[np.full(_SETTLING_FRAMES, -1)])
            stop = Motion.join(stop, more)
        return Motion.join(motion, stop, Motion.still(stop.qpos[-1], REST_FRAMES - 1))

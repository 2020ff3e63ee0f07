"""The stages between a source and the guard: retargeter, stop, gate and validator."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import REST_FRAMES, Trajectory
from motion_gen.core.robot import Robot
from motion_gen.generate.gait import Gait
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.generate.upper_body import left_where_they_are
from motion_gen.retarget import Retargeter
from motion_gen.safety.gate import Gate
from motion_gen.sim.validator import Validator

_SETTLED = 2e-3  # m or rad a frame
_SETTLING_FRAMES, _SETTLING_ROUNDS = 4, 5

# What in a trajectory the controller cannot do. Frames count from its first.
ControllerCheck = Callable[[Trajectory], "Violation | None"]


class Pipeline:
    """Set up for one robot, one set of limits and one controller. For one thread at a time."""

    def __init__(
        self,
        robot: Robot,
        limits: Limits,
        tracker: str = "",
        controller_check: ControllerCheck | None = None,
    ) -> None:
        self.robot, self.controller_check, self._tracker = robot, controller_check, tracker
        self.set_limits(limits)

    def set_limits(self, limits: Limits) -> None:
        self.limits = limits
        self.gait = Gait(self.robot, limits)
        self.retargeter = Retargeter(self.robot, limits)
        self.gate = Gate(self.robot, limits)

    @property
    def tracks_legs(self) -> bool:
        """Whether the controller follows the plan's legs. One with a check takes its own steps."""
        return self.controller_check is None

    @cached_property
    def validator(self) -> Validator:
        return Validator(self.robot, self._tracker or None)

    def copy(self) -> Pipeline:
        """The same, for another thread."""
        return Pipeline(self.robot, self.limits, self._tracker, self.controller_check)

    def add_stop(self, motion: Motion, kept: Sequence[int] = ()) -> Motion:
        """`motion`, then the stop, then the stand held still. The `kept` joints are not lowered."""
        history = motion[-HISTORY_FRAMES:]
        poses = left_where_they_are(self.gait.stop(history), history, kept, self.robot)
        stop = self.retargeter.extend(history, poses)
        for _ in range(_SETTLING_ROUNDS):  # limits can make the joints arrive late
            if np.abs(stop.qpos[-1] - stop.qpos[-2]).max() < _SETTLED:
                break
            more = self.retargeter.extend(stop, poses[np.full(_SETTLING_FRAMES, -1)])
            stop = Motion.join(stop, more)
        return Motion.join(motion, stop, Motion.still(stop.qpos[-1], REST_FRAMES - 1))

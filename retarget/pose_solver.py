"""Inverse kinematics for a single pose: the least change to a start pose that meets some goals.

`TrajectorySolver` follows poses that it is given. This finds one, by crouching and leaning as far
as a goal needs. It repeats the same `IkStep` until the pose settles, with no limits on speed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
import pinocchio as pin

from motion_gen.core.joints import LINKS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot

from .ik_step import IkStep, StepTargets
from .kinematics import TO_CONFIGURATION, TO_QPOS, kinematics_of
from .pose_tasks import POSTURE_SCALES, BalanceTask, PoseTask, PostureTask
from .self_collision import self_collision_of
from .tasks import LinkGoal, LinkTask, TaskMarkers

# A miss of 1 mm, or of 0.014 rad, costs as much as one unit of `POSTURE_SCALES`.
GOAL_TASK = LinkTask(range(len(LINKS)), position_cost=1e6, rotation_cost=5e3)

_SOFTNESS = 1e-7  # a goal out of reach pulls very hard, and must not drag the pose past a limit
_MOST_STEPS = 60
_FIRST_RADIUS = np.r_[[0.1] * 3, [0.3] * 32]  # of the trust region, m and rad
_SETTLED = 0.003  # a step this small, as a share of `_FIRST_RADIUS`, is the last


class PoseSolver:
    """Solves poses near `start`, a qpos row, with the joints inside `box`: (2, 29), rad.

    With `may_touch`, parts of the body are kept out of one another but get no clearance.
    """

    def __init__(
        self, robot: Robot, limits: Limits, start: Array, box: Array, may_touch: bool = False
    ) -> None:
        self._kinematics, self._links, self._box = kinematics_of(robot), _markers(robot), box
        self_collision = self_collision_of(robot, may_touch)
        self._step = IkStep(self._kinematics, self._links, self_collision, limits)
        self._posture = PostureTask(start[TO_CONFIGURATION], limits)
        self.balance = BalanceTask(robot, self._kinematics, start[TO_CONFIGURATION])

    def solve(self, goals: dict[int, LinkGoal], tasks: Sequence[PoseTask], guess: Array) -> Array:
        """The qpos row that best meets `goals`, by link, and `tasks`, searching from `guess`.

        It is a local optimum, and misses goals that are out of reach.
        """
        data, configuration = self._kinematics.workspace(), guess[TO_CONFIGURATION]
        configuration[7:] = configuration[7:].clip(*self._box)
        targets, weights = self._links.at(goals)
        radius, last_step = _FIRST_RADIUS, np.zeros(len(_FIRST_RADIUS))
        for _ in range(_MOST_STEPS):
            wanted = StepTargets(targets, weights, configuration[7:], self._box)
            program = self._step.program(data, configuration, wanted)
            for task in (self._posture, *tasks):
                task.add_to(program, configuration)
            program.bound_step(radius)
            step = program.solve(_SOFTNESS)
            configuration = pin.integrate(self._kinematics.model, configuration, step)
            if np.abs(step / _FIRST_RADIUS).max() < _SETTLED:
                break
            if step @ last_step < 0:  # it overshot, as near a straight knee or elbow
                radius = _FIRST_RADIUS * np.abs(step / _FIRST_RADIUS).max() / 2
            last_step = step
        return configuration[TO_QPOS]

    def change(self, qpos: Array) -> Array:
        """(35,): from the start to a qpos row, as `PostureTask` measures it."""
        return self._posture.measure(qpos[TO_CONFIGURATION])[0]


def effort(change: Array) -> float:
    """The `PostureTask`'s cost of a change: about 1 for an easy reach, and 10 for a deep bend."""
    return float(((change / POSTURE_SCALES) ** 2).sum())


@cache
def _markers(robot: Robot) -> TaskMarkers:
    return TaskMarkers(robot, kinematics_of(robot), [GOAL_TASK])

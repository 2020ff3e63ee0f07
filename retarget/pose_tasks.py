"""The tasks and limits that `PoseSolver` adds to the link tasks.

Each measures something of a configuration, with its Jacobian with respect to a step (see
`kinematics`), and adds a cost or a limit on that to the step's quadratic program. Errors are
divided by a *scale*: the size at which they start to matter.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pinocchio as pin

from motion_gen.core.inertia import mass_distribution
from motion_gen.core.joints import LINKS, Array, per_joint
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_to_matrix, wrap

from .ik_step import QuadraticProgram
from .kinematics import STEP_WIDTH, TO_QPOS, Kinematics, Markers

# The scale of each value of a `PostureTask`'s change, m or rad. Joints that barely affect balance
# are cheap to move.
POSTURE_SCALES = np.r_[
    [0.1, 0.1, 0.12, 0.12, 0.35, 0.25],
    per_joint(
        [1.5, 0.4, 0.4, 2.0, 1.0, 0.4], [0.35, 0.15, 0.2], [1.5, 1.0, 0.8, 1.2, 1.0, 0.5, 0.5]
    ),
]
_TILT_SHARE, _HEIGHT_MARGIN_M = 0.6, 0.02  # keep a pose well inside the pelvis's limits
_MOST_SHIFT_M, _MOST_TURN_RAD = 1.0, 1.0  # of the pelvis
_BALANCE_SCALE_M = _MOST_IMBALANCE_M = 0.02
_PLACE_SCALES = np.array([0.001, 0.001, 0.005])  # m, m and rad


class PoseTask(Protocol):
    def measure(self, configuration: Array) -> tuple[Array, Array]:
        """Its error (N,), and that error's Jacobian (N, 35)."""

    def add_to(self, program: QuadraticProgram, configuration: Array) -> None:
        """Adds its cost, and any limit."""


class PostureTask:
    """Stays near a start pose, with the pelvis inside its limits of height and tilt.

    Its error is the *change* from the start: (p − p₀, log(R R₀ᵀ), q − q₀), which is the pelvis's
    shift (m) and rotation vector (rad) in the world's axes, and then the joints (rad).
    """

    def __init__(self, start: Array, limits: Limits) -> None:
        """`start` is a configuration."""
        self._start, self._rotation = start, _pelvis_rotation(start)
        tilt = _TILT_SHARE * limits.tilt
        self._most = np.array([_MOST_SHIFT_M, _MOST_SHIFT_M, 0.0, tilt, tilt, _MOST_TURN_RAD])
        self._least = -self._most
        self._least[2] = limits.min_height + _HEIGHT_MARGIN_M - start[2]
        self._most[2] = limits.max_height - _HEIGHT_MARGIN_M - start[2]

    def measure(self, configuration: Array) -> tuple[Array, Array]:
        rotation, shift = _pelvis_rotation(configuration), configuration - self._start
        turn = rotation @ self._rotation.T
        jacobian = np.eye(STEP_WIDTH)
        jacobian[:3, :3], jacobian[3:6, 3:6] = rotation, pin.Jlog3(turn) @ self._rotation
        return np.concatenate((shift[:3], pin.log3(turn), shift[7:])), jacobian

    def add_to(self, program: QuadraticProgram, configuration: Array) -> None:
        change, jacobian = self.measure(configuration)
        program.add_task(change / POSTURE_SCALES, jacobian / POSTURE_SCALES[:, None])
        program.add_limit(jacobian[:6], self._least - change[:6], self._most - change[:6])


class BalanceTask:
    """Keeps the centre of mass above where it is in a start pose, and within 2 cm of that.

    Its error is the x and y of c − c₀, m, where c = Σ mᵢ cᵢ / Σ mᵢ over the links.
    """

    def __init__(self, robot: Robot, kinematics: Kinematics, start: Array) -> None:
        self._kinematics = kinematics
        self._shares, centres = mass_distribution(robot)
        self._centres = Markers(kinematics, range(len(LINKS)), np.c_[np.ones(len(LINKS)), centres])
        self._start = self._shares @ self._centres.along(*robot.link_poses(start[None, TO_QPOS]))[0]

    def measure(self, configuration: Array) -> tuple[Array, Array]:
        kinematics, data = self._kinematics, self._kinematics.workspace()
        centres = self._centres.world(kinematics.link_frames(data, configuration))
        jacobians = self._centres.jacobians(centres, kinematics.jacobian_basis(data, configuration))
        drift = self._shares @ centres - self._start
        return drift[:2], self._shares @ jacobians.swapaxes(0, 1)[:2]

    def add_to(self, program: QuadraticProgram, configuration: Array) -> None:
        drift, jacobian = self.measure(configuration)
        program.add_task(drift / _BALANCE_SCALE_M, jacobian / _BALANCE_SCALE_M)
        program.add_limit(jacobian, -_MOST_IMBALANCE_M - drift, _MOST_IMBALANCE_M - drift)


@dataclass(frozen=True, eq=False)
class PelvisPlaceTask:
    """Puts the pelvis above a floor point (2,), m, and turns it to a heading, rad, if one is given.

    The heading is atan2(a_y, a_x), where a is the pelvis's x axis.
    """

    position: Array
    yaw: float | None = None

    def measure(self, configuration: Array) -> tuple[Array, Array]:
        rotation, jacobian = _pelvis_rotation(configuration), np.zeros((3, STEP_WIDTH))
        jacobian[:2, :3] = rotation[:2]
        if self.yaw is None:
            return configuration[:2] - self.position, jacobian[:2]
        x, y, _ = rotation[:, 0]
        jacobian[2, 4:6] = rotation[2, 1:] / (x * x + y * y)
        return np.r_[configuration[:2] - self.position, wrap(np.arctan2(y, x) - self.yaw)], jacobian

    def add_to(self, program: QuadraticProgram, configuration: Array) -> None:
        error, jacobian = self.measure(configuration)
        scales = _PLACE_SCALES[: len(error)]
        program.add_task(error / scales, jacobian / scales[:, None])


def _pelvis_rotation(configuration: Array) -> Array:
    return quat_to_matrix(configuration[TO_QPOS[3:7]])

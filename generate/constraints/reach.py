"""One pose that meets a moment's goals: whole-body inverse kinematics that keeps its balance.

The retargeter follows poses frame by frame. This decides what they should be, by crouching and
leaning as far as a target needs. A *change* to a qpos row has 35 values: the pelvis's shift and
rotation vector, both in the world's axes, and then the joints.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
import pinocchio as pin
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from motion_gen.core.joints import ARMS, FEET, HANDS, JOINTS, LEGS, Array, per_joint
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading, quat_multiply, wrap
from motion_gen.core.shapes import clearances

from .goals import ConstrainedFrame, LinkGoal, errors

# Each error is divided by the size at which it starts to matter, in m or rad.
_POSITION, _ROTATION, _BALANCE, _OVERLAP = 0.001, 0.02, 0.02, 0.002
_EFFORT = np.r_[
    [0.1, 0.1, 0.12, 0.12, 0.35, 0.25],
    per_joint(
        [1.5, 0.4, 0.4, 2.0, 1.0, 0.4], [0.35, 0.15, 0.2], [1.5, 1.0, 0.8, 1.2, 1.0, 0.5, 0.5]
    ),
]
_MOST_IMBALANCE_M = 0.02  # beyond this, the centre of mass counts as much as a target
_GAP_M = 0.02  # kept between parts of the body
_JOINT_MARGIN_RAD = 0.03
_LEAST_KNEE_RAD = 0.2
_NUDGE = 1e-6
MET_M = 0.004


class Reached(NamedTuple):
    change: Array
    distance: float  # m, that is still missing
    effort: float  # about 1 for an easy reach, and 10 for a deep bend


def changed(qpos: Array, changes: Array) -> Array:
    """(T, 36) rows from (T, 35) changes, of one row or of T."""
    turns = Rotation.from_rotvec(changes[:, 3:6]).as_quat()[:, [3, 0, 1, 2]]
    quats = quat_multiply(turns, qpos[..., 3:7])
    return np.c_[qpos[..., :3] + changes[:, :3], quats, qpos[..., 7:] + changes[:, 6:]]


def reach(
    robot: Robot,
    limits: Limits,
    row: Array,
    constrained: ConstrainedFrame,
    guess: Array | None = None,
) -> Reached:
    """The least change to `row` that meets the goals. Feet without one stay where they are."""
    problem = _Problem(robot, limits, row, constrained)
    if constrained.pose is not None:
        turn = (
            Rotation.from_quat(constrained.pose[[4, 5, 6, 3]])
            * Rotation.from_quat(row[[4, 5, 6, 3]]).inv()
        )
        guess = np.r_[
            constrained.pose[:3] - row[:3], turn.as_rotvec(), constrained.pose[7:] - row[7:]
        ]
    best = problem.solve(np.zeros(len(_EFFORT)) if guess is None else guess)
    if best.distance > MET_M:  # an arm may have gone round the wrong way
        raised = np.zeros(len(_EFFORT))
        raised[
            [
                6 + arm.start
                for arm, hand in zip(ARMS, HANDS, strict=True)
                if hand in constrained.goals
            ]
        ] = -1.8
        best = min(best, problem.solve(raised), key=lambda each: each.distance)
    return best


class _Problem:
    def __init__(
        self, robot: Robot, limits: Limits, row: Array, constrained: ConstrainedFrame
    ) -> None:
        self._robot, self._row, self._moment = robot, row, constrained
        positions, rotations = robot.link_poses(row[None])
        feet = {link: LinkGoal(positions[0, link], rotations[0, link]) for link in FEET}
        self._goals = feet | constrained.goals
        for side, goal in constrained.feet.items():  # a foot on the floor must stay flat
            if goal.rotation is None and side not in constrained.raised:
                self._goals[FEET[side]] = feet[FEET[side]]._replace(position=goal.position)
        self._centre = _centre_of_mass(robot, positions, rotations)
        self._gaps = np.minimum(clearances(robot, positions, rotations), _GAP_M)
        if constrained.pose is not None:  # a keyframe brings its own balance, and may nearly touch
            self._gaps = np.minimum(self._gaps, 0.0)

        lower, upper = limits.lower + _JOINT_MARGIN_RAD, limits.upper - _JOINT_MARGIN_RAD
        lower[[leg.start + 3 for leg in LEGS]] = _LEAST_KNEE_RAD
        if constrained.pose is not None:
            lower, upper = limits.lower, limits.upper
        turn = np.array([0.6 * limits.tilt, 0.6 * limits.tilt, 1.0])
        heights = np.array([limits.min_height + 0.02, limits.max_height - 0.02]) - row[2]
        self._bounds = (
            np.r_[-1.0, -1.0, heights[0], -turn, np.minimum(lower - row[7:], 0)],
            np.r_[1.0, 1.0, heights[1], turn, np.maximum(upper - row[7:], 0)],
        )

    def solve(self, guess: Array) -> Reached:
        change = least_squares(
            lambda x: self._residuals(x[None])[0],
            np.clip(guess, *self._bounds),
            self._jacobian,
            self._bounds,
            x_scale=_EFFORT,
            ftol=1e-4,
            max_nfev=60,
        ).x
        distance, _ = errors(self._goals, changed(self._row, change[None])[0], self._robot)
        return Reached(change, distance, float(((change / _EFFORT) ** 2).sum()))

    def _jacobian(self, change: Array) -> Array:
        rows = self._residuals(np.vstack([change, change + _NUDGE * np.eye(len(change))]))
        return (rows[1:] - rows[0]).T / _NUDGE

    def _residuals(self, changes: Array) -> Array:
        qpos, place = changed(self._row, changes), self._moment.place
        positions, rotations = self._robot.link_poses(qpos)
        overlaps = np.maximum(self._gaps - clearances(self._robot, positions, rotations), 0.0)
        parts = [changes / _EFFORT, overlaps / _OVERLAP]
        for link, goal in self._goals.items():
            parts.append((positions[:, link] - goal.position) / _POSITION)
            if goal.rotation is not None:
                parts.append((rotations[:, link] - goal.rotation) / _ROTATION)
        if self._moment.pose is None:
            drift = _centre_of_mass(self._robot, positions, rotations) - self._centre
            excess = np.maximum(np.abs(drift) - _MOST_IMBALANCE_M, 0.0)
            parts += [drift / _BALANCE, excess / _POSITION]
        if place:
            parts.append((qpos[:, :2] - place.position) / _POSITION)
            if place.yaw is not None:
                parts.append(wrap(heading(qpos[:, 3:7]) - place.yaw) / _ROTATION * 4)
        return np.hstack([part.reshape(len(changes), -1) for part in parts])


def _centre_of_mass(robot: Robot, positions: Array, rotations: Array) -> Array:
    """(T, 2), above the floor."""
    shares, centres = _masses(robot)
    return (shares @ (positions + (rotations @ centres[..., None])[..., 0]))[:, :2]


@cache
def _masses(robot: Robot) -> tuple[Array, Array]:
    """Each link's share of the mass, and its centre, with whatever is fixed to it."""
    model = pin.buildModelFromUrdf(str(robot.urdf), pin.JointModelFreeFlyer())
    bodies = [model.inertias[i] for i in (1, *map(model.getJointId, JOINTS))]
    masses = np.array([body.mass for body in bodies])
    return masses / masses.sum(), np.array([body.lever for body in bodies])

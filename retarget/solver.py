"""One frame after another, each from one or a few small quadratic programs."""

from __future__ import annotations

from itertools import product

import daqp
import numpy as np
import pinocchio as pin

from motion_gen.core.joints import FPS, PELVIS, Array, per_joint
from motion_gen.core.limits import Limits
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat, unflipped

from .apart import Apart
from .bounds import PelvisBounds, Range
from .kinematics import STEP_WIDTH, TO_CONFIGURATION, TO_QPOS, Kinematics
from .tasks import DAMPING, POSTURE, Tasks

_MOST_STEPS = 5  # in one frame
# After a longer step (m or rad) the linear model is off by a millimetre at a foot, so step again.
_TRUSTED = np.r_[[0.05] * 6, per_joint([0.05] * 4 + [0.1] * 2, [0.1] * 3, [0.12] * 4 + [0.3] * 3)]
_SOFT = 8  # DAQP's mark for a constraint that gives way if it must
_FREE = 1e30
_END_SPEED_SHARE = 0.97

# A ball of speeds is replaced by the polyhedron with these normals, which fits inside it.
_FACES = np.array(
    [n for n in product(range(-2, 3), repeat=3) if n > (0, 0, 0) and np.gcd.reduce(n) == 1]
)
_FACES = _FACES / np.linalg.norm(_FACES, axis=1, keepdims=True)
_FACE_SHARE = 0.92


class Solver:
    """Joint and pelvis limits always hold. The floor, clearances, and hand and foot speed come
    next, and hold wherever those limits let them. The tasks get what is left."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.kinematics = Kinematics(robot)
        self.tasks = Tasks(robot, self.kinematics)
        self.joints = Range(
            limits.lower, limits.upper, limits.joint_speed, limits.joint_acceleration
        )
        self.pelvis = PelvisBounds(limits)
        self._apart = Apart(robot, self.kinematics)
        self._end_steps = np.repeat([limits.hand_speed, limits.foot_speed], 2) / FPS
        self._ends_limited = np.isfinite(self._end_steps).any()
        self._posture = np.r_[np.zeros(6), np.full(STEP_WIDTH - 6, POSTURE)]
        self._stiffness = np.diag(self._posture + DAMPING)

    def follow(self, earlier: Array, poses: Poses) -> Array:
        """A qpos row for each of `poses`, after the two rows `earlier`."""
        data = self.kinematics.model.createData()
        quats = unflipped(np.r_[earlier[:, 3:7], matrix_to_quat(poses.rotations[:, PELVIS])])
        rows = np.c_[
            np.r_[earlier[:, :3], poses.positions[:, PELVIS]],
            quats,
            np.r_[earlier[:, 7:], poses.joints],
        ].take(TO_CONFIGURATION, axis=1)
        changes = np.diff(rows, axis=0)
        changes[1] = changes[0]  # how the source came to its first frame is not known
        targets, weights = self.tasks.goals(poses, poses.contacts)
        for t in range(len(poses)):
            rows[t + 2] = self._frame(
                data, *rows[t : t + 3], changes[t + 1], targets[t], weights[t]
            )
        return rows[2:].take(TO_QPOS, axis=1)

    def _frame(
        self,
        data: pin.Data,
        before: Array,
        last: Array,
        source: Array,
        change: Array,
        targets: Array,
        weights: Array,
    ) -> Array:
        model = self.kinematics.model
        box = self.joints.next(before[7:], last[7:])
        guess = pin.normalize(model, last + change)
        # Posture and damping both pull each joint towards an angle, so they act as one spring.
        rest = (POSTURE * source[7:] + DAMPING * guess[7:]) / (POSTURE + DAMPING)
        guess[7:] = np.minimum(np.maximum(guess[7:], box[0]), box[1])
        pelvis_held, ends = False, None
        if self._ends_limited:
            were = self.tasks.markers.world(self.kinematics.at(data, last)[0])[Tasks.ENDS]
        for steps_left in range(_MOST_STEPS - 1, -1, -1):
            step = self._step(data, guess, rest, box, targets, weights, pelvis_held, ends)
            guess = pin.integrate(model, guess, step)
            done = (np.abs(step) < _TRUSTED).all()
            if not pelvis_held and not self.pelvis.hold(before, last, guess):
                guess[:7] = self.pelvis.nearest(before, last, guess)
                pelvis_held, done = True, False
            if self._ends_limited and steps_left:
                are = self.tasks.markers.world(self.kinematics.at(data, guess)[0])[Tasks.ENDS]
                if (np.linalg.norm(are - were, axis=1) > _END_SPEED_SHARE * self._end_steps).any():
                    ends, done = were, False
            if done:
                break
        guess[7:] = np.minimum(np.maximum(guess[7:], box[0]), box[1])
        return guess

    def _step(
        self,
        data: pin.Data,
        guess: Array,
        rest: Array,
        box: Array,
        targets: Array,
        weights: Array,
        pelvis_held: bool,
        ends: Array | None,
    ) -> Array:
        tasks = self.tasks
        frames, flow = self.kinematics.at(data, guess)
        markers = tasks.markers.world(frames)
        jacobians = tasks.markers.jacobians(markers, flow)
        weighted = jacobians.reshape(-1, STEP_WIDTH) * weights[:, None]
        hessian = weighted.T.dot(weighted) + self._stiffness
        gradient = ((markers - targets).ravel() * weights).dot(weighted)
        gradient[6:] += (POSTURE + DAMPING) * (guess[7:] - rest)

        pairs, overlaps = self._apart.constraints(frames, flow)
        rows = [jacobians[tasks.above_floor, 2], pairs]
        pelvis = np.full(6, 0.0 if pelvis_held else _FREE)
        low, high = box - guess[7:]
        least = [-pelvis, low, tasks.least_heights - markers[tasks.above_floor, 2], overlaps]
        most = [pelvis, high, np.full(len(rows[0]) + len(pairs), _FREE)]
        if ends is not None:
            rows.append((_FACES @ jacobians[Tasks.ENDS]).reshape(-1, STEP_WIDTH))
            moved = (markers[Tasks.ENDS] - ends) @ _FACES.T
            allowed = np.minimum(_FACE_SHARE * self._end_steps[:, None], _FREE)
            least.append((-allowed - moved).ravel())
            most.append((allowed - moved).ravel())
        lower, upper = np.concatenate(least), np.concatenate(most)
        sense = np.zeros(len(lower), dtype=np.intc)
        sense[STEP_WIDTH:] = _SOFT
        step, _, status, _ = daqp.solve(
            hessian, gradient, np.concatenate(rows), upper, lower, sense, rho_soft=1e-4
        )
        return step if status > 0 else np.zeros(STEP_WIDTH)

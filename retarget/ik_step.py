"""One Gauss-Newton step of whole-body inverse kinematics, as a quadratic program.

Both solvers are loops around this: `TrajectorySolver` over frames, and `PoseSolver` on one pose.
With x the markers' positions, J their Jacobian, q the joint angles and Δ the step:

    minimise    ‖w ∘ (x + J Δ − targets)‖² + k ‖q + Δq − rest‖² + DAMPING ‖Δpelvis‖²
    subject to  box[0] ≤ q + Δq ≤ box[1]                                       (hard)
                markers above the floor, capsules apart, hand and foot speed   (soft)

where k = POSTURE + DAMPING. A soft constraint gives way only where the hard ones force it to.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import daqp
import numpy as np
import pinocchio as pin

from motion_gen.core.g1 import FOOT_OUTLINE, SOLE
from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits

from .kinematics import STEP_WIDTH, Kinematics
from .self_collision import SelfCollisionLimit
from .tasks import DAMPING, POSTURE, TaskMarkers

_SOFT = 8  # DAQP's flag for a soft constraint
_SOFTNESS = 1e-4  # the share of a conflict with the tasks by which it gives way
_UNBOUNDED = 1e30

# A speed limit is a ball. It is replaced by a polyhedron with these normals, which fits inside.
_LATTICE = [n for n in product(range(-2, 3), repeat=3) if n > (0, 0, 0) and np.gcd.reduce(n) == 1]
_FACES = _LATTICE / np.linalg.norm(_LATTICE, axis=1, keepdims=True)
_FACE_SHARE = 0.92  # of the ball's radius
_FLIGHT_SHARE = 0.85  # of `Limits.flight_height`
# Which of the floor's constraints are those of the soles' corners.
_SOLE_ROWS = np.r_[0 : len(SOLE), len(FOOT_OUTLINE) : len(FOOT_OUTLINE) + len(SOLE)]


@dataclass(slots=True)
class StepTargets:
    """What one step aims for, and within which joint angles."""

    targets: Array  # (K, 3), m: for the `TaskMarkers.tracked` markers
    weights: Array  # (3 K,): the square roots of their costs
    rest: Array  # (29,), rad: the posture that the joints are pulled towards
    box: Array  # (2, 29), rad: the least and the greatest joint angles
    pelvis_held: bool = False
    ends: Array | None = None  # (4, 3), m: hands and feet a frame ago, if their speed is bounded


@dataclass(slots=True)
class QuadraticProgram:
    """Minimise ½ Δᵀ hessian Δ + gradientᵀ Δ subject to lower ≤ (Δ, rows Δ) ≤ upper.

    The 35 bounds on Δ itself are hard, and those on `rows` are soft.
    """

    hessian: Array
    gradient: Array
    rows: Array
    lower: Array
    upper: Array

    def add_task(self, error: Array, jacobian: Array) -> None:
        """Adds ½ ‖error + jacobian Δ‖² to the cost."""
        self.hessian += jacobian.T @ jacobian
        self.gradient += error @ jacobian

    def add_limit(self, rows: Array, lower: Array, upper: Array) -> None:
        """Adds the soft constraints lower ≤ rows Δ ≤ upper."""
        self.rows = np.concatenate((self.rows, rows))
        self.lower = np.concatenate((self.lower, lower))
        self.upper = np.concatenate((self.upper, upper))

    def bound_step(self, radius: Array) -> None:
        """Keeps each value of Δ within ±radius: a trust region."""
        self.lower[:STEP_WIDTH] = np.maximum(self.lower[:STEP_WIDTH], -radius)
        self.upper[:STEP_WIDTH] = np.minimum(self.upper[:STEP_WIDTH], radius)

    def solve(self, softness: float = _SOFTNESS) -> Array:
        """The best step, or zero if there is none. Soft constraints yield more with `softness`."""
        flags = np.zeros(len(self.upper), np.intc)
        flags[STEP_WIDTH:] = _SOFT
        step, _, status, _ = daqp.solve(
            self.hessian, self.gradient, self.rows, self.upper, self.lower, flags,
            rho_soft=softness,
        )  # fmt: skip
        return step if status > 0 else np.zeros(STEP_WIDTH)


class IkStep:
    """Linearises the link tasks and the limits about a configuration."""

    def __init__(
        self,
        kinematics: Kinematics,
        tasks: TaskMarkers,
        self_collision: SelfCollisionLimit,
        limits: Limits,
    ) -> None:
        self._kinematics, self._tasks, self._self_collision = kinematics, tasks, self_collision
        # How far each hand and foot may move in a frame, m.
        self.end_steps = np.repeat([limits.hand_speed, limits.foot_speed], 2) / FPS
        self._face_steps = np.minimum(_FACE_SHARE * self.end_steps[:, None], _UNBOUNDED)
        self._flight = _FLIGHT_SHARE * limits.flight_height
        self._stiffness = np.diag(np.r_[[DAMPING] * 6, [POSTURE + DAMPING] * (STEP_WIDTH - 6)])
        most = STEP_WIDTH + len(tasks.least_heights) + self_collision.most_rows
        self._unbounded = np.full(most, _UNBOUNDED)

    def program(
        self, data: pin.Data, configuration: Array, wanted: StepTargets
    ) -> QuadraticProgram:
        """For a step from `configuration`, whose joints must be inside `wanted.box`."""
        tasks, joints = self._tasks, configuration[7:]
        frames = self._kinematics.link_frames(data, configuration)
        basis = self._kinematics.jacobian_basis(data, configuration)
        markers = tasks.markers.world(frames)
        jacobians = tasks.markers.jacobians(markers, basis)
        weighted = jacobians[tasks.tracked].reshape(-1, STEP_WIDTH) * wanted.weights[:, None]
        hessian = weighted.T.dot(weighted) + self._stiffness
        errors = (markers[tasks.tracked] - wanted.targets).ravel() * wanted.weights
        gradient = errors.dot(weighted)
        gradient[6:] += (POSTURE + DAMPING) * (joints - wanted.rest)

        pairs, overlaps = self._self_collision.constraints(joints)
        rows = np.concatenate((jacobians[tasks.above_floor, 2], pairs))
        depths = tasks.least_heights - markers[tasks.above_floor, 2]
        upper = self._unbounded[: STEP_WIDTH + len(rows)].copy()
        upper[6:STEP_WIDTH] = wanted.box[1] - joints
        if self._flight < _UNBOUNDED:
            lowest = _SOLE_ROWS[depths.take(_SOLE_ROWS).argmax()]
            upper[STEP_WIDTH + lowest] = self._flight + depths[lowest]
        if wanted.pelvis_held:
            upper[:6] = 0.0
        lower = np.concatenate((-upper[:6], wanted.box[0] - joints, depths, overlaps))
        program = QuadraticProgram(hessian, gradient, rows, lower, upper)
        if wanted.ends is not None:
            moved = (markers[TaskMarkers.ENDS] - wanted.ends) @ _FACES.T
            program.add_limit(
                (_FACES @ jacobians[TaskMarkers.ENDS]).reshape(-1, STEP_WIDTH),
                (-self._face_steps - moved).ravel(),
                (self._face_steps - moved).ravel(),
            )
        return program

"""The quadratic program for one Gauss-Newton step.

minimise   |weights (markers + J step − targets)|² + stiffness |joints + step − rest|²
subject to the box on the joints and, as far as that allows, the floor and the clearances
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
from .tasks import DAMPING, POSTURE, Tasks

_SOFT = 8  # DAQP's mark for a constraint that gives way if it must
_SOFTNESS = 1e-4  # the share of a conflict with the tasks by which it does
_FREE = 1e30

# A ball of speeds is replaced by a polyhedron with these normals, which fits inside it.
_LATTICE = [n for n in product(range(-2, 3), repeat=3) if n > (0, 0, 0) and np.gcd.reduce(n) == 1]
_FACES = _LATTICE / np.linalg.norm(_LATTICE, axis=1, keepdims=True)
_FACE_SHARE = 0.92
_FLIGHT_SHARE = 0.85
_SOLE_ROWS = np.r_[
    0 : len(SOLE), len(FOOT_OUTLINE) : len(FOOT_OUTLINE) + len(SOLE)
]  # of the floor's


@dataclass(slots=True)
class Demand:
    """What one frame asks for."""

    targets: Array  # (K, 3) for the markers
    weights: Array  # (3 K,)
    rest: Array  # (29,) rad
    box: Array  # (2, 29) rad: the least and the greatest joint angles
    pelvis_held: bool = False
    ends: Array | None = None  # (4, 3): where hands and feet were, if their speed is to be bounded


class Program:
    def __init__(
        self,
        kinematics: Kinematics,
        tasks: Tasks,
        self_collision: SelfCollisionLimit,
        limits: Limits,
    ) -> None:
        self._kinematics, self._tasks, self._self_collision = kinematics, tasks, self_collision
        # How far each hand and foot may move in a frame, m.
        self.end_steps = np.repeat([limits.hand_speed, limits.foot_speed], 2) / FPS
        self._face_steps = np.minimum(_FACE_SHARE * self.end_steps[:, None], _FREE)
        self._flight = _FLIGHT_SHARE * limits.flight_height
        self._stiffness = np.diag(np.r_[[DAMPING] * 6, [POSTURE + DAMPING] * (STEP_WIDTH - 6)])
        most = STEP_WIDTH + len(tasks.least_heights) + self._self_collision.pairs + 4 * len(_FACES)
        self._senses = np.where(np.arange(most) < STEP_WIDTH, 0, _SOFT).astype(np.intc)
        self._unbounded = np.full(most, _FREE)

    def step(self, data: pin.Data, configuration: Array, demand: Demand) -> Array:
        """The best step from `configuration`, whose joints are inside the box."""
        tasks, joints = self._tasks, configuration[7:]
        frames = self._kinematics.frames(data, configuration)
        flow = self._kinematics.flow(data, configuration)
        markers = tasks.markers.world(frames)
        jacobians = tasks.markers.jacobians(markers, flow)
        weighted = jacobians[tasks.wanted].reshape(-1, STEP_WIDTH) * demand.weights[:, None]
        hessian = weighted.T.dot(weighted) + self._stiffness
        gradient = ((markers[tasks.wanted] - demand.targets).ravel() * demand.weights).dot(weighted)
        gradient[6:] += (POSTURE + DAMPING) * (joints - demand.rest)

        pairs, overlaps = self._self_collision.constraints(frames, flow)
        rows = np.concatenate((jacobians[tasks.above_floor, 2], pairs))
        depths = tasks.least_heights - markers[tasks.above_floor, 2]
        upper = self._unbounded[: STEP_WIDTH + len(rows)].copy()
        upper[6:STEP_WIDTH] = demand.box[1] - joints
        if self._flight < _FREE:
            lowest = _SOLE_ROWS[depths.take(_SOLE_ROWS).argmax()]
            upper[STEP_WIDTH + lowest] = self._flight + depths[lowest]
        if demand.pelvis_held:
            upper[:6] = 0.0
        lower = np.concatenate((-upper[:6], demand.box[0] - joints, depths, overlaps))
        if demand.ends is not None:
            moved = (markers[Tasks.ENDS] - demand.ends) @ _FACES.T
            rows = np.r_[rows, (_FACES @ jacobians[Tasks.ENDS]).reshape(-1, STEP_WIDTH)]
            lower = np.r_[lower, (-self._face_steps - moved).ravel()]
            upper = np.r_[upper, (self._face_steps - moved).ravel()]
        senses = self._senses[: len(upper)].copy()
        step, _, status, _ = daqp.solve(
            hessian, gradient, rows, upper, lower, senses, rho_soft=_SOFTNESS
        )
        return step if status > 0 else np.zeros(STEP_WIDTH)

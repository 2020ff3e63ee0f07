"""The self-collision limit: linear constraints that keep the robot's capsules apart.

For two capsules that are d apart along the unit normal n, with J the Jacobians of their nearest
points, a step Δ must keep

    d + nᵀ (J_b − J_a) Δ ≥ clearance

MuJoCo's collision stage gives d and nᵀ (J_b − J_a) for all near pairs at once.
"""

from __future__ import annotations

import threading
from functools import cache

import mujoco
import numpy as np

from motion_gen.core.joints import WAIST, Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.shapes import capsules, collision_pairs

from .kinematics import STEP_WIDTH

_CLEARANCE_M = 0.01
_PASSING_M = 0.018  # between an arm and a leg, which swing past one another at speed
_NEAR_M = 0.06  # pairs further apart are left out of a step


class SelfCollisionLimit:
    """Constrains the pairs that are near each other. With `may_touch` the clearance is zero."""

    def __init__(self, robot: Robot, may_touch: bool = False) -> None:
        spec, pairs = _capsule_tree(robot), collision_pairs(robot)
        links = np.array([shape.link for shape in capsules(robot)])
        part = np.digitize(links - 1, [0, WAIST.start, WAIST.stop])  # pelvis, legs, torso, arms
        for a, b in pairs:
            passing = {part[a], part[b]} == {1, 3}
            clearance = 0.0 if may_touch else _PASSING_M if passing else _CLEARANCE_M
            spec.add_pair(geomname1=str(a), geomname2=str(b), condim=1, margin=clearance + _NEAR_M)
        self.most_rows = 2 * len(pairs)  # parallel capsules meet at two points
        self._model, self._thread = spec.compile(), threading.local()

    def constraints(self, joints: Array) -> tuple[Array, Array]:
        """Rows (M, 35) and bounds (M,), m: `rows @ step >= bounds` keeps every pair apart.

        The rows are valid until this thread's next call.
        """
        if not hasattr(self._thread, "data"):
            self._thread.data = mujoco.MjData(self._model)
        model, data = self._model, self._thread.data
        data.qpos[7:] = joints
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_collision(model, data)
        mujoco.mj_makeConstraint(model, data)
        return data.efc_J.reshape(-1, STEP_WIDTH), data.efc_margin - _NEAR_M - data.efc_pos


@cache
def self_collision_of(robot: Robot, may_touch: bool = False) -> SelfCollisionLimit:
    """Built once for each robot."""
    return SelfCollisionLimit(robot, may_touch)


def _capsule_tree(robot: Robot) -> mujoco.MjSpec:
    """The robot's joints and capsules, each named by its number. None collides unless paired."""
    spec = mujoco.MjSpec()
    spec.compiler.boundmass = spec.compiler.boundinertia = 1.0  # a link needs some, unused
    spec.option.jacobian = mujoco.mjtJacobian.mjJAC_DENSE
    bodies = [spec.worldbody.add_body()]
    bodies[0].add_freejoint()
    for parent, origin, axis in zip(robot.parents, robot.origins, robot.axes, strict=True):
        bodies.append(
            bodies[parent].add_body(pos=origin[:3, 3], quat=matrix_to_quat(origin[:3, :3]))
        )
        bodies[-1].add_joint(axis=axis)
    for number, shape in enumerate(capsules(robot)):
        size = shape.radius, 0, 0
        geom = bodies[shape.link].add_geom(name=str(number), size=size, contype=0, conaffinity=0)
        if np.linalg.norm(shape.end - shape.start) > 1e-4:
            geom.type, geom.fromto = mujoco.mjtGeom.mjGEOM_CAPSULE, np.r_[shape.start, shape.end]
        else:
            geom.pos = shape.start
    return spec

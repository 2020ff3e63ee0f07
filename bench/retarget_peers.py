"""mink and pink, given the retargeter's tasks, joint limits, capsules and QP solver.

Each takes one step a frame, with its targets made beforehand. mink also keeps the soles above the
floor. Neither is asked to lock the feet, bound the pelvis or limit acceleration.
"""

from __future__ import annotations

from collections.abc import Callable

import coal
import mink
import numpy as np
import pink
import pinocchio as pin

from motion_gen.core.g1 import SOLE
from motion_gen.core.joints import FEET, FPS, JOINTS, LINKS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules, collision_pairs
from motion_gen.retarget.kinematics import TO_CONFIGURATION, TO_QPOS, Kinematics
from motion_gen.retarget.tasks import DAMPING, POSTURE, TRACKING_TASKS
from motion_gen.sim.model import Servos, build_model

Job = Callable[[], Array]  # gives a qpos row for each pose

_COSTS = [
    (link, task.position_cost**0.5, task.rotation_cost**0.5)
    for task in TRACKING_TASKS
    for link in task.links
]
_CLEARANCE_M, _NEAR_M, _NEAREST_PAIRS = 0.005, 0.06, 8


def with_mink(robot: Robot, limits: Limits, start: Array, poses: Poses, apart: bool) -> Job:
    model = build_model(robot, Servos(np.ones(len(JOINTS)), np.ones(len(JOINTS))))
    model.jnt_range[1:] = np.c_[limits.lower, limits.upper]
    frames = [mink.FrameTask(LINKS[link], "body", place, turn) for link, place, turn in _COSTS]
    posture = mink.PostureTask(model, POSTURE**0.5)
    speeds = dict(zip(JOINTS, limits.joint_speed, strict=True))
    bounds = [mink.ConfigurationLimit(model), mink.VelocityLimit(model, speeds)]
    if apart:
        model.geom_contype[:] = model.geom_conaffinity[:] = 1
        pairs = [([f"capsule {a}"], [f"capsule {b}"]) for a, b in collision_pairs(robot)]
        pairs.append(
            (["floor"], [f"{LINKS[f]} corner {i}" for f in FEET for i in range(len(SOLE))])
        )
        bounds.append(mink.CollisionAvoidanceLimit(model, pairs, 0.85, _CLEARANCE_M, _NEAR_M))
    targets = [
        [mink.SE3.from_matrix(pin.SE3(turns[link], at[link]).homogeneous) for link, *_ in _COSTS]
        for at, turns in zip(poses.positions, poses.rotations, strict=True)
    ]
    postures = np.c_[np.tile(start[:7], (len(poses), 1)), poses.joints]

    def job() -> Array:
        state, rows = mink.Configuration(model, start), []
        for wanted, angles in zip(targets, postures, strict=True):
            for task, target in zip(frames, wanted, strict=True):
                task.set_target(target)
            posture.set_target(angles)
            tasks = [*frames, posture]
            velocity = mink.solve_ik(state, tasks, 1 / FPS, "daqp", DAMPING, limits=bounds)
            state.integrate_inplace(velocity, 1 / FPS)
            rows.append(state.q)
        return np.array(rows)

    return job


def with_pink(robot: Robot, limits: Limits, start: Array, poses: Poses, apart: bool) -> Job:
    model = Kinematics(robot).model
    model.lowerPositionLimit = np.r_[[-np.inf] * 7, limits.lower]
    model.upperPositionLimit = np.r_[[np.inf] * 7, limits.upper]
    model.velocityLimit = np.r_[[np.inf] * 6, limits.joint_speed]
    for link, *_ in _COSTS:
        model.addFrame(pin.Frame(LINKS[link], link + 1, pin.SE3.Identity(), pin.FrameType.BODY))
    frames = [pink.FrameTask(LINKS[link], place, turn) for link, place, turn in _COSTS]
    posture = pink.PostureTask(POSTURE**0.5)
    shapes = _geometry(robot) if apart else None
    barrier = pink.barriers.SelfCollisionBarrier(_NEAREST_PAIRS, 20.0, 0.0, _CLEARANCE_M)
    targets = [
        [pin.SE3(turns[link], at[link]) for link, *_ in _COSTS]
        for at, turns in zip(poses.positions, poses.rotations, strict=True)
    ]
    first = start[TO_CONFIGURATION]
    postures = np.c_[np.tile(first[:7], (len(poses), 1)), poses.joints]

    def job() -> Array:
        state, rows = (
            pink.Configuration(model, model.createData(), first, collision_model=shapes),
            [],
        )
        for wanted, angles in zip(targets, postures, strict=True):
            for task, target in zip(frames, wanted, strict=True):
                task.set_target(target)
            posture.set_target(angles)
            velocity = pink.solve_ik(
                state,
                [*frames, posture],
                1 / FPS,
                "daqp",
                DAMPING,
                barriers=[barrier] * apart,
                safety_break=False,
            )
            state.integrate_inplace(velocity, 1 / FPS)
            rows.append(state.q)
        return np.array(rows)[:, TO_QPOS]

    return job


def _geometry(robot: Robot) -> pin.GeometryModel:
    shapes = pin.GeometryModel()
    for name, link, start, end, radius in capsules(robot):
        span = end - start + (0, 0, 1e-9)
        turn = pin.Quaternion.FromTwoVectors(np.array([0.0, 0.0, 1.0]), span).matrix()
        shape = coal.Capsule(radius, np.linalg.norm(span))
        placement = pin.SE3(turn, (start + end) / 2)
        shapes.addGeometryObject(pin.GeometryObject(name, link + 1, placement, shape))
    for a, b in collision_pairs(robot).tolist():
        shapes.addCollisionPair(pin.CollisionPair(a, b))
    return shapes

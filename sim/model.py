"""The MuJoCo model: the URDF's masses and limits, our capsules, joint servos and a flat floor."""

from __future__ import annotations

from dataclasses import dataclass

import mujoco
import numpy as np
import pinocchio

from motion_gen.core.errors import InputError
from motion_gen.core.g1 import ARMATURE, SOLE, SOLE_BALL_RADIUS_M
from motion_gen.core.hold import PALM_AT
from motion_gen.core.inertia import link_inertias
from motion_gen.core.joints import FEET, HANDS, JOINTS, LINKS, TORSO, Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.shapes import capsules, collision_pairs
from motion_gen.core.step import Box

from .box import add_box

STEP_S = 0.005
PAYLOAD_AT = (0.0, 0.0, 0.15)  # m, in the torso's frame


@dataclass(frozen=True, eq=False)
class Servos:
    """Gains of the 29 position loops that a tracker commands."""

    stiffness: Array  # N m/rad
    damping: Array  # N m s/rad


def build_model(
    robot: Robot,
    servos: Servos,
    payload_kg: float = 0.0,
    friction: float = 1.0,
    box: Box | None = None,
) -> mujoco.MjModel:
    """The robot on a flat floor.

    The model's qpos is a qpos row, its controls are joint targets, and body i + 1 is `LINKS[i]`.
    A `box` adds its own pose to the end of qpos.
    """
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    spec.compiler.balanceinertia = True
    spec.option.timestep = STEP_S
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.tolerance = 1e-4
    spec.option.disableflags |= mujoco.mjtDisableBit.mjDSBL_ISLAND  # there is only ever one
    bodies = _add_links(spec, robot, payload_kg)
    _add_servos(spec, robot, servos)
    _add_contacts(spec, robot, bodies, friction)
    if box:
        add_box(spec, box)
    try:
        return spec.compile()
    except ValueError as error:
        raise InputError(f"cannot simulate the URDF {robot.urdf}: {error}") from error


def set_load(model: mujoco.MjModel, robot: Robot, load_kg: float) -> None:
    """Put half of a load in each palm, in place of any that was there."""
    share = pinocchio.Inertia(load_kg / 2, np.array(PALM_AT), np.zeros((3, 3)))
    for link in HANDS:
        inertia, body = link_inertias(robot)[link] + share, model.body(LINKS[link])
        moments, axes = np.linalg.eigh(inertia.inertia)
        body.mass, body.ipos, body.inertia = inertia.mass, inertia.lever, moments
        body.iquat = matrix_to_quat(axes * np.linalg.det(axes))
    mujoco.mj_setConst(model, mujoco.MjData(model))


def _add_links(spec: mujoco.MjSpec, robot: Robot, payload_kg: float) -> list[mujoco.MjsBody]:
    bodies = [spec.worldbody.add_body(name=LINKS[0])]
    bodies[0].add_freejoint()
    for j, (parent, origin) in enumerate(zip(robot.parents, robot.origins, strict=True)):
        body = bodies[parent].add_body(
            name=LINKS[j + 1], pos=origin[:3, 3], quat=matrix_to_quat(origin[:3, :3])
        )
        span = (robot.lower[j], robot.upper[j])
        body.add_joint(name=JOINTS[j], axis=robot.axes[j], range=span, armature=ARMATURE[j])
        bodies.append(body)
    inertias = list(link_inertias(robot))
    inertias[TORSO] = inertias[TORSO] + pinocchio.Inertia(
        payload_kg, np.array(PAYLOAD_AT), np.zeros((3, 3))
    )
    for body, inertia in zip(bodies, inertias, strict=True):
        body.explicitinertial = True
        body.mass, body.ipos = inertia.mass, inertia.lever
        body.fullinertia = inertia.inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
    return bodies


def _add_servos(spec: mujoco.MjSpec, robot: Robot, servos: Servos) -> None:
    for j, name in enumerate(JOINTS):
        servo = spec.add_actuator(target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
        servo.set_to_position(kp=servos.stiffness[j], kv=servos.damping[j])
        servo.forcerange = (-robot.torque[j], robot.torque[j])


def _add_contacts(
    spec: mujoco.MjSpec, robot: Robot, bodies: list[mujoco.MjsBody], friction: float
) -> None:
    """Naming every pair that can touch spares MuJoCo its broad phase."""
    kind, named_only = mujoco.mjtGeom, {"contype": 0, "conaffinity": 0}
    spec.worldbody.add_geom(name="floor", type=kind.mjGEOM_PLANE, size=(0, 0, 1), **named_only)
    on_floor = []
    for foot in FEET:
        for number, corner in enumerate(SOLE):
            on_floor.append(f"{LINKS[foot]} corner {number}")
            centre, size = corner + np.array([0, 0, SOLE_BALL_RADIUS_M]), (SOLE_BALL_RADIUS_M, 0, 0)
            bodies[foot].add_geom(name=on_floor[-1], pos=centre, size=size, **named_only)
    for number, capsule in enumerate(capsules(robot)):
        geom = bodies[capsule.link].add_geom(
            name=f"capsule {number}", pos=capsule.start, size=(capsule.radius, 0, 0), **named_only
        )
        if np.linalg.norm(capsule.end - capsule.start) > 1e-4:
            geom.type, geom.pos = kind.mjGEOM_CAPSULE, (0, 0, 0)
            geom.fromto = np.r_[capsule.start, capsule.end]
        if capsule.link not in FEET:  # whose capsules reach below the soles
            on_floor.append(geom.name)
    for name in on_floor:
        spec.add_pair(geomname1="floor", geomname2=name, friction=(friction, friction, 0, 0, 0))
    for a, b in collision_pairs(robot):
        spec.add_pair(geomname1=f"capsule {a}", geomname2=f"capsule {b}", condim=1)

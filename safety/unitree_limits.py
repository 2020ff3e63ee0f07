"""Refuses motion that Unitree's stock controller cannot do.

That controller takes targets for the waist and arms, and a walking velocity. It picks its own
footsteps, so a motion passes only if its legs do no more than stand or walk.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field

from motion_gen.core.errors import Violation
from motion_gen.core.joints import FEET, FPS, HANDS, JOINTS, SIDES, UPPER_BODY, WAIST, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import tilt, wrap
from motion_gen.core.settings import Settings

STILL_M_S, STILL_RAD_S = 0.02, 0.04  # feet that travel and turn no faster are standing
STRIDE_FRAMES = 24  # the feet travel in surges, one a step, which cancel over a stride

_CROUCH_M = 0.12
_TILT_RAD = 0.3
_FOOT_LIFT_M = 0.14
_FLIGHT_M = 0.02
_STRIDE_M = 0.6
_ONE_LEG_S = 0.8
# The controller cannot foresee the upper body, and stomps if its weight shifts during a walk.
WALKING_BEND_RAD = 0.2
WALKING_REACH_M = 0.3  # of the hands' midpoint from the pelvis


class UnitreeLimits(Settings):
    """The speeds that Unitree's controller may be asked for; ROS parameters `unitree.*`."""

    arm_speed: float = Field(
        default=5.0, gt=0, le=10, description="The fastest that waist and arm joints move, rad/s"
    )
    walk_speed: float = Field(default=0.8, gt=0, le=1, description="The fastest walk, m/s")
    turn_rate: float = Field(default=1.0, gt=0, le=1.5, description="The fastest turn, rad/s")


class _Bound(NamedTuple):
    """A quantity that may not exceed `limit`, for each frame and each of `parts`."""

    name: str
    parts: Sequence[str]
    values: Array  # (T, parts), or (T,) for one part
    limit: float
    unit: str


def check(trajectory: Trajectory, robot: Robot, limits: UnitreeLimits) -> Violation | None:
    """The first bound that the motion exceeds, or None. Frames count from the motion's first."""
    qpos = trajectory.motion.qpos
    positions, rotations = robot.link_poses(qpos)
    legs = _leg_bounds(qpos, positions, rotations, robot)
    for bound in (*legs, *_speed_bounds(qpos, positions, rotations, limits)):
        values = np.column_stack([bound.values])
        for frame, part in np.argwhere(values > bound.limit).tolist():
            name, value = f"beyond Unitree's controller, {bound.name}", float(values[frame, part])
            return Violation(name, frame, bound.parts[part], value, bound.limit, bound.unit)
    return None


def feet_travel(positions: Array, rotations: Array, rows: int) -> Array:
    """(T - rows, 3): how far the feet go forward and left, m, and turn, rad, in `rows` rows.

    The arguments are T rows of `Robot.link_poses`. Swaying on planted feet is no travel.
    """
    place = positions[:, FEET, :2].mean(axis=1) @ (1, 1j)  # x + iy, to rotate by multiplying
    yaw = np.angle(rotations[:, FEET][..., :2, 0].sum(axis=1) @ (1, 1j))
    turn = wrap(yaw[rows:] - yaw[:-rows])
    shift = (place[rows:] - place[:-rows]) * np.exp(-1j * (yaw[:-rows] + turn / 2))
    return np.column_stack([shift.real, shift.imag, turn])


def _leg_bounds(qpos: Array, positions: Array, rotations: Array, robot: Robot) -> Iterator[_Bound]:
    feet = [f"{side} foot" for side in SIDES]
    lifts = sole_corners(positions, rotations)[..., 2].min(axis=2)
    left, right = positions[:, FEET, :2].swapaxes(0, 1)
    frames = np.arange(len(qpos))[:, None]
    last_down = np.maximum.accumulate(np.where(lifts > _FLIGHT_M, 0, frames))
    yield _Bound("crouch", ["pelvis"], robot.stand()[2] - qpos[:, 2], _CROUCH_M, "m")
    yield _Bound("lean", ["pelvis"], tilt(qpos[:, 3:7]), _TILT_RAD, "rad")
    yield _Bound("jump", ["lower foot"], lifts.min(axis=1), _FLIGHT_M, "m")
    yield _Bound("lift", feet, lifts, _FOOT_LIFT_M, "m")
    yield _Bound("time in the air", feet, (frames - last_down) / FPS, _ONE_LEG_S, "s")
    gap = np.linalg.norm(left - right, axis=1)
    yield _Bound("stride", ["gap between the feet"], gap, _STRIDE_M, "m")


def _speed_bounds(
    qpos: Array, positions: Array, rotations: Array, limits: UnitreeLimits
) -> Iterator[_Bound]:
    joints, names = qpos[:, 7:], [JOINTS[joint] for joint in UPPER_BODY]
    speeds = np.abs(np.diff(joints, axis=0, prepend=joints[:1])) * FPS
    yield _Bound("speed", names, speeds[:, UPPER_BODY], limits.arm_speed, "rad/s")

    rows = np.arange(-STRIDE_FRAMES, len(qpos)).clip(0)  # as if it had stood until now
    walk = feet_travel(positions[rows], rotations[rows], STRIDE_FRAMES) * FPS / STRIDE_FRAMES
    speed, turn_rate = np.linalg.norm(walk[:, :2], axis=1), np.abs(walk[:, 2])
    yield _Bound("walking speed", ["feet"], speed, limits.walk_speed, "m/s")
    yield _Bound("turn rate", ["feet"], turn_rate, limits.turn_rate, "rad/s")

    walking = (speed > STILL_M_S) | (turn_rate > STILL_RAD_S)
    bends = np.where(walking[:, None], np.abs(joints[:, WAIST][:, 1:]), 0)  # roll and pitch
    yield _Bound("bend while walking", JOINTS[WAIST][1:], bends, WALKING_BEND_RAD, "rad")
    reach = np.linalg.norm(positions[:, HANDS, :2].mean(axis=1) - qpos[:, :2], axis=1)
    yield _Bound(
        "reach while walking", ["hands"], np.where(walking, reach, 0), WALKING_REACH_M, "m"
    )

"""What Unitree's stock controller can make of a whole-body motion: arms, waist and a walk."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from pydantic import Field

from motion_gen.core.errors import Violation
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FEET, FPS, HANDS, JOINTS, SIDES, UPPER_BODY, WAIST, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import tilt, wrap
from motion_gen.core.settings import Settings

# The feet's midpoint moves in surges, one a step. Its mean over this many frames is the walk.
PAST_FRAMES, NEXT_FRAMES = 8, 4
_STILL_M_S, _STILL_RAD_S = 0.02, 0.04

# Beyond these, the legs do something other than stand or walk.
_CROUCH_M = 0.12
_TILT_RAD = 0.3
_FOOT_LIFT_M = 0.14
_FLIGHT_M = 0.02
_STRIDE_M = 0.6
_ONE_LEG_S = 0.8
# The controller cannot foresee the upper body, and stomps if its weight shifts during a walk.
_WALKING_BEND_RAD = 0.2
_WALKING_REACH_M = 0.3  # of the hands' midpoint from the pelvis

_Check = tuple[str, list[str], Array, float, str]  # name, parts, (T, parts) values, limit, unit


class UnitreeLimits(Settings):
    """The speeds that Unitree's controller may be asked for; ROS parameters `unitree.*`."""

    arm_speed: float = Field(
        default=5.0, gt=0, le=10, description="The fastest that waist and arm joints move, rad/s"
    )
    walk_speed: float = Field(default=0.8, gt=0, le=1, description="The fastest walk, m/s")
    turn_rate: float = Field(default=1.0, gt=0, le=1.5, description="The fastest turn, rad/s")


def walking_velocity(
    trajectory: Trajectory, frame: int, robot: Robot, settings: UnitreeLimits
) -> Velocity:
    """The walk that carries the robot as far as the feet go. Swaying on planted feet gives none."""
    ends = np.array([trajectory.row(frame - PAST_FRAMES), trajectory.row(frame + NEXT_FRAMES)])
    forward, left, turn = _walk(*robot.link_poses(ends), 1)[0] / (PAST_FRAMES + NEXT_FRAMES)
    speed = np.hypot(forward, left)
    if speed < _STILL_M_S and abs(turn) < _STILL_RAD_S:
        return Velocity()
    share = settings.walk_speed / max(speed, settings.walk_speed)
    turn = np.clip(turn, -settings.turn_rate, settings.turn_rate)
    return Velocity(float(forward * share), float(left * share), float(turn))


def check(trajectory: Trajectory, robot: Robot, settings: UnitreeLimits) -> Violation | None:
    """The first check that shows the motion to be beyond the stock controller."""
    for name, parts, values, limit, unit in _checks(trajectory, robot, settings):
        if (beyond := np.argwhere(values > limit)).size:
            frame, part = beyond[0]
            cause = f"beyond Unitree's controller, {name}"
            return Violation(
                cause, int(frame), parts[part], float(values[frame, part]), limit, unit
            )
    return None


def _checks(trajectory: Trajectory, robot: Robot, settings: UnitreeLimits) -> Iterator[_Check]:
    qpos = trajectory.motion.qpos
    positions, rotations = robot.link_poses(qpos)
    feet = [f"{side} foot" for side in SIDES]
    lifts = sole_corners(positions, rotations)[..., 2].min(axis=2)
    stride = np.linalg.norm(np.diff(positions[:, FEET, :2], axis=1), axis=2)
    frames = np.arange(len(qpos))[:, None]
    airborne = frames - np.maximum.accumulate(np.where(lifts < _FLIGHT_M, frames, 0))
    yield "crouch", ["pelvis"], robot.stand()[2] - qpos[:, 2:3], _CROUCH_M, "m"
    yield "lean", ["pelvis"], tilt(qpos[:, 3:7])[:, None], _TILT_RAD, "rad"
    yield "jump", ["lower foot"], lifts.min(axis=1, keepdims=True), _FLIGHT_M, "m"
    yield "lift", feet, lifts, _FOOT_LIFT_M, "m"
    yield "time in the air", feet, airborne / FPS, _ONE_LEG_S, "s"
    yield "stride", ["gap between the feet"], stride, _STRIDE_M, "m"

    speeds = np.abs(np.diff(qpos[:, 7:], axis=0, prepend=qpos[:1, 7:]))[:, UPPER_BODY] * FPS
    yield "speed", [JOINTS[joint] for joint in UPPER_BODY], speeds, settings.arm_speed, "rad/s"

    span = 2 * (PAST_FRAMES + NEXT_FRAMES)  # about a stride, so that the surges cancel
    rows = np.r_[np.zeros(span, int), frames[:, 0]]
    walk = _walk(positions[rows], rotations[rows], span) / span
    pace, turn = np.linalg.norm(walk[:, :2], axis=1, keepdims=True), np.abs(walk[:, 2:])
    yield "walking speed", ["feet"], pace, settings.walk_speed, "m/s"
    yield "turn rate", ["feet"], turn, settings.turn_rate, "rad/s"

    walking = (pace > _STILL_M_S) | (turn > _STILL_RAD_S)
    bends = list(JOINTS[WAIST][1:]), walking * np.abs(qpos[:, 7:][:, WAIST][:, 1:])
    yield "bend while walking", *bends, _WALKING_BEND_RAD, "rad"
    reach = np.linalg.norm(positions[:, HANDS, :2].mean(axis=1) - qpos[:, :2], axis=1)
    yield "reach while walking", ["hands"], walking * reach[:, None], _WALKING_REACH_M, "m"


def _walk(positions: Array, rotations: Array, rows: int) -> Array:
    """(T - rows, 3): how far the feet go forward, left and round over `rows` rows, times FPS."""
    place = positions[:, FEET, :2].mean(axis=1) @ (1, 1j)
    yaw = np.angle(rotations[:, FEET][..., :2, 0].sum(axis=1) @ (1, 1j))
    turn = wrap(yaw[rows:] - yaw[:-rows])
    shift = (place[rows:] - place[:-rows]) * np.exp(-1j * (yaw[:-rows] + turn / 2))
    return np.c_[shift.real, shift.imag, turn] * FPS

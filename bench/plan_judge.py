"""A second opinion on a plan that is offered to a standing robot at frame 0.

It is written apart from the gate on purpose, and shares no code or constant with `safety`.
"""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.g1 import SOLE
from motion_gen.core.joints import FEET, FPS, HANDS, STAND, Array
from motion_gen.core.limits import Limits
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.core.robot import Robot


def excess(plan: Plan, look_ahead: int, robot: Robot, limits: Limits) -> float:
    """How far the plan is beyond its worst limit, in that limit's unit."""
    main, stop, brake = plan.trajectory, plan.early_stop or plan.trajectory, plan.brake_frame
    for each in (main, stop):
        if not (np.isfinite(each.motion.qpos).all() and np.isfinite(each.velocities).all()):
            return np.inf
    excesses = [
        brake - 10,
        stop.end - brake - 100,
        _beyond_limits(main, robot, limits),
        _beyond_a_stop(stop.motion.qpos, max(brake, 2)),
    ]
    if plan.early_stop:
        excesses += [
            3 - brake,
            _beyond_limits(stop, robot, limits),
            _beyond_a_stop(main.motion.qpos, brake + look_ahead),
            *(np.abs(main.row(frame) - stop.row(frame)).max() for frame in range(brake)),
        ]
    return float(max(excesses))


def _beyond_a_stop(qpos: Array, brake: int) -> float:
    """The ceilings fall with each step, and no joint sets off again or ends in a gesture."""
    last = len(qpos) - 1
    speed, turn_rate = _mean_rates(qpos, brake - 2, brake - 1)
    speed, turn_rate, worst, legs_rest = speed + 0.85, turn_rate + 2.2, 0.0, brake + 20
    for before in range(brake - 1, last, 10):
        went, turned = _mean_rates(qpos, before, before + 10)
        worst = max(worst, went - max(speed, 0.15), turned - max(turn_rate, 0.25))
        legs_rest += 10 if speed > 0.15 else 0
        speed, turn_rate = speed - 0.3, turn_rate - 0.9
    for at_brake, stand, end in zip(
        qpos[min(brake, last), 19:], STAND[12:], qpos[last, 19:], strict=True
    ):
        worst = max(worst, end - max(at_brake, stand) - 0.7, min(at_brake, stand) - end - 0.7)
    for columns, first, most in ((slice(7, 19), legs_rest, 0.2), (slice(19, 36), brake + 10, 0.7)):
        nearest = np.inf
        for row in qpos[first:]:
            away = np.abs(row[columns] - qpos[last, columns])
            nearest = np.minimum(nearest, away)
            worst = max(worst, (away - nearest).max() - most)
    return worst


def _mean_rates(qpos: Array, first: int, last: int) -> tuple[float, float]:
    """Of the pelvis over the floor, m/s, and of its heading, rad/s. The closing stand lasts."""
    before, after = (qpos[min(frame, len(qpos) - 1)] for frame in (first, last))
    turn = math.remainder(_heading(*after[3:7]) - _heading(*before[3:7]), math.tau)
    seconds = (last - first) / FPS
    return math.dist(before[:2], after[:2]) / seconds, abs(turn) / seconds


def _heading(w: float, x: float, y: float, z: float) -> float:
    return math.atan2(2 * (x * y + w * z), w * w + x * x - y * y - z * z)


def _beyond_limits(trajectory: Trajectory, robot: Robot, limits: Limits) -> float:
    qpos, velocities = trajectory.motion.qpos, trajectory.velocities
    place, quat, joints = qpos[:, :3], qpos[:, 3:7], qpos[:, 7:]
    lean = 2 * np.arctan2(np.hypot(quat[:, 1], quat[:, 2]), np.hypot(quat[:, 0], quat[:, 3]))
    turn = 2 * np.arccos(np.minimum(np.abs(np.einsum("ti,ti->t", quat[1:], quat[:-1])), 1))
    excesses = [
        trajectory.start,
        np.abs(qpos[:3] - robot.stand()),
        np.abs(qpos[-3:] - qpos[-1]),
        np.abs(np.linalg.norm(quat, axis=1) - 1),
        joints - limits.upper,
        limits.lower - joints,
        np.abs(np.diff(joints, axis=0)) * FPS - limits.joint_speed,
        np.abs(np.diff(joints, 2, axis=0)) * FPS**2 - limits.joint_acceleration,
        np.abs(np.gradient(joints, 1 / FPS, axis=0) - velocities),
        place[:, 2] - limits.max_height,
        limits.min_height - place[:, 2],
        lean - limits.tilt,
        np.linalg.norm(np.diff(place, axis=0), axis=1) * FPS - limits.speed,
        np.linalg.norm(np.diff(place, 2, axis=0), axis=1) * FPS**2 - limits.acceleration,
        turn * FPS - limits.turn_rate,
        max(abs(place[-1, 2] - 0.75) - 0.07, lean[-1] - 0.3),
        np.abs(joints[-1, :12] - robot.stand()[7:19]) - 0.6,
    ]
    if limits.hand_speed < np.inf:
        positions, rotations = robot.link_poses(qpos)
        speeds = np.linalg.norm(np.diff(positions, axis=0), axis=2) * FPS
        soles = positions[:, FEET, 2:] + rotations[:, FEET, 2] @ SOLE.T
        excesses += [speeds[:, HANDS] - limits.hand_speed, speeds[:, FEET] - limits.foot_speed]
        excesses.append(soles.min(axis=(1, 2)) - limits.flight_height)
    return float(np.max([np.max(excess) for excess in excesses]))

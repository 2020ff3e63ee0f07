"""Judges a run by the simulated robot's motion, and by what its controller was asked to do."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FPS, JOINTS, Array
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules

from .rig import FENCE_M, FaultRig

LONGEST_STOP_S = 4.0
_BEYOND_FENCE_M = 0.3  # of the pelvis
_WATCHED_S = 1.2  # after the robot has come to a stand
_QUIET_FRAMES = 10
# At a standstill, over this many frames, the pelvis and every joint move less than this.
_SPAN_FRAMES, _STILL_M, _STILL_RAD = 5, 0.02, 0.1
_STEP_FRAMES, _WALKING_M_S, _SLOWED_SHARE = 10, 0.25, 0.9
_ROUNDING = 1e-3  # rad, rad/s or rad/s²: SONIC's rows are float32


class Judgement(NamedTuple):
    """Seconds and metres are from when a stand became due until the robot was still."""

    failure: str
    seconds: float
    metres: float
    braking_s: float  # from a call to stop until a walking robot slowed; otherwise NaN
    fence_m: float  # the least from the pelvis to the fence, negative outside; NaN without one
    wall_m: float  # the least from any part of the body to a wall; NaN without one


def judge(rig: FaultRig) -> Judgement:
    """Lets the run go on until the robot stands, and a little longer."""
    ended = len(rig.measured)
    stood = rig.run(LONGEST_STOP_S, lambda: rig.simulated.fallen or _is_still(rig, ended))
    at_rest = len(rig.measured)
    rig.run(_WATCHED_S)
    qpos = np.array(rig.measured)
    stopping = qpos[max(rig.stand_due - 1, 0) :]
    moving = np.flatnonzero(_is_moving(stopping))
    fence_m = (
        FENCE_M - np.abs(qpos[:, :2]).max() if rig.studio.guard_settings.has_fence else math.nan
    )
    robot = rig.studio.pipeline.robot
    wall_m = min((_distance_m(qpos, wall, robot) for wall in rig.walls), default=math.nan)
    failures = {
        "fell": rig.simulated.fallen,
        _crossed_limit(rig): True,
        "no stand": not stood,
        "moved after the stop": _was_told_to_move(rig, len(qpos) - at_rest),
        f"{-fence_m:.2f} m outside the fence": fence_m < -_BEYOND_FENCE_M,
        f"{-wall_m:.3f} m inside a wall": wall_m < 0,
    }
    return Judgement(
        failure=next((name for name, happened in failures.items() if name and happened), ""),
        seconds=(moving[-1] + _SPAN_FRAMES) / FPS if len(moving) else 0.0,
        metres=float(np.linalg.norm(stopping[:, :2] - stopping[0, :2], axis=1).max()),
        braking_s=time_to_braking_s(qpos, rig.stand_due) if rig.was_told_to_stop else math.nan,
        fence_m=fence_m,
        wall_m=wall_m,
    )


def time_to_braking_s(qpos: Array, told: int) -> float:
    """From row `told` until the pelvis's speed over a step is for good a tenth below its peak."""
    half = _STEP_FRAMES // 2
    if told < half:
        return math.nan
    places = qpos[told - half :, :2]
    speeds = np.hypot(*(places[_STEP_FRAMES:] - places[:-_STEP_FRAMES]).T) * FPS / _STEP_FRAMES
    if speeds[0] < _WALKING_M_S:
        return math.nan
    return (np.flatnonzero(speeds >= _SLOWED_SHARE * speeds.max())[-1] + 1) / FPS


def _is_moving(qpos: Array) -> Array:
    change = qpos[_SPAN_FRAMES:] - qpos[:-_SPAN_FRAMES]
    pelvis, joints = np.linalg.norm(change[:, :3], axis=1), np.abs(change[:, 7:]).max(axis=1)
    return (pelvis > _STILL_M) | (joints > _STILL_RAD)


def _is_still(rig: FaultRig, since: int) -> bool:
    if len(rig.measured) < since + _QUIET_FRAMES:
        return False
    told = np.nan_to_num(rig.commanded[-_QUIET_FRAMES:])
    is_resting = (told == told[-1]).all() and (rig.guard.buffer.at_rest or not rig.guard_runs)
    return bool(is_resting and not _is_moving(np.array(rig.measured[-_QUIET_FRAMES:])).any())


def _was_told_to_move(rig: FaultRig, frames: int) -> bool:
    """A guard that arms anew asks for the measured pose, which is not a motion."""
    told = np.array(rig.commanded[-frames:])
    shifted_m = np.linalg.norm(rig.measured[-1][:2] - rig.measured[-frames][:2])
    return bool(
        (np.abs(np.diff(told, axis=0)) > _ROUNDING).sum(axis=0).max() > 1 or shifted_m > 0.1
    )


def _distance_m(qpos: Array, wall: Array, robot: Robot) -> float:
    """Between a box on the floor and the body's capsules, each sampled along its length."""
    positions, rotations = robot.link_poses(qpos)
    least_m = math.inf
    for capsule in capsules(robot):
        along = np.linspace(capsule.start, capsule.end, 5)
        points = positions[:, capsule.link, None] + along @ rotations[:, capsule.link].swapaxes(
            1, 2
        )
        outside = np.maximum(wall[::2] - points[..., :2], points[..., :2] - wall[1::2]).clip(0)
        least_m = min(least_m, np.linalg.norm(outside, axis=-1).min() - capsule.radius)
    return least_m


def _crossed_limit(rig: FaultRig) -> str:
    """The first joint limit that the controller was asked to cross, or ""."""
    limits, joints = rig.studio.pipeline.limits, np.array(rig.commanded)
    excesses = {
        "position": np.maximum(joints - limits.upper, limits.lower - joints),
        "speed": np.abs(np.diff(joints, axis=0)) * FPS - limits.joint_speed,
    }
    if (
        rig.studio.guard_settings.controller != "unitree"
    ):  # it holds no future: its arms halt with the guard
        changes = np.abs(np.diff(joints, 2, axis=0)) * FPS**2
        excesses["acceleration"] = changes - limits.joint_acceleration
    for name, excess in excesses.items():
        if (beyond := np.argwhere(excess > _ROUNDING)).size:
            frame, joint = beyond[0]
            return f"{name} of {JOINTS[joint]}, by {excess[frame, joint]:.3g} at frame {frame}"
    return ""

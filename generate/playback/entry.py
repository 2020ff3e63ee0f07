"""Where a clip can be entered, and the way there from a stand or from a walk."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.intent import STEP_IN_PLACE, Velocity
from motion_gen.core.joints import FEET, FPS, PELVIS, Array
from motion_gen.core.motion import Motion, rates
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading, matrix_to_quat, wrap
from motion_gen.retarget import Retargeter

from ..gait import Gait
from .fitting import Fitted
from .frames import floor_path
from .plain_steps import WALK, velocity_along

_SKIPPED_FRAMES = 14  # at most, of a step that is under way before the clip stands
_RUN_UP_FRAMES, _FARTHEST_FRAMES = 12, 30  # how far on a walk is joined
_RUN_UP_M = 0.3  # or, if it is fast, after this much ground
_STEP_FRAMES, _SHIFT_FRAMES = 10, 6
_STEP_M, _STEP_RAD = 0.04, 0.25  # a foot that must go further than this takes a step
_LIFT_M, _SWAY_M = 0.06, 0.05
_ENTRY_RAD_S, _ENTRY_M_S = 1.5, 0.3
_WALKING_M_S, _BRISK_M_S = 0.35, 0.7  # a brisk walk takes two steps to reach
_LEANING_M_S = 0.01  # sideways, which tells the gait which foot to begin with
_ONE_STEP_FRAMES, _STANDING_FRAMES = 17, 4
_MOST_STEPS = 5


class WayIn(NamedTuple):
    """A frame at which a clip can be entered."""

    frame: int
    landing: int | None  # the foot that lands there, in a walk; None if the clip stands


def way_in(fitted: Fitted, first: int) -> WayIn | None:
    """The next that is near, and is followed by the clip's own legs.

    A walk is joined a step or two on, since the run-up takes the place of those steps.
    """
    frames = slice(first, first + _FARTHEST_FRAMES + 1)
    down, speeds = fitted.poses.contacts[frames], _speeds(fitted.poses[frames])
    lands, ahead = np.r_[down[:1] & False, down[1:] & ~down[:-1]], np.arange(len(down))
    stands = (speeds <= _WALKING_M_S) & down.all(axis=1) & (ahead <= _SKIPPED_FRAMES)
    is_replaced = (ahead < _RUN_UP_FRAMES) & (np.cumsum(speeds) / FPS < _RUN_UP_M)
    walks = (speeds > _WALKING_M_S) & (lands.sum(axis=1) == 1) & ~is_replaced
    at = int((stands | walks).argmax())
    own_from = first + at if walks[at] else first
    if not (stands | walks)[at] or fitted.plain[own_from : first + at + _SKIPPED_FRAMES].any():
        return None
    return WayIn(first + at, int(lands[at].argmax()) if walks[at] else None)


def run_up(
    gait: Gait, retargeter: Retargeter, history: Motion, path: Array, side: int, frames: int
) -> Poses:
    """The steps up to landing on foot `side` in about `frames`, at the pace of a `floor_path`."""
    velocity = velocity_along(path) or STEP_IN_PLACE
    is_standing = history.contacts[-_STEP_FRAMES:].all()
    is_brisk = math.hypot(velocity.forward, velocity.left) > _BRISK_M_S
    needed = 2 if is_standing and (is_brisk or frames > _ONE_STEP_FRAMES) else 1
    leading = side if needed == 1 else 1 - side
    route = (
        Velocity(velocity.forward, _LEANING_M_S * (1 - 2 * leading)) if is_standing else velocity
    )
    steps: list[Poses] = []
    while step := gait.step(history, route, WALK):
        steps.append(step)
        has_landed = not np.r_[history.contacts[-1:], step.contacts][-2, side]
        is_enough = len(steps) >= needed and sum(map(len, steps)) > frames - _STEP_FRAMES
        if (has_landed and is_enough) or len(steps) == _MOST_STEPS:
            break
        history, route = Motion.join(history, retargeter.extend(history, step)), velocity
    return Poses.join(*steps)


def after_landing(past: Poses, fitted: Fitted, frame: int, side: int) -> Pose2:
    """Where on the floor the clip goes, so that its landing foot is the one that just landed."""
    yaw = floor_path(past[-1:])[0, 2] - floor_path(fitted.poses[frame : frame + 1])[0, 2]
    foot = Pose2(yaw=yaw).move_points(fitted.poses.positions[frame, FEET[side]])
    return Pose2.at(past.positions[-1, FEET[side]] - foot, yaw)


def stepping_to_a_stand(gait: Gait, history: Motion) -> Poses | None:
    """The part of a stop in which the feet move; None if they stand."""
    stop = gait.stop(history)
    aloft = np.flatnonzero(~stop.contacts.all(axis=1))
    return stop[: aloft[-1] + 1 + _STANDING_FRAMES] if len(aloft) else None


def from_stand(robot: Robot, stand: Array, first: Motion) -> tuple[Poses, Pose2]:
    """The transition from a stand to a clip's first pose, and where on the floor the clip goes.

    The clip is placed so that one foot of the stand need not move. The other steps if it must.
    """
    own_feet = robot.link_poses(first.qpos)[0][0, FEET]
    reach = np.linalg.norm(own_feet[:, :2] - first.qpos[0, :2], axis=1)
    support = int((reach + 3 * own_feet[:, 2] + ~first.contacts[0]).argmin())
    turned = Pose2(yaw=Pose2.of(stand).yaw - Pose2.of(first.qpos[0]).yaw)
    shift = robot.link_poses(stand[None])[0][0, FEET[support]] - turned.move_points(
        own_feet[support]
    )
    placement = Pose2(shift[0], shift[1], turned.yaw)

    ends = Motion(
        np.array([stand, placement.move_qpos(first.qpos[0])]), np.ones((2, 2), dtype=bool)
    )
    change = np.abs(ends.qpos[1] - stand)
    seconds = max(change[7:].max() / _ENTRY_RAD_S, change[:3].max() / _ENTRY_M_S)
    count = max(math.ceil(seconds * FPS), _SHIFT_FRAMES + _STEP_FRAMES)
    share = ease(np.arange(1, count + 1) / count)
    poses = Poses.of(ends.at(share), robot)

    feet, turns = (part[:, FEET] for part in robot.link_poses(ends.qpos))
    free, positions, contacts = 1 - support, poses.positions.copy(), poses.contacts.copy()
    twist = wrap(np.diff(heading(matrix_to_quat(turns[:, free])))[0])
    feet_then = feet[0] + share[:, None, None] * (feet[1] - feet[0])
    if np.linalg.norm(feet[1, free] - feet[0, free]) > _STEP_M or abs(twist) > _STEP_RAD:
        swing = np.clip((np.arange(1, count + 1) - count) / _STEP_FRAMES + 1, 0, 1)
        feet_then[:, free] = feet[0, free] + ease(swing)[:, None] * (feet[1, free] - feet[0, free])
        feet_then[:, free, 2] += _LIFT_M * np.sin(np.pi * swing) ** 2
        contacts[:, free] = swing == 0
        towards = (feet[0, support] - feet[0, free]) * (1, 1, 0)
        sway = np.sin(np.pi * np.clip(swing / 2 + 0.5 * ease(share * 2.5), 0, 1)) ** 2
        positions += _SWAY_M * sway[:, None, None] * towards / np.linalg.norm(towards)
    positions[:, FEET] = feet_then
    return replace(poses, positions=positions, contacts=contacts), placement


def _speeds(poses: Poses) -> Array:
    return np.linalg.norm(rates(poses.positions[:, PELVIS, :2], FPS), axis=1)

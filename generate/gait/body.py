"""The whole body's motion over given footsteps."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from motion_gen.core.blend import continued, ease
from motion_gen.core.g1 import ANKLE_HEIGHT_M, LegDimensions
from motion_gen.core.joints import ARMS, FEET, FPS, LEGS, STAND, WAIST, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_to_euler, wrap

from .footsteps import PENDULUM_RATE, Footstep, Stance, foot_rotations
from .style import Style

_SETTLE_FRAMES = 9  # from the last touch-down to rest
_FLATTEN_FRAMES = 5  # for a planted foot that is on its heel or toe
_FLATTEN_FRAMES_PER_RAD = 14
_BLEND_RAD_S, _BLEND_M_S = 1.6, 0.3  # mean speeds at which a posture is left
_DEEPEST_SINK_M = 0.07
_JERK_WEIGHT = 20.0


def pose_body(
    robot: Robot,
    history: Motion,
    stance: Stance,
    steps: list[Footstep],
    homes: list[Pose2],
    style: Style,
    frames: int | None = None,
) -> Poses:
    """The poses of the whole body over `steps`, continuing `history`.

    It gives the first `frames` of them; by default, all until the body is at rest.
    """
    past = history.qpos[-3:]
    angles = np.unwrap(quat_to_euler(past[:, 3:7]), axis=0)
    past_posture = np.c_[past[:, 2], angles, past[:, 7 + WAIST.start :]]
    stand_height = robot.stand()[2]

    blend = _blend_frames(past_posture[-1], stand_height, style)
    count = max(steps[-1].land + _SETTLE_FRAMES if steps else _SETTLE_FRAMES + 3, blend)
    tracks = [_foot_track(stance, side, steps, style, count) for side in range(2)]
    feet = np.stack([track for track, _ in tracks], axis=1)
    contacts = np.stack([planted for _, planted in tracks], axis=1)

    ground = _pelvis_track(past[:, :2], feet, contacts, homes)
    posture = _posture(robot.leg, stand_height, ground, feet, contacts, steps, style, homes)
    posture[:, 3] += past_posture[-1, 3] + wrap(posture[0, 3] - past_posture[-1, 3]) - posture[0, 3]
    posture = continued(past_posture, posture, blend)[:frames]

    kept = slice(1, len(posture) + 1)
    root = np.c_[ground[kept], posture[:, 0], euler_to_quat(*posture[:, 1:4].T)]
    foot_turns = foot_rotations(feet[kept, :, 3:])
    legs = _leg_angles(robot.leg, root, posture[:, 1:4], feet[kept], homes)
    qpos = np.c_[root, legs, posture[:, 4:]]
    positions, rotations = robot.link_poses(qpos)
    positions[:, FEET], rotations[:, FEET] = feet[kept, :, :3], foot_turns
    return Poses(positions, rotations, qpos[:, 7:], contacts[kept])


def _blend_frames(posture: Array, stand_height: float, style: Style) -> int:
    swing = np.abs(np.r_[posture[1:3] * 2.5, posture[4:] - STAND[WAIST.start :]]).max()
    seconds = max(swing / _BLEND_RAD_S, abs(stand_height - style.crouch - posture[0]) / _BLEND_M_S)
    return min(max(math.ceil(seconds * FPS), 10), 40)


def _foot_track(
    stance: Stance, side: int, steps: list[Footstep], style: Style, count: int
) -> tuple[Array, Flags]:
    """(count + 1, 6) xyz and roll, pitch, yaw of one foot, and when it is planted. Row 0 is now."""
    past, frames = stance.feet[:, side], np.arange(count + 1)
    x, y, yaw = past[1, [0, 1, 5]] if stance.aloft[side] else stance.flat[side]
    yaw = past[1, 5] + wrap(yaw - past[1, 5])
    track = np.tile([x, y, ANKLE_HEIGHT_M, 0.0, 0.0, yaw], (count + 1, 1))
    planted = np.ones(count + 1, dtype=bool)
    own = [step for step in steps if step.side == side]
    lift = style.lift * (1 - 0.5 * max(style.limp * (1 - 2 * side), 0.0))
    for step in own:
        phase = np.clip((frames - step.lift) / (step.land - step.lift), 0, 1)
        progress = ease(phase)
        progress = (progress - progress[0]) / (1 - progress[0])
        move = np.array([step.target.x - x, step.target.y - y, wrap(step.target.yaw - yaw)])
        track[:, [0, 1, 5]] += progress[:, None] * move
        track[:, 2] += lift * np.sin(np.pi * phase) ** 2 * (phase < 1)
        planted &= (frames <= step.lift) | (frames >= step.land)
        x, y, yaw = np.array([x, y, yaw]) + move
    if stance.aloft[side]:
        track[1:] = continued(past, track, own[0].land)
    else:
        leaving = bool(own) and own[0].lift < _FLATTEN_FRAMES
        flattening = max(_FLATTEN_FRAMES, abs(past[1, 4]) * _FLATTEN_FRAMES_PER_RAD)
        within = own[0].land - 2 if leaving else min(flattening, count)
        track[1:] = continued(past if leaving else past[[1, 1]], track, within)
    track[:, 2] = np.maximum(track[:, 2], ANKLE_HEIGHT_M)
    return track, planted


def _beside(feet: Array, offsets: Array) -> Array:
    """(T, 2, 2): a floor point fixed in each foot's frame."""
    cos, sin = np.cos(feet[..., 5]), np.sin(feet[..., 5])
    x, y = offsets.T
    return feet[..., :2] + np.stack([cos * x - sin * y, sin * x + cos * y], axis=-1)


def _pelvis_track(past: Array, feet: Array, contacts: Flags, homes: list[Pose2]) -> Array:
    """(T, 2), m: the path of an inverted pendulum whose centre of pressure is on planted feet.

    With x the pelvis and ω = `PENDULUM_RATE`, the centre of pressure is p = x − ẍ / ω².
    """
    middles = np.array([[-home.x, 0.0] for home in homes])
    load = contacts + 1e-6
    pressure = (_beside(feet, middles) * load[..., None]).sum(axis=1) / load.sum(axis=1)[:, None]
    known = np.vstack([past, pressure[-1:], pressure]) - past[-1]
    return np.vstack([np.zeros(2), _pendulum(len(feet) - 1) @ known]) + past[-1]


@lru_cache(maxsize=256)
def _pendulum(count: int) -> Array:
    """Maps [3 past positions, the resting place, count + 1 pressure points] to `count` positions.

    It is the least-squares compromise between the wanted pressure points and a small jerk.
    """
    frames = np.eye(count + 5)  # 3 past frames, count - 1 free ones, 3 at rest
    pressure = (frames[1:-1] - np.diff(frames, 2, axis=0) * (FPS / PENDULUM_RATE) ** 2)[1:-1]
    rows = np.vstack([pressure, _JERK_WEIGHT * np.diff(frames, 3, axis=0)])
    given = np.c_[-rows[:, :3], -rows[:, -3:].sum(axis=1), np.eye(len(rows), count + 1)]
    free = np.linalg.lstsq(rows[:, 3:-3], given, rcond=None)[0]
    return np.vstack([free, np.eye(1, count + 5, 3)])


def _smoothed(values: Array, reach: int) -> Array:
    kernel = np.hanning(2 * reach + 3)[1:-1]
    padded = np.r_[[values[0]] * reach, values, [values[-1]] * reach]
    return np.convolve(padded, kernel / kernel.sum(), mode="valid")


def _posture(
    leg: LegDimensions,
    stand_height: float,
    ground: Array,
    feet: Array,
    contacts: Flags,
    steps: list[Footstep],
    style: Style,
    homes: list[Pose2],
) -> Array:
    """(T, 21): pelvis height, roll, pitch and yaw, then the waist and arms."""
    left_yaw = feet[:, 0, 5]
    apart = feet[:, 1, 5] - left_yaw
    yaw = _smoothed(left_yaw + (apart - apart[0] + wrap(apart[0])) / 2, 4)

    # The hips sink just enough for the legs to reach.
    hips = _beside(feet, -np.array([home[:2] for home in homes])) - ground[:, None]
    length = stand_height - _outside_leg_m(leg)
    sink = length - np.sqrt(np.maximum(length**2 - (hips**2).sum(axis=-1), 0.2))
    sink = np.maximum(sink - 0.5 * (feet[..., 2] - ANKLE_HEIGHT_M), style.crouch).max(axis=1)
    sink = np.minimum(sink, style.crouch + _DEEPEST_SINK_M)
    padded = np.r_[sink[0], sink[0], sink, sink[-1], sink[-1]]
    sink = _smoothed(np.lib.stride_tricks.sliding_window_view(padded, 5).max(axis=1), 3)
    if style.bounce:
        landings = [steps[0].land - style.step_frames, *(step.land for step in steps)]
        phase = np.interp(np.arange(len(feet)), landings, np.arange(len(landings)))
        sink += style.bounce * (1 - np.cos(2 * np.pi * (phase + 0.05)))

    gap = feet[:, 0, :2] - feet[:, 1, :2]
    left_ahead_m = _smoothed(gap[:, 0] * np.cos(yaw) + gap[:, 1] * np.sin(yaw), 2)
    left_ahead_m -= left_ahead_m[-1] * ease(np.arange(len(feet)) / (len(feet) - 1)) ** 8
    joints = np.tile(STAND, (len(feet), 1))
    on_sore_leg = _smoothed((~contacts[:, int(style.limp > 0)]).astype(float), 4)
    joints[:, WAIST.start + 1] -= 0.22 * style.limp * on_sore_leg
    joints[:, WAIST.start + 2] += style.lean / 2
    for arm, sign in zip(ARMS, (1, -1), strict=True):
        swing = np.clip(sign * style.arm_swing * left_ahead_m, -0.7, 0.7)
        joints[:, arm.start] += style.shoulder + swing
        joints[:, arm.start + 3] += style.elbow + 0.3 * swing
    height = stand_height - sink - 0.03 * abs(style.limp) * on_sore_leg
    level = np.zeros(len(feet))
    return np.c_[height, level, level + style.lean / 2, yaw, joints[:, WAIST.start :]]


def _outside_leg_m(leg: LegDimensions) -> float:
    """The part of the pelvis's height that is above the hip or below the ankle."""
    return float(-leg.hips[0, 2] + leg.ankle + ANKLE_HEIGHT_M)


def _leg_angles(
    leg: LegDimensions, root: Array, pelvis_angles: Array, feet: Array, homes: list[Pose2]
) -> Array:
    """(T, 12) angles of a simplified leg: a starting point that the retargeter makes exact."""
    legs = np.empty((len(root), 12))
    roll, pitch, yaw = pelvis_angles.T
    for side, joints in enumerate(LEGS):
        offset = feet[:, side, :3] - root[:, :3]
        ahead = offset[:, 0] * np.cos(yaw) + offset[:, 1] * np.sin(yaw) - homes[side].x
        aside = offset[:, 1] * np.cos(yaw) - offset[:, 0] * np.sin(yaw) - homes[side].y
        down = -offset[:, 2] - _outside_leg_m(leg) + ANKLE_HEIGHT_M
        cosine = leg.knee_cosine(ahead**2 + aside**2 + down**2)
        knee = np.arccos(np.clip(cosine, -0.95, 0.995))
        forward, outward = np.arctan2(ahead, down), np.arctan2(aside, down)
        legs[:, joints] = np.c_[
            -forward - knee / 2 - pitch,
            outward - roll,
            wrap(feet[:, side, 5] - yaw),
            knee,
            forward - knee / 2 + feet[:, side, 4],
            feet[:, side, 3] - outward,
        ]
    return legs

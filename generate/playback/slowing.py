"""Slowing a clip, and shortening its strides, only where it is too fast."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import ndimage

from motion_gen.core.joints import FEET, FPS, HANDS, PELVIS, WAIST, Array, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.motion import rates
from motion_gen.core.poses import Poses

from .frames import envelope, floor_path
from .plain_steps import walking_effort

_RAMP_FRAMES = 8
_SHORTEST_STRIDE = 0.9  # of the source's, for as long as slowing can do the rest
_STRIDE_POWER = -0.35
_SLOWEST = 4.0  # times as long
_JOINT_SHARE = 0.92  # of a joint's speed limit
_TRAVELLING_M_S = 0.2


def strides_for(poses: Poses, ceilings: dict[str, Array], plain: Flags, speed: float) -> Array:
    """(T,): the share of its travel that each frame keeps, when played at `speed`."""
    excess = envelope(np.maximum(speed * _travel_excess(poses, ceilings, plain), 1), _RAMP_FRAMES)
    shared = np.maximum(excess**_STRIDE_POWER, np.where(plain, 1.0, _SHORTEST_STRIDE))
    return np.minimum(ndimage.gaussian_filter1d(shared, 3.0), _SLOWEST / excess)


def with_strides(poses: Poses, shares: Array) -> Poses:
    """With the travel, and each foot's lead along it, scaled by `shares` (T,)."""
    steps = rates(floor_path(poses)[:, :2], 1.0)
    cut = (1 - shares)[:, None]
    way = steps / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), _TRAVELLING_M_S / FPS)
    positions, legs = poses.positions.copy(), slice(1, WAIST.start + 1)
    leads = (positions[:, legs, :2] - positions[:, [PELVIS], :2]) @ way[:, :, None]
    positions[:, legs, :2] -= leads * (cut * way)[:, None]
    positions[..., :2] -= np.cumsum(cut * steps, axis=0)[:, None]
    return replace(poses, positions=positions)


def slowing_for(
    poses: Poses, ceilings: dict[str, Array], plain: Flags, speed: float, limits: Limits
) -> Array:
    """(T,): how many times as long each frame must last than it would at `speed`."""
    moves = rates(poses.positions, FPS)
    hands = np.linalg.norm(moves[:, HANDS], axis=-1).max(axis=1)
    turn = np.linalg.norm(rates(poses.rotations[:, PELVIS], FPS), axis=(1, 2)) / np.sqrt(2)
    joints = np.abs(rates(poses.joints, FPS)) / (_JOINT_SHARE * limits.joint_speed)
    joints[plain, : WAIST.start] = 0.0
    excess = np.max(
        [
            _travel_excess(poses, ceilings, plain),
            hands / ceilings["hand_speed"],
            np.where(plain, 0.0, turn / ceilings["turn_rate"]),
            ndimage.median_filter(joints.max(axis=1), 3),
        ],
        axis=0,
    )
    return envelope((speed * excess).clip(1, _SLOWEST), _RAMP_FRAMES)


def clock_of(durations: Array) -> Array:
    """The source's frame at each frame played, if each of its frames lasts `durations` frames."""
    played = np.r_[0.0, np.cumsum(durations[:-1])].round(6)
    return np.interp(np.arange(int(played[-1]) + 1), played, np.arange(len(played)))


def _travel_excess(poses: Poses, ceilings: dict[str, Array], plain: Flags) -> Array:
    """(T,): how many times too fast the pelvis or a foot is, or the path for plain steps."""
    speeds = np.linalg.norm(rates(poses.positions[:, [PELVIS, *FEET]], FPS), axis=-1)
    own = np.maximum(
        speeds[:, 0] / ceilings["speed"], speeds[:, 1:].max(axis=1) / ceilings["foot_speed"]
    )
    return np.where(plain, walking_effort(floor_path(poses), ceilings["speed"]), own)

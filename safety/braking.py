"""Whether a trajectory really brakes where it says that it does, judged from its frames alone.

A biped may have to speed up for a step to catch itself, so speeds are averaged over steps of
0.4 s, and held under a ceiling that starts above the speed at the brake and falls with each step:

    mean speed in step k  <=  max(speed at the brake + head room - k * drop, sway)
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FPS, JOINTS, STAND, WAIST, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.rotations import heading, wrap

from .bounds import Bound

_STEP_FRAMES = 10
_LEGS, _UPPER_BODY = slice(WAIST.start), slice(WAIST.start, None)


class _Ceiling(NamedTuple):
    head_room: float
    drop: float
    sway: float

    def bound(self, part: str, changes: list[float], unit: str) -> Bound:
        """`changes` are those of the last frame before the brake, and then of each step."""
        start = changes[0] * FPS + self.head_room
        most = [[max(start - self.drop * k, self.sway)] for k in range(len(changes) - 1)]
        rates = np.array(changes)[1:, None] * (FPS / _STEP_FRAMES)
        return Bound("braking", [part], rates, 0.0, np.array(most), unit, 0, _STEP_FRAMES)


_SPEED_M_S = _Ceiling(head_room=0.85, drop=0.3, sway=0.15)
_TURN_RAD_S = _Ceiling(head_room=2.2, drop=0.9, sway=0.25)
# How far a joint may still move away from the closing stand.
_UPPER_BODY_RAD = 0.7  # after the first step: an arm's swing
_LEGS_RAD = 0.2  # once the pelvis should be at rest, and the feet have had time to close up
_CLOSING_STEPS = 2


def braking_bounds(trajectory: Trajectory, brake_frame: int) -> Iterator[Bound]:
    """Frames count from `brake_frame`, the first of the stop."""
    steps = max(math.ceil((trajectory.end - brake_frame) / _STEP_FRAMES), 1)
    qpos = trajectory.window(brake_frame - 2, brake_frame + steps * _STEP_FRAMES).motion.qpos
    # Two frames give the speed at the brake, and the rest one row a step.
    marks = np.concatenate([qpos[:1], qpos[1::_STEP_FRAMES]])
    ways = [math.dist(*pair) for pair in pairwise(marks[:, :2].tolist())]
    turns = [abs(wrap(b - a)) for a, b in pairwise(heading(marks[:, 3:7]).tolist())]
    speed = _SPEED_M_S.bound("the pelvis's speed", ways, "m/s")
    yield speed
    yield _TURN_RAD_S.bound("the turn rate", turns, "rad/s")

    joints = qpos[2:, 7:]
    yield _retreat(joints, _UPPER_BODY, _STEP_FRAMES, _UPPER_BODY_RAD)
    yield _closing_pose(joints[:, _UPPER_BODY])
    walking_steps = int(np.count_nonzero(speed.high > _SPEED_M_S.sway)) + _CLOSING_STEPS
    yield _retreat(joints, _LEGS, walking_steps * _STEP_FRAMES, _LEGS_RAD)


def _closing_pose(upper: Array) -> Bound:
    """The upper body ends between its pose at the brake and the stand, not in a new gesture."""
    low = np.minimum(upper[0], STAND[_UPPER_BODY]) - _UPPER_BODY_RAD
    high = np.maximum(upper[0], STAND[_UPPER_BODY]) + _UPPER_BODY_RAD
    return Bound("braking", JOINTS[_UPPER_BODY], upper[-1:], low, high, "rad", len(upper) - 1)


def _retreat(joints: Array, columns: slice, first_frame: int, most_rad: float) -> Bound:
    """How much further each joint is from the closing stand than it has been since that frame."""
    away = np.abs(joints[first_frame:, columns] - joints[-1, columns])
    retreat = away - np.minimum.accumulate(away, axis=0)
    unit = "rad further from the stand"
    return Bound("braking", JOINTS[columns], retreat, 0.0, most_rad, unit, first_frame)

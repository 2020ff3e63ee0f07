"""Whether a trajectory really brakes where it says that it does, judged from its frames alone.

A biped may have to speed up for a step to catch itself, so speeds are averaged over steps of
0.4 s, and held under a ceiling that starts above the speed at the brake and falls with each step:

    mean speed in step k  <=  max(speed at the brake + head room - k * drop, sway)
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FPS, JOINTS, STAND, WAIST, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.rotations import heading, wrap

from .bounds import Bound

_STEP_FRAMES = 10


class _Ceiling(NamedTuple):
    head_room: float
    drop: float
    sway: float

    def over(self, at_brake: float, steps: int) -> Array:
        """(steps, 1)."""
        falling = at_brake + self.head_room - self.drop * np.arange(steps)[:, None]
        return np.maximum(falling, self.sway)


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
    seconds = np.r_[1, [_STEP_FRAMES] * steps][:, None] / FPS
    speeds = np.hypot(*np.diff(marks[:, :2], axis=0).T)[:, None] / seconds
    turn_rates = np.abs(wrap(np.diff(heading(marks[:, 3:7]))))[:, None] / seconds
    fastest = _SPEED_M_S.over(speeds[0, 0], steps)
    yield Bound("braking", ["the pelvis's speed"], speeds[1:], 0.0, fastest, "m/s", 0, _STEP_FRAMES)
    most = _TURN_RAD_S.over(turn_rates[0, 0], steps)
    yield Bound("braking", ["the turn rate"], turn_rates[1:], 0.0, most, "rad/s", 0, _STEP_FRAMES)

    joints = qpos[2:, 7:]
    yield _retreat(joints, slice(WAIST.start, None), _STEP_FRAMES, _UPPER_BODY_RAD)
    yield _closing_pose(joints)
    walking_steps = int((fastest > _SPEED_M_S.sway).sum()) + _CLOSING_STEPS
    yield _retreat(joints, slice(WAIST.start), walking_steps * _STEP_FRAMES, _LEGS_RAD)


def _closing_pose(joints: Array) -> Bound:
    """The upper body ends between its pose at the brake and the stand, not in a new gesture."""
    upper = slice(WAIST.start, None)
    ends = np.stack([joints[0, upper], STAND[upper]])
    low, high = ends.min(axis=0) - _UPPER_BODY_RAD, ends.max(axis=0) + _UPPER_BODY_RAD
    return Bound("braking", JOINTS[upper], joints[-1:, upper], low, high, "rad", len(joints) - 1)


def _retreat(joints: Array, columns: slice, first_frame: int, most_rad: float) -> Bound:
    """How much further each joint is from the closing stand than it has been since that frame."""
    away = np.abs(joints[first_frame:, columns] - joints[-1, columns])
    retreat = away - np.minimum.accumulate(away, axis=0)
    unit = "rad further from the stand"
    return Bound("braking", JOINTS[columns], retreat, 0.0, most_rad, unit, first_frame)

"""The gait's legs under another motion's waist and arms, going where that motion goes."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.blend import continued
from motion_gen.core.intent import Route, Velocity
from motion_gen.core.joints import FPS, TORSO, UPPER_BODY, WAIST, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion, rates
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix
from motion_gen.retarget.human.angles import euler

from ..gait import Gait, Style
from ..steering import BACK_SPEED, SIDE_SPEED, TURN_RATE
from ..upper_body import with_joints

STEP_FRAMES = 12  # about what one call gives
AHEAD_FRAMES = 30  # the most that it gives
WALK = Style()
_FORWARD_M_S = 0.8
_WALK_SHARE = 0.62  # of the pelvis's speed limit: it surges in each step
_STILL_M_S, _STILL_RAD_S = 0.1, 0.3  # anything slower is a shuffle, and the feet stay
_WAIST_SHARE = 0.85  # of its range
_REACHING_RAD_S, _LEAST_BLEND_FRAMES = 1.5, 8


class PlainSteps:
    """Makes a step or a moment of standing at a time, from any history."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self._robot, self._limits, self.gait = robot, limits, Gait(robot, limits)
        self.notes: list[str] = []  # what it has changed of the waist and arms

    def upper_body(self, poses: Poses, path: Array) -> Array:
        """(T, 17): waist and arm angles that turn the torso as in `poses`, over a level pelvis."""
        level = quat_to_matrix(euler_to_quat(0, 0, -path[:, 2]))
        ends = _WAIST_SHARE * np.array([self._limits.lower[WAIST], self._limits.upper[WAIST]])
        waist = euler(level @ poses.rotations[:, TORSO], "zxy").clip(*ends)
        return np.c_[waist, poses.joints[:, WAIST.stop :]]

    def step(
        self, history: Motion, route: Route | None, upper: Array, style: Style = WALK
    ) -> Poses:
        """The next step along the route; with none, or at its end, a moment of standing.

        The waist and arms join `upper`, whose first row is for the present, and hold its last.
        """
        legs = self.gait.step(history, route, style) if route is not None else None
        if legs is None:
            stop = self.gait.stop(history)
            legs = stop[np.arange(STEP_FRAMES).clip(max=len(stop) - 1)]
        return self.carrying(legs[:AHEAD_FRAMES], history, upper)

    def carrying(self, legs: Poses, history: Motion, upper: Array) -> Poses:
        """Any `legs`, with the waist and arms as `step` moves them."""
        upper = upper[np.arange(len(legs) + 1).clip(max=len(upper) - 1)]
        frames = frames_to_reach(history, upper[0])
        angles = continued(history.joints[-2:, UPPER_BODY], upper, frames)
        return with_joints(legs, UPPER_BODY, angles, self._robot)


def frames_to_reach(history: Motion, upper: Array) -> int:
    """How long the waist and arms take to come to these angles, at an easy speed."""
    farthest = np.abs(history.joints[-1, UPPER_BODY] - upper).max()
    return max(math.ceil(farthest / _REACHING_RAD_S * FPS), _LEAST_BLEND_FRAMES)


def velocity_along(path: Array) -> Velocity | None:
    """The mean velocity over the next steps of a `floor_path`; None if it hardly moves."""
    forward, left, turn = _velocities(path[: 2 * STEP_FRAMES - 6]).mean(axis=0).tolist()
    is_still = math.hypot(forward, left) < _STILL_M_S and abs(turn) < _STILL_RAD_S
    return None if is_still else Velocity(forward, left, turn)


def walking_effort(path: Array, speed_limit: Array) -> Array:
    """(T,): how many times too fast a `floor_path` is for plain steps."""
    forward, left, turn = _velocities(path).T
    fastest = np.minimum(_FORWARD_M_S, _WALK_SHARE * speed_limit)
    along = np.where(forward > 0, forward / fastest, forward / BACK_SPEED)
    return np.maximum(np.hypot(along, left / SIDE_SPEED), np.abs(turn) / TURN_RATE)


def _velocities(path: Array) -> Array:
    """(T, 3): forward, left and turning, in the path's own frame."""
    x, y, turn = rates(path, FPS).T
    own = (x + 1j * y) * np.exp(-1j * path[:, 2])
    return np.c_[own.real, own.imag, turn]

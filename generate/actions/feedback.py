"""Measuring how a model follows its route, which it takes only as a hint."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.intent import Course, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import wrap

from ..steering import recent_velocity, remaining_path

_SETTLED_FRAMES, _MEASURED_FRAMES, _SURGE_FRAMES = 30, 16, 10
# The share of the speed that is asked for: by frames since it set off, and by the share it has.
_SETTING_OFF, _HELD_BACK = ((0, 40), (0.6, 1.0)), ((1.1, 1.7), (1.0, 0.4))
_SPEED_GAIN_PER_S, _SPEED_SCALES = 0.6, (0.45, 1.25)
_LEAST_M_S = 0.3  # it is never held back to less than this, below which it might stall
_HEADING_GAIN_PER_S, _MOST_LAG_RAD = 1.6, 0.35
_HEADWAY_M, _PATIENCE_S = 0.15, 6.0


class VelocityTrim:
    """Corrects what a model is asked for, so that it keeps the speed and the turn rate wanted.

    Left alone, it sets off at nearly twice the speed, walks each style at that style's own, and
    turns on the spot at half rate.
    """

    def __init__(self) -> None:
        self._scale = 1.0  # of the speed
        self._heading = 0.0  # rad: where it should face by now
        self._wanted = Velocity()
        self._at: int | None = None  # the frame of the last call
        self._steady_from, self._sets_off = 0, False

    def asked(
        self, history: Motion, elapsed: int, wanted: Velocity, holds_heading: bool
    ) -> Velocity:
        """The velocity to ask for on the frame `elapsed`."""
        yaw = Pose2.of(history.qpos[-1]).yaw
        if self._at is None:
            self._at, self._heading = elapsed, yaw
        is_changed = math.dist(wanted[:2], self._wanted[:2]) > 0.15
        seconds, speed = (elapsed - self._at) / FPS, math.hypot(*wanted[:2])
        lag = wrap(self._heading + self._wanted.turn * seconds - yaw)
        lag = float(np.clip(lag, -_MOST_LAG_RAD, _MOST_LAG_RAD)) if holds_heading else 0.0
        self._at, self._heading, self._wanted = elapsed, yaw + lag, wanted
        turn = wanted.turn + _HEADING_GAIN_PER_S * lag
        if not speed:
            return Velocity(turn=turn)

        def done(frames: int) -> float:
            return float(np.dot(recent_velocity(history, frames)[:2], wanted[:2])) / speed**2

        if is_changed:
            self._steady_from, self._sets_off = elapsed, done(_SURGE_FRAMES) < 0.5
        if seconds > 0 and elapsed >= self._steady_from + _SETTLED_FRAMES:
            change = _SPEED_GAIN_PER_S * seconds * (1 - done(_MEASURED_FRAMES))
            self._scale = float(np.clip(self._scale + change, *_SPEED_SCALES))
        scale = max(self._scale, min(_LEAST_M_S / speed, 1.0))
        scale *= float(np.interp(done(_SURGE_FRAMES), *_HELD_BACK))
        if self._sets_off:
            scale *= float(np.interp(elapsed - self._steady_from, *_SETTING_OFF))
        return Velocity(scale * wanted.forward, scale * wanted.left, turn)


class Progress:
    """Notices that a goal is getting no nearer."""

    def __init__(self) -> None:
        self.is_stuck = False
        self._least_m, self._at = math.inf, 0

    def stalls(self, here: Pose2, course: Course, elapsed: int) -> bool:
        """Takes in the frame `elapsed`, and says whether the way has not shortened for too long."""
        path = np.vstack([here[:2], remaining_path(here, course)])
        left_m = float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())
        if left_m < self._least_m - _HEADWAY_M:
            self._least_m, self._at = left_m, elapsed
        self.is_stuck = elapsed - self._at > _PATIENCE_S * FPS
        return self.is_stuck

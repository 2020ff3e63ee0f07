"""The hard limits on the next frame, drawn so that a frame after it is always possible too."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits

# Kept clear of each limit, so that a motion is still inside after being written as text.
_RATE_SHARE = 0.998
_MARGIN = 2e-5  # rad or m


class Range:
    """Values with bounds on position, and on change and change of change per frame."""

    def __init__(self, lower: Array, upper: Array, speed: Array, acceleration: Array) -> None:
        self._ends = np.array([-lower, upper]) - _MARGIN
        self._signs = np.array([[-1.0], [1.0]])
        self._speed = _RATE_SHARE * speed / FPS
        self._change = _RATE_SHARE * acceleration / FPS**2
        # A step s with n braking steps after it covers (n + 1) (s - n change / 2).
        braking = np.arange(math.ceil((self._speed / self._change).max()) + 1)[:, None, None]
        self._shares, self._spare = 1 / (braking + 1), braking * self._change / 2

    def inside(self, values: Array) -> Array:
        """The nearest values within the bounds on position."""
        return values.clip(*(self._signs * self._ends))

    def safe(self, last: Array, step: Array) -> Array:
        """The nearest step after which it can still brake in time."""
        return step.clip(*(self._signs * self.safe_steps(last)))

    def safe_steps(self, last: Array) -> Array:
        """(2, N): the longest steps down and up after which it can still brake in time."""
        room = self._ends - self._signs * last
        return np.minimum((room * self._shares + self._spare).min(axis=0), self._speed)

    def next(self, before: Array, last: Array) -> Array:
        """(2, N): the least and the greatest next values. From outside, they lead back in."""
        step = last - before
        safe = self._signs * self.safe_steps(last)
        return last + np.minimum(np.maximum(safe, step - self._change), step + self._change)


class PelvisBounds:
    """Height, speed, acceleration, tilt and turn rate, on a position and an xyzw quaternion."""

    def __init__(self, limits: Limits) -> None:
        self._speed = _RATE_SHARE * limits.speed / FPS
        self._change = _RATE_SHARE * limits.acceleration / FPS**2
        self._turn = _RATE_SHARE * limits.turn_rate / FPS
        self._lean = math.sin(_RATE_SHARE * limits.tilt / 2)
        braking = limits.acceleration / 2  # the other half is left for steering
        bounds = (limits.min_height, limits.max_height, limits.speed, braking)
        self._height = Range(*(np.array([bound]) for bound in bounds))

    def hold(self, before: Array, last: Array, wanted: Array) -> bool:
        """Whether `wanted` may follow the two configurations before it."""
        a, b, c = before[:3].tolist(), last[:7].tolist(), wanted[:7].tolist()
        down, up = self._height.safe_steps(last[2:3])[:, 0]
        return bool(
            math.dist(b[:3], c[:3]) <= self._speed
            and math.hypot(*(a[i] - 2 * b[i] + c[i] for i in range(3))) <= self._change
            and -down <= c[2] - b[2] <= up
            and math.hypot(c[3], c[4]) <= self._lean
            and math.dist(b[3:], c[3:]) <= 2 * math.sin(self._turn / 4)
        )

    def nearest(self, before: Array, last: Array, wanted: Array) -> Array:
        """A pelvis pose (7,) that may follow, as near to `wanted` as is easily found."""
        step = last[:3] - before[:3]
        braked = step + _within(self.safe(last, step) - step, self._change)
        spare = self._change - math.dist(braked, step)
        step = braked + _within(self.safe(last, wanted - last) - braked, spare)

        start, end = last[3:7], self._upright(wanted[3:7])
        end = end if start @ end >= 0 else -end
        turn = _within(end - (start @ end) * start, math.sin(0.98 * self._turn / 2))
        turned = math.sqrt(1 - turn @ turn) * start + turn
        allowed = max(self._lean, math.hypot(*start[:2]))
        return np.r_[last[:3] + step, self._upright(turned, allowed)]

    def safe(self, last: Array, step: Array) -> Array:
        """A step (3,) like `step`, within the speed limit, after which it can brake in time."""
        return _within(np.r_[step[:2], self._height.safe(last[2:3], step[2:3])], self._speed)

    def inside(self, wanted: Array) -> Array:
        """The nearest pelvis pose (7,) within the limits on height and tilt."""
        return np.r_[wanted[:2], self._height.inside(wanted[2:3]), self._upright(wanted[3:7])]

    def _upright(self, quat: Array, lean: float | None = None) -> Array:
        swing = _within(quat[:2], lean or self._lean)
        half_yaw = math.atan2(quat[2], quat[3])
        return np.r_[
            swing, math.sqrt(1 - swing @ swing) * np.array([math.sin(half_yaw), math.cos(half_yaw)])
        ]


def _within(vector: Array, length: float) -> Array:
    size = math.hypot(*vector)
    return vector if size <= length else vector * (max(length, 0.0) / (size or 1.0))

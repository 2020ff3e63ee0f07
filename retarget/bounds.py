"""Hard bounds on the next frame, which leave room to brake before any position limit."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits

# Kept clear of each limit, so that a motion is still inside after being written as text.
_RATE_SHARE = 0.998
_MARGIN = 2e-5  # rad or m


class BrakingBounds:
    """Bounds on the next value of N coordinates with limits of position, speed and acceleration.

    Limits are in any one unit, per second and per second². `ends` is (2, N): the position limits.
    """

    def __init__(self, lower: Array, upper: Array, speed: Array, acceleration: Array) -> None:
        self.ends = np.array([lower + _MARGIN, upper - _MARGIN])
        self._signs = np.array([[-1.0], [1.0]]).repeat(len(lower), axis=1)
        self._both = np.tile(np.arange(len(lower)), (2, 1))
        speed, change = _RATE_SHARE * speed / FPS, _RATE_SHARE * acceleration / FPS**2
        self._change = np.array([change, change])
        # A step s with n braking steps after it covers (n + 1) (s − n change / 2), and that must
        # fit in the room that is left. So each n bounds the next value by a line in the last one.
        braking = np.arange(math.ceil((speed / change).max()) + 1)[:, None, None]
        shares = 1 / (braking + 1)
        self._slopes = np.array([*(self._signs * (1 - shares)), self._signs])
        offsets = self._signs * self.ends * shares + braking * change / 2
        self._offsets = np.array([*offsets, [speed, speed]])

    def safe(self, last: Array) -> Array:
        """(2, N): the least and greatest next values after which it can still brake in time."""
        return np.minimum.reduce(self._slopes * last + self._offsets) * self._signs

    def next(self, before: Array, last: Array) -> Array:
        """(2, N): the least and greatest next values, given the last two.

        They are those of `safe`, as far as the acceleration limit can reach them. For a value that
        is outside its limits, they lead back in.
        """
        coasting = (last + last - before).take(self._both)
        least, most = coasting - self._change, coasting + self._change
        return np.minimum(np.maximum(self.safe(last), least), most)


class PelvisBounds:
    """Limits on the pelvis's height, speed, acceleration, tilt and turn rate.

    Poses are a position (m) and an xyzw quaternion; `before` and `last` are the last two frames.
    """

    def __init__(self, limits: Limits) -> None:
        self._speed = _RATE_SHARE * limits.speed / FPS
        self._change = _RATE_SHARE * limits.acceleration / FPS**2
        self._turn = _RATE_SHARE * limits.turn_rate / FPS
        self._lean = math.sin(_RATE_SHARE * limits.tilt / 2)
        braking = limits.acceleration / 2  # the other half is left for steering
        bounds = (limits.min_height, limits.max_height, limits.speed, braking)
        self._height = BrakingBounds(*(np.array([bound]) for bound in bounds))
        self._lowest, self._highest = self._height.ends[:, 0].tolist()

    def allows(self, before: Array, last: Array, wanted: Array) -> bool:
        """Whether `wanted` may follow the two configurations before it."""
        a, b, c = before[:3].tolist(), last[:7].tolist(), wanted[:7].tolist()
        rise = c[2] - b[2]
        stopped = c[2] + rise * abs(rise) / self._change  # at the latest, braking at half strength
        return (
            math.dist(b[:3], c[:3]) <= self._speed
            and math.dist(c[:3], (2 * b[0] - a[0], 2 * b[1] - a[1], 2 * b[2] - a[2]))
            <= self._change
            and self._lowest <= min(c[2], stopped) <= max(c[2], stopped) <= self._highest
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
        down, up = self._height.safe(last[2:3])[:, 0] - last[2]
        return _within(np.array([step[0], step[1], min(max(step[2], down), up)]), self._speed)

    def inside(self, wanted: Array) -> Array:
        """The nearest pelvis pose (7,) within the limits on height and tilt."""
        height = min(max(wanted[2], self._lowest), self._highest)
        return np.r_[wanted[:2], height, self._upright(wanted[3:7])]

    def _upright(self, quat: Array, lean: float | None = None) -> Array:
        swing = _within(quat[:2], lean or self._lean)
        half_yaw = math.atan2(quat[2], quat[3])
        return np.r_[
            swing, math.sqrt(1 - swing @ swing) * np.array([math.sin(half_yaw), math.cos(half_yaw)])
        ]


def _within(vector: Array, length: float) -> Array:
    size = math.hypot(*vector)
    return vector if size <= length else vector * (max(length, 0.0) / (size or 1.0))

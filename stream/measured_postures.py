"""The robot's latest measured postures, from which the validator starts one of its worlds."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.rotations import unflipped

_KEPT = 4
_LONGEST_SPAN_FRAMES = 2 * _KEPT  # sparser readings say little of the velocities


class RecentPostures:
    """A posture is the pelvis's quaternion and the 29 joint angles."""

    def __init__(self) -> None:
        self._readings: deque[tuple[float, Array]] = deque(maxlen=_KEPT)

    def add(self, frame: float, posture: Array) -> None:
        """`frame` is when it was measured."""
        if self._readings and frame <= self._readings[-1][0]:  # a repeat, or a new guard's clock
            self._readings.pop()
        self._readings.append((frame, posture))

    def latest(self) -> tuple[int, Array] | None:
        """The last whole frame that was measured, and the postures of the one before and of it."""
        if not self._readings:
            return None
        frames, postures = map(np.array, zip(*self._readings, strict=True))
        last = math.floor(frames[-1] + 1e-6)
        if not last - _LONGEST_SPAN_FRAMES <= frames[0] <= last - 1 + 1e-6:
            return None
        postures[:, :4] = unflipped(postures[:, :4])
        pair = np.transpose([np.interp((last - 1, last), frames, column) for column in postures.T])
        pair[:, :4] /= np.linalg.norm(pair[:, :4], axis=1, keepdims=True)
        return last, pair

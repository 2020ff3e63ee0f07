"""Where the reference's frame lies in the odometry's. Trackers drift, so it keeps moving."""

from __future__ import annotations

import math

from .planar import ORIGIN, Pose2
from .rotations import wrap

STALE_S = 1.0
_SMOOTHING_S = 0.3
_JUMP_M, _JUMP_RAD = 0.5, 0.6
_OUTLIERS = 2  # this many wild readings in a row are ignored; one more is a jump


class Drift:
    """`offset` takes a pose in the reference to odometry. With no readings it is the identity."""

    def __init__(self) -> None:
        self.offset = ORIGIN
        self.jumps = 0
        self._read_s = -math.inf
        self._outliers = 0

    def is_fresh(self, now_s: float) -> bool:
        return now_s - self._read_s <= STALE_S

    def forget(self) -> None:
        """The reference has started afresh, so the next reading is taken as it is."""
        self.offset, self._read_s, self._outliers = ORIGIN, -math.inf, 0

    def update(self, measured: Pose2, reference: Pose2, now_s: float) -> Pose2 | None:
        """Take in where the pelvis was at one moment, by odometry and in the reference.

        If the odometry's frame has jumped, or is seen for the first time, returns how it moved.
        """
        if not all(map(math.isfinite, measured)):
            return None
        expected, first = self.offset @ reference, self._read_s == -math.inf
        miss = expected.to(measured)
        jumped = miss.distance > _JUMP_M or abs(miss.yaw) > _JUMP_RAD
        self._outliers = self._outliers + 1 if jumped and not first else 0
        if 0 < self._outliers <= _OUTLIERS:
            return None
        share = 1.0 if jumped else 1 - math.exp(-max(now_s - self._read_s, 0.0) / _SMOOTHING_S)
        estimate = expected @ Pose2(share * miss.x, share * miss.y, share * wrap(miss.yaw))
        self.offset, self._read_s, self._outliers = estimate @ reference.inverse(), now_s, 0
        self.jumps += jumped and not first
        return measured @ expected.inverse() if jumped or first else None

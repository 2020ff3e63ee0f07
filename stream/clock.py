"""The planner's sense of time: its own clock, the guard's, and how long things take."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from motion_gen.core.joints import FPS

_READINGS = 20
_JUMP_FRAMES = 2 * FPS


class ForwardClock:
    """A clock in seconds that pauses where its source is set back, so time-outs stay true."""

    def __init__(self, source: Callable[[], float]) -> None:
        self.source, self._read_s, self._lost_s = source, source(), 0.0

    def __call__(self) -> float:
        before_s, self._read_s = self._read_s, self.source()
        self._lost_s += max(before_s - self._read_s, 0.0)
        return self._read_s + self._lost_s


class RemoteClock:
    """The guard's frame clock, read from its reports. The two machines' clocks need not agree."""

    def __init__(self) -> None:
        self._offsets: deque[float] = deque(maxlen=_READINGS)

    def hear(self, now: float, local_s: float) -> None:
        offset = now - local_s * FPS
        if self._offsets and abs(offset - max(self._offsets)) > _JUMP_FRAMES:
            self.forget()
        self._offsets.append(offset)

    def forget(self) -> None:
        self._offsets.clear()

    def now(self, local_s: float) -> float:
        """In frames, by the reading that was delayed least. It is never ahead of the guard."""
        return local_s * FPS + max(self._offsets)


class RecentDurations:
    """How long something has taken the last few times, in frames."""

    def __init__(self, count: int = 8) -> None:
        self._values: deque[float] = deque(maxlen=count)

    def add(self, frames: float) -> None:
        self._values.append(max(frames, 0.0))

    @property
    def least(self) -> float:
        return min(self._values, default=0.0)

    @property
    def usual(self) -> float:
        """The upper quartile; or the lesser of the last two, so that a rise is followed at once."""
        values = list(self._values) or [0.0]
        return max(sorted(values)[3 * len(values) // 4], min(values[-2:]))

    @property
    def usual_s(self) -> float:
        return self.usual / FPS

"""A step of arming that is tried in every tick, but not for ever."""

from __future__ import annotations

from motion_gen.core.errors import Refused


class Timeout:
    """Both calls return what the step should: whether it is done."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._since_s: float | None = None

    def wait(self, now_s: float, why: str) -> bool:
        """Raises `Refused(why)` once the time is up, and starts afresh."""
        self._since_s = now_s if self._since_s is None else self._since_s
        if abs(now_s - self._since_s) > self._seconds:
            self.done()
            raise Refused(why)
        return False

    def done(self) -> bool:
        self._since_s = None
        return True

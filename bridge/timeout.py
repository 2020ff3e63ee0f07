"""A time limit for something that is tried again in every tick, such as a step of arming."""

from __future__ import annotations

from motion_gen.core.errors import Refused


class Timeout:
    """The time runs from the first `wait`. Both calls return whether the step is done."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._since_s: float | None = None

    @property
    def running(self) -> bool:
        """Whether an attempt is under way."""
        return self._since_s is not None

    def wait(self, now_s: float, why: str) -> bool:
        """Not done yet. Once the time is up it raises `Refused(why)`, which ends the attempt."""
        self._since_s = now_s if self._since_s is None else self._since_s
        if abs(now_s - self._since_s) > self._seconds:
            self.done()
            raise Refused(why)
        return False

    def done(self) -> bool:
        """End the attempt, so that the next has the whole time again."""
        self._since_s = None
        return True

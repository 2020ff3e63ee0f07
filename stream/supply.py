"""Frames that a worker makes ahead of the plan."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor, Future
from threading import Event
from typing import Any

from motion_gen.core.intent import Route
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion

from .production import HISTORY_KEPT, Job, Product


class InlineExecutor(Executor):
    """Does each job at once, so that a run on a virtual clock is repeatable."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class Supply:
    """One unbroken run of a rollout. Frames before `seam` have been sent; `ahead` starts there."""

    def __init__(self, seam: int, history: Motion, elapsed: int) -> None:
        self.first = self.seam = seam
        self._elapsed_at_first = elapsed
        self._history, self.ahead = history, history[:0]
        self.finished = False
        self._future: Future[Product] | None = None
        self._cancel = Event()

    @property
    def end(self) -> int:
        return self.seam + len(self.ahead)

    @property
    def is_fresh(self) -> bool:
        """Nothing of it has been sent."""
        return self.seam == self.first

    @property
    def is_working(self) -> bool:
        return self._future is not None

    def elapsed_at(self, frame: int) -> int:
        """Frames of the rollout that were played before `frame`."""
        return self._elapsed_at_first + min(max(frame, self.first), self.seam) - self.first

    @property
    def last_row(self) -> Array:
        return (self.ahead if len(self.ahead) else self._history).qpos[-1]

    def request(
        self, start: Callable[[Job], Future[Product]], route: Route | None, limit: float
    ) -> Future[Product]:
        """Have the worker continue from the end."""
        history = Motion.join(self._history, self.ahead)[-HISTORY_KEPT:]
        elapsed = self._elapsed_at_first + self.end - self.first
        self._cancel = Event()
        self._future = start(Job(history, elapsed, route, limit, self._cancel.is_set))
        return self._future

    def collect(self) -> Product | None:
        """The worker's result, once. Raises what the job raised."""
        if self._future is None or not self._future.done():
            return None
        future, self._future = self._future, None
        product = future.result()
        self.ahead, self.finished = Motion.join(self.ahead, product.motion), product.finished
        return product

    def postpone(self, seam: int) -> None:
        """Start later, which changes nothing while the robot stands."""
        self.first = self.seam = seam

    def sent(self, seam: int) -> None:
        count = seam - self.seam
        self._history = Motion.join(self._history, self.ahead[:count])[-HISTORY_KEPT:]
        self.ahead, self.seam = self.ahead[count:], seam

    def discard(self) -> None:
        """Forget what has not been sent, and the job in hand."""
        self._cancel.set()
        if self._future:
            self._future.cancel()
        self.ahead, self.finished, self._future = self.ahead[:0], False, None

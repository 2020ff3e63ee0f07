"""Frames that have been generated ahead of the plan, and the request for more."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event

from motion_gen.core.intent import Route
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion

from .generation import HISTORY_KEPT, FrameRequest, GeneratedFrames


class FrameQueue:
    """One unbroken run of a rollout. Frames before `seam` have been sent; `unsent` starts there."""

    def __init__(self, seam: int, history: Motion, elapsed: int, last_brake: int | None) -> None:
        """`elapsed` frames of the rollout were played before this run."""
        self._first = self.seam = seam
        self._elapsed_at_first = elapsed
        self._history, self.unsent = history, history[:0]
        self.last_brake = last_brake  # of the plan that its next one continues
        self.finished = False
        self._future: Future[GeneratedFrames] | None = None
        self._cancel = Event()

    @property
    def end(self) -> int:
        return self.seam + len(self.unsent)

    @property
    def has_begun(self) -> bool:
        """Whether any of it has been sent."""
        return self.seam != self._first

    @property
    def is_waiting(self) -> bool:
        """For the generator."""
        return self._future is not None

    @property
    def last_row(self) -> Array:
        return (self.unsent if len(self.unsent) else self._history).qpos[-1]

    def elapsed_at(self, frame: int) -> int:
        """Frames of the rollout that were played before `frame`."""
        return self._elapsed_at_first + min(max(frame, self._first), self.seam) - self._first

    def request(
        self,
        submit: Callable[[FrameRequest], Future[GeneratedFrames]],
        route: Route | None,
        most_frames: float,
    ) -> Future[GeneratedFrames]:
        """Have the generator continue from the end."""
        history = Motion.join(self._history, self.unsent)[-HISTORY_KEPT:]
        elapsed = self._elapsed_at_first + self.end - self._first
        self._cancel = Event()
        self._future = submit(
            FrameRequest(history, elapsed, route, most_frames, self._cancel.is_set)
        )
        return self._future

    def collect(self) -> GeneratedFrames | None:
        """The generator's result, once. Raises what the generator raised."""
        if self._future is None or not self._future.done():
            return None
        future, self._future = self._future, None
        frames = future.result()
        self.unsent, self.finished = Motion.join(self.unsent, frames.motion), frames.finished
        return frames

    def start_at(self, seam: int) -> None:
        """Start at another frame, which changes nothing while the robot stands."""
        self._first = self.seam = seam
        self.last_brake = None

    def mark_sent(self, next_seam: int, brake_frame: int) -> None:
        count = next_seam - self.seam
        self._history = Motion.join(self._history, self.unsent[:count])[-HISTORY_KEPT:]
        self.unsent, self.seam = self.unsent[count:], next_seam
        self.last_brake = brake_frame if self.has_begun or self.last_brake else None

    def discard(self) -> None:
        """Forget what has not been sent, and any request."""
        self._cancel.set()
        if self._future:
            self._future.cancel()
        self.unsent, self.finished, self._future = self.unsent[:0], False, None

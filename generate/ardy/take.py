"""One attempt at an intent by an ARDY model: a step for each call, from the retargeted history."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from motion_gen.core.intent import Constraint, Route
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses

from ..steering import steer
from . import features
from .conditions import observe, observe_track
from .config import TOKEN_FRAMES
from .engine import NOTHING, Ardy, Observed
from .features import Floats


@dataclass(frozen=True)
class Tuning:
    """How a model is driven. The defaults are those of NVIDIA's demo."""

    history_frames: int = 4
    steps: int = 10
    guidance: tuple[float, float] = (2.0, 2.0)  # of text and of constraints
    speed: float = 0.8  # m/s, along a course
    track_frames: tuple[int, ...] = (9, 19, 29, 39, 49)  # where a route becomes root waypoints


class ArdyTake:
    """A `Take`. `text` gives the prompt's vector for the frames after `elapsed`."""

    def __init__(
        self,
        model: Ardy,
        tuning: Tuning,
        text: Callable[[int], Floats],
        seed: int,
        label: str,
        lasting: bool = True,
        constraints: Sequence[Constraint] = (),
    ) -> None:
        self.model, self.tuning, self.label, self.lasting = model, tuning, label, lasting
        self._text, self._observed = text, observe(constraints)
        self._rng = np.random.default_rng(seed)

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        tuning = self.tuning
        count = min(tuning.history_frames, len(history) // TOKEN_FRAMES * TOKEN_FRAMES)
        new = self.model.generate(
            self._text(elapsed),
            features.from_qpos(history.qpos[-count:]),
            self._wanted(history, elapsed, route),
            self.model.noise(self._rng),
            tuning.steps,
            tuning.guidance,
        )
        return features.to_poses(new)

    def _wanted(self, history: Motion, elapsed: int, route: Route | None) -> Observed:
        """The constraints that are still ahead; once there are none, the route."""
        if (self._observed.frames >= elapsed).any():
            return self._observed._replace(frames=self._observed.frames - elapsed)
        if route is None:
            return NOTHING
        frames = self.tuning.track_frames
        return observe_track(steer(history, route, max(frames) + 1, self.tuning.speed), frames)

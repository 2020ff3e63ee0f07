"""A rollout of an ARDY model: one step for each call, from the retargeted history."""

from __future__ import annotations

from collections.abc import Sequence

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
from .settings import ArdySettings

_ROUTE_FRAMES = (9, 19, 29, 39, 49)  # where a route becomes root waypoints, as in NVIDIA's demo


class ArdyRollout:
    """Generates motion for one text vector, following its constraints and then the route.

    ARDY has no end-of-motion signal, so it goes on until it is replaced or its time is up.
    """

    lasting = True

    def __init__(
        self,
        model: Ardy,
        settings: ArdySettings,
        text: Floats,
        seed: int,
        label: str = "",
        constraints: Sequence[Constraint] = (),
    ) -> None:
        self._model, self._settings, self._text, self.label = model, settings, text, label
        self._steps = settings.steps or model.config.num_base_steps
        model.check_sizes(settings.history_frames, self._steps)
        self._observed, self._rng = observe(constraints), np.random.default_rng(seed)

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        settings = self._settings
        count = min(settings.history_frames, len(history) // TOKEN_FRAMES * TOKEN_FRAMES)
        new = self._model.generate(
            self._text,
            features.from_qpos(history.qpos[-count:]),
            self._wanted(history, elapsed, route),
            self._model.noise(self._rng),
            self._steps,
            (settings.text_guidance, settings.constraint_guidance),
        )
        return features.to_poses(new)

    def _wanted(self, history: Motion, elapsed: int, route: Route | None) -> Observed:
        """The constraints that are still ahead; once there are none, the route."""
        if (self._observed.frames >= elapsed).any():
            return self._observed._replace(frames=self._observed.frames - elapsed)
        if route is None:
            return NOTHING
        track = steer(history, route, _ROUTE_FRAMES[-1] + 1, self._settings.speed)
        return observe_track(track, _ROUTE_FRAMES)

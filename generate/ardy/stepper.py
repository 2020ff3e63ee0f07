"""One prompt on an ARDY model: the next few frames after any retargeted history."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from motion_gen.core.intent import Constraint, Route
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses

from ..steering import steer
from . import features
from .conditions import observe, observe_track
from .config import TOKEN_FRAMES
from .engine import Ardy
from .features import Floats
from .mirror import mirrored_poses
from .pose_correction import PoseCorrection
from .settings import ArdySettings
from .window import NOTHING

ROUTE_FRAMES = (9, 19, 29, 39, 49)  # where a route becomes root waypoints, as in NVIDIA's demo
_JERK_WEIGHT = 1.0
_VIGOURS = (1.0, 0.85, 0.7, 0.55)  # shares of the prompt's weight, as it is toned down
_POSE = slice(0, features.VELOCITIES.start)


class Adjustments(NamedTuple):
    """How the model's motion is changed on its way out, and its history on the way in."""

    mirrored: bool = False
    tempo: float = 1.0
    correction: PoseCorrection | None = None


class Stepper:
    """Runs one step of the model for each call. Its state is its random numbers and its vigour."""

    def __init__(
        self,
        model: Ardy,
        settings: ArdySettings,
        text: Floats,
        seed: int,
        adjustments: Adjustments = Adjustments(),  # noqa: B008
        constraints: Sequence[Constraint] = (),
    ) -> None:
        self._steps = settings.steps or model.config.num_base_steps
        model.check_sizes(settings.history_frames, self._steps)
        self._model, self._settings, self._text = model, settings, text
        self._adjustments = adjustments
        self._frames = round(model.config.horizon / adjustments.tempo)  # that a step is played in
        is_plain = adjustments.tempo == 1 and not adjustments.mirrored
        self._observed = observe(constraints) if is_plain else NOTHING
        self._rng = np.random.default_rng(seed)
        self.vigour = _VIGOURS[0]

    def tone_down(self) -> bool:
        """Gives the prompt less weight, which makes any action plainer. False at the least."""
        before = self.vigour
        self.vigour = next((vigour for vigour in _VIGOURS if vigour < before), before)
        return self.vigour < before

    def is_constrained(self, elapsed: int) -> bool:
        """Whether any constraint is still ahead of the frame `elapsed`."""
        return bool((self._observed.frames >= elapsed).any())

    def step(
        self, history: Motion, elapsed: int = 0, route: Route | None = None, speed: float = 0.0
    ) -> Poses:
        """Through the constraints that are still ahead, or else along `route` at `speed` m/s."""
        model, settings, (mirrored, _, correction) = self._model, self._settings, self._adjustments
        wanted = NOTHING
        if self.is_constrained(elapsed):
            wanted = self._observed._replace(frames=self._observed.frames - elapsed)
        elif route is not None:
            track = steer(history, route, ROUTE_FRAMES[-1] + 1, speed)
            wanted = observe_track(track * (1, -1, -1) if mirrored else track, ROUTE_FRAMES)

        count = min(settings.history_frames, len(history) // TOKEN_FRAMES * TOKEN_FRAMES)
        ages = np.arange(count)[::-1] * self._frames / model.config.horizon
        recent = history[-int(ages[0]) - 2 :]
        recent = recent.mirrored() if mirrored else recent
        seen = recent.at(len(recent) - 1 - ages)
        past = features.from_qpos(
            correction.removed(seen.qpos, elapsed - ages) if correction else seen.qpos
        )
        guidance = self.vigour * settings.text_guidance, settings.constraint_guidance
        new = model.generate(
            self._text, past, wanted, model.noise(self._rng), self._steps, guidance
        )
        both = np.vstack([past[-TOKEN_FRAMES:], new])
        both[TOKEN_FRAMES:, _POSE] = _smoother(len(new)) @ both[:, _POSE]
        poses = features.to_poses(new := _resampler(len(new), self._frames) @ both)
        if correction:
            poses = correction.applied(features.to_qpos(new), poses.contacts, recent, elapsed)
        return mirrored_poses(poses) if mirrored else poses


@cache
def _smoother(frames: int) -> Array:
    """Maps [a token of history, new frames] to the new frames with less jerk, by least squares.

    Each token of four frames errs on its own, which would leave a small jump between tokens.
    """
    jerk = _JERK_WEIGHT * np.diff(np.eye(TOKEN_FRAMES + frames), 3, axis=0)
    past, new = jerk[:, :TOKEN_FRAMES], jerk[:, TOKEN_FRAMES:]
    given = np.c_[-new.T @ past, np.eye(frames)]
    return np.asarray(np.linalg.solve(np.eye(frames) + new.T @ new, given), dtype=float)


@cache
def _resampler(frames: int, played: int) -> Array:
    """Maps [a token of history, new frames] to the new frames, spread over `played` frames."""
    times = np.arange(1 - TOKEN_FRAMES, frames + 1)
    spline = CubicSpline(times, np.eye(len(times)))
    return np.asarray(spline(np.arange(1, played + 1) * frames / played))

"""One step of the built-in network: eight frames of a move, after a history and along a route."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from motion_gen.core.intent import Route
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses

from ..ardy import features
from ..ardy.engine import NOTHING, Ardy, Observed
from ..steering import steer
from .actions import GAITS
from .move_codes import (
    DENOISING_STEPS,
    HISTORY_FRAMES,
    ROUTE_FRAMES,
    SHOWN_FRAMES,
    Manner,
    MoveCodes,
)

_ROUTE_MASK = np.tile(np.isin(np.arange(features.WIDTH), (0, 2, 3, 4)), (len(SHOWN_FRAMES), 1))
_POSE = slice(0, features.VELOCITIES.start)
_JERK_WEIGHT = 0.7


class MotionNetwork:
    """The exported network in `folder`, with its `move_codes`."""

    def __init__(self, folder: Path) -> None:
        self.move_codes, self.model = MoveCodes.read(folder), Ardy.load(folder, threads=1)

    def step(
        self,
        history: Motion,
        move: str,
        clock: float,
        manner: Manner,
        route: Route | None,
        rng: np.random.Generator,
        speed: float | None = None,
    ) -> Poses:
        """The next eight frames of `move`.

        `clock` is the time within the move at the last frame of history. `speed` is for a course,
        m/s.
        """
        past = features.from_qpos(
            history.qpos[-HISTORY_FRAMES:], history.contacts[-HISTORY_FRAMES:]
        )
        new = self.model.generate(
            self.move_codes.vector(move, clock, manner),
            past,
            NOTHING if route is None else shown_route(history, route, move, speed),
            self.model.noise(rng),
            DENOISING_STEPS,
        )
        new[:, _POSE] = _smoother(len(new)) @ np.vstack([past, new])[:, _POSE]
        return features.to_poses(new, stated_positions=True)


def shown_route(history: Motion, route: Route, move: str, speed: float | None = None) -> Observed:
    """The route as constraints on the root's position and heading, on the `SHOWN_FRAMES`."""
    speed = speed or GAITS.get(move, GAITS["walk"])
    x, y, yaw = steer(history, route, ROUTE_FRAMES, speed)[SHOWN_FRAMES].T
    values = np.zeros(_ROUTE_MASK.shape)
    values[:, [0, 2, 3, 4]] = np.c_[y, x, np.cos(yaw), np.sin(yaw)]
    return Observed(SHOWN_FRAMES, values, _ROUTE_MASK)


@cache
def _smoother(frames: int) -> Array:
    """Maps [history, new frames] to the new frames with less jerk, by least squares.

    Each token of four frames errs on its own, which would leave a small jump between tokens.
    """
    jerk = _JERK_WEIGHT * np.diff(np.eye(HISTORY_FRAMES + frames), 3, axis=0)
    past, new = jerk[:, :HISTORY_FRAMES], jerk[:, HISTORY_FRAMES:]
    given = np.c_[-new.T @ past, np.eye(frames)]
    return np.asarray(np.linalg.solve(np.eye(frames) + new.T @ new, given), dtype=float)

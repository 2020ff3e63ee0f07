"""A step's history and constraints, from the world to the form in which the network sees them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import Array, Flags
from motion_gen.core.planar import ORIGIN, Pose2

from . import features
from .checkpoint import Checkpoint
from .config import TOKEN_FRAMES, WINDOW_FRAMES
from .features import WIDTH, Floats
from .graph.inputs import Conditioning


class Observed(NamedTuple):
    """Constraints as ARDY takes them: feature values in the world, not normalised."""

    frames: np.ndarray  # (n,) distinct, with 0 the first new frame
    values: Array  # (n, 414)
    mask: Flags  # (n, 414): which of them count


NOTHING = Observed(np.zeros(0, int), np.zeros((0, WIDTH)), np.zeros((0, WIDTH), bool))


def conditioning(
    model: Checkpoint, text: Floats, history: Array, observed: Observed, origin: Pose2 = ORIGIN
) -> tuple[Conditioning, Pose2]:
    """A step's conditions, and the place that they are relative to."""
    config, scale = model.config, model.statistics.features
    first, last = (features.place_of(history[i]) if len(history) else origin for i in (0, -1))
    centre = last if config.rotate_to_heading else last._replace(yaw=0.0)
    past = scale.normalise(features.moved(history, centre.inverse()))

    width = config.denoiser.constrained_features
    seen = (observed.frames >= 0) & (observed.frames < WINDOW_FRAMES - len(history))
    seen &= observed.mask[:, :width].any(axis=1)
    frames, flags = observed.frames[seen], observed.mask[seen, :width]
    positions, token = np.unique(frames // TOKEN_FRAMES, return_inverse=True)
    values, mask = np.zeros((2, len(positions), TOKEN_FRAMES, width), np.float32)
    if len(frames):
        centred = scale.normalise(features.moved(observed.values[seen], centre.inverse()))
        values[token, frames % TOKEN_FRAMES] = centred[:, :width] * flags
        mask[token, frames % TOKEN_FRAMES] = flags
    return Conditioning(text, first.yaw - centre.yaw, past, positions, values, mask), centre

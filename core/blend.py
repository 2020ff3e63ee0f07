"""Joining one curve to another without a jump."""

from __future__ import annotations

from typing import Any

import numpy as np

from .joints import Array

_CARRY_FRAMES = 8  # momentum is spent this soon, or fast limbs would overshoot far


def ease(share: Any) -> Any:
    """A cosine ramp: ½ (1 − cos π share) for `share` from 0 to 1, and constant outside that."""
    return (1 - np.cos(np.pi * np.clip(share, 0, 1))) / 2


def fading(offset: Array, rate: Array, frames: int, within: float) -> Array:
    """(frames, ...): an offset decaying smoothly to zero, for the frames after the present one.

    It starts at `offset`, moving by `rate` a frame, and is exactly zero from frame `within` on.
    """
    ahead = np.arange(1.0, frames + 1).reshape(-1, *(1,) * offset.ndim)
    carried = ahead * np.clip(1 - (ahead - 1) / min(within - 1 + 1e-9, _CARRY_FRAMES), 0, 1) ** 2
    return offset * (1 - ease(ahead / within)) + rate * carried * (ahead < within)


def continued(past: Array, wanted: Array, within: float) -> Array:
    """`wanted[1:]`, blended so that it continues `past` in both value and rate.

    `wanted[0]` is for the same frame as `past[-1]`. The difference between them fades out over
    `within` frames.
    """
    rate = (past[-1] - past[-2]) - (wanted[1] - wanted[0])
    return wanted[1:] + fading(past[-1] - wanted[0], rate, len(wanted) - 1, within)

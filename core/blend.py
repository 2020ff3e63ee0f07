"""Joining one curve to another without a jump."""

from __future__ import annotations

from typing import Any

import numpy as np

from .joints import Array

_CARRY_FRAMES = 8  # momentum is spent this soon, or fast limbs would overshoot far


def ease(share: Any) -> Any:
    """From 0 to 1 as `share` goes from 0 to 1, level at both ends and beyond them."""
    return (1 - np.cos(np.pi * np.clip(share, 0, 1))) / 2


def fading(offset: Array, rate: Array, frames: int, within: float) -> Array:
    """(frames, ...): what is left of an offset, changing by `rate` a frame, in the frames after.

    It is exactly zero from frame `within` on.
    """
    ahead = np.arange(1.0, frames + 1).reshape(-1, *(1,) * offset.ndim)
    carried = ahead * np.clip(1 - (ahead - 1) / min(within - 1 + 1e-9, _CARRY_FRAMES), 0, 1) ** 2
    return offset * (1 - ease(ahead / within)) + rate * carried * (ahead < within)


def continued(past: Array, wanted: Array, within: float) -> Array:
    """`wanted[1:]`, bent to follow on from the last two rows of `past`.

    `wanted[0]` is for the same moment as `past[-1]`.
    """
    rate = (past[-1] - past[-2]) - (wanted[1] - wanted[0])
    return wanted[1:] + fading(past[-1] - wanted[0], rate, len(wanted) - 1, within)

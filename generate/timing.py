"""When a constraint falls."""

from __future__ import annotations

from motion_gen.core.intent import Constraint
from motion_gen.core.joints import FPS


def frame_of(constraint: Constraint) -> int:
    """Its frame of a rollout, whose frame 0 comes 40 ms after the start."""
    return max(round(constraint.time_s * FPS) - 1, 0)

"""From a constraint's time to a frame number."""

from __future__ import annotations

from motion_gen.core.intent import Constraint
from motion_gen.core.joints import FPS


def frame_of(constraint: Constraint) -> int:
    """The frame of the rollout on which it falls. Frame 0 is 40 ms after the start."""
    return max(round(constraint.time_s * FPS) - 1, 0)

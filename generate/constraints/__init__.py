"""Constraints met exactly, whatever the source.

A network takes constraints only as hints, and the gait takes none. So the source is steered near
them (`draft`), and the rest is closed by warping its motion smoothly (`warp`).
"""

from .goals import Miss, largest_miss, misses
from .rollout import begin_constrained

__all__ = ["Miss", "begin_constrained", "largest_miss", "misses"]

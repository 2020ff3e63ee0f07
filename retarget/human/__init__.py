"""From a human's motion to what is asked of the G1."""

from .poses import to_poses

__all__ = ["to_poses"]

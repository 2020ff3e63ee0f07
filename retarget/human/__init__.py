"""From a human's motion to what is asked of the G1."""

from .poses import to_poses
from .roles import roles_of

__all__ = ["roles_of", "to_poses"]

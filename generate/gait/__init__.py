"""A deterministic footstep planner that starts from any state."""

from .source import Gait
from .style import STYLES, Style

__all__ = ["STYLES", "Gait", "Style"]

"""The gait: procedural walking with no network, which can start from any state.

`footsteps` plans the feet, and `body` moves the body over them. It also makes every stop.
"""

from .source import Gait
from .style import STYLES, Style

__all__ = ["STYLES", "Gait", "Style"]

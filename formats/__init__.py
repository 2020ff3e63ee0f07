"""Motion, constraint and script files."""

from .clip import Clip
from .motion_files import FORMATS, read_motion, write_motion

__all__ = ["FORMATS", "Clip", "read_motion", "write_motion"]

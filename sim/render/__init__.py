"""Pictures and videos of motion, drawn in NumPy: they need no screen, GPU or OpenGL."""

from .output import render_strip, render_video

__all__ = ["render_strip", "render_video"]

"""The built-in model: a small network in ARDY's format, and the words that it understands."""

from .source import BuiltinSource

__all__ = ["BuiltinSource"]

"""The built-in model: a small network in ARDY's format, and the words that it understands.

`parser` turns a prompt into one of the `actions`. `rollout` decides which move comes when, and
`network` generates its frames.
"""

from .source import BuiltinSource

__all__ = ["BuiltinSource"]

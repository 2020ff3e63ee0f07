"""The one reader of typed commands, whichever model is running.

`read` gives a `Request`: a stop, or actions in order, each a `Clause` with its side, direction,
amounts and manner. It knows no model's actions. A source picks the action from a clause's words,
and calls `Clause.require` with the modifiers that it honours, so that none is dropped.
"""

from .reader import MAX_CHARACTERS, read
from .request import Clause, Modifier, Request
from .stopping import TOLD_TO_STOP
from .travel import Travel, measured_travel

__all__ = [
    "MAX_CHARACTERS",
    "TOLD_TO_STOP",
    "Clause",
    "Modifier",
    "Request",
    "Travel",
    "measured_travel",
    "read",
]

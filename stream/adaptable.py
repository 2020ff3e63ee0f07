"""Trying a motion again in another way, instead of refusing it."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from motion_gen.core.errors import Refused


@runtime_checkable
class Adaptable(Protocol):
    """A rollout that can try again in another way."""

    def adapt(self, refusal: Refused) -> bool:
        """Changes what it will give from its start. False if it has nothing left to try."""

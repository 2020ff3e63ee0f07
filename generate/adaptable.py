"""What some rollouts can do besides: try again in another way, and say what they changed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Constraint

from .source import Rollout


@runtime_checkable
class Adaptable(Protocol):
    """A rollout that can try again in another way."""

    def adapt(self, refusal: Refused) -> bool:
        """Changes what it will give from its start. False if it has nothing left to try."""


@runtime_checkable
class Prompted(Protocol):
    """A rollout that can follow its prompt with less vigour."""

    def tone_down(self) -> bool:
        """Calms the frames that it gives from now on. False if it can go no calmer."""


@runtime_checkable
class WithNotes(Protocol):
    """A rollout that may differ from what was asked."""

    @property
    def notes(self) -> list[str]:
        """What was changed, in words."""


@runtime_checkable
class Constrained(Protocol):
    """A rollout that meets constraints."""

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """With the times at which they are met, which may be later than was asked."""


def tone_down(rollout: Rollout) -> bool:
    return isinstance(rollout, Prompted) and rollout.tone_down()


def notes_of(rollout: Rollout) -> list[str]:
    return rollout.notes if isinstance(rollout, WithNotes) else []


def constraints_of(rollout: Rollout) -> tuple[Constraint, ...]:
    return rollout.constraints if isinstance(rollout, Constrained) else ()


@dataclass
class RolloutWrapper:
    """The base of a rollout that changes another's frames, and otherwise speaks for it."""

    rollout: Rollout

    @property
    def label(self) -> str:
        return self.rollout.label

    @property
    def lasting(self) -> bool:
        return self.rollout.lasting

    @property
    def notes(self) -> list[str]:
        return notes_of(self.rollout)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return constraints_of(self.rollout)

    def adapt(self, refusal: Refused) -> bool:
        return isinstance(self.rollout, Adaptable) and self.rollout.adapt(refusal)

    def tone_down(self) -> bool:
        return tone_down(self.rollout)

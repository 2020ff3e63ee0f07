"""What a command was read as: actions in order, each with the words that modify it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from motion_gen.core.errors import Refused, quoted


class Modifier(Enum):
    """A kind of word that changes what the robot must do, and so may never be dropped."""

    LEFT = auto()  # or counter-clockwise
    RIGHT = auto()
    BOTH = auto()
    FORWARD = auto()
    BACK = auto()
    UP = auto()
    DOWN = auto()
    SIDEWAYS = auto()
    DIAGONAL = auto()
    TO_AND_FRO = auto()
    AROUND = auto()
    CIRCLE = auto()
    CURVE = auto()
    IN_PLACE = auto()
    PLACE = auto()  # a person or thing to go to or aim at
    HAND = auto()
    LEG = auto()
    SLOW = auto()
    FAST = auto()
    HOLD = auto()
    ON_AND_ON = auto()  # "keep waving"
    SLIGHT = auto()
    DISTANCE = auto()
    ANGLE = auto()
    COUNT = auto()
    DURATION = auto()


WAYS = Modifier.LEFT, Modifier.RIGHT, Modifier.FORWARD, Modifier.BACK, Modifier.DIAGONAL


@dataclass(frozen=True)
class Clause:
    """One action of a command."""

    text: str  # as it was typed, with typos repaired
    words: tuple[str, ...]  # those that are neither modifier nor filler: they name the action
    modifiers: Mapping[Modifier, str]  # each with the words that gave it
    distance: float | None = None  # m
    angle: float | None = None  # rad, never negative
    count: int | None = None
    seconds: float | None = None
    problem: str = ""  # why it cannot be carried out as it is worded

    def has(self, *kinds: Modifier) -> bool:
        """Whether it has any of these."""
        return any(kind in self.modifiers for kind in kinds)

    @property
    def side(self) -> int:
        """1 for left, -1 for right, 0 for neither or both."""
        return self.has(Modifier.LEFT) - self.has(Modifier.RIGHT)

    @property
    def direction(self) -> int:
        """1 for forward, -1 for back, 0 for neither or both."""
        return self.has(Modifier.FORWARD) - self.has(Modifier.BACK)

    @property
    def pace(self) -> int:
        """1 for quickly, -1 for slowly, 0 for neither or both."""
        return self.has(Modifier.FAST) - self.has(Modifier.SLOW)

    @property
    def is_one_step(self) -> bool:
        """Whether it is "step back" or the like, which ends by itself."""
        return self.words[:1] == ("step",) and not self.has(Modifier.IN_PLACE, Modifier.CIRCLE)

    @property
    def gives_direction(self) -> bool:
        """Whether it has a route of its own, and so is more than a style."""
        m = Modifier
        ways = m.LEFT, m.RIGHT, m.FORWARD, m.BACK, m.SIDEWAYS, m.CIRCLE, m.IN_PLACE
        return self.has(*ways) or not {"turn", "spin", "sidestep"}.isdisjoint(self.words)

    def require(self, action: str, *honoured: Modifier) -> None:
        """Raises `Refused`, naming the words, unless `action` honours all that was said."""
        if self.problem:
            raise Refused(self.problem)
        for kind, words in self.modifiers.items():
            if kind in honoured:
                continue
            if kind is Modifier.PLACE:
                raise Refused(cannot_see(words))
            raise Refused(f"it cannot {action} with {quoted(words)}; ask without that")

    def __str__(self) -> str:
        """The reading in short, with amounts in metres, degrees and seconds."""
        m = Modifier
        exact = {
            m.DISTANCE: f"{self.distance or 0:.3g} m",
            m.ANGLE: f"{math.degrees(self.angle or 0):.4g}°",
            m.DURATION: f"for {self.seconds or 0:g} s",
            m.COUNT: f"{self.count} times",
        }
        said = [exact.get(kind, self.modifiers[kind]) for kind in m if self.has(kind)]
        implied = ["walk"] if self.has(m.DISTANCE) else []
        return " ".join([*(self.words or implied), *said])


@dataclass(frozen=True)
class Request:
    """A whole command."""

    clauses: tuple[Clause, ...] = ()
    stop: str = ""  # why the robot must stop, if it must
    text: str = ""  # as typed, less what it says not to do
    untimed: str = ""  # the same, less its duration

    def only(self) -> Clause:
        """Its one action. Raises `Refused` for a sequence, saying what was understood."""
        if self.stop:
            raise Refused("that says what not to do; ask for an action, or say stop")
        if len(self.clauses) > 1:
            raise Refused(one_at_a_time([str(clause) for clause in self.clauses]))
        return self.clauses[0]


def one_at_a_time(actions: list[str]) -> str:
    """The refusal of a sequence."""
    understood = quoted(", then ".join(actions), 200)
    return f'that is several actions, {understood}: put "then" between them'


def cannot_see(words: str) -> str:
    """The refusal of what needs eyes."""
    return f"it cannot see, so it cannot do {quoted(words)}; give a goal, or say which way to go"

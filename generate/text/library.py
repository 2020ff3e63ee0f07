"""What a model can be asked for, and the finding of an action in a prompt bank."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Protocol

from ..actions.spec import Choice, side_of
from ..actions.traits import Action
from ..language import Clause, Modifier, read
from ..language.clauses import read_clause
from .bank import Vector
from .lists import spelling
from .prompts import PromptLookup

_SIDES = {Modifier.LEFT, Modifier.RIGHT}
_LIMBS = {Modifier.HAND, Modifier.LEG}


class ActionLibrary(Protocol):
    """A model's actions, and the vectors of their prompts."""

    def actions(self) -> list[Action]:
        """Every action that has a name."""

    def choose(self, text: str, measured: bool = False) -> Choice:
        """Raises `Refused`. `measured` says that a distance was taken out of the text."""

    def vector(self, prompt: str) -> Vector:
        """Raises `Refused` if there is none yet."""

    def is_waiting_for(self, text: str) -> bool:
        """Whether a remote encoder has yet to answer for this text. It never blocks."""


class BankLibrary:
    """The `ActionLibrary` of prompt banks. A text that is none of their actions is a prompt."""

    def __init__(self, prompts: PromptLookup) -> None:
        self._prompts = prompts

    def actions(self) -> list[Action]:
        named = {action.name: action for action in (e.action() for e in self._prompts.entries())}
        return [named[name] for name in sorted(named)]

    def choose(self, text: str, measured: bool = False) -> Choice:
        if entry := self._prompts.find(text):
            is_alias = spelling(text) != spelling(entry.text)
            return Choice(entry.action(text if is_alias else ""))
        clauses = read(text).clauses
        return (len(clauses) == 1 and self._modified(clauses[0])) or Choice(Action(text, text))

    def vector(self, prompt: str) -> Vector:
        return self._prompts.vector(prompt)

    def is_waiting_for(self, text: str) -> bool:
        return self._prompts.is_waiting_for(self.choose(text).action.prompt)

    def _modified(self, clause: Clause) -> Choice | None:
        """The action whose name has the clause's words, and most of its modifiers but no others."""
        found: dict[tuple[int, bool], Action] = {}
        stems, said = _parts(clause.text)
        for entry in self._prompts.entries():
            if entry.action().traits.kind == "prompt":
                continue
            for name in entry.aliases or [entry.text]:
                own_stems, own = _parts(name)
                if own_stems == stems and own <= said | (_SIDES if said & _SIDES else set()):
                    action = entry.action(name)
                    found.setdefault((len(own), side_of(action) == clause.side), action)
        if not found:
            return None
        action = found[max(found)]
        return Choice(action, clause, frozenset(_parts(action.prompt)[1] & _LIMBS))


@lru_cache(maxsize=1024)
def _parts(text: str) -> tuple[tuple[str, ...], set[Modifier]]:
    """Its words without their endings, so that "5 squats" is like "squat"; and its modifiers."""
    clause = read_clause(text)
    stems = (re.sub(r"(?:e|e?s|ing)$", "", word) for word in clause.words)
    return tuple(re.sub(r"(.)\1$", r"\1", stem) for stem in stems), set(clause.modifiers)

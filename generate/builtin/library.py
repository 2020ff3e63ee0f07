"""Matching a command to one of the built-in actions.

The text head chooses the action. Sides, directions and counts come from the reader of commands,
because sentence vectors barely tell "left" from "right".
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path

from motion_gen.core.errors import Refused, quoted

from ..actions.spec import Choice, other_side, side_of
from ..actions.traits import Action, Traits
from ..language import Clause, read
from ..language import Modifier as M
from ..language.clauses import read_clause
from ..language.links import parts
from ..language.request import one_at_a_time
from ..language.spelling import KEY_WORDS, near_words
from ..language.vocabulary import BODY, TRAVEL, TURNING, WALKING, inflections
from ..text.lists import read_list
from .encoder import SentenceEncoder
from .head import OTHER, TextHead
from .wording import NEED_A_SIDE, check_style, check_words, named_style, wording_of

PROMPTS_FILE = "prompts.txt"
SURE = 0.35  # the least probability at which an action is carried out
_DOUBT = 0.2  # if it is this probable that none is meant, the action must be named outright
_CERTAIN = 0.9
_MOVING = TRAVEL | TURNING | BODY
_PARTS_OF_OTHERS = ("stand", "raise left hand")  # as in "raise a hand and wave"
_PARTS = {
    ("talk", "walk gesticulating"), ("stretch", "yawn"), ("crouch", "crouch walk"),
    ("crouch", "crouch walk backward"), ("crouch", "squat"),
    ("reach down with left hand", "touch toes"),
    ("reach forward", "shake hands with left hand"), ("bow", "reach down with left hand"),
}  # fmt: skip
_WITH_BOTH_HANDS = {
    "wave left hand": "wave both hands",
    "raise left hand": "raise both hands",
    "beckon with left hand": "beckon with both hands",
}


def read_actions(folder: Path) -> dict[str, Action]:
    """The actions of the model in `folder`, by name. It loads no network."""
    listed = read_list(folder / PROMPTS_FILE)
    return {name: Action(name, text, traits or Traits()) for text, name, traits in listed}


class BuiltinLibrary:
    """The `ActionLibrary` of the built-in model in `folder`: a fixed list, in any wording."""

    def __init__(self, folder: Path, encoder: SentenceEncoder) -> None:
        self._actions, self._head = read_actions(folder), TextHead(folder, encoder)
        self._named = {other_side(name): action for name, action in self._actions.items()}
        self._named |= self._actions
        words = {word for name in self._named for word in name.split() if len(word) > 3}
        forms = {form for word in words for form in inflections(word) if self._head.is_word(form)}
        self._words, self._forms = sorted(words), sorted(forms)
        self.vector, self.choose = cache(encoder.prompt_vector), lru_cache(256)(self._choose)

    def actions(self) -> list[Action]:
        return list(self._actions.values())

    def is_waiting_for(self, text: str) -> bool:
        return False

    def _choose(self, text: str, measured: bool = False) -> Choice:
        clause = read(self._repaired(text)).only()
        words = plain(clause.text)
        if clause.problem:
            raise Refused(clause.problem)
        if not (action := self._named.get(words)):
            name, chance = self._likeliest(words, text)
            self._check_unknown_words(clause, words, name, chance)
            action = self._neighbour(self._actions[name], clause)
            self._check_more_than_a_side(clause, action, text)
            self._check_one_action(clause, action)
            check_words(clause, action, self._head.was_taught)
        if measured:
            check_style(clause, action)
        return Choice(action, clause, wording_of(action, clause))

    def _likeliest(self, words: str, text: str) -> tuple[str, float]:
        probabilities = self._head.probabilities(words)
        name = next(iter(probabilities))
        is_doubtful = probabilities[OTHER] >= _DOUBT and name.split()[0] not in words
        if name == OTHER or is_doubtful or self._pooled(name, probabilities) < SURE:
            names = [n for n in probabilities if n != OTHER][:3]
            labels = ", ".join(n.replace("left", "right") for n in names)
            raise Refused(f"the robot cannot do {quoted(text)}; try: {labels}")
        return name, probabilities[name]

    def _pooled(self, name: str, probabilities: dict[str, float]) -> float:
        """The probability of all the actions with the same prompt: the words settle the route."""
        prompt = self._actions[name].prompt
        return sum(
            p for n, p in probabilities.items() if n != OTHER and self._actions[n].prompt == prompt
        )

    def _neighbour(self, action: Action, clause: Clause) -> Action:
        """The head's choice, or one like it where the words are plain about that."""
        name, words = action.name, set(clause.words)
        both_sides = clause.has(M.LEFT) and clause.has(M.RIGHT)
        plural = clause.modifiers.get(M.HAND, "").endswith("s") or "surrender" in words
        if name in _WITH_BOTH_HANDS and (
            both_sides or (not clause.side and (plural or clause.has(M.BOTH)))
        ):
            return self._actions[_WITH_BOTH_HANDS[name]]
        if both_sides:
            raise Refused(f"{quoted(clause.text)} names both left and right; ask for one at a time")
        if name == "turn left" and clause.has(M.AROUND):
            name = "turn around left"
        elif action.traits.kind == "walk" and (style := named_style(clause)):
            name = style  # for "sneak in a circle" the head may have chosen the circle
        elif name == "veer left" and words <= {"walk", "go", "move"} and len(clause.modifiers) == 1:
            name = name if clause.has(M.CURVE, M.DIAGONAL) else "sidestep left"
        elif name == "walk backward" and (clause.direction > 0 or _names_no_way(clause)):
            name = "walk forward"
        elif name == "turn around left" and words == {"turn"} and not clause.modifiers:
            name = "turn left"
        elif name == "point ahead with left hand" and clause.side and len(clause.modifiers) == 1:
            name = "point to the left"
        elif name == "stand" and clause.has(M.HAND) and clause.has(M.UP):
            return self._neighbour(self._actions["raise left hand"], clause)
        elif name == "box" and clause.count and "punches" in words:
            name = "punch with left hand"
        elif name == "jump" and clause.direction > 0:
            name = "jump forward"
        if name == "run" and (clause.direction < 0 or clause.has(M.IN_PLACE)):
            name = "jog"
        for way, suffix in ((M.BACK, "backward"), (M.IN_PLACE, "on the spot")):
            if clause.has(way) and f"{name} {suffix}" in self._actions:
                name = f"{name} {suffix}"
        return self._actions[name]

    def _repaired(self, text: str) -> str:
        """With typos in the names of actions put right."""

        def repair(word: re.Match[str]) -> str:
            typed = word[0].lower()
            if typed in self._words or self._head.is_word(typed):
                return word[0]
            meant = near_words(typed, self._words) or near_words(typed, self._forms)
            return meant[0] if len(meant) == 1 and meant[0] not in KEY_WORDS else word[0]

        return re.sub(r"\b[A-Za-z]{3,20}\b", repair, text)

    def _check_unknown_words(self, clause: Clause, words: str, name: str, chance: float) -> None:
        """A word that is not English might be a side, or an action that the head guesses at."""
        action = self._actions[name]
        unknown = [w for w in clause.words if w.isalpha() and not self._head.is_word(w)]
        where_a_side_goes = re.findall(
            r"(?<![\w'])(?<! a )\w+(?=$| (?:hand|arm|leg|foot|side))", words
        )
        may_have_a_side = side_of(action) or action.traits.kind == "walk"
        if not unknown:
            return
        rest = " ".join(word for word in words.split() if word not in unknown)
        without = self._head.probabilities(rest)[name]
        may_be_the_side = may_have_a_side and unknown[0] in where_a_side_goes and without > SURE
        if may_be_the_side or (without < SURE and chance < _CERTAIN):
            meant = "".join(f"; is it {word}?" for word in near_words(unknown[0], KEY_WORDS)[:1])
            raise Refused(f"it does not know the word {quoted(unknown[0])}{meant}")

    def _check_more_than_a_side(self, clause: Clause, action: Action, text: str) -> None:
        """The head hears a turn or a sidestep in any "right", as in "prove her right"."""
        if action.name in NEED_A_SIDE and clause.words and not _MOVING.intersection(clause.words):
            unsided = re.sub(r"\b(left|right)\b", "", plain(clause.text))
            if self._head.probabilities(unsided)[OTHER] > SURE:
                raise Refused(f"the robot cannot do {quoted(text)}")

    def _check_one_action(self, clause: Clause, action: Action) -> None:
        """So that "bow and dance" is refused instead of half done."""
        pieces = [piece for part in parts(clause.text) for piece in part.split(" while ")][:8]
        pieces = [piece for piece in pieces if read_clause(piece).words]
        if len(pieces) < 2:
            return
        best = {p: next(iter(self._head.probabilities(plain(p)).items())) for p in pieces}
        for piece, (name, chance) in best.items():
            if name == OTHER and chance > _CERTAIN:
                raise Refused(f"the robot cannot do {quoted(piece)}; ask without that")
        sure = {p: n for p, (n, chance) in best.items() if n != OTHER and chance > _CERTAIN}
        sure |= {p: self._named[plain(p)].name for p in pieces if plain(p) in self._named}
        others = [self._actions[name] for name in sure.values() if name not in _PARTS_OF_OTHERS]
        if not all(_is_part(other, action) for other in others):
            raise Refused(one_at_a_time(list(sure) if len(sure) > 1 else pieces))


def _names_no_way(clause: Clause) -> bool:
    return bool(clause.words) and set(clause.words) <= WALKING and not clause.gives_direction


def _is_part(part: Action, whole: Action) -> bool:
    """Whether doing `whole` does `part`, as veering does walking and turning."""
    if whole.name in (part.name, _WITH_BOTH_HANDS.get(part.name)):
        return True
    if (part.name, whole.name) in _PARTS:
        return True
    forward, aside, turn = whole.traits.velocity or (0, 0, 0)
    return bool({"walk": forward or aside, "turn": turn}.get(part.traits.kind))


def plain(text: str) -> str:
    """The text as lower-case words, without punctuation."""
    return " ".join(re.findall(r"(?:[^\W_]|')+", text.lower().replace("’", "'")))

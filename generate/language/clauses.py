"""Reading one action's words into a `Clause`."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from motion_gen.core.errors import quoted

from . import vocabulary
from .amounts import NUMBER, NUMBER_WORD, Amount, amounts_in, number
from .request import WAYS, Clause, Modifier

_MULTIPLES = {"once": 1, "twice": 2, "thrice": 3}
_MULTIPLE = re.compile(rf"\b(?:({'|'.join(_MULTIPLES)})|x ?(\d{{1,9}}))\b")
_COUNTED = re.compile(rf"({NUMBER})(?: of)?(?= (?:\w+ )?[a-z]+[^\Ws]s\b)")  # "five deep squats"
_BARE_NUMBER = re.compile(rf"(?=.*(?:\d|\b{NUMBER_WORD}\b))({NUMBER})(?!\w)")
_ANY_NUMBER = re.compile(rf"\S*\d\S*|\b(?!one\b){NUMBER_WORD}\b|\bhalf(?:way)?\b")
_IS_EXACT = re.compile(rf"\d|\b{NUMBER_WORD}\b")
_DELAY = re.compile(r"\b(in|after|every|within|wait) $")
# Phrases that would be misread as amounts or sides, each with a plain one.
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\b(?:do|does|make|makes|pull|hit) an? (?=(?:180|360|720|one.eighty|three.sixty)\b"
            r"(?! ?(?:deg|°|c?m\b)))", "turn "),
        (r"\b(?:high|hi)[ -](?:five|5)s?\b", "high"),
        (r"\b(?:gimme|give me|slap me) (?:a )?(?:five|5)(?=\W*$| with)", "high"),
        (r"\ba step(?=[ -]touch)", "step"),
        (r"\ba right angle\b", "90 degrees"),
        (r"\bhalf ?way (?=a?round\b)", "180 degrees "),
        (r"(?<=round )over your (left|right) shoulder\b", r"\1"),
        (r"^(?:very |really )*(?=(?:big|large|giant|small|little|tiny) step\b)", "a "),
        (r"\banother(?= (?:\w+ )?(?:step|pace|metre|meter)\b)", "one"),
        (r"\b(?:take|make|hang) a (?=(?:left|right)(?:\W*$| \d))", "turn "),
        (r"^1(?= [a-z])", "one"),
    ]
]  # fmt: skip
_OPPOSITES = [
    (Modifier.FORWARD, Modifier.BACK, "forward and back"),
    (Modifier.SLOW, Modifier.FAST, "slow and fast"),
]


@lru_cache(maxsize=1024)
def read_clause(text: str) -> Clause:
    """It never raises: the text may yet be a clip's name, or a prompt for an open model."""
    return _Reading(text).clause()


class _Reading:
    """Takes each thing that it understands out of `rest`, until only the action is left."""

    def __init__(self, text: str) -> None:
        self._text, self._rest = text, text.lower()
        self._modifiers: dict[Modifier, str] = {}
        self._values: dict[Modifier, float] = {}
        self._problems: list[str] = []

    def clause(self) -> Clause:
        for pattern, reason in vocabulary.UNUSABLE:
            self._problems += [f"{quoted(m[0])} {reason}" for m in pattern.finditer(self._rest)]
        doubt = vocabulary.PERHAPS_A_SIDE.search(self._rest)
        for pattern, plain in _PLAINER:
            self._rest = pattern.sub(plain, self._rest)
        at_once = vocabulary.PERHAPS_RIGHT.search(self._rest)
        self._rest = vocabulary.IDIOMS.sub(" ", self._rest)
        self._take_amounts()
        self._take_modifiers()
        self._take_bare_numbers()
        for word in self._words():
            if word in vocabulary.LEFT_OVER:
                self._problems.append(f"{quoted(word)} {vocabulary.LEFT_OVER[word]}")
        if doubt and not {Modifier.LEFT, Modifier.RIGHT} & self._modifiers.keys():
            self._problems.append(f"does {quoted(doubt[0])} mean left or right? Say which")
        if at_once and self._is_a_move_with_no_way():
            self._problems.append(f"does {quoted(at_once[0])} mean to the right? Say which way")
        for one, other, names in _OPPOSITES:
            if one in self._modifiers and other in self._modifiers:
                self._problems.append(f"{quoted(self._text)} names both {names}; ask for one")
        count = self._values.get(Modifier.COUNT)
        if count is not None and count % 1:
            self._problems.append(f"{quoted(self._modifiers[Modifier.COUNT])} is not a whole count")
        return Clause(
            self._text,
            self._words(),
            self._modifiers,
            self._values.get(Modifier.DISTANCE),
            self._values.get(Modifier.ANGLE),
            None if count is None or count % 1 else int(count),
            self._values.get(Modifier.DURATION),
            next(iter(self._problems), ""),
        )

    def _is_a_move_with_no_way(self) -> bool:
        words, kinds = set(self._words()), self._modifiers.keys()
        moves = Modifier.DISTANCE in kinds or bool(words and words <= vocabulary.WALKING)
        return moves and kinds.isdisjoint([*WAYS, Modifier.IN_PLACE, Modifier.CIRCLE])

    def _words(self) -> tuple[str, ...]:
        words = re.findall(r"\w+(?:'\w+)?", self._rest)
        words = [vocabulary.BASE_FORMS.get(w, w) for w in words if w not in vocabulary.FILLERS]
        return tuple(words[:-1] if words[-1:] == ["but"] else words)  # "walk, but slowly"

    def _take_amounts(self) -> None:
        text = self._rest
        before: Amount | None = None
        for amount in amounts_in(text):
            kind, value, start, end, problem = amount
            words = text[start:end]
            if re.fullmatch(r"(a|one|two|2) f(oo|ee)t", words) and re.search(
                r"\b(on|with|lifts?|raises?) $", text[:start]
            ):
                continue
            if kind is Modifier.DURATION and (delay := _DELAY.search(text[:start])):
                problem = "" if delay[1] == "wait" else f"it cannot time {quoted(delay[0] + words)}"
            follows = before and before.kind is kind and text[before.end : start] in (" ", " and ")
            if before and follows and value < before.value:  # "1 minute 30 seconds"
                value += self._values.pop(kind, 0.0)
                words = f"{self._modifiers.pop(kind)} {words}"
            self._note(kind, words, value, problem)
            blank = (
                "turn" if kind is Modifier.ANGLE and re.search("turn|spin|r[oe][tv]", words) else ""
            )
            self._rest = self._rest[:start] + blank.center(end - start) + self._rest[end:]
            before = amount
        for match in _MULTIPLE.finditer(self._rest):
            self._note(Modifier.COUNT, match[0], _MULTIPLES.get(match[1]) or int(match[2]))
        self._rest = " ".join(_MULTIPLE.sub(" ", self._rest).split())

    def _take_modifiers(self) -> None:
        for kind, pattern in vocabulary.MODIFIERS:
            if match := pattern.search(self._rest):
                self._modifiers[kind] = match[0]
                self._rest = pattern.sub(" ", self._rest)

    def _take_bare_numbers(self) -> None:
        """A number with no unit is a count before a plural, and degrees in a turn."""
        self._rest = " ".join(self._rest.split())
        turns = not vocabulary.TURNING.isdisjoint(self._words())
        kind, pattern = (Modifier.ANGLE, _BARE_NUMBER) if turns else (Modifier.COUNT, _COUNTED)
        for match in pattern.finditer(self._rest):
            if not (_IS_EXACT.search(match[0]) or re.search("couple|pair|dozen", match[0])):
                continue
            try:
                value = number(match[1])
            except ValueError as error:
                self._problems.append(str(error))
                return
            if turns and value < 5:  # more likely turns or radians than degrees
                break
            self._note(kind, match[0], math.radians(value) if turns else value)
            self._rest = self._rest.replace(match[0], " ", 1)
        if stray := _ANY_NUMBER.search(self._rest):
            self._problems.append(f"{quoted(stray[0])} needs a unit, such as m, degrees or times")

    def _note(self, kind: Modifier, words: str, value: float, problem: str = "") -> None:
        if kind in self._modifiers:
            both = f"{quoted(self._modifiers[kind])} and {quoted(words)}"
            problem = f"{both} are two amounts; give one command at a time"
        self._modifiers[kind] = words
        if problem:
            self._problems.append(problem)
        else:
            self._values[kind] = value

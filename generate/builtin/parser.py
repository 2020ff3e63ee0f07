"""Matching a command to one of the built-in actions.

The text head chooses the action. Sides, directions and counts come from the reader of commands,
because sentence vectors barely tell "left" from "right".
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import STEP_IN_PLACE, Velocity

from ..language import Clause, read
from ..language import Modifier as M
from ..language.reader import parts
from ..language.request import one_at_a_time
from ..language.spelling import KEY_WORDS, near_words
from ..language.travel import ONE_STEP_S
from .actions import ACTIONS, GAITS, REPEATING, Action, prompts
from .head import OTHER, TextHead
from .modifiers import check_modifiers, check_style, named_style

SURE = 0.35  # the least probability at which an action is carried out
_CERTAIN = 0.9
_PARTS_OF_OTHERS = ("stand", "raise")  # as in "raise a hand and wave"
_PACES = {-1: "slowly", 0: "", 1: "quickly"}
_TURNS = ("turn", "turn around", "spin")
_ACTION_WORDS = sorted({word for prompt in prompts() for word in prompt.split() if len(word) > 3})


@dataclass(frozen=True)
class ParsedPrompt:
    """An action, with everything that the words add to it."""

    label: str
    move: str
    left: bool | None  # None where either side will do
    velocity: Velocity | None = None  # the route, unless the operator gives one
    turn: float | None = None  # rad, to the left, after which it is over
    seconds: float = math.inf  # after which it is over
    place: str = ""  # one that it names, which the robot cannot see
    times: int = 1
    is_counted: bool = False  # the words gave `times`
    pace: int = 0  # -1 slowly, 1 quickly

    @property
    def lasting(self) -> bool:
        travels = self.move in GAITS and self.velocity is not None
        return self.move in REPEATING or (travels and not self.turn and math.isinf(self.seconds))


class PromptParser:
    """Parses prompts with the text head in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._head = TextHead(folder)

    def read(self, text: str, timed: bool = False, measured: bool = False) -> ParsedPrompt:
        """What the prompt asks for. Raises `Refused`, naming the word or the nearest actions.

        `timed` and `measured` say that a duration or a distance was taken out of the text.
        """
        clause = read(self._repaired(text)).only()
        if clause.problem:
            raise Refused(clause.problem)
        words = plain(clause.text)
        name = self._choose(words, text)
        self._check_unknown_words(clause, words, name)
        action = _action(name, clause, timed)
        request = _request(action, clause)
        if request.velocity is not None and timed:
            request = replace(request, seconds=math.inf)
        self._check_one_action(clause, name, request)
        check_modifiers(clause, action, timed)
        if measured:
            check_style(clause, action, request.label)
        return request

    def _choose(self, words: str, text: str) -> str:
        probabilities = self._head.probabilities(words)
        name = next(iter(probabilities))
        if name == OTHER or _pooled_probability(name, probabilities) < SURE:
            labels = [ACTIONS[n].label.format(side="right") for n in probabilities if n != OTHER]
            raise Refused(f"the robot cannot do {quoted(text)}; try: {', '.join(labels[:3])}")
        return name

    def _repaired(self, text: str) -> str:
        """With typos in the names of actions put right."""

        def repair(word: re.Match[str]) -> str:
            typed = word[0].lower()
            meant = [] if self._head.is_word(typed) else near_words(typed, _ACTION_WORDS)
            return meant[0] if len(meant) == 1 and meant[0] not in KEY_WORDS else word[0]

        return re.sub(r"\b[A-Za-z]{3,20}\b", repair, text)

    def _check_unknown_words(self, clause: Clause, words: str, name: str) -> None:
        """A word that is not English, and does not name the action, might be a side."""
        where_a_side_goes = re.findall(
            r"(?<![\w'])(?<! a )\w+(?=$| (?:hand|arm|leg|foot|side))", words
        )
        unknown = [w for w in where_a_side_goes if w in clause.words and not self._head.is_word(w)]
        rest = " ".join(word for word in words.split() if word not in unknown)
        if unknown and self._head.probabilities(rest)[name] > _CERTAIN:
            meant = "".join(f"; is it {word}?" for word in near_words(unknown[0], KEY_WORDS)[:1])
            raise Refused(f"it does not know the word {quoted(unknown[0])}{meant}")

    def _check_one_action(self, clause: Clause, name: str, request: ParsedPrompt) -> None:
        """So that "bow and dance" is refused instead of half done."""
        pieces = [piece for part in parts(clause.text) for piece in part.split(" while ")][:8]
        if len(pieces) < 2 or " and " in clause.modifiers.get(M.BOTH, ""):
            return
        best = {p: next(iter(self._head.probabilities(plain(p)).items())) for p in pieces}
        sure = {p: n for p, (n, chance) in best.items() if n != OTHER and chance > _CERTAIN}
        allowed = {request.move, *_PARTS_OF_OTHERS, *["walk"] * (request.velocity is not None)}
        walks = {n in _TURNS for n in sure.values() if n != "stand"}
        turns_too = len(walks) > 1 and name not in ("veer", "walk in a circle")
        if turns_too or any(ACTIONS[n].move not in allowed for n in sure.values()):
            raise Refused(one_at_a_time(list(sure)))


def plain(text: str) -> str:
    """The text as lower-case words, without punctuation."""
    return " ".join(re.findall(r"(?:[^\W_]|')+", text.lower().replace("’", "'")))


def _pooled_probability(name: str, probabilities: dict[str, float]) -> float:
    """The probability of all the actions with the same move, since the words settle the route."""
    kin = (n for n in probabilities if n != OTHER and ACTIONS[n].move == ACTIONS[name].move)
    return sum(probabilities[n] for n in kin)


def _action(name: str, clause: Clause, timed: bool) -> Action:
    """The head's choice, or its neighbour where the words are plain about it."""
    action, words = ACTIONS[name], set(clause.words)
    both_sides = clause.has(M.LEFT) and clause.has(M.RIGHT)
    plural = clause.modifiers.get(M.HAND, "").endswith("s") or "surrender" in clause.text.lower()
    if action.both and (both_sides or (not clause.side and (plural or clause.has(M.BOTH)))):
        return ACTIONS[action.both]
    if both_sides:
        raise Refused(f"{quoted(clause.text)} names both left and right; ask for one at a time")
    if action.turn and timed:
        return ACTIONS["spin"]
    if name == "turn" and clause.has(M.AROUND):
        return ACTIONS["turn around"]
    travels = action.move == "walk" and action.velocity and any(action.velocity[:2])
    if travels and (style := named_style(clause)):
        return ACTIONS[style]  # for "sneak in a circle" the head may have chosen the circle
    plainly_aside = words <= {"walk", "go", "move"} and clause.modifiers.keys() <= {M.LEFT, M.RIGHT}
    return ACTIONS["sidestep"] if name == "veer" and plainly_aside else action


def _request(action: Action, clause: Clause) -> ParsedPrompt:
    left = clause.side > 0
    request = ParsedPrompt(
        action.label.format(side="left" if left else "right"),
        action.move,
        left if action.sided else None,
        turn=action.turn and action.turn * (1 if left else -1),
        pace=clause.pace,
    )
    if action.velocity is not None:
        return _travelling(request, action, action.velocity, clause)
    notes = [_PACES[clause.pace]] * abs(clause.pace)
    notes += [f"{clause.count} times"] * ((clause.count or 1) > 1)
    request = replace(request, label=" ".join([request.label, *notes]))
    request = replace(request, times=clause.count or 1, is_counted=clause.count is not None)
    if "walk" in clause.words and action.move != "stand":
        way, speed = (" backward", -0.33) if clause.direction < 0 else ("", 0.45)
        return replace(request, label=f"{request.label}, walking{way}", velocity=Velocity(speed))
    return request


def _travelling(
    request: ParsedPrompt, action: Action, usual: Velocity, clause: Clause
) -> ParsedPrompt:
    """The usual route of a walk, bent by the words for direction and pace."""
    forward, aside, turn = usual
    side, notes = "left" if clause.side > 0 else "right", []
    if forward > 0 and clause.direction < 0:
        forward, notes = -min(0.6 * forward, 0.45), ["backward"]
    elif forward < 0 and clause.direction > 0:
        request, forward = replace(request, label=ACTIONS["walk"].label), GAITS["walk"]
    if forward and not turn:
        if clause.has(M.IN_PLACE):
            (forward, aside, turn), notes = STEP_IN_PLACE, ["on the spot"]
        elif clause.has(M.CIRCLE) or "wise" in clause.text.lower():
            turn, notes = min(max(abs(forward), 0.3), 0.6), [*notes, f"in a circle {side}"]
        elif clause.side and not (action.sided and clause.has(M.LEG)):
            curves = clause.has(M.CURVE) or "turn" in clause.words
            if curves or clause.direction or action.move == "jog":
                turn = math.copysign(0.25, forward)
            elif not action.sided:
                forward, aside = 0.0, 0.18
            notes += [f"to the {side}"] * bool(turn or aside)
    if request.pace and action not in (ACTIONS["walk slowly"], ACTIONS["walk fast"]):
        scale = 1.25 if request.pace > 0 else 0.6
        forward, aside, turn = forward * scale, aside * scale, turn * scale
        notes.append(_PACES[request.pace])
    sign = 1 if clause.side > 0 else -1
    label = " ".join([request.label.removesuffix(" forward" if notes else ""), *notes])
    return replace(
        request,
        label=label,
        velocity=Velocity(forward, sign * aside, sign * turn),
        seconds=ONE_STEP_S if clause.is_one_step else math.inf,
        place=clause.modifiers.get(M.PLACE, ""),
    )

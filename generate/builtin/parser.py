"""Parsing a prompt into one of the built-in actions, with its side, direction, pace and count.

The text head chooses the action. Sides, directions, counts and negation are read from the words
themselves, because sentence vectors barely tell "left" from "right" or "walk" from "don't walk".
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import STEP_IN_PLACE, Velocity

from . import patterns
from .actions import ACTIONS, GAITS, REPEATING, Action
from .head import OTHER, TextHead

SURE = 0.35  # the least probability at which an action is carried out
_CERTAIN = 0.9
_MOST_TIMES = 50
_STEP_S = 1.2
_PARTS_OF_OTHERS = ("stand", "raise")  # as in "raise a hand and wave"


@dataclass(frozen=True)
class ParsedPrompt:
    """An action, with everything that the words add to it."""

    label: str
    move: str
    left: bool | None  # None where either side will do
    velocity: Velocity | None = None  # the route, unless the operator gives one
    turn: float | None = None  # rad, to the left, after which it is over
    seconds: float = math.inf  # after which it is over
    needs_goal: bool = False  # it names a place, which the robot cannot see
    times: int = 1
    pace: int = 0  # -1 slowly, 1 quickly

    @property
    def lasting(self) -> bool:
        travels = self.move in GAITS and self.velocity is not None
        return self.move in REPEATING or (travels and not self.turn and math.isinf(self.seconds))


class PromptParser:
    """Parses prompts with the text head in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._head = TextHead(folder)

    def read(self, text: str) -> ParsedPrompt:
        """What the prompt asks for. Raises `Refused`, naming the nearest actions that it knows."""
        words = plain(text)
        if patterns.NEGATION.search(words):
            raise Refused(f"{quoted(text)} says what not to do; ask for an action, or say stop")
        if patterns.SOMEONE.search(words):
            raise Refused(f"{quoted(text)} is aimed at someone; it punches and kicks only the air")
        probabilities = self._head.probabilities(words)
        name = next(iter(probabilities))
        if name == OTHER or _pooled_probability(name, probabilities) < SURE:
            nearest = [ACTIONS[n].label.format(side="right") for n in probabilities if n != OTHER][
                :3
            ]
            raise Refused(f"builtin cannot do {quoted(text)}; nearest: {', '.join(nearest)}")
        words = patterns.NOT_A_SIDE.sub(" ", words)
        request = _request(_in_named_style(ACTIONS[name], words), words, text)
        also = self._moves_in_clauses(words) - {request.move, *_PARTS_OF_OTHERS}
        if request.velocity is not None and not patterns.THEN.search(words):
            also.discard("walk")
        if also:
            raise Refused(f"{quoted(text)} asks for several actions; give one at a time")
        return request

    def _moves_in_clauses(self, words: str) -> set[str]:
        """So that "bow and then dance" is refused instead of half done."""
        clauses = [clause for clause in patterns.CLAUSE_END.split(words) if clause.strip()]
        best = (
            next(iter(self._head.probabilities(c).items())) for c in clauses[:8] if len(clauses) > 1
        )
        return {
            ACTIONS[name].move
            for name, probability in best
            if name != OTHER and probability > _CERTAIN
        }


def plain(text: str) -> str:
    """The text as lower-case words, without punctuation."""
    return " ".join(re.findall(r"(?:[^\W_]|')+", text.lower().replace("’", "'")))


def _pooled_probability(name: str, probabilities: dict[str, float]) -> float:
    """The probability of all the actions with the same move, since the words settle the route."""
    kin = (n for n in probabilities if n != OTHER and ACTIONS[n].move == ACTIONS[name].move)
    return sum(probabilities[n] for n in kin)


def _in_named_style(action: Action, words: str) -> Action:
    """The walk in the style that the words name, if they name one.

    For "sneak in a circle" the head may choose the circle, which the words give anyway.
    """
    if action.move != "walk" or not action.velocity or not any(action.velocity[:2]):
        return action
    return next((ACTIONS[n] for n, style in patterns.STYLES.items() if style.search(words)), action)


def _request(action: Action, words: str, text: str) -> ParsedPrompt:
    left, right = bool(patterns.LEFT.search(words)), bool(patterns.RIGHT.search(words))
    if action.both and (
        (left and right) or (patterns.BOTH.search(words) and not left and not right)
    ):
        action = ACTIONS[action.both]
    elif action is ACTIONS["turn"] and patterns.AROUND.search(words) and not (left and right):
        action = ACTIONS["turn around"]
    elif action is ACTIONS["veer"] and patterns.PLAINLY_ASIDE.search(words):
        action = ACTIONS["sidestep"]
    elif left and right:
        raise Refused(f"{quoted(text)} names both left and right; ask for one at a time")
    pace = bool(patterns.FAST.search(words)) - bool(patterns.SLOW.search(words))
    request = ParsedPrompt(
        action.label.format(side="left" if left else "right"),
        action.move,
        left if action.sided else None,
        turn=action.turn and action.turn * (1 if left else -1),
        pace=pace,
    )
    if action.velocity is not None:
        return _travelling(request, action, action.velocity, words, left, right)
    request = replace(request, times=_times(words))
    if patterns.WALKING.search(words) and action.move != "stand":
        speed = -0.33 if patterns.BACKWARD.search(words) else 0.45
        return replace(request, label=f"{request.label}, walking", velocity=Velocity(speed))
    return request


def _travelling(
    request: ParsedPrompt, action: Action, usual: Velocity, words: str, left: bool, right: bool
) -> ParsedPrompt:
    """The usual route of a walk, bent by the words for direction and pace."""
    forward, aside, turn = usual
    backward, ahead = bool(patterns.BACKWARD.search(words)), bool(patterns.FORWARD.search(words))
    if backward and ahead:
        raise Refused(f"{quoted(words)} names both forward and back; ask for one at a time")
    side, notes = "left" if left else "right", []
    if forward > 0 and backward:
        forward, notes = -min(0.6 * forward, 0.45), ["backward"]
    elif forward < 0 and ahead:
        request, forward = replace(request, label=ACTIONS["walk"].label), GAITS["walk"]
    if forward and not turn:
        if patterns.IN_PLACE.search(words):
            (forward, aside, turn), notes = STEP_IN_PLACE, ["on the spot"]
        elif patterns.CIRCLE.search(words):
            turn, notes = min(max(abs(forward), 0.3), 0.6), [*notes, f"in a circle {side}"]
        elif (left or right) and not (action.sided and patterns.SIDED_LEG.search(words)):
            if patterns.CURVE.search(words) or ahead or backward or action.move == "jog":
                turn = math.copysign(0.25, forward)
            elif not action.sided:
                forward, aside = 0.0, 0.18
            notes += [f"to the {side}"] * bool(turn or aside)
    if request.pace and action not in (ACTIONS["walk slowly"], ACTIONS["walk fast"]):
        scale = 1.25 if request.pace > 0 else 0.6
        forward, aside, turn = forward * scale, aside * scale, turn * scale
        notes.append("quickly" if request.pace > 0 else "slowly")
    sign = 1 if left else -1
    label = " ".join([request.label.removesuffix(" forward" if notes else ""), *notes])
    return replace(
        request,
        label=label,
        velocity=Velocity(forward, sign * aside, sign * turn),
        seconds=_STEP_S if patterns.ONE_STEP.search(words) else math.inf,
        needs_goal=forward > 0 and bool(patterns.DESTINATION.search(words)),
    )


def _times(words: str) -> int:
    found = patterns.TIMES.search(words)
    if found is None:
        return 1
    count = found[1] or "two"
    times = patterns.COUNTS.index(count) + 1 if count in patterns.COUNTS else int(count)
    if not 1 <= times <= _MOST_TIMES:
        raise Refused(f"an action can be done 1 to {_MOST_TIMES} times, not {times}")
    return times

"""From a prompt to a request.

The head chooses the action. Sides, directions, counts and negation are read from the words
themselves, because sentence vectors barely tell "left" from "right" or "walk" from "don't walk".
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import Velocity

from .head import OTHER, Head
from .repertoire import ACTIONS, GAITS, ON_THE_SPOT, Action

SURE = 0.35  # the least probability at which an action is carried out
_MOST_TIMES = 50

_NEGATION = re.compile(
    r"\b(not|never|cannot|without|avoid\w*|refrain\w*|stop\w*|quit\w*|cease\w*|neither|nor|instead"
    r"|(do|does|did|wo|ca|should|must|is|are|would|could)n'?t|refus\w+|forbid\w*|enough)\b"
    r"|\bno(body)?\b(?! (idea|clue|one is|is watch|hears|hurry|rush))"
)
_NOT_A_SIDE = re.compile(
    r"\b(all right|that's right|right (now|away|here|there|then)|left (and|to) right"
    r"|right (and|to) left|back and forth|(your|his|her|their|its|a bad) back)\b"
)
_LEFT = re.compile(r"\b(left\w*|(counter|anti) ?clockwise)\b")
_RIGHT = re.compile(r"\b(right\w*|(?<!counter )(?<!anti )clockwise)\b")
_SIDED_LEG = re.compile(r"\b(left|right) (leg|foot|knee|ankle|hip)\b")
_BOTH = re.compile(r"\b(both|two hand\w*|hands|arms|surrender\w*|'em up)\b")
_BACKWARD = re.compile(r"\b(back|backing|backs|backwards?|reverse|rear\w*)\b")
_FORWARD = re.compile(r"\b(forwards?|ahead|onwards?)\b")
_CIRCLE = re.compile(r"\b(circles?|laps?|loops?|\w*clockwise)\b")
_CURVE = re.compile(r"\b(turn|veer|curv|arc|bear)\w*")
_AROUND = re.compile(r"\b(turn\w*|spin\w*) a?round\b")
_IN_PLACE = re.compile(r"\b(in place|on the spot|marks? time)\b")
_SLOW = re.compile(r"\b(slow|slowly|slower|gently|leisurely)\b")
_FAST = re.compile(r"\b(fast|faster|quick|quickly|briskly|rapidly|sprint\w*)\b")
_WALKING = re.compile(r"\bwalk(s|ing)?\b")

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = re.compile(
    rf"\b(?:twice|(\d{{1,9}}|{'|'.join(_COUNTS)}) (?:\w+ )?(?:times|squats|kicks|punches|bows))\b"
)


@dataclass(frozen=True)
class Request:
    """An action, with everything that the words add to it."""

    label: str
    move: str
    left: bool | None  # None where either side will do
    velocity: Velocity | None = None  # the route, unless the operator gives one
    turn: float | None = None  # rad, to the left, after which it is over
    times: int = 1
    pace: int = 0  # -1 slowly, 1 quickly


class Reader:
    """Understands prompts, or refuses them."""

    def __init__(self, folder: Path) -> None:
        self._head = Head(folder)

    def read(self, text: str) -> Request:
        """Raises `Refused`, naming the nearest things that it can do."""
        words = plain(text)
        if _NEGATION.search(words):
            raise Refused(f"{quoted(text)} says what not to do; ask for an action, or say stop")
        chances = self._head.chances(words)
        name = next(iter(chances))
        if name == OTHER or _belief(name, chances) < SURE:
            nearest = [ACTIONS[n].label.format(side="right") for n in chances if n != OTHER][:3]
            raise Refused(f"builtin cannot do {quoted(text)}; nearest: {', '.join(nearest)}")
        return _request(ACTIONS[name], _NOT_A_SIDE.sub(" ", words), text)


def plain(text: str) -> str:
    """Lower-case words and nothing else."""
    return " ".join(re.findall(r"(?:[^\W_]|')+", text.lower().replace("’", "'")))


def _belief(name: str, chances: dict[str, float]) -> float:
    """Walks that differ only in route share their votes, as the words settle the route."""
    kin = (n for n in chances if n != OTHER and ACTIONS[n].move == ACTIONS[name].move)
    return sum(chances[n] for n in kin)


def _request(action: Action, words: str, text: str) -> Request:
    left, right = bool(_LEFT.search(words)), bool(_RIGHT.search(words))
    if action.both and ((left and right) or (_BOTH.search(words) and not left and not right)):
        action = ACTIONS[action.both]
    elif action is ACTIONS["turn"] and _AROUND.search(words) and not (left and right):
        action = ACTIONS["turn around"]
    elif left and right:
        raise Refused(f"{quoted(text)} names both left and right; ask for one at a time")
    pace = bool(_FAST.search(words)) - bool(_SLOW.search(words))
    request = Request(
        action.label.format(side="left" if left else "right"),
        action.move,
        left if action.sided else None,
        turn=action.turn and action.turn * (1 if left else -1),
        pace=pace,
    )
    if action.velocity is not None:
        return _travelling(request, action, action.velocity, words, left, right)
    request = replace(request, times=_times(words))
    if _WALKING.search(words) and action.move != "stand":
        speed = -0.33 if _BACKWARD.search(words) else 0.45
        return replace(request, label=f"{request.label}, walking", velocity=Velocity(speed))
    return request


def _travelling(
    request: Request, action: Action, usual: Velocity, words: str, left: bool, right: bool
) -> Request:
    """The usual route of a walk, bent by the words for direction and pace."""
    forward, aside, turn = usual
    backward, ahead = bool(_BACKWARD.search(words)), bool(_FORWARD.search(words))
    if backward and ahead:
        raise Refused(f"{quoted(words)} names both forward and back; ask for one at a time")
    side, notes = "left" if left else "right", []
    if forward > 0 and backward:
        forward, notes = -min(0.6 * forward, 0.45), ["backward"]
    elif forward < 0 and ahead:
        request, forward = replace(request, label=ACTIONS["walk"].label), GAITS["walk"]
    if forward and not turn:
        if _IN_PLACE.search(words):
            (forward, aside, turn), notes = ON_THE_SPOT, ["on the spot"]
        elif _CIRCLE.search(words):
            turn, notes = min(max(abs(forward), 0.3), 0.6), [*notes, f"in a circle {side}"]
        elif (left or right) and not (action.sided and _SIDED_LEG.search(words)):
            if _CURVE.search(words) or ahead or backward or action.move == "jog":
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
    return replace(request, label=label, velocity=Velocity(forward, sign * aside, sign * turn))


def _times(words: str) -> int:
    found = _TIMES.search(words)
    if found is None:
        return 1
    count = found[1] or "two"
    times = _COUNTS.index(count) + 1 if count in _COUNTS else int(count)
    if not 1 <= times <= _MOST_TIMES:
        raise Refused(f"an action can be done 1 to {_MOST_TIMES} times, not {times}")
    return times

"""What a command means whichever model is running: stop words, negation, durations and amounts."""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.intent import Course, Route, Velocity
from motion_gen.core.planar import Pose2

MAX_CHARACTERS = 1000
_STEP_M = 0.25
_SPIN_RAD_S = 0.7

_NUMBERS = {
    "half a": 0.5, "half an": 0.5, "a couple of": 2, "a few": 3, "a": 1, "an": 1, "one": 1,
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60,
    "ninety": 90,
}  # fmt: skip
_UNITS = {
    "s|secs?|seconds?": ("time", 1.0),
    "mins?|minutes?": ("time", 60.0),
    "m|meters?|metres?": ("length", 1.0),
    "cm|centimeters?|centimetres?": ("length", 0.01),
    "ft|feet": ("length", 0.3048),
    "steps?|paces?": ("length", _STEP_M),
    "°|deg|degrees?": ("angle", math.pi / 180),
}
_AMOUNT = re.compile(
    rf"(?:\b(?:for|by) )?(?:\babout )?(?:(?<![\w.,\[])(-?\d*[.,]?\d+) ?|\b({'|'.join(_NUMBERS)}) )"
    rf"({'|'.join(_UNITS)})(?!\w)",
    re.IGNORECASE,
)
_STOP = re.compile(
    r"\b(stop|halt|freeze|whoa|abort|cancel|quit|cease|enough|pause|estop|e-stop"
    r"|(stand|hold|stay|keep|be) still|stay (put|there)|hold (it|on))\b|^(stay|wait|no)\W*$",
    re.IGNORECASE,
)
_THEN_STOP = re.compile(r"[, ]+(and then|and|then) (stop|halt)\W*$", re.IGNORECASE)
_NEGATION = r"\b(not|never|no|without|avoid|refrain|dont|doesnt|cannot|instead of|\w+n't)\b"
# The only negations that leave something to do: "walk, don't run" and "don't run, just walk".
_DO_THEN_DONT = re.compile(
    r"(.+?)(?:,? (?:but|and)|[,;.]) (?:do not|don'?t|not|never) \w.*"
    r"|(.+?),? (?:without|instead of) .+",
    re.IGNORECASE,
)
_DONT_THEN_DO = re.compile(r".+?[,;.]? (?:but|just|instead,?) (.+)", re.IGNORECASE)
_TRAVEL = re.compile(
    r"\b(walk|go|move|step|sidestep|strafe|jog|run|march|sneak|limp|come|take|back|forward)",
    re.IGNORECASE,
)
_TURN = re.compile(r"\b(turn|rotate|spin)s?\b(?! (your|the|his|her|their|its)\b)", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(please|can|could|would|you|an?|person|someone|man|woman|robot|takes?|go|goes|moves?|steps?"
    r"|to|the|your|his|her|their|its)\b|\W",
    re.IGNORECASE,
)
_DIRECTION = re.compile(
    r"\b(forwards?|ahead|back|backwards?|left|right|turn\w*|circles?|side\w*|place|spot)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Phrase:
    """A command split into a stop, a duration, a route, and the text that is left for a model."""

    text: str = ""
    stop: bool = False
    seconds: float | None = None
    route: Route | None = None  # from where the robot is


def interpret(text: str) -> Phrase:
    """Parses a command. Any stop word means stop, as does saying only what not to do."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(text)} characters, limit {MAX_CHARACTERS}")
    text = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not text:
        raise InputError("the text is empty")
    if _STOP.search(_THEN_STOP.sub("", text) if _AMOUNT.search(text) else text):
        return Phrase(stop=True)
    text = _THEN_STOP.sub("", text)
    if re.search(_NEGATION, text, re.IGNORECASE):
        for form in (_DO_THEN_DONT, _DONT_THEN_DO):
            wanted = (match := form.fullmatch(text)) and match[match.lastindex or 0]
            if wanted and not re.search(_NEGATION, wanted, re.IGNORECASE):
                return interpret(wanted)
        return Phrase(stop=True)
    if re.fullmatch(r"(?i)(please )?turn (a)?round\W*", text):
        return Phrase(route=Course(Pose2(yaw=math.pi - 1e-3)))
    amounts: dict[str, float] = {}

    def take(match: re.Match[str]) -> str:
        kind, value = _amount(match)
        if not {"time": True, "length": _TRAVEL.search(text), "angle": _TURN.search(text)}[kind]:
            return match[0]  # it describes something else, as in "stand on two feet"
        if value <= 0:
            raise InputError(f"amounts must be above zero in {quoted(text)}")
        amounts[kind] = amounts.get(kind, 0.0) + value
        return " "

    return _measured(" ".join(_AMOUNT.sub(take, text).split()), amounts)


def gives_direction(text: str) -> bool:
    """Whether the text has a route of its own, and so is more than a style."""
    return bool(_DIRECTION.search(text))


def _amount(match: re.Match[str]) -> tuple[str, float]:
    digits, word, unit = match.groups()
    if digits and re.fullmatch(r"-?[1-9]\d*,\d{3}", digits):
        raise InputError(f"{digits} is ambiguous: write it without the comma, or with a point")
    number = float(digits.replace(",", ".")) if digits else _NUMBERS[word.lower()]
    kind, scale = next(v for names, v in _UNITS.items() if re.fullmatch(names, unit.lower()))
    return kind, number * scale


def _measured(text: str, amounts: dict[str, float]) -> Phrase:
    """A distance or an angle becomes a route, and what is left of the text its style."""
    words = set(re.findall(r"\w+", text.lower()))
    seconds, side = amounts.get("time"), -1 if words & {"right", "clockwise"} else 1
    ways = (
        {"left"},
        {"right"},
        {"back", "backward", "backwards"},
        {"forward", "forwards", "ahead"},
    )
    several = sum(bool(words & way) for way in ways) > 1 or words & {"and", "then", "circle"}
    if amounts.keys() - {"time"} and (
        several or ("length" in amounts and words & {"turn", "turns"})
    ):
        raise InputError("give a distance or an angle in one direction, one command at a time")
    if "angle" in amounts:
        angle = amounts["angle"]
        if angle > math.pi + 1e-6:
            return Phrase(seconds=angle / _SPIN_RAD_S, route=Velocity(turn=side * _SPIN_RAD_S))
        return Phrase(seconds=seconds, route=Course(Pose2(yaw=side * min(angle, math.pi - 1e-3))))
    if "length" not in amounts:
        return Phrase(text, seconds=seconds)
    length = amounts["length"]
    if words & {"left", "right"}:
        course = Course(Pose2(y=side * length), strafe=True)
    elif words & ways[2]:
        course = Course(Pose2(-length), strafe=True)
    else:
        course = Course(Pose2(length))
    style = _FILLER.sub(" ", text)
    return Phrase(" ".join(_DIRECTION.sub(" ", style).split()), seconds=seconds, route=course)

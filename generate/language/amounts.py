"""Numbers with their units, in digits or in words: "1.5m", "two and a half feet", "twice"."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from scipy import constants
from text_to_num import text2num

from motion_gen.core.errors import quoted

from .request import Modifier

STEP_M, SMALL_STEP_M, BIG_STEP_M = 0.25, 0.15, 0.4

_METRE = "met(?:er|re)s?"
_STEP = "(?:steps?|paces?|strides?)"
_UNITS = {
    Modifier.DURATION: {
        "s|secs?|seconds?": 1.0,
        "mins?|minutes?": constants.minute,
        "h|hrs?|hours?": constants.hour,
        "ms|milliseconds?": constants.milli,
    },
    Modifier.DISTANCE: {
        f"m|mtrs?|{_METRE}": 1.0,
        f"cms?|centi{_METRE}": constants.centi,
        f"dm|deci{_METRE}": constants.deci,
        f"mm|milli{_METRE}": constants.milli,
        f"km|kilo{_METRE}": constants.kilo,
        "ft|foot|feet": constants.foot,
        r'inch|inches|"|in(?=\W*$| (?:forward|back|left|right|ahead|to)\w*)': constants.inch,
        "yds?|yards?": constants.yard,
        "miles?": constants.mile,
        _STEP: STEP_M,
        f"(?:(?:very|small|little|tiny|short|baby) )+{_STEP}": SMALL_STEP_M,
        f"(?:(?:very|big|large|long|giant|huge) )+{_STEP}": BIG_STEP_M,
    },
    Modifier.ANGLE: {
        "°|degs?|degrees?": constants.degree,
        "rads?|radians?": 1.0,
        "turns?|rotations?|revolutions?|spins?": math.tau,
    },
    Modifier.COUNT: {"times?|x|reps?": 1.0},
}
_SCALES = [(re.compile(u), kind, x) for kind, units in _UNITS.items() for u, x in units.items()]

NUMBER_WORD = (
    r"(?:zero|one|two|three|five|ten|eleven|twelve|(?:four|six|seven|nine)(?:teen|ty)?"
    r"|eight(?:een|y)?|(?:thir|fif)(?:teen|ty)|twenty|forty|hundred|thousand)"
)
_LOOSE = {"a": 1, "an": 1, "single": 1, "full": 1, "complete": 1, "whole": 1, "couple": 2,
          "pair": 2, "few": 3, "several": 3, "dozen": 12}  # fmt: skip
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5,
          "sixth": 6, "eighth": 8, "eighths": 8, "tenth": 10, "tenths": 10}  # fmt: skip
_DIGITS = r"-?\d{0,9}[.,]?\d{1,9}(?:/\d{1,3})?(?![\d.,]?\d)"
_WORD = rf"(?:{NUMBER_WORD}|{'|'.join([*_LOOSE, *_PARTS])})\b"
NUMBER = (
    rf"(?<![\w.,\[/-])(?:{_DIGITS}|{_WORD})"
    rf"(?:[ -](?:(?:and|of|point) )?(?:{_DIGITS}|{_WORD})){{0,8}}"
)
_AMOUNT = re.compile(
    rf"(?:\b(?:for|by|during) )?(?:\b(?:about|around|roughly|approximately|exactly) )?"
    rf"(?P<point>\bpoint )?(?P<number>{NUMBER})(?: of| more)?(?:[ -]|(?<=\d))"
    rf"(?P<unit>{'|'.join(unit.pattern for unit, _, _ in _SCALES)})(?![\w'])"
    r"(?: and a (?P<part>half|quarter)\b(?! (?:of|turn)))?",
    re.I,
)


class Amount(NamedTuple):
    """A distance (m), angle (rad), duration (s) or count, and where it stands in the text."""

    kind: Modifier
    value: float  # NaN if `problem`
    start: int
    end: int
    problem: str = ""


def amounts_in(text: str) -> Iterator[Amount]:
    """Every number that has a unit, in order."""
    for match in _AMOUNT.finditer(text):
        unit, digits, start = match["unit"].lower(), match["number"].lower(), match.start()
        kind, scale = next((kind, x) for names, kind, x in _SCALES if names.fullmatch(unit))
        if digits in ("a", "an") and unit in ("turn", "spin", "time", "x", "s", "m", "h", "in"):
            continue  # "make a turn" does not say how far
        if match["point"] and kind is Modifier.DISTANCE:
            digits = f"zero point {digits}"
        elif match["point"]:  # it is the verb
            start = match.start("number")
        try:
            value = (
                number(digits) + 1 / _PARTS.get((match["part"] or "").lower(), math.inf)
            ) * scale
        except ValueError as error:
            yield Amount(kind, math.nan, start, match.end(), str(error))
        else:
            yield Amount(kind, value, start, match.end())


def number(words: str) -> float:
    """The value of a match of `NUMBER`. Raises `ValueError`, saying why, unless it is above 0."""
    if re.fullmatch(r"-?[1-9]\d*,\d{3}", words):
        raise ValueError(f"{words} is ambiguous: write it without the comma, or with a point")
    try:
        value = _value(re.sub(r"(?<=[a-z])-", " ", words).split())
    except (ValueError, ZeroDivisionError) as error:
        raise ValueError(f"{quoted(words)} is not one number") from error
    if value <= 0:
        raise ValueError(f"amounts must be above zero, and {quoted(words)} is not")
    return value


def _value(words: list[str]) -> float:
    while len(words) > 1 and words[-1] in ("a", "an", "of", "full", "complete", "whole", "single"):
        words = words[:-1]  # "a quarter of a"
    if len(words) > 1 and words[0] in ("a", "an"):
        words = words[1:]
    *first, last = words
    if last in _PARTS and "and" in first:  # "two and a half"
        at = first.index("and")
        return _value(words[:at]) + _value(words[at + 1 :])
    if last in _PARTS:
        return _value(first or ["one"]) / _PARTS[last]
    if first and last == "dozen":
        return _value(first) * _LOOSE[last]
    if "point" in first:
        at = first.index("point")
        return float(
            f"{_value(words[:at]):g}." + "".join(f"{_value([w]):g}" for w in words[at + 1 :])
        )
    if first and "/" in last:  # "1 1/2"
        return _value([word for word in first if word != "and"]) + _value([last])
    if not first and last in _LOOSE:
        return _LOOSE[last]
    if not first and last[-1].isdigit():
        return float(Fraction(last.replace(",", ".")))
    if len(first) == 1 and first[0] in ("one", "two", "three", "seven") and last.endswith("ty"):
        words = [*first, "hundred", last]  # "one eighty"
    return float(text2num(" ".join(words), "en"))

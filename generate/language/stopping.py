"""Stop words and negation. In doubt the robot stops, and says why."""

from __future__ import annotations

import re

from motion_gen.core.errors import quoted

TOLD_TO_STOP = "told to stop"
THEN_STOP = re.compile(r"[, ]+(and then|and|then) (stop|halt)\W*$", re.I)

_STOP = re.compile(
    r"\b(s+t+(o+|a+h+)p+|halt|freeze|whoa|woah|abort|cancel|quit|cease|enough|pause|estop|e-stop"
    r"|emergency|neither|(stand|hold|stay|keep|be)( \w+ly| dead| very)? still"
    r"|stay (put|there|where you are)|hold on|(?<!and )hold it|hang on|cut it out|knock it off"
    r"|that('ll| will) do)\b"
    r"|^((stay|wait|no+|nope|please)\b\W*)*(stay|wait|no+|nope)\b\W*(please\W*)?$"
    r"|^(wait|careful|help)\W*(!|$)|^wait, \D|^(hold up|(watch|look) out)\s*([!,.]|$)",
    re.I,
)
_NEGATION = re.compile(
    r"\b(not|never|no(?! (hurry|rush|idea|clue)\b)|without|avoid|refrain|cannot|instead of"
    r"|(do|does|did|wo|ca|should|must)nt|\w+n't)\b",
    re.I,
)
# The only negations that leave something to do: "walk, don't run" and "don't run, just walk".
_DO_AND_DONT = [
    re.compile(form, re.I)
    for form in (
        r"(?P<do>.+?)(?:,? (?:but|and)|[,;.]) (?:do not|don'?t|not|never) (?P<dont>\w.*)",
        r"(?P<do>.+?),? (?:without|instead of) (?P<dont>.+)",
        r"(?P<dont>\S+ .+?)(?<!not)(?<!n't)[,;.]? (?:but|just|instead,?) (?P<do>.+)",
    )
]
_WAY = re.compile(r"\b(left|right|forwards?|ahead|back\w*|\w*clockwise)\b", re.I)
_ENDING = re.compile(r"\b(lower|drop|put|let|finish|end)", re.I)  # "and don't lower it"


def why_stop(text: str) -> str:
    """Why the text stops the robot; empty if it does not."""
    if _STOP.search(text):
        if doubt := _NEGATION.search(text):
            return f"{TOLD_TO_STOP}: a stop word always stops it, even with {quoted(doubt[0])}"
        return TOLD_TO_STOP
    if doubt := _NEGATION.search(wanted_part(text)):
        return f"{TOLD_TO_STOP}: {quoted(doubt[0])} may say what not to do; say only what to do"
    return ""


def wanted_part(text: str) -> str:
    """ "Walk" of "walk, don't run"; the whole text where that part could do what was ruled out."""
    if not _NEGATION.search(text):
        return text
    for form in _DO_AND_DONT:
        match = form.fullmatch(text)
        if match and not (_NEGATION.search(match["do"]) or _ENDING.search(match["dont"])):
            return (
                text if _WAY.search(match["dont"]) and not _WAY.search(match["do"]) else match["do"]
            )
    return text

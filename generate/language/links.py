"""The words between actions: which comes first, and which happen at once."""

from __future__ import annotations

import re

from .amounts import amounts_in
from .clauses import read_clause
from .request import Modifier
from .vocabulary import JOINED_BY_AND

MOST_CLAUSES = 12

_HAVING = r"you(?:'ve| have| finish| are done|'re done)?(?: finished)?"
_THEN = re.compile(
    r"(?:(?<!right )|(?<=turn right ))\b(?:(?:and |adn )?(?:only )?(?:then|thne|tehn|thn|thenn)"
    r"|than(?= (?:turn|walk|go|move|step)\b)"
    r"|after (?:that|which|this)|afterwards?|followed by|(?<!the )next(?! to| \w+:)"
    r"|finally|lastly|secondly|thirdly"
    r"|(?:when|once) (?:you(?: get| are|'re)|that's|that is) (?:there|done)(?! \w+ing\b)"
    r"|(?:and )?(?:finish|end) (?:up |off )?(?:with|by)"
    r"|(?P<earlier>but first|before that|preceded by"
    rf"|(?:once|as soon as|after|when(?= you.{{1,5}}done)) {_HAVING}"
    r"|after(?= \w+ing\b))"
    r"|(?P<later>before you|(?:before|prior to)(?= \w+ing\b))"
    r"|and after(?= (?:turn|walk|go|move|step)\b))\b"
    r"|(?<=right )then\b(?=.*\w)|;|-+>|→",
    re.I,
)
_AND = re.compile(r"(?:,|[.!:](?=\s)|&|\b(?:and|adn)\b|(?<= )n(?= ))", re.I)
_AT_ONCE = r"(?:(?:at|in) (?:the )?same time|simultaneously|meanwhile)"
_ALONG = r"(?:while doing (?:it|so|that)|as you go|(?:on|along) the way|the whole (?:way|time))"
_JOINT = r"(?:,? and|,)"
# Each has the two actions that happen at once.
_WHILE_FORMS = [
    re.compile(form, re.I)
    for form in (
        r"(?:while|whilst|as(?= you))(?: you(?: are|'re)?)? ([^,]+), ([^,]+)",
        rf"{_AT_ONCE},? (.+){_JOINT} (.+)",
        rf"(.+) {_AT_ONCE} as (.+)",
        rf"(.+?){_JOINT} {_AT_ONCE},? (.+)",
        rf"(.+?){_JOINT} ([^,]+?),? (?:{_AT_ONCE}|{_ALONG}|at once)\W*",
        r"(.+), ((?!\w*thing\b|bring|swing|spring|fling)\w{2,}ing\b[^,]*)",
    )
]


def in_order(text: str) -> list[str]:
    """The text cut at each "then", "before" and their like, in the order of doing."""
    first, *rest = _THEN.split(text, MOST_CLAUSES)
    ordered = [first]
    for earlier, later, part in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        opens = not read_clause(ordered[-1]).words
        if (earlier or later) and opens and "," in part.strip(" ,"):  # "before you bow, wave"
            part, ordered[-1] = part.split(",", 1)
        ordered.insert(len(ordered) - bool(earlier), part)
    return [_with_while(part.strip(" ,")) for part in ordered]


def parts(text: str) -> list[str]:
    """The text cut at each "and" and comma that is not within an amount or a set phrase."""
    within = [range(amount.start, amount.end) for amount in amounts_in(text)]
    within += [range(*phrase.span()) for phrase in JOINED_BY_AND.finditer(text.lower())]
    cuts = [m.span() for m in _AND.finditer(text) if not any(m.start() in r for r in within)]
    edges = [0, *(edge for cut in cuts[:MOST_CLAUSES] for edge in cut), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def _with_while(text: str) -> str:
    """Any way of saying that two actions happen at once, as "this while that"."""
    for form in _WHILE_FORMS:
        match = form.fullmatch(text)
        if match and all(map(_names_an_action, match.groups())):
            return " while ".join(match.groups())
    return text


def _names_an_action(text: str) -> bool:
    clause = read_clause(text)
    return bool(clause.words) or clause.has(Modifier.DISTANCE, Modifier.ANGLE, Modifier.HOLD)

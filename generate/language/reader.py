"""Reading a whole command: whether it stops the robot, and where one action ends."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from motion_gen.core.errors import InputError, Refused, quoted

from .amounts import amounts_in
from .clauses import read_clause
from .request import Clause, Modifier, Request
from .spelling import repaired
from .stopping import THEN_STOP, wanted_part, why_stop

MAX_CHARACTERS = 1000

_THEN = re.compile(
    r"(?<!right )\b(?:then|thne|tehn|thn|than(?= (?:turn|walk|go|move|step)\b)"
    r"|after that|afterwards?|followed by|next(?! to)|finally"
    r"|(after|before)(?= you\b| \w+ing\b))\b|(?<=right )then\b(?=.*\w)|;",
    re.I,
)
_AND = re.compile(r"(?:,|\.(?=\s)|&|\band\b)", re.I)
_MOST_CLAUSES = 12


@lru_cache(maxsize=256)
def read(text: str) -> Request:
    """Any stop word means stop, as does saying only what not to do.

    Raises `InputError` only for text that is empty or too long.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(text)} characters, limit {MAX_CHARACTERS}")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅓⅔])", " ", text).replace("º", "°")  # "1½" is not 11/2
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("⁄", "/")
    text = " ".join(text.replace("−", "-").split())
    if not text:
        raise InputError("the text is empty")
    if any(amounts_in(repaired(text))):  # "dance for 3 seconds, then stop" ends by itself
        text = THEN_STOP.sub("", text)
    if reason := why_stop(repaired(text)):
        return Request(stop=reason)
    text = wanted_part(text)
    spelt = repaired(text)
    clauses = [clause for part in _in_order(spelt) for clause in _clauses(part)]
    return Request(tuple(clauses or [read_clause(spelt)]), text=text, untimed=_untimed(spelt))


def parts(text: str) -> list[str]:
    """The text cut at each "and" and comma that is not within an amount."""
    within = [range(amount.start, amount.end) for amount in amounts_in(text)]
    cuts = [m.span() for m in _AND.finditer(text) if not any(m.start() in r for r in within)]
    edges = [0, *(edge for cut in cuts[:_MOST_CLAUSES] for edge in cut), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def action_parts(text: str) -> list[str]:
    """`parts`, where one that names no action, such as "slowly", stays with the one before."""
    found: list[str] = []
    for piece in parts(text):
        clause = read_clause(piece)
        if clause.words or clause.has(Modifier.DISTANCE, Modifier.ANGLE) or not found:
            found.append(piece)
        elif clause.count and len(found) > 1:
            raise Refused(f"is {quoted(piece)} for the last action or for all? Say it of each")
        else:
            found[-1] += f" {piece}"
    return found


def _in_order(text: str) -> list[str]:
    first, *rest = _THEN.split(text, _MOST_CLAUSES)
    ordered = [first]
    for link, part in zip(rest[::2], rest[1::2], strict=True):
        link, opens = (link or "").lower(), not read_clause(ordered[-1]).words
        if link and opens and "," in part:  # "before you bow, wave"
            part, ordered[-1] = part.split(",", 1)
        ordered.insert(len(ordered) - (link == "after"), part)
    return [part.strip(" ,") for part in ordered]


def _clauses(text: str) -> list[Clause]:
    """ "And" may join two halves of one gesture, but a measured move is an action by itself."""
    whole = read_clause(text)
    if whole.has(Modifier.DISTANCE, Modifier.ANGLE) and not whole.has(Modifier.DIAGONAL):
        try:
            several = [read_clause(piece) for piece in action_parts(text)]
        except Refused as doubt:
            return [replace(whole, problem=str(doubt))]
        several = [clause for clause in several if clause.words or clause.modifiers]
        shares_amount = any(  # "forward and left 2 m"
            not later.words
            and not earlier.has(Modifier.DISTANCE, Modifier.ANGLE)
            and earlier.gives_direction
            for earlier, later in pairwise(several)
        )
        if len(several) > 1 and not shares_amount:
            return several
    return [whole] if whole.words or whole.modifiers else []


def _untimed(text: str) -> str:
    for amount in reversed(list(amounts_in(text))):
        if amount.kind is Modifier.DURATION:
            text = f"{text[: amount.start].removesuffix(' and ')} {text[amount.end :]}"
    return " ".join(text.split())

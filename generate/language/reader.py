"""Reading a whole command: whether it stops the robot, and where one action ends."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from motion_gen.core.errors import InputError, Refused, quoted

from .amounts import amounts_in
from .chatter import without_chatter
from .clauses import read_clause
from .links import in_order, parts
from .request import Clause, Modifier, Request
from .spelling import repaired
from .stopping import THEN_STOP, wanted_part, why_stop
from .vocabulary import TRAVEL, TURNING

MAX_CHARACTERS = 1000
_SIZES = Modifier.DISTANCE, Modifier.ANGLE, Modifier.SLIGHT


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
    clauses = [clause for part in in_order(without_chatter(spelt)) for clause in _clauses(part)]
    return Request(tuple(clauses or [read_clause(spelt)]), text=text, untimed=_untimed(spelt))


def action_parts(text: str) -> list[str]:
    """`parts`, where one that names no action, such as "slowly", stays with its neighbour."""
    found: list[str] = []
    for piece in parts(text):
        clause = read_clause(piece)
        if not found or (_is_action(clause) and _is_action(read_clause(found[-1]))):
            found.append(piece)
        elif clause.count and len(found) > 1:
            raise Refused(f"is {quoted(piece)} for the last action or for all? Say it of each")
        else:
            found[-1] += f" {piece}"
    return found


def _is_action(clause: Clause) -> bool:
    """Not "with your left hand", "2 m" or a bare "go"; but "back 2 m" and "arms up" are."""
    if clause.problem or clause.words not in ((), ("go",)):
        return True
    if clause.has(Modifier.HAND, Modifier.LEG):
        return clause.has(Modifier.UP, Modifier.DOWN)
    is_a_step = "step" in clause.modifiers.get(Modifier.DISTANCE, "")
    return is_a_step or (clause.gives_direction and bool(clause.has(*_SIZES) or clause.words))


def _clauses(text: str) -> list[Clause]:
    """ "And" may join two halves of one gesture, but a measured move is an action by itself."""
    whole = read_clause(text)
    if whole.has(*_SIZES) and not whole.has(Modifier.DIAGONAL):
        try:
            several = [read_clause(piece) for piece in action_parts(text)]
        except Refused as doubt:
            return [replace(whole, problem=str(doubt))]
        shares_amount = any(  # "forward and left 2 m"
            not later.words and not earlier.has(*_SIZES) and earlier.gives_direction
            for earlier, later in pairwise(several)
        )
        if len(several) > 1 and not shares_amount and any(map(_is_measured_move, several)):
            return several
    return [whole] if whole.words or whole.modifiers or whole.problem else []


def _is_measured_move(clause: Clause) -> bool:
    goes = set(clause.words) <= TRAVEL | TURNING and not clause.has(Modifier.HAND, Modifier.LEG)
    return clause.has(Modifier.DISTANCE, Modifier.ANGLE) or (clause.has(Modifier.SLIGHT) and goes)


def _untimed(text: str) -> str:
    for amount in reversed(list(amounts_in(text))):
        if amount.kind is Modifier.DURATION:
            text = f"{text[: amount.start].removesuffix(' and ')} {text[amount.end :]}"
    return " ".join(text.split())

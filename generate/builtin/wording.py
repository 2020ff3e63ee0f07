"""Which words may be only a way of naming a built-in action, and which ask for something else.

The "down" of "bow down" adds nothing, but that of "point down" does, and must not be dropped.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from motion_gen.core.errors import Refused, quoted

from ..actions.traits import Action
from ..language import Clause
from ..language import Modifier as M
from ..language.vocabulary import BODY

_STYLES = {
    "jog": r"jog\w*|trot\w*",
    "run": r"run|sprint\w*",
    "march": r"march\w*",
    "limp left": r"limp\w*|hobbl\w*",
    "sneak": r"sneak\w*|creep\w*|tiptoe\w*",
    "strut": r"strut\w*",
    "swagger": r"swagger\w*",
    "skip": r"skip\w*",
    "stagger": r"stagger\w*|drunk\w*",
    "waddle": r"waddl\w*|penguins?",
    "walk like a zombie": r"zombies?",
    "walk like a mummy": r"mummy",
    "walk like an old person": r"old|elderly|lady",
}
NEED_A_SIDE = (
    "turn left", "sidestep left", "veer left", "back up turning left", "point to the left",
    "lean left",
)  # fmt: skip
_GESTURE = re.compile(
    r"\b(wav|point|clapp?|salut|shrugg?|beckon|cheer|flex|punch|kick|bow|squatt?|danc|jump|laugh|cry)"
    r"(e|e?s|ing)?\b(?![ -]legged)"
)
_BLOW = r"\b(?:punch|kick|hit|strike|fight|box|swat|slash|jab)(?:e?s|ing)?"
_AT_SOMEONE = re.compile(
    rf"{_BLOW} (?:(?:me|him|her(?! (?:left|right|leg|foot|fist))|them|us"
    r"|(?:some|any|every)(?:one|body)"
    r"|people|my|our|an? (?:person|child)|(?:the|that|this)(?! (?:air|left|right|ball|fly|bug)))"
    r"|at (?!(?:the air|nothing|an? |once|\w+ (?:height|speed|level))))\b"
)

_ANY = {M.HAND, M.LEG, M.BOTH, M.UP, M.DOWN, M.AROUND}
_IN_PLACE = {M.FORWARD, M.TO_AND_FRO, M.PLACE, M.SIDEWAYS}
_ONE_HANDED = M.BOTH, M.LEG
_NOT_FOR = {
    "raise left hand": (M.DOWN, M.LEG, M.SIDEWAYS, M.FORWARD),
    "raise both hands": (M.DOWN, M.LEG, M.SIDEWAYS, M.FORWARD),
    "wave left hand": (M.LEG,),
    "wave both hands": (M.LEG,),
    "point ahead with left hand": (*_ONE_HANDED, M.UP, M.DOWN, M.PLACE, M.SIDEWAYS),
    "point to the left": (*_ONE_HANDED, M.UP, M.DOWN, M.PLACE, M.FORWARD),
    "point up with left hand": (*_ONE_HANDED, M.DOWN, M.PLACE, M.SIDEWAYS, M.FORWARD),
    "salute with left hand": _ONE_HANDED,
    "high five with left hand": _ONE_HANDED,
    "punch with left hand": _ONE_HANDED,
    "kick with left foot": (M.BOTH, M.SIDEWAYS),
    "lift left knee": (M.BOTH, M.DOWN),
    "lean left": (M.FORWARD,),
    "bow": (M.SIDEWAYS,),
    "lunge": (M.SIDEWAYS,),
    "jump": (M.SIDEWAYS, M.PLACE, M.DOWN, M.AROUND),
    "jump forward": (M.SIDEWAYS, M.PLACE, M.DOWN, M.AROUND, M.TO_AND_FRO),
    "look around": (M.UP, M.DOWN),
}
_ALSO_FOR = {
    "veer left": (M.SLIGHT, M.DIAGONAL),
    "carry a box": (M.HOLD,),
    "walk with a stomach ache": (M.HOLD,),
    "walk with bent knees": (M.HOLD,),
    "drag a leg": (M.BACK,),
    "wave both hands": (M.LEFT, M.RIGHT),
    "raise both hands": (M.LEFT, M.RIGHT),
    "beckon with both hands": (M.LEFT, M.RIGHT),
    "show both palms": (M.HOLD, M.BACK),
    "roll forearms": (M.CIRCLE,),
    "turn around left": (M.BACK,),
    "spin left": (M.CIRCLE,),
}


def named_style(clause: Clause) -> str | None:
    """The manner of walking that the words name, if they name one."""
    return next((name for name in _STYLES for word in clause.words if _names(word, name)), None)


def wording_of(action: Action, clause: Clause) -> frozenset[M]:
    """The modifiers that add nothing to this action."""
    traits = action.traits
    idle = _ANY | (set() if traits.travels else _IN_PLACE) | set(_ALSO_FOR.get(action.name, ()))
    idle -= set(_NOT_FOR.get(action.name, ()))
    if traits.kind == "walk":
        idle -= {M.HAND}
    if traits.kind == "dance":
        idle -= {M.FORWARD}
    if not (traits.travels or traits.pose or traits.stroke in ("bend", "dip", "knee")):
        idle |= {M.SLIGHT}  # "dance a bit"
    if action.name == "stand":
        if not clause.has(M.HAND, M.LEG) and "on " not in clause.modifiers.get(M.HOLD, ""):
            idle |= {M.HOLD}
        if clause.has(M.HAND):  # "arms down" is standing, and "arms up" is not
            idle = idle - {M.UP, M.FORWARD} | {M.LEFT, M.RIGHT}
    return frozenset(idle)


def check_words(clause: Clause, action: Action, is_familiar: Callable[[str], bool]) -> None:
    """Raises `Refused` for a blow aimed at someone, a second action or a missing side."""
    text = clause.text.lower()
    struck = re.search(rf"{_BLOW} ([a-z]+)", text)
    is_a_name = struck and struck[1] in clause.words and not is_familiar(struck[1])
    if is_a_name or _AT_SOMEONE.search(text):
        raise Refused(f"{quoted(clause.text)} is aimed at someone; it strikes only the air")
    if dropped := _other_action(clause, action):
        name = action.name.replace("left", "left" if clause.side > 0 else "right")
        raise Refused(f"it cannot {name} with {quoted(dropped)}; ask for one action at a time")
    if action.name in NEED_A_SIDE and not clause.side:
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")


def check_style(clause: Clause, action: Action) -> None:
    """Beside a distance, every word must be part of the name of what is done on the way."""
    if not action.traits.travels:
        raise Refused(f"it cannot {action.name} over a distance")
    for word in clause.words:
        if word not in (*action.name.split(), "walk") and not _names(word, action.name):
            raise Refused(f"it cannot walk a distance with {quoted(word)}; ask without that")


def _other_action(clause: Clause, action: Action) -> str | None:
    """The name of a second action, such as a gesture's beside a walk: the head kept only one."""
    gestures = {named[1][:3]: named[0] for named in _GESTURE.finditer(clause.text.lower())}
    if action.traits.travels or action.name == "stand":
        return next(iter(gestures.values()), None)
    if len(gestures) > 1:
        return next((word for stem, word in gestures.items() if stem not in action.name), None)
    walks = {"walk", "jog", "march", "limp", "sneak"} - set(action.name.split())
    if clause.has(M.AROUND) and not (clause.has(M.HAND) or BODY.intersection(clause.words)):
        walks |= {"turn", "spin"}
    return next((word for word in clause.words if word in walks), None)


def _names(word: str, style: str) -> bool:
    return style in _STYLES and bool(re.fullmatch(_STYLES[style], word))

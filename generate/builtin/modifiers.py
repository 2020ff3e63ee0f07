"""Which modifiers each built-in action can honour. Any other is refused, by name."""

from __future__ import annotations

import re

from motion_gen.core.errors import Refused, quoted

from ..language import Clause
from ..language import Modifier as M
from .actions import ACTIONS, REPEATING, Action

_MOST_TIMES = 50
# Gestures that fill a duration by being done again. The others would have to be held.
_REPEATABLE = (
    *REPEATING, "wave", "wave_both", "clap", "beckon", "cheer", "look_around", "twist", "punch",
    "shake_hands",
)  # fmt: skip
_STYLES = {
    "jog": r"jog\w*|run",
    "march": r"march\w*",
    "limp": r"limp\w*|hobbl\w*",
    "sneak": r"sneak\w*|creep\w*|tiptoe\w*",
    "strut": r"strut\w*|swagger\w*",
    "walk like a zombie": r"zombies?",
}
_NEED_A_SIDE = "turn", "sidestep", "veer", "point aside", "lean"
_GESTURE = re.compile(
    r"(wav|rais|point|clapp?|salut|shrugg?|beckon|cheer|flex|punch|kick|bow|squatt?|lean|danc)"
    r"(e|e?s|ing)?"
)
_SOMEONE = re.compile(
    r"\b(me|him|her(?! (left|right|leg|foot|fist))|them|us|some(one|body)|people"
    r"|(the|that|this|a|my) (person|man|woman|guy|boy|girl|child|kid|dog|cat))\b"
)
_STRIKE = re.compile(rf"\b(punch|kick|hit|strike|fight|box)\w* (at )?{_SOMEONE.pattern}", re.I)

_ANY = M.SLOW, M.FAST, M.IN_PLACE, M.HAND, M.LEG, M.BOTH, M.UP, M.DOWN, M.AROUND
_WALKING = M.LEFT, M.RIGHT, M.FORWARD, M.BACK, M.PLACE, M.CIRCLE, M.CURVE, M.SIDEWAYS
_GESTURING = M.COUNT, M.FORWARD, M.TO_AND_FRO, M.PLACE, M.SIDEWAYS
_ONE_HANDED = M.BOTH, M.LEG
_NOT_FOR = {
    "raise": (M.DOWN, M.LEG, M.SIDEWAYS, M.FORWARD),
    "raise_both": (M.DOWN, M.LEG, M.SIDEWAYS, M.FORWARD),
    "wave": (M.LEG,),
    "wave_both": (M.LEG,),
    "point_ahead": (*_ONE_HANDED, M.UP, M.DOWN, M.PLACE, M.SIDEWAYS),
    "point_aside": (*_ONE_HANDED, M.UP, M.DOWN, M.PLACE, M.FORWARD),
    "salute": _ONE_HANDED,
    "high_five": _ONE_HANDED,
    "punch": _ONE_HANDED,
    "kick": (M.BOTH, M.SIDEWAYS),
    "lift_knee": (M.BOTH, M.DOWN),
    "lean": (M.FORWARD,),
    "bow": (M.SIDEWAYS,),
    "look_around": (M.UP, M.DOWN),
    "dance": (M.COUNT, M.FORWARD),
    "box": (M.COUNT,),
    "stand": (M.COUNT,),
}


def named_style(clause: Clause) -> str | None:
    """The manner of walking that the words name, if they name one."""
    return next((name for name in _STYLES for w in clause.words if _names(w, name)), None)


def check_modifiers(clause: Clause, action: Action, timed: bool) -> None:
    """Raises `Refused` unless the action does all that the clause says."""
    if _STRIKE.search(clause.text):
        aimed = f"{quoted(clause.text)} is aimed at someone"
        raise Refused(f"{aimed}; it punches and kicks only the air")
    name = action.label.format(side="right" if clause.side <= 0 else "left")
    if dropped := _other_action(clause, action):
        raise Refused(f"it cannot {name} with {quoted(dropped)}; ask for one action at a time")
    if action.velocity is None:
        _check_gesture(clause, action, name, timed)
    else:
        _check_walk(clause, action, name)
    _check_side(clause, action)


def check_style(clause: Clause, action: Action, label: str) -> None:
    """Beside a distance, every word must be part of the name of what is done on the way."""
    known = {*label.replace(",", " ").split(), "walk", "stroll", "while", "lady"}
    for word in clause.words:
        if word not in known and not _names(word, action.label.removesuffix(" {side}")):
            raise Refused(f"it cannot walk a distance with {quoted(word)}; ask without that")
    if action.move in REPEATING or (action.velocity is None and "walk" not in clause.words):
        raise Refused(f"it cannot {label} over a distance")


def _other_action(clause: Clause, action: Action) -> str | None:
    """A gesture's name beside a walk, or a style's beside a gesture: the head kept only one."""
    if action.velocity is not None or action.move == "stand":
        return next((word for word in clause.words if _GESTURE.fullmatch(word)), None)
    return next((word for word in clause.words if word in ("jog", "march", "limp", "sneak")), None)


def _check_side(clause: Clause, action: Action) -> None:
    """A hand or the way round a circle is the robot's choice, but a way to go or point is not."""
    needs_side = any(action is ACTIONS[name] for name in _NEED_A_SIDE)
    goes_aside = action.velocity is not None and clause.has(M.SIDEWAYS)
    if not clause.side and (needs_side or goes_aside):
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")


def _names(word: str, style: str) -> bool:
    return style in _STYLES and bool(re.fullmatch(_STYLES[style], word))


def _check_walk(clause: Clause, action: Action, name: str) -> None:
    honoured = {*_ANY, *_WALKING}
    if action is ACTIONS["veer"]:
        honoured |= {M.SLIGHT, M.DIAGONAL}
    if action is ACTIONS["sidestep"] or action is ACTIONS["turn"]:
        honoured -= {M.FORWARD, M.BACK, M.CIRCLE}
    if action.move == "carry":
        honoured |= {M.HOLD}
    if action.label.startswith(("walk", "veer", "sidestep")) and action.move == "walk":
        honoured -= {M.HAND}
    clause.require(name, *honoured)


def _check_gesture(clause: Clause, action: Action, name: str, timed: bool) -> None:
    honoured = {*_ANY, *_GESTURING} - set(_NOT_FOR.get(action.move, ()))
    if action.sided or action.move in ("stand", "wave_both", "raise_both"):
        honoured |= {M.LEFT, M.RIGHT}
    if action.move in _REPEATABLE:
        honoured |= {M.SLIGHT}  # "dance a bit"
    if action.move == "stand":
        if not clause.has(M.HAND, M.LEG) and "on " not in clause.modifiers.get(M.HOLD, ""):
            honoured |= {M.HOLD}
        if clause.has(M.HAND):  # "arms down" is standing, and "arms up" is not
            honoured -= {M.UP, M.FORWARD}
    elif "walk" in clause.words:
        honoured = honoured - {M.PLACE, M.CIRCLE, M.SIDEWAYS} | {M.FORWARD, M.BACK}
    if timed:
        honoured -= {M.COUNT}
    clause.require(name, *honoured)
    if timed and action.move not in (*_REPEATABLE, "stand"):
        raise Refused(f"it cannot hold {quoted(name)} for a time; ask without the duration")
    if clause.count is not None and not 1 <= clause.count <= _MOST_TIMES:
        raise Refused(f"an action can be done 1 to {_MOST_TIMES} times, not {clause.count}")

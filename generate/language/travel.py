"""Turning a distance or an angle into a route, which is the same for every model."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import NamedTuple

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import Course
from motion_gen.core.planar import Pose2

from .amounts import STEP_M
from .request import WAYS, Clause
from .request import Modifier as M
from .vocabulary import BODY, PLAIN_TRAVEL, TRAVEL, TURNING, WAYLESS

A_BIT_M, A_BIT_RAD = 0.3, math.radians(20)
ONE_STEP_S = 1.2  # of walking, for a bare "step back"
SPIN_RAD_S = 0.7
_MOST_TURNS = 10
_TURN_WORDING = M.LEFT, M.RIGHT, M.SIDEWAYS, M.AROUND, M.IN_PLACE, M.COUNT
_HALF_TURN = math.pi - 1e-3  # short of π, so that it goes the way that was said


class Travel(NamedTuple):
    """A measured walk or turn, from where the robot is."""

    course: Course | None
    said: str  # as `Intent.said`
    style: str = ""  # the words that are left for a model
    turn: float = 0.0  # as `Intent.turn`, in place of a course


def measured_travel(clause: Clause) -> Travel | None:
    """The walk or turn, if the clause says how far. Raises `Refused` if it is not clear."""
    words = set(clause.words)
    if words & BODY or re.search(r"\b(your|his|her|their|its) head", clause.text):
        return None
    if clause.has(M.HAND, M.LEG) and not words & TRAVEL:
        return None
    if (words & TURNING or (clause.has(M.ANGLE) and not words)) and not clause.has(M.DISTANCE):
        return _turn(clause)
    if clause.words in (("step",), ("sidestep",)) and clause.count and not clause.has(M.DISTANCE):
        others = {kind: said for kind, said in clause.modifiers.items() if kind is not M.COUNT}
        steps = others | {M.DISTANCE: clause.modifiers[M.COUNT]}
        return _walk(replace(clause, modifiers=steps, distance=clause.count * STEP_M))
    goes = bool(words & TRAVEL) or not words
    if clause.has(M.DISTANCE) and (goes or clause.gives_direction):
        return _walk(clause)
    if clause.has(M.SLIGHT) and goes and not clause.has(M.CURVE, M.DURATION):
        return _walk(clause) if words or clause.gives_direction else None
    return None


def _walk(clause: Clause) -> Travel:
    if TURNING.intersection(clause.words) or clause.has(M.CIRCLE, M.CURVE, M.ANGLE):
        raise Refused("give a distance or an angle in one direction, one command at a time")
    ways = *WAYS, M.SIDEWAYS
    size = M.DISTANCE if clause.has(M.DISTANCE) else M.SLIGHT
    nudges = [M.SLIGHT] * (clause.modifiers.get(M.SLIGHT) in ("nudge", "inch"))
    clause.require("walk a distance", size, *nudges, *ways, M.SLOW, M.FAST, M.ON_AND_ON)
    side, direction = clause.side, clause.direction
    aside = clause.has(M.LEFT, M.RIGHT, M.SIDEWAYS, M.DIAGONAL)
    if not side and (aside or {"sidestep", "strafe"} & set(clause.words)):
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")
    if not (side or direction) and WAYLESS.intersection(clause.words):
        raise Refused(f"{quoted(clause.text)} needs a direction: left, right, forward or back")
    if side and direction and not clause.has(M.DIAGONAL):
        raise Refused("give a distance in one direction, or diagonally, one command at a time")
    if clause.has(M.DIAGONAL) or not side:
        direction = direction or 1
    length = clause.distance or A_BIT_M
    each = length / math.hypot(direction, side)
    course = Course(Pose2(direction * each, side * each), strafe=(direction, side) != (1, 0))
    way = {1: ["forward"], -1: ["back"], 0: []}[direction] + _side_name(side)
    style = [word for word in clause.words if word not in PLAIN_TRAVEL]
    if clause.pace:
        style = [*(style or ["walk"]), "fast" if clause.pace > 0 else "slowly"]
    return Travel(course, f"{{}} {' and '.join(way)} {length:.3g} m", " ".join(style))


def _turn(clause: Clause) -> Travel | None:
    others = [word for word in clause.words if word not in TURNING | {"go", "yourself"}]
    spins = not {"spin", "twirl"}.isdisjoint(clause.words)
    if clause.has(M.ANGLE):
        size, angle = M.ANGLE, clause.angle or 0.0
    elif others or clause.has(M.DURATION, M.FORWARD, M.CIRCLE):
        return None
    elif clause.has(M.SLIGHT):
        size, angle = M.SLIGHT, A_BIT_RAD
    elif clause.has(M.COUNT) and (spins or not clause.has(M.AROUND)):
        size, angle = M.COUNT, math.tau if spins else math.pi / 2
    elif clause.has(M.AROUND) and len(clause.modifiers) == 1 and not spins:
        size, angle = M.AROUND, math.pi
    else:
        return None
    clause.require("turn by an angle", size, *_TURN_WORDING)
    if others:
        raise Refused(f"it cannot turn by an angle with {quoted(others[0])}; ask without that")
    angle *= clause.count or 1
    ends_alike = abs(math.remainder(angle, math.pi)) < 1e-6 and not clause.has(M.LEFT, M.RIGHT)
    if not (side := clause.side or int(ends_alike)):
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")
    said = f"turn {_side_name(side)[0]} {math.degrees(angle):.4g}°"
    if angle > _MOST_TURNS * math.tau + 1e-6:
        raise Refused(f"it cannot {said}; the limit is {_MOST_TURNS} whole turns")
    if angle > math.pi + 1e-6:
        return Travel(None, said, turn=side * angle)
    return Travel(Course(Pose2(yaw=side * min(angle, _HALF_TURN)), strafe=True), said)


def _side_name(side: int) -> list[str]:
    return {1: ["left"], -1: ["right"], 0: []}[side]

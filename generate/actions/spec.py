"""An action together with what the words add to it: side, direction, count, hold and pace."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import STEP_IN_PLACE, Velocity

from ..language import Clause
from ..language import Modifier as M
from ..language.clauses import read_clause
from ..language.travel import ONE_STEP_S
from ..source import ActionInfo
from .counting import stroke_seconds
from .traits import KINDS, Action

_MOST_TIMES = 50
_PACES = {-1: "slowly", 1: "quickly"}
_WALKING_PACES, _TEMPOS = {-1: 0.6, 0: 1.0, 1: 1.25}, {-1: 2 / 3, 0: 1.0, 1: 4 / 3}
_ROUTES = M.LEFT, M.RIGHT, M.FORWARD, M.BACK, M.PLACE, M.CIRCLE, M.CURVE, M.SIDEWAYS, M.IN_PLACE
_RETURN_S = 0.8  # about, back to the stand


class Choice(NamedTuple):
    """The action that a text asks for."""

    action: Action
    clause: Clause | None = None  # None if the text is the action's own name or prompt
    wording: frozenset[M] = frozenset()  # modifiers that are only ways of naming it: "bow down"


@dataclass(frozen=True)
class ActionSpec:
    """One way of doing an action."""

    action: Action
    label: str
    mirrored: bool = False  # it is done on the other side from its prompt's
    velocity: Velocity | None = None  # the route, unless the operator gives one
    turn: float = 0.0  # rad, to the left, after which it is over
    seconds: float = math.inf  # after which a walk is over
    place: str = ""  # one that the words name, and that the robot cannot see
    times: float = math.inf  # of an action in one place; inf: until it is replaced or time is up
    tempo: float = 1.0  # times the usual: of an action in one place, or of an unprompted walk

    @property
    def lasting(self) -> bool:
        return math.isinf(self.times) and math.isinf(self.seconds) and not self.turn

    @property
    def info(self) -> ActionInfo:
        traits, seconds = self.action.traits, self.seconds
        if self.turn and self.velocity:
            seconds = self.turn / self.velocity.turn + _RETURN_S
        elif not traits.travels and not self.lasting:
            each = stroke_seconds(traits.stroke) if traits.stroke else traits.seconds + _RETURN_S
            seconds = self.times * each / self.tempo
        arms, repeats = traits.kind == "gesture", bool(traits.seconds or traits.stroke)
        info = ActionInfo(self.label, traits.kind, arms, self.lasting, repeats, traits.pose)
        return info._replace(seconds=seconds)


def side_of(action: Action) -> int:
    """1 if it is given for the left, -1 for the right, and 0 if it has no side."""
    return read_clause(action.name).side or read_clause(action.prompt).side


def other_side(name: str) -> str:
    return re.sub(r"\b(left|right)\b", lambda m: "left" if m[0] == "right" else "right", name)


def names_by_kind(actions: Iterable[Action]) -> dict[str, list[str]]:
    """What to call the actions, on each side that they have, under their kinds."""
    kinds: dict[str, dict[str, None]] = {kind: {} for kind in KINDS}
    for action in actions:
        mirrored = action.name if action.traits.kind == "prompt" else other_side(action.name)
        kinds[action.traits.kind].update(dict.fromkeys([action.name, mirrored]))
    return {kind: list(names) for kind, names in kinds.items() if names}


def specify(choice: Choice, timed: bool = False) -> ActionSpec:
    """How the words want it done. Raises `Refused`, naming any that cannot be honoured.

    `timed` says that the command has a duration, which the action must fill.
    """
    action, clause, wording = choice
    named = replace(read_clause(action.name), problem="")
    side, clause = side_of(action), clause or named
    mirrored = bool(side) and (clause.side or (-1 if named.side else side)) != side
    label = other_side(action.name) if mirrored else action.name
    if mirrored and not named.side:
        label += ", left" if clause.side > 0 else ", right"
    spec = ActionSpec(action, label, mirrored)
    if action.traits.kind == "prompt":
        return spec
    honoured = {*named.modifiers, *wording, M.SLOW, M.FAST, M.ON_AND_ON}
    if side:
        honoured |= {M.LEFT, M.RIGHT}
    pace = 0 if clause.pace == named.pace else clause.pace
    if action.traits.travels:
        return _travelling(spec, clause, named, honoured, pace, timed)
    return _in_place(spec, clause, honoured, pace, timed)


def _in_place(
    spec: ActionSpec, clause: Clause, honoured: set[M], pace: int, timed: bool
) -> ActionSpec:
    traits, label, count = spec.action.traits, spec.label, clause.count
    held = traits.pose and clause.has(M.HOLD) and "on " not in clause.modifiers[M.HOLD]
    if held:
        honoured.add(M.HOLD)
    elif traits.seconds or traits.stroke:
        honoured.add(M.COUNT)
    clause.require(label, *honoured, M.IN_PLACE)
    if count is not None and not 1 <= count <= _MOST_TIMES:
        raise Refused(f"an action can be done 1 to {_MOST_TIMES} times, not {count}")
    fills = (held or timed or clause.has(M.ON_AND_ON) or not traits.ends) and traits.times
    if pace:
        label += f" {_PACES[pace]}"
    if count and count > 1:
        label += f" {count} times"
    if held:
        label += ", held"
    elif clause.has(M.ON_AND_ON) and traits.ends and not (count or timed):
        label += ", on and on"
    times = count or (math.inf if fills else traits.times)
    return replace(spec, label=label, times=times, tempo=_TEMPOS[pace])


def _travelling(
    spec: ActionSpec, clause: Clause, named: Clause, honoured: set[M], pace: int, timed: bool
) -> ActionSpec:
    """The action's own velocity, bent by the words for direction and pace."""
    traits, label = spec.action.traits, spec.label
    forward, aside, turn = traits.velocity or (0.0, 0.0, 0.0)
    if spec.mirrored:
        aside, turn = -aside, -turn
    if turn and clause.side:
        turn = clause.side * abs(turn)
    free = _ROUTES if forward else (M.IN_PLACE,) if turn else (M.SIDEWAYS, M.PLACE)
    clause.require(label, *honoured, *free)
    notes = []
    if forward * clause.direction < 0:
        if forward < 0:
            raise Refused(f"it cannot {label} with {quoted(clause.modifiers[M.FORWARD])}")
        forward, notes = -min(0.6 * forward, 0.45), ["backward"]
    if forward and clause.has(M.IN_PLACE) and not named.has(M.IN_PLACE):
        if turn:
            raise Refused(f"it cannot {label} with {quoted(clause.modifiers[M.IN_PLACE])}")
        (forward, aside, turn), notes = STEP_IN_PLACE, ["on the spot"]
    elif forward and not turn:
        (forward, aside, turn), way = _bent(forward, clause, bool(side_of(spec.action)))
        notes += way
    if notes and forward <= 0 and traits.kind == "style" and not traits.gait:
        raise Refused(f"it cannot {label} {notes[0]}; that style only goes forward")
    if pace:
        notes.append(_PACES[pace])
    scale, goes_on = _WALKING_PACES[pace], timed or clause.has(M.ON_AND_ON)
    return replace(
        spec,
        label=" ".join([label.removesuffix(" forward" if notes else ""), *notes]),
        velocity=traits.velocity and Velocity(scale * forward, scale * aside, scale * turn),
        turn=0.0 if goes_on else math.copysign(math.radians(traits.degrees), turn),
        seconds=ONE_STEP_S if clause.is_one_step and not goes_on else math.inf,
        place=clause.modifiers.get(M.PLACE, ""),
    )


def _bent(forward: float, clause: Clause, is_sided: bool) -> tuple[Velocity, list[str]]:
    """A straight walk as a circle, a curve or a sidestep, with the words for that."""
    sign, side = (1, "left") if clause.side > 0 else (-1, "right")
    if clause.has(M.CIRCLE) or "wise" in clause.text.lower():
        turn = sign * min(max(abs(forward), 0.3), 0.6)
        return Velocity(forward, 0, turn), [f"in a circle {side}"]
    if not clause.side and clause.has(M.SIDEWAYS, M.CURVE):
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")
    if not clause.side or (is_sided and clause.has(M.LEG)):
        return Velocity(forward), []
    if clause.has(M.CURVE) or "turn" in clause.words or clause.direction or forward >= 1:
        return Velocity(forward, 0, sign * math.copysign(0.25, forward)), [f"to the {side}"]
    return (Velocity(forward), []) if is_sided else (Velocity(0, sign * 0.2), [f"to the {side}"])

"""Between the `perform` action's results and our own outcomes and markers."""

from __future__ import annotations

from typing import Any

from motion_gen import action, msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.joints import FPS
from motion_gen.core.markers import Marker, MarkerKind
from motion_gen.core.plan import Trajectory
from motion_gen.stream.command import Outcome, OutcomeKind, StepResult

from . import messages

_SCALARS = ("message", "measured", "seed")
_ERRORS = ("position_error", "heading_error", "constraint_error", "hand_error")


def result_message(outcome: Outcome) -> Any:
    facts = {name: getattr(outcome, name) for name in _SCALARS}
    facts |= {name: float(getattr(outcome, name)) for name in _ERRORS}
    result = action.Perform.Result(outcome=outcome.kind.value, notes=outcome.notes, **facts)
    result.steps = [
        msg.StepResult(number=number, name=name, start=start_s, outcome=kind.value, message=text)
        for number, name, start_s, kind, text in outcome.steps
    ]
    result.markers = [marker_message(m, m.frame * messages.FRAME_NS) for m in outcome.markers]
    if outcome.motion:
        result.motion = messages.trajectory_message(Trajectory.of(0, outcome.motion))
    return result


def outcome_of(result: Any) -> Outcome:
    facts = {name: getattr(result, name) for name in _SCALARS + _ERRORS}
    steps = tuple(
        StepResult(step.number, step.name, step.start, OutcomeKind(step.outcome), step.message)
        for step in result.steps
    )
    markers = tuple(
        Marker(round(messages.seconds_of(each.stamp) * FPS), MarkerKind(each.kind), each.name)
        for each in result.markers
    )
    motion, kind = messages.trajectory_of(result.motion).motion or None, OutcomeKind(result.outcome)
    return Outcome(
        kind, notes=tuple(result.notes), steps=steps, motion=motion, markers=markers, **facts
    )


def marker_message(marker: Marker, stamp_ns: int, cancelled: bool = False) -> Any:
    stamp = messages.time_message(stamp_ns)
    return msg.Marker(stamp=stamp, kind=marker.kind.value, name=marker.name, cancelled=cancelled)

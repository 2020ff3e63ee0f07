"""The segments of a reach, and of picking a box up and putting it down with both hands."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.hold import PALM_AT
from motion_gen.core.intent import LIMBS, Course, Intent, LimbTarget
from motion_gen.core.markers import MarkerKind
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.step import Box, BoxPlace, Step
from motion_gen.generate.reaching import AHEAD_M, check_reach, stance_for

from .pipeline import Pipeline
from .segment import HandMove, Segment

_PALM_M = 0.02  # from the middle of a hand to its palm's surface
_OPEN_M = 0.07  # between each palm and the box, before the grasp and after the release
_LIFT_M = 0.08
_FINGERS_S = 0.6  # that they are given to close or open
_BACK_M = 0.25  # that it steps away from where the box stands
_CARRIED = BoxPlace(Pose2(0.32), 0.92)  # as seen from the robot's place on the floor


def reach(step: Step, targets: tuple[LimbTarget, ...]) -> list[Segment]:
    """Walk to within reach, and meet the targets."""
    walk = Segment(step, Intent(), must_arrive=True, walks_to_reach=targets)
    meet = HandMove(targets, "reach", measured=True)
    return [walk, Segment(step, Intent(), opens_step=False, hands=meet)]


def with_exact_end(segment: Segment, pipeline: Pipeline) -> list[Segment]:
    """Constraints that end on hand targets go on to put the measured hands there too."""
    intent = segment.intent
    last_s = max((each.time_s for each in intent.constraints), default=0.0)
    last = [each for each in intent.constraints if each.time_s == last_s]
    hands = tuple(each for each in last if isinstance(each, LimbTarget) and "hand" in each.limb)
    goes_on = intent.route or intent.text or (intent.seconds or 0) > last_s
    if goes_on or not hands or len(hands) != len(last):
        return [segment]
    try:
        check_reach(hands, stance_for(hands, ORIGIN), pipeline.robot, pipeline.limits)
    except Refused:  # it takes a crouch, which no stop can keep
        return [segment]
    added = [*reach(segment.step, hands), Segment(segment.step, Intent(), releases=True)]
    rest = [replace(each, number=segment.number, opens_step=False) for each in added]
    return [replace(segment, keeps_arms=True), *rest]


def pick_up(step: Step, place: BoxPlace) -> list[Segment]:
    """It ends a step back from the place, carrying the box."""
    box, label, stance = step.box, "pick up the box", _stance(place)
    beside, lifted = _wrists(box, place, _OPEN_M), _wrists(box, _above(place))
    return _one_step(
        step,
        _walk(stance, must_arrive=True) | {"hands": HandMove(beside, label, stance)},
        {"hands": HandMove(beside, label, measured=True)},
        {"hands": HandMove(_wrists(box, place), label, measured=True)},
        {"intent": Intent(seconds=_FINGERS_S), "marker": MarkerKind.GRASP},
        {"hands": HandMove(lifted, label, measured=True, box=box)},
        _walk(stance @ Pose2(-_BACK_M), strafe=True),
        {"hands": carrying("carry the box", box)},
    )


def put_down(step: Step, place: BoxPlace, box: Box) -> list[Segment]:
    """The box is raised a step back from the place. It ends there too, with the arms down."""
    label, stance, lifted = "put the box down", _stance(place), _wrists(box, _above(place))
    back = stance @ Pose2(-_BACK_M)
    before = _wrists(box, _above(place).moved(back @ stance.inverse()))
    return _one_step(
        step,
        _walk(back, must_arrive=True),
        {"hands": HandMove(before, label, measured=True, box=box)},
        _walk(stance, must_arrive=True, strafe=True),
        {"hands": HandMove(lifted, label, measured=True, box=box)},
        {"hands": HandMove(_wrists(box, place), label, measured=True, box=box)},
        {"intent": Intent(seconds=_FINGERS_S), "marker": MarkerKind.RELEASE},
        {"hands": HandMove(_wrists(box, place, _OPEN_M), label)},
        _walk(back, strafe=True),
        {"releases": True},
    )


def carrying(label: str, box: Box | None = None) -> HandMove:
    """The pose in which a box is carried; or, with none, something that is put in the hands."""
    return HandMove(_wrists(box or Box(), _CARRIED), label, ORIGIN, box=box)


def _one_step(step: Step, *parts: dict[str, Any]) -> list[Segment]:
    """Each part gives the fields of a segment."""
    blank = Segment(step, Intent())
    return [replace(blank, opens_step=not index, **part) for index, part in enumerate(parts)]


def _walk(goal: Pose2, must_arrive: bool = False, strafe: bool = False) -> dict[str, Any]:
    return {"intent": Intent(route=Course(goal, strafe=strafe)), "must_arrive": must_arrive}


def _stance(place: BoxPlace) -> Pose2:
    return place.pose @ Pose2(-AHEAD_M - PALM_AT[0])


def _above(place: BoxPlace) -> BoxPlace:
    return place._replace(height=place.height + _LIFT_M)


def _wrists(box: Box, place: BoxPlace, gap_m: float = 0.0) -> tuple[LimbTarget, ...]:
    """Level, with each palm `gap_m` from the middle of a side of the box."""
    aside, level = box.size[1] / 2 + _PALM_M + gap_m, euler_to_quat(0, 0, 0)
    return tuple(
        LimbTarget(0.0, limb, np.array([-PALM_AT[0], y, place.height]), level).moved(place.pose)
        for limb, y in zip(LIMBS, (aside, -aside), strict=False)
    )

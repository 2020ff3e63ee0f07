"""Reading a command's words into its fields, and checking that its numbers are usable."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import CLIP_PREFIX, Course, Intent, Velocity
from motion_gen.core.planar import Pose2
from motion_gen.generate.clip import Clips
from motion_gen.generate.language import Modifier, measured_travel, read

from .command import MAX_POINTS
from .settings import MAX_SAMPLES, PlannerSettings

MAX_SECONDS = 3600.0
_FASTEST = Velocity(5.0, 5.0, 10.0)


def resolve(
    intent: Intent, at: Pose2, settings: PlannerSettings, clips: Clips | None = None
) -> Intent | None:
    """With what the text says of time and place moved into the fields; None if it says stop.

    Raises `InputError` or `Refused` for anything that no source could use.
    """
    if intent.is_clip or intent.text.startswith(CLIP_PREFIX):
        name = intent.text if intent.is_clip else intent.text.removeprefix(CLIP_PREFIX).strip()
        intent = replace(intent, text=name, is_clip=True)
    elif intent.text or not (intent.route is not None or intent.constraints or intent.seconds):
        if read(intent.text).stop:
            return None
        if not (clips and clips.knows(intent.text)):  # "spin 360" may be a file
            intent = _with_amounts(intent, at)
    if intent.seconds is not None and not 0 < intent.seconds <= MAX_SECONDS:
        raise InputError(f"the duration is {intent.seconds:g} s; it must be 0 to {MAX_SECONDS:g} s")
    if isinstance(intent.route, Velocity):
        check_velocity(intent.route)
    elif intent.route is not None:
        _check_course(intent.route, at, settings.goal_range)
        if len(via := intent.route.via):  # a path is joined where it begins
            intent = replace(intent, route=replace(intent.route, via=np.vstack([at[:2], via])))
    if intent.sampling.samples > MAX_SAMPLES:
        raise InputError(f"{intent.sampling.samples} samples were asked for, limit {MAX_SAMPLES}")
    if len(intent.constraints) > MAX_POINTS:
        raise InputError(f"there are {len(intent.constraints)} constraints, limit {MAX_POINTS}")
    for constraint in intent.constraints:
        numbers = [v for v in vars(constraint).values() if isinstance(v, float | np.ndarray)]
        if not np.isfinite(np.hstack(numbers)).all() or not 0 < constraint.time_s <= MAX_SECONDS:
            raise InputError(
                f"a constraint needs finite values and a time of 0 to {MAX_SECONDS:g} s"
            )
    return intent


def _with_amounts(intent: Intent, at: Pose2) -> Intent:
    """Text with no amount is left as it is, since it may be a free prompt."""
    request = read(intent.text)
    if len(request.clauses) > 1:
        if any(
            c.has(Modifier.DISTANCE, Modifier.ANGLE, Modifier.DURATION) for c in request.clauses
        ):
            request.only()
        return replace(intent, text=request.text)
    clause = request.only()
    if travel := measured_travel(clause):
        if intent.route is not None:
            raise InputError("the text gives a distance or an angle, and there is a route as well")
        if travel.turn and (intent.seconds or intent.constraints):
            raise Refused(f"it cannot {travel.said} with a duration or constraints")
        route = travel.course and travel.course.moved(at)
        return replace(intent, text=travel.style, route=route, turn=travel.turn, said=travel.said)
    if not clause.has(Modifier.DURATION):
        return replace(intent, text=request.text)
    if clause.seconds is None:
        raise Refused(clause.problem)
    seconds = clause.seconds if intent.seconds is None else intent.seconds
    text = "" if clause.words == ("wait",) else request.untimed
    said = f"{{}} for {seconds:g} s"
    return replace(intent, text=text, seconds=seconds, said=said, is_timed_in_words=True)


def check_velocity(velocity: Velocity) -> None:
    for name, value, most in zip(Velocity._fields, velocity, _FASTEST, strict=True):
        if not abs(value) <= most:
            raise InputError(
                f"the velocity's {name} part is {value:g}; it must be within ±{most:g}"
            )


def _check_course(course: Course, at: Pose2, goal_range: float) -> None:
    if len(course.via) > MAX_POINTS:
        raise InputError(f"the path has {len(course.via)} poses, limit {MAX_POINTS}")
    points = np.vstack([course.via, course.goal[:2]])
    if not (np.isfinite(points).all() and math.isfinite(course.goal.yaw)):
        raise InputError("the goal or path is not finite")
    farthest = np.hypot(*(points - at[:2]).T).max()
    if farthest > goal_range:
        raise InputError(f"the goal or path is {farthest:.3g} m away, limit {goal_range:g} m")

"""Reading a command's words into its fields, and checking that its numbers are usable."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import CLIP_PREFIX, LIMBS, Course, Intent, Playback, Velocity
from motion_gen.core.planar import Pose2
from motion_gen.core.step import Step
from motion_gen.generate.clip import Clips
from motion_gen.generate.language import Modifier, measured_travel, read

from .command import MAX_POINTS
from .settings import MAX_SAMPLES, PlannerSettings

MAX_SECONDS = 3600.0
_SLOWEST, _QUICKEST = 0.25, 2.0
_MOST_MARKERS, _MOST_NAME = 100, 100  # of one step; characters
_MOST_BOX_KG, _BOX_WIDTH_M = 2.0, (0.15, 0.5)
_FASTEST = Velocity(5.0, 5.0, 10.0)


def named_clip(intent: Intent) -> Intent:
    """With a "clip:" before its text taken off, and noted."""
    if intent.is_clip or not intent.text.startswith(CLIP_PREFIX):
        return intent
    return replace(intent, text=intent.text.removeprefix(CLIP_PREFIX).strip(), is_clip=True)


def why_stop(intent: Intent) -> str:
    """Why its text stops the robot; empty if it does not."""
    return read(intent.text).stop if intent.text and not named_clip(intent).is_clip else ""


def resolve(
    intent: Intent, at: Pose2, settings: PlannerSettings, clips: Clips | None = None
) -> Intent:
    """One action, with what its text says of time and place moved into the fields.

    Raises `InputError` or `Refused` for anything that no source could use.
    """
    intent = named_clip(intent)
    is_clip = intent.is_clip or bool(clips and clips.knows(intent.text))  # "spin 360" may be one
    if not is_clip and (intent.text or intent.is_blank):
        intent = _with_amounts(intent, at)
    if not is_clip and intent.playback._replace(speed=1.0) != Playback():
        raise InputError("start, end, loop and in_place are for clips")
    if not _SLOWEST <= intent.playback.speed <= _QUICKEST:
        raise InputError(f"the speed must be {_SLOWEST:g} to {_QUICKEST:g} times the usual")
    if intent.seconds is not None and not 0 < intent.seconds <= MAX_SECONDS:
        raise InputError(f"the duration is {intent.seconds:g} s; it must be 0 to {MAX_SECONDS:g} s")
    if isinstance(intent.route, Velocity):
        check_velocity(intent.route)
        if intent.playback.speed != 1:
            raise InputError("give a velocity or a speed, not both")
    elif intent.route is not None:
        _check_course(intent.route, at, settings.goal_range)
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
    amounts = Modifier.DISTANCE, Modifier.ANGLE, Modifier.DURATION
    if len(request.clauses) > 1 and not any(each.has(*amounts) for each in request.clauses):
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
    is_wait = clause.words == ("wait",) and len(clause.modifiers.keys() - {Modifier.PLACE}) == 1
    text = "" if is_wait else request.untimed
    said = f"{{}} for {seconds:g} s"
    return replace(intent, text=text, seconds=seconds, said=said, is_timed_in_words=True)


def check_step(step: Step) -> None:
    """Raises `InputError` for what is wrong with it besides its intent."""
    handled = sum(map(bool, (step.reach, step.pick_up, step.put_down)))
    for_arms = handled + sum(map(bool, (step.layer, step.hold, step.release)))
    if for_arms > 1 or (handled and not step.intent.is_blank):
        raise InputError(
            "give one of layer, hold, release, reach, pick_up and put_down; the last three take "
            "no text, route or duration"
        )
    if step.at_s is not None and step.trigger:
        raise InputError("give at or a trigger, not both")
    times = [step.at_s or 0.0, *(time_s for _, time_s in step.markers)]
    if not all(0 <= time_s <= MAX_SECONDS for time_s in times):
        raise InputError(f"the times of cues and markers must be 0 to {MAX_SECONDS:g} s")
    names = [step.name, step.trigger, *(name for name, _ in step.markers)]
    if len(step.markers) > _MOST_MARKERS or max(map(len, names)) > _MOST_NAME:
        raise InputError(f"the limits are {_MOST_MARKERS} markers, and names of {_MOST_NAME}")
    limbs = [target.limb for target in step.reach]
    if len(set(limbs) & set(LIMBS[:2])) != len(limbs):
        raise InputError("reach takes a left_hand, a right_hand or one of each")
    places = [[*place.pose, place.height] for place in (step.pick_up, step.put_down) if place]
    places += [target.position.tolist() for target in step.reach]
    if not all(math.isfinite(number) for place in places for number in place):
        raise InputError("a hand target or a box's place is not finite")
    narrowest, widest = _BOX_WIDTH_M
    is_sized = all(0 < side <= 1 for side in step.box.size)
    if not (is_sized and narrowest <= step.box.size[1] <= widest):
        raise InputError(f"a box must be {narrowest} to {widest} m wide, and no side over 1 m")
    if not 0 <= step.box.mass_kg <= _MOST_BOX_KG:
        raise InputError(f"the box weighs {step.box.mass_kg:g} kg, limit {_MOST_BOX_KG:g} kg")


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

"""What `status` says of a segment before it is made: what was understood, and how long it takes."""

from __future__ import annotations

import math

from motion_gen.core.intent import Course
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2
from motion_gen.generate.playback import ClipRollout
from motion_gen.generate.source import ActionInfo, Rollout

from .goal import distance_left
from .segment import CheckedSegment

_WALK_M_S, _TURN_RAD_S, _ARRIVING_S, _HANDS_S = 0.5, 0.7, 1.0, 2.0


def action_of(rollout: Rollout) -> str:
    """Its label, less its maker."""
    return rollout.label.rpartition(" (")[0]


def label_of(segment: CheckedSegment, rollout: Rollout) -> str:
    """Such as "walk forward 1 m and wave left hand"."""
    arms = segment.hands or segment.layer
    if segment.walks_to_reach or segment.step.put_down:
        return "reach" if segment.walks_to_reach else "put the box down"
    if segment.intent.constraints and not segment.intent.text:
        return "meet the constraints"
    if arms is None:
        return "release" if segment.intent.is_blank else action_of(rollout)
    is_all = segment.intent.is_blank or segment.step.pick_up
    return arms.label if is_all else f"{action_of(rollout)} and {arms.label}"


def seconds_of(
    segment: CheckedSegment,
    rollout: Rollout,
    info: ActionInfo | None,
    start: Pose2,
    course: Course | None,
    lasting_s: float,
) -> float:
    """An estimate, or NaN. `lasting_s` is for an action with no end of its own."""
    intent = segment.intent
    if course:
        turning_s = abs(start.to(course.goal).yaw) / _TURN_RAD_S
        walking_s = distance_left(start, course) / _WALK_M_S / intent.playback.speed
        return walking_s + turning_s + _ARRIVING_S
    if intent.seconds or intent.constraints:
        return intent.seconds or max(each.time_s for each in intent.constraints)
    if intent.turn:
        return abs(intent.turn) / _TURN_RAD_S + _ARRIVING_S
    if rollout.lasting:
        return lasting_s
    if not intent.text:
        return len(segment.layer.angles) / FPS if segment.layer else _HANDS_S
    if isinstance(rollout, ClipRollout):
        return rollout.seconds
    return info.seconds if info else math.nan

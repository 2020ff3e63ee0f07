"""Between the `perform` action's goals and our own steps."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast, get_args

import numpy as np
from geometry_msgs.msg import Pose

from motion_gen import action, msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.intent import (
    CLIP_PREFIX,
    LIMBS,
    Constraint,
    Course,
    Intent,
    Keyframe,
    LimbTarget,
    Playback,
    Sampling,
    Velocity,
    Waypoint,
)
from motion_gen.core.joints import JOINTS
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.step import Box, BoxPlace, Expectation, Step
from motion_gen.stream.command import MAX_POINTS

from . import messages

_STEP_SCALARS = ("name", "expect", "relative", "trigger", "layer", "hold", "release")


def course_of(poses: Sequence[Pose]) -> Course:
    """Only the last pose's orientation counts."""
    if not 0 < len(poses) <= MAX_POINTS:
        raise InputError(f"the path has {len(poses)} poses; it needs 1 to {MAX_POINTS}")
    via = np.array([(pose.position.x, pose.position.y) for pose in poses[:-1]]).reshape(-1, 2)
    return Course(messages.floor_pose_of(poses[-1], "the goal"), via)


def steps_of(goal: Any) -> list[Step]:
    """In the goal's own frame."""
    intent = _intent_of(goal)
    if goal.sequence and not intent.is_blank:
        raise InputError("give one step or a sequence, not both")
    return [_step_of(message) for message in goal.sequence] or [Step(intent)]


def _intent_of(goal: Any) -> Intent:
    """From the fields that a goal and a `Step` message share."""
    velocity = messages.velocity_of(goal.velocity)
    if goal.path and any(velocity):
        raise InputError("give a path or a velocity, not both")
    if any(velocity) and not goal.duration:
        raise InputError("a velocity needs a duration")
    if len(goal.constraints) > MAX_POINTS:
        raise InputError(f"there are {len(goal.constraints)} constraints, limit {MAX_POINTS}")
    return Intent(
        goal.text,
        course_of(goal.path) if goal.path else velocity if any(velocity) else None,
        tuple(map(_constraint_of, goal.constraints)),
        goal.duration or None,
        goal.seed if goal.seed >= 0 else None,
        Sampling(*(getattr(goal, name) for name in Sampling._fields)),
    )


def _step_of(message: Any) -> Step:
    if len(message.marker_names) != len(message.marker_times):
        raise InputError("each marker needs a name and a time")
    if (expect := message.expect or "done") not in get_args(Expectation):
        raise InputError(f"expect is {quoted(expect)}; use {', '.join(get_args(Expectation))}")
    reach = [_constraint_of(target) for target in message.reach]
    hands = tuple(target for target in reach if isinstance(target, LimbTarget))
    if len(hands) != len(reach) or max(len(message.pick_up), len(message.put_down)) > 1:
        raise InputError("reach takes only hands, and pick_up and put_down at most one pose")
    end_s, (depth, width, height) = message.clip_end or math.inf, message.box_size.tolist()
    playback = Playback(message.clip_start, end_s, message.speed, message.repeats, message.in_place)
    return Step(
        replace(_intent_of(message), playback=playback),
        message.relative,
        cast(Expectation, expect),
        message.name,
        None if message.at < 0 else message.at,
        message.trigger,
        tuple(zip(message.marker_names, message.marker_times, strict=True)),
        message.layer,
        message.hold,
        message.release,
        hands,
        _box_place_of(message.pick_up),
        _box_place_of(message.put_down),
        Box((depth, width, height), message.box_mass) if message.pick_up else Box(),
    )


def _box_place_of(poses: Sequence[Pose]) -> BoxPlace | None:
    if not poses:
        return None
    return BoxPlace(messages.floor_pose_of(poses[0], "the box"), poses[0].position.z)


def goal_message(steps: Sequence[Step], frame: str = "", preview: bool = False) -> Any:
    sequence, stamp = [*map(_step_message, steps)], messages.time_message(time.time_ns())
    return action.Perform.Goal(sequence=sequence, frame_id=frame, preview=preview, stamp=stamp)


def _step_message(step: Step) -> Any:
    intent, playback = step.intent, step.intent.playback
    message = msg.Step(
        text=CLIP_PREFIX + intent.text if intent.is_clip else intent.text,
        constraints=[_constraint_message(constraint) for constraint in intent.constraints],
        duration=float(intent.seconds or 0),
        seed=-1 if intent.seed is None else intent.seed,
        speed=float(playback.speed),
        clip_start=float(playback.start_s),
        clip_end=float(playback.end_s) if math.isfinite(playback.end_s) else 0.0,
        repeats=float(playback.repeats),
        in_place=playback.in_place,
        at=-1.0 if step.at_s is None else float(step.at_s),
        marker_names=[name for name, _ in step.markers],
        marker_times=[float(time_s) for _, time_s in step.markers],
        reach=[_constraint_message(target) for target in step.reach],
        pick_up=_box_poses(step.pick_up),
        put_down=_box_poses(step.put_down),
        box_size=np.array(step.box.size, dtype=float),
        box_mass=float(step.box.mass_kg),
        **{name: getattr(step, name) for name in _STEP_SCALARS},
        **intent.sampling._asdict(),
    )
    if isinstance(intent.route, Velocity):
        message.velocity = messages.twist_message(intent.route)
    elif intent.route:
        poses = [*(Pose2(x, y) for x, y in intent.route.via), intent.route.goal]
        message.path = [messages.floor_pose_message(pose) for pose in poses]
    return message


def _box_poses(place: BoxPlace | None) -> list[Pose]:
    if place is None:
        return []
    x, y, yaw = place.pose
    return [messages.pose_message(np.array([x, y, place.height], float), euler_to_quat(0, 0, yaw))]


def _constraint_of(message: Any) -> Constraint:
    what, kind = f"the {quoted(message.kind)} constraint", message.kind
    position = messages.position_of(message.pose, what)
    if kind == message.KEYFRAME:
        if len(message.joints) != len(JOINTS) or not set(message.limbs) <= {*LIMBS, "pelvis"}:
            raise InputError(f"a keyframe needs 29 joints, and limbs from {', '.join(LIMBS)}")
        qpos = np.r_[position, messages.quat_of(message.pose, what), message.joints]
        return Keyframe(message.time, qpos, tuple(message.limbs), message.may_slow)
    if kind == message.WAYPOINT:
        yaw = messages.floor_pose_of(message.pose, what).yaw if message.use_orientation else None
        return Waypoint(message.time, position[:2], yaw, message.may_slow)
    if kind not in LIMBS:
        raise InputError(f"{what} is not a waypoint, a keyframe or one of {', '.join(LIMBS)}")
    quat = messages.quat_of(message.pose, what) if message.use_orientation else None
    return LimbTarget(message.time, kind, position, quat, message.may_slow)


def _constraint_message(constraint: Constraint) -> Any:
    message = msg.Constraint(time=float(constraint.time_s), may_slow=constraint.may_slow)
    if isinstance(constraint, Keyframe):
        message.kind, message.limbs = message.KEYFRAME, list(constraint.limbs)
        message.pose = messages.pose_message(constraint.qpos[:3], constraint.qpos[3:7])
        message.joints = messages.floats(constraint.qpos[7:])
    elif isinstance(constraint, Waypoint):
        message.kind, message.use_orientation = message.WAYPOINT, constraint.yaw is not None
        x, y = constraint.position
        message.pose = messages.floor_pose_message(Pose2(x, y, constraint.yaw or 0.0))
    else:
        message.kind, message.use_orientation = constraint.limb, constraint.orientation is not None
        quat = euler_to_quat(0, 0, 0) if constraint.orientation is None else constraint.orientation
        message.pose = messages.pose_message(constraint.position.astype(float), quat)
    return message

"""Between the `perform` action and our own intents and outcomes."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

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
    Sampling,
    Velocity,
    Waypoint,
)
from motion_gen.core.joints import JOINTS
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.stream.command import MAX_POINTS, Outcome, OutcomeKind

from . import messages

_OUTCOME_SCALARS = ("message", "measured", "seed")
_OUTCOME_ERRORS = ("position_error", "heading_error", "constraint_error")


def course_of(poses: Sequence[Pose]) -> Course:
    """Only the last pose's orientation counts."""
    if not 0 < len(poses) <= MAX_POINTS:
        raise InputError(f"the path has {len(poses)} poses; it needs 1 to {MAX_POINTS}")
    via = np.array([(pose.position.x, pose.position.y) for pose in poses[:-1]]).reshape(-1, 2)
    return Course(messages.floor_pose_of(poses[-1], "the goal"), via)


def intent_of(goal: Any) -> Intent:
    """In the goal's own frame."""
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


def goal_message(intent: Intent, frame: str = "", preview: bool = False) -> Any:
    text = CLIP_PREFIX + intent.text if intent.is_clip else intent.text
    goal = action.Perform.Goal(
        text=text, frame_id=frame, preview=preview, **intent.sampling._asdict()
    )
    goal.duration, goal.seed = (
        float(intent.seconds or 0),
        -1 if intent.seed is None else intent.seed,
    )
    goal.stamp = messages.time_message(time.time_ns())
    goal.constraints = [_constraint_message(constraint) for constraint in intent.constraints]
    if isinstance(intent.route, Velocity):
        goal.velocity = messages.twist_message(intent.route)
    elif intent.route:
        poses = [*(Pose2(x, y) for x, y in intent.route.via), intent.route.goal]
        goal.path = [messages.floor_pose_message(pose) for pose in poses]
    return goal


def result_message(outcome: Outcome) -> Any:
    facts = {name: getattr(outcome, name) for name in _OUTCOME_SCALARS}
    facts |= {name: float(getattr(outcome, name)) for name in _OUTCOME_ERRORS}
    result = action.Perform.Result(outcome=outcome.kind.value, **facts)
    if outcome.motion:
        result.motion = messages.trajectory_message(Trajectory.of(0, outcome.motion))
    return result


def outcome_of(result: Any) -> Outcome:
    facts = {name: getattr(result, name) for name in _OUTCOME_SCALARS + _OUTCOME_ERRORS}
    motion = messages.trajectory_of(result.motion).motion or None
    return Outcome(OutcomeKind(result.outcome), motion=motion, **facts)


def _constraint_of(message: Any) -> Constraint:
    what, kind = f"the {quoted(message.kind)} constraint", message.kind
    position = messages.position_of(message.pose, what)
    if kind == message.KEYFRAME:
        if len(message.joints) != len(JOINTS) or not set(message.limbs) <= {*LIMBS, "pelvis"}:
            raise InputError(f"a keyframe needs 29 joints, and limbs from {', '.join(LIMBS)}")
        qpos = np.r_[position, messages.quat_of(message.pose, what), message.joints]
        return Keyframe(message.time, qpos, tuple(message.limbs))
    if kind == message.WAYPOINT:
        yaw = messages.floor_pose_of(message.pose, what).yaw if message.use_orientation else None
        return Waypoint(message.time, position[:2], yaw)
    if kind not in LIMBS:
        raise InputError(f"{what} is not a waypoint, a keyframe or one of {', '.join(LIMBS)}")
    quat = messages.quat_of(message.pose, what) if message.use_orientation else None
    return LimbTarget(message.time, kind, position, quat)


def _constraint_message(constraint: Constraint) -> Any:
    message = msg.Constraint(time=float(constraint.time_s))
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

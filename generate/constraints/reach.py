"""The pose that meets the goals of one constrained frame, as a change to the pose that is there.

A *change* to a qpos row has 35 values: the pelvis's shift (m) and rotation vector (rad), both in
the world's axes, and then the joints (rad). Changes can be interpolated over time.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from motion_gen.core.joints import ARMS, FEET, HANDS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_multiply
from motion_gen.retarget.legs import KNEE_JOINTS
from motion_gen.retarget.pose_solver import PoseSolver, effort
from motion_gen.retarget.pose_tasks import PelvisPlaceTask, PoseTask
from motion_gen.retarget.tasks import LinkGoal

from .goals import ConstrainedFrame, errors

MET_M = 0.004  # a goal that is missed by less counts as met
_JOINT_MARGIN_RAD = 0.03
_LEAST_KNEE_RAD = 0.2
_RAISED_SHOULDER_RAD = -1.8
_IDLE_ARM_OUT_RAD = 0.2  # an arm with no goal only makes room for a thigh


class ReachResult(NamedTuple):
    change: Array
    distance: float  # m, by which the worst goal is still missed
    effort: float  # about 1 for an easy reach, and 10 for a deep bend


def changed(qpos: Array, changes: Array) -> Array:
    """(T, 36) rows from (T, 35) changes, of one row or of T."""
    turns = Rotation.from_rotvec(changes[:, 3:6]).as_quat()[:, [3, 0, 1, 2]]
    quats = quat_multiply(turns, qpos[..., 3:7])
    return np.c_[qpos[..., :3] + changes[:, :3], quats, qpos[..., 7:] + changes[:, 6:]]


def reach(
    robot: Robot,
    limits: Limits,
    row: Array,
    constrained: ConstrainedFrame,
    guess: Array | None = None,
) -> ReachResult:
    """The least change to `row` that meets the goals, searching from the change `guess`."""
    keyframe, goals = constrained.pose, _with_feet(robot, row, constrained)
    is_keyframe = keyframe is not None  # which brings its own balance and clearances
    box = _joint_box(limits, row, is_keyframe)
    for side, (arm, hand) in enumerate(zip(ARMS, HANDS, strict=True)):
        if hand not in goals:  # or it would be swung across the body, as a counterweight
            box[:, arm] = row[7:][arm]
            roll = arm.start + 1
            outwards = row[7 + roll] + _IDLE_ARM_OUT_RAD * (1 - 2 * side)
            box[1 - side, roll] = np.clip(outwards, limits.lower[roll], limits.upper[roll])
    solver = PoseSolver(robot, limits, row, box, may_touch=is_keyframe)
    tasks: list[PoseTask] = [] if is_keyframe else [solver.balance]
    if place := constrained.place:
        tasks.append(PelvisPlaceTask(place.position, place.yaw))

    def solved(start: Array) -> ReachResult:
        qpos = solver.solve(goals, tasks, start)
        change = solver.change(qpos)
        return ReachResult(change, errors(goals, qpos, robot)[0], effort(change))

    start = row if guess is None else changed(row, guess[None])[0]
    best = solved(start if keyframe is None else keyframe)
    if best.distance > MET_M:  # an arm may have gone round the wrong way, so try from above
        raised = row.copy()
        for arm, hand in zip(ARMS, HANDS, strict=True):
            if hand in goals:
                raised[7 + arm.start] += _RAISED_SHOULDER_RAD
        best = min(best, solved(raised), key=lambda each: each.distance)
    return best


def _with_feet(robot: Robot, row: Array, constrained: ConstrainedFrame) -> dict[int, LinkGoal]:
    """Its goals, by link. A foot without one stays where it is, and one on the floor stays flat."""
    (positions,), (rotations,) = robot.link_poses(row[None])
    goals = {link: LinkGoal(positions[link], rotations[link]) for link in FEET} | constrained.goals
    for side, goal in constrained.feet.items():
        if goal.rotation is None and side not in constrained.raised:
            goals[FEET[side]] = LinkGoal(goal.position, rotations[FEET[side]])
    return goals


def _joint_box(limits: Limits, row: Array, is_keyframe: bool) -> Array:
    """(2, 29), rad. Only a keyframe may go right up to a limit or straighten a knee."""
    lower, upper = limits.lower, limits.upper
    if not is_keyframe:
        lower, upper = lower + _JOINT_MARGIN_RAD, upper - _JOINT_MARGIN_RAD
        lower[KNEE_JOINTS] = _LEAST_KNEE_RAD
    return np.array([np.minimum(lower, row[7:]), np.maximum(upper, row[7:])])

"""Where to stand for hand targets, and the waist and arms that meet them from there."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import LIMBS, LimbTarget
from motion_gen.core.joints import ARMS, FEET, HANDS, PELVIS, WAIST, Array
from motion_gen.core.limits import Limits
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_to_matrix
from motion_gen.retarget.pose_solver import PoseSolver
from motion_gen.retarget.tasks import LinkGoal

AHEAD_M = 0.27  # of the pelvis: where a wrist has room to be corrected either way
_ASIDE_M = 0.17
_SHOULDER_HEIGHT_M, _ARM_SPAN_M = 1.08, 0.55  # higher and lower targets are stood nearer to
_NEAR_M, _NEAR_RAD = 0.1, 0.6  # a stance this near is not worth turning or walking to
_MET_M = 0.01
_JOINT_MARGIN_RAD = 0.03
# The waist only bends forward. A twist shifts the pelvis, and the corrections then oscillate.
_WAIST_RAD = (0.0, 0.0, 0.0), (0.0, 0.0, 0.45)
_RAISED_SHOULDER_RAD = -1.8


def link_of(target: LimbTarget) -> int:
    return HANDS[LIMBS.index(target.limb)]


def stance_for(targets: Sequence[LimbTarget], at: Pose2) -> Pose2:
    """Where a robot that is now `at` should stand, to have the targets comfortably before it."""
    middle = np.mean([target.position for target in targets], axis=0)
    rise = abs(middle[2] - _SHOULDER_HEIGHT_M) / _ARM_SPAN_M
    ahead = AHEAD_M * math.sqrt(max(1 - rise**4, 0.3))
    places = {target.limb: target.position for target in targets}
    if len(places) == 2:
        x, y, _ = places["left_hand"] - places["right_hand"]
        return Pose2.at(middle, math.atan2(-x, y)) @ Pose2(-ahead)
    aside = _ASIDE_M if "left_hand" in places else -_ASIDE_M
    seen = at.to(Pose2.at(middle))
    bearing = math.atan2(seen.y, seen.x) - math.atan2(aside, max(seen.distance, ahead))
    turn = 0.0 if abs(bearing) < _NEAR_RAD and seen.distance < 1.0 else bearing
    stance = Pose2.at(middle, at.yaw + turn) @ Pose2(-ahead, -aside)
    return at if at.to(stance).distance < _NEAR_M and not turn else stance


def joints_for(
    targets: Sequence[LimbTarget], stance: Pose2, robot: Robot, limits: Limits
) -> tuple[Array, float]:
    """(29,) angles with the legs of the stand, and by how far they miss the worst target, m."""
    stand = robot.stand()
    (positions,), (rotations,) = robot.link_poses(stand[None])
    goals = {link: LinkGoal(positions[link], rotations[link]) for link in (PELVIS, *FEET)}
    raised = stand.copy()
    for target in (target.moved(stance.inverse()) for target in targets):
        turn = None if target.orientation is None else quat_to_matrix(target.orientation)
        goals[link_of(target)] = LinkGoal(target.position, turn)
        raised[7 + ARMS[LIMBS.index(target.limb)].start] += _RAISED_SHOULDER_RAD
    box = np.array([limits.lower + _JOINT_MARGIN_RAD, limits.upper - _JOINT_MARGIN_RAD])
    box[:, WAIST] = box[:, WAIST].clip(*_WAIST_RAD)
    box[:, : WAIST.start] = stand[7 : 7 + WAIST.start]
    solver = PoseSolver(robot, limits, stand, box)

    def solved(guess: Array) -> tuple[Array, float]:
        row = np.r_[stand[:7], solver.solve(goals, [], guess)[7:]]
        reached = robot.link_poses(row[None])[0][0]
        return row[7:], max(math.dist(reached[link], goals[link].position) for link in goals)

    def badness(found: tuple[Array, float]) -> tuple[float, float]:
        return max(found[1], _MET_M), float(np.linalg.norm(found[0] - stand[7:]))

    # From the stand, an arm may go round by the side, so it is also tried from above.
    return min(solved(stand), solved(raised), key=badness)


def check_reach(targets: Sequence[LimbTarget], stance: Pose2, robot: Robot, limits: Limits) -> None:
    """Raises `Refused` unless a robot that stands upright there can meet the targets."""
    _, miss_m = joints_for(targets, stance, robot, limits)
    if miss_m > _MET_M:
        height = f"{targets[0].position[2]:.2f} m high"
        raise Refused(f"a hand target {height} is out of reach by {miss_m:.2f} m, standing upright")

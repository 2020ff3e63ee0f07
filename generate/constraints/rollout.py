"""The rollout that meets an intent's constraints."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.g1 import SOLE
from motion_gen.core.intent import Constraint, Course, Intent, Keyframe, LimbTarget, Route
from motion_gen.core.joints import Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget import Retargeter

from ..constraint_frames import frame_of
from ..source import Rollout, Source
from ..steering import NEAR_M, remaining_path
from . import goals, warp
from .coarse import CoarseMotion
from .reach import MET_M
from .stances import WaypointFollower, choose_stances

# A miss is nearly always a few millimetres. Beyond these it is refused; below, it is reported.
WORST_M, WORST_RAD = 0.03, 0.2
_SOLE_LENGTH_M = float(np.ptp(SOLE[:, 0]))
_ROUNDS = 3
_SLOWINGS = (1.25, 1.5, 2.0, 3.0)  # of the times, tried in turn


def begin_constrained(
    source: Source, intent: Intent, seed: int, robot: Robot, limits: Limits
) -> Rollout:
    """`source.begin` for an intent that may have constraints. The work is left to `extend`."""
    if not intent.constraints:
        return source.begin(intent, seed)
    goals.check(intent.constraints)
    last = max(intent.constraints, key=frame_of)
    if intent.seconds and intent.seconds < last.time_s:
        raise InputError(f"{goals.name_of(last)} comes after the end, at {intent.seconds:g} s")
    return ConstrainedRollout(source, intent, seed, Retargeter(robot, limits))


class ConstrainedRollout:
    """Wraps a source's rollout so that it meets the intent's constraints.

    One call gives all the frames up to the last constraint, or raises `Refused`. The source goes on
    after that only if the intent has a route or a duration.
    """

    lasting = False

    def __init__(self, source: Source, intent: Intent, seed: int, retargeter: Retargeter) -> None:
        self._source, self._intent, self._seed, self._retargeter = source, intent, seed, retargeter
        self._rollout = source.begin(intent, seed)
        self.constraints = intent.constraints  # with the times that they are met at
        self.notes: list[str] = []
        self._slowings = iter(_SLOWINGS)

    @property
    def label(self) -> str:
        return self._rollout.label

    def adapt(self, refusal: Refused) -> bool:
        """Gives the robot more time, if the constraints allow that and there is any left."""
        asked, slowing = self._intent.constraints, next(self._slowings, math.inf)
        asked_s = max(each.time_s for each in asked)
        most_s = self._intent.seconds or goals.MAX_SECONDS
        if not all(each.may_slow for each in asked) or slowing * asked_s > most_s:
            return False
        self.constraints = tuple(replace(each, time_s=slowing * each.time_s) for each in asked)
        self.notes = [
            f"the constraints were too quick for the robot: they take {slowing * asked_s:.1f} s, "
            f"not {asked_s:.1f} s"
        ]
        return True

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        robot, limits = self._retargeter.robot, self._retargeter.limits
        constraints = self.constraints
        schedule = goals.by_frame(constraints, robot, elapsed)
        start = Pose2.of(history.qpos[-1])
        if not schedule:
            return (
                self._rollout.extend(history, elapsed, route)
                if self._goes_on(start, route)
                else None
            )

        places, rows = choose_stances(robot, limits, start, schedule)
        hints = tuple(_as_hint(each, rows.get(frame_of(each) - elapsed)) for each in constraints)
        self._rollout = self._source.begin(replace(self._intent, constraints=hints), self._seed)
        follower, only_travels = WaypointFollower(start, places, limits), not self._intent.text

        def run_through(rollout: Rollout | None) -> CoarseMotion:
            made = CoarseMotion(self._retargeter, rollout, follower, history, elapsed, only_travels)
            made.run_through(schedule, places)
            return made

        try:
            coarse = run_through(self._rollout)
        except Refused:
            if not only_travels:
                raise
            coarse = run_through(None)  # the gait keeps better time than a model
        if rows:  # time to leave the last pose
            coarse.run_to(schedule[-1].frame + 1 + warp.LONGEST_RAMP_FRAMES)

        names = {constrained.frame: constrained.name for constrained in schedule}
        placed = warp.through_places(coarse.motion, places, names, robot)
        motion = self._retargeter.extend(history, warp.insisting(placed, schedule))
        length = 0
        for _ in range(_ROUNDS):  # the retargeter's own work on the feet leaves a little to close
            poses, last = warp.through_goals(motion, schedule, robot, limits)
            length = max(length, last + 1)  # a small correction is over before the pose is left
            poses = warp.insisting(poses[:length], schedule)
            motion = self._retargeter.extend(history, poses)
            misses = goals.misses(motion, constraints, robot, elapsed)
            if max(miss.distance for miss in misses) < MET_M:
                break
        for miss in misses:
            sunk_m = goals.depth_in_floor(miss.constraint, robot)
            is_turned = miss.angle > WORST_RAD + sunk_m / _SOLE_LENGTH_M
            if is_turned or miss.distance > WORST_M + sunk_m:
                by = f"{miss.distance:.2f} m"
                if is_turned:
                    by += f" and {math.degrees(miss.angle):.0f}°"
                raise Refused(f"{goals.name_of(miss.constraint)} is out of reach by {by}")
        return poses

    def _goes_on(self, at: Pose2, route: Route | None) -> bool:
        """Whether the source goes on past the constraints. A goal's last steps are the caller's."""
        if isinstance(route, Course):
            left_m = np.linalg.norm(np.diff(remaining_path(at, route), axis=0), axis=1).sum()
            return bool(left_m > NEAR_M and not route.strafe)
        return route is not None or bool(self._intent.seconds)


def _as_hint(constraint: Constraint, row: Array | None) -> Constraint:
    """The constraint as a network can take it: a hand target becomes part of the pose `row`."""
    if isinstance(constraint, LimbTarget) and row is not None and "hand" in constraint.limb:
        return Keyframe(constraint.time_s, row, (constraint.limb,))
    return constraint

"""Reaching a goal although the robot drifts: the goal is moved to suit, never the plan."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Route
from motion_gen.core.localization import Localization
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.generate.adaptable import RolloutWrapper
from motion_gen.generate.source import Rollout
from motion_gen.generate.steering import NEAR_M, remaining_path

from .command import Outcome, OutcomeKind

ARRIVED_M, ARRIVED_RAD = 0.10, math.radians(8)
_CLOSE_M, _CLOSE_RAD = 0.065, math.radians(5)  # nearer than this, more steps do more harm
_FIXED_M, _FIXED_RAD = 0.2, 0.4  # the last steps aim at a goal that no longer moves
_PASSED_M, _PASSED_RAD = 0.15, math.radians(12)  # for a goal at which it does not stand
_AIMS = 2  # at a goal that is to be passed with no stand
_CORRECTIONS = 4
_BEYOND_SHARE, _BEYOND_MOST_M = 0.85, 0.15  # of each miss, and the most of it that counts


def distance_left(at: Pose2, course: Course) -> float:
    """Along the course, m."""
    along = np.linalg.norm(np.diff(remaining_path(at, course), axis=0), axis=1).sum()
    return max(float(along), at.to(course.goal).distance)


def _rest_of(course: Course, at: Pose2) -> Course:
    """Without the points that have been passed, so that a path may cross itself."""
    return replace(course, via=remaining_path(at, course)[:-1]) if len(course.via) else course


@dataclass
class GoalApproach(RolloutWrapper):
    """A rollout whose last steps to a goal are the gait's, which are exact."""

    walk: Rollout
    hands_over: bool  # near the goal; otherwise only once the rollout has ended
    near: bool = False
    _left: dict[Course, Course] = field(default_factory=dict)  # of the route that was last given

    def adapt(self, refusal: Refused) -> bool:
        """Whether the rollout will try again in another way, from its start."""
        self.near, self._left = False, {}
        return super().adapt(refusal)

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        if isinstance(route, Course):
            at = Pose2.of(history.qpos[-1])
            given, route = route, _rest_of(self._left.get(route, route), at)
            self._left = {given: route}
            self.near |= self.hands_over and distance_left(at, route) < NEAR_M
        poses = None if self.near else self.rollout.extend(history, elapsed, route)
        if poses is None:
            self.near = True
            return self.walk.extend(history, elapsed, route)
        return poses


class GoalSeeker:
    """Keeps one goal in the frame that plans are made in, and judges whether it was reached.

    `course` is what is left of the way, in odometry's frame. Other poses are in the plans' frame.
    """

    def __init__(self, course: Course, localization: Localization, is_armed: bool) -> None:
        self._offset, self._jumps = localization.offset, localization.jumps
        self._is_armed = is_armed
        self.measured = is_armed and localization.has_odometry
        self.course = course
        self._fixed: Course | None = None
        self._corrections = self._aims = 0
        self._beyond = np.zeros(3)

    def miss(self, reference: Pose2) -> Pose2:
        """The goal as seen from the robot."""
        return (self._offset @ reference).to(self.course.goal)

    def update(self, localization: Localization) -> str:
        """Take in where the robot now is. Returns why the goal must be given up, or ""."""
        if not self._is_armed:  # the plan is only being shown, and the robot stays behind
            return ""
        self._offset = localization.offset
        if localization.jumps != self._jumps:
            return "odometry jumped, so the goal may no longer be where it was meant"
        if self.measured and not localization.has_odometry:
            return "odometry was lost on the way to the goal"
        return ""

    def route(self, planned_to: Pose2) -> Course:
        """The course in the plans' frame, for frames after the pose `planned_to`."""
        if self._fixed:
            return self._fixed
        self.course = _rest_of(self.course, self._offset @ planned_to)
        course = self.course.moved(self._offset.inverse())
        turn = abs(planned_to.to(course.goal).yaw)
        if distance_left(planned_to, course) < _FIXED_M and turn < _FIXED_RAD:
            self._fixed = Course(course.goal)
        return self._fixed or course

    def may_pass(self, stand: Pose2) -> bool:
        """Whether the plan's closing stand is so near the goal that no more steps are needed."""
        miss = self.miss(stand)
        return miss.distance <= ARRIVED_M and abs(miss.yaw) <= ARRIVED_RAD

    def aim_again(self) -> bool:
        """Aim from where the robot is now known to be, unless that has been tried enough."""
        if self._aims == _AIMS:
            return False
        self._aims, self._fixed = self._aims + 1, None
        return True

    def judge_passing(self, reference: Pose2) -> Outcome:
        """How it ended, for a robot that goes straight on to something else."""
        miss = self.miss(reference)
        is_near = miss.distance <= _PASSED_M and abs(miss.yaw) <= _PASSED_RAD
        return self._outcome(OutcomeKind.DONE if is_near else OutcomeKind.STOPPED, miss)

    def conclude(self, standing: Pose2, may_correct: bool) -> Outcome | None:
        """How it ended, or None if a few more steps are worth taking."""
        miss = self.miss(standing)
        metres, radians = miss.distance, abs(miss.yaw)
        arrived = metres <= ARRIVED_M and radians <= ARRIVED_RAD
        close = metres <= _CLOSE_M and radians <= _CLOSE_RAD
        if not close and may_correct and self._corrections < _CORRECTIONS:
            self._corrections += 1
            # Trackers fall short of small steps and err alike each time, so aim beyond the goal.
            share = _BEYOND_SHARE * min(1.0, _BEYOND_MOST_M / max(metres, 1e-6))
            self._beyond += (share * miss.x, share * miss.y, _BEYOND_SHARE / 2 * miss.yaw)
            self._fixed = Course(standing @ Pose2(*np.add(miss, self._beyond)))
            return None
        reached = OutcomeKind.ARRIVED if self.measured else OutcomeKind.DONE
        return self._outcome(reached if arrived else OutcomeKind.STOPPED, miss)

    def _outcome(self, kind: OutcomeKind, miss: Pose2) -> Outcome:
        metres, radians = miss.distance, abs(miss.yaw)
        how = "measured" if self.measured else "by dead reckoning; no odometry confirms it"
        message = f"{metres:.2f} m and {math.degrees(radians):.0f}° from the goal, {how}"
        return Outcome(kind, message, self.measured, metres, radians)

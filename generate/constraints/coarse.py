"""A first motion that passes near every constraint, with a step for each foot that has to move."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course
from motion_gen.core.joints import FEET
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget import Retargeter

from ..gait import Gait, Style
from ..gait.body import pose_body
from ..gait.footsteps import Footstep, FootstepPlanner, Stance
from ..source import Rollout
from .goals import ConstrainedFrame, PelvisGoal
from .stances import WaypointFollower

_HISTORY_FRAMES = 256
_NEAR_M = 0.18  # a foot that steps this near its goal is moved there by the warp
_SAME_M = 0.004
_MOST_RETIMING = 0.2  # of the time since the feet last had a goal
_RETIMING_M_PER_FRAME = 0.003  # what it must gain
_LIFT_FRAMES, _LEAST_LIFT_FRAMES = 16, 8  # from leaving the floor to a goal in the air
_SHIFT_FRAMES = 8  # of the weight, before a step of our own
_CREEPING = 0.15  # m/s and rad/s
_STYLE = Style()


class CoarseMotion:
    """Runs a rollout along the follower's velocities, and edits its steps to suit foot goals.

    Its frame 0 is the first after `history`, and is the rollout's frame `elapsed`. If the
    rollout `only_travels`, the gait does the creeping and standing, in which a model would shuffle.
    With no rollout, the gait takes every step.
    """

    def __init__(
        self,
        retargeter: Retargeter,
        rollout: Rollout | None,
        follower: WaypointFollower,
        history: Motion,
        elapsed: int,
        only_travels: bool,
    ) -> None:
        self._retargeter, self._rollout, self._follower = retargeter, rollout, follower
        self._only_travels = only_travels
        self._robot: Robot = retargeter.robot
        self._limits: Limits = retargeter.limits
        self._gait = Gait(self._robot, self._limits)
        self._all, self._start, self._elapsed = history, len(history), elapsed

    @property
    def motion(self) -> Motion:
        return self._all[self._start :]

    def run_through(
        self, schedule: Sequence[ConstrainedFrame], places: Sequence[PelvisGoal]
    ) -> None:
        """Generates up to the last frame of `schedule` at least, with the feet near their goals."""
        stances, settled = {place.frame: place for place in places}, 0
        for index, constrained in enumerate(schedule):
            if constrained.feet:
                if not self._fall_into_step(constrained, stances[constrained.frame], settled):
                    self._place_feet(schedule[index:], stances[constrained.frame], settled)
                settled = constrained.frame + 1
        self.run_to(schedule[-1].frame + 1)

    def run_to(self, frames: int) -> None:
        """Generates up to `frames` frames. The gait goes on once the source's action ends."""
        while (frame := len(self._all) - self._start) < frames:
            history = self._all[-_HISTORY_FRAMES:]
            route = self._follower.velocity(Pose2.of(history.qpos[-1]), frame)
            poses = None
            if self._rollout and not (self._only_travels and max(map(abs, route)) < _CREEPING):
                poses = self._rollout.extend(history, self._elapsed + frame, route)
            self._add(
                poses or self._gait.step(history, route, _STYLE) or self._gait.stop(history)[:8]
            )

    def _add(self, poses: Poses) -> None:
        self._all = Motion.join(self._all, self._retargeter.extend(self._all, poses))

    def _fall_into_step(
        self, constrained: ConstrainedFrame, place: PelvisGoal, settled: int
    ) -> bool:
        """Retimes the frames from `settled` on, so that the best stride falls on `constrained`.

        False if no stride puts the feet near enough to their goals for the warp to do the rest.
        """
        due = constrained.frame
        most = min(_STYLE.step_frames, int(_MOST_RETIMING * (due - settled)))
        self.run_to(due + most + 1)
        gaps = {
            lead: self._foot_gap(constrained, place, due + lead, settled)
            for lead in range(-most, most + 1)
        }
        lead = min(gaps, key=lambda lead: gaps[lead] + _RETIMING_M_PER_FRAME * abs(lead))
        if lead and gaps[lead] < _NEAR_M:
            frames = np.arange(len(self._all) - max(lead, 0), dtype=float)
            shares = (frames - self._start - settled) / (due - settled)
            self._all = self._all.at(frames + lead * ease(shares))
        return gaps[lead] < _NEAR_M

    def _foot_gap(
        self, constrained: ConstrainedFrame, place: PelvisGoal, frame: int, settled: int
    ) -> float:
        """How far the feet of a frame are from their goals once it is moved to `place`, m.

        A foot can be moved only in a swing, which must come after the frame `settled`.
        """
        motion, worst = self.motion, 0.0
        at = Pose2.of(motion.qpos[frame])
        stepped = not motion.contacts[settled : frame + 1].all()
        there = place.pose() if stepped else at
        row = (there @ at.inverse()).move_qpos(motion.qpos[frame])
        feet = self._robot.link_poses(row[None])[0][0, FEET]
        for side, goal in constrained.feet.items():
            gap, aloft = math.dist(goal.position, feet[side]), ~motion.contacts[: frame + 1, side]
            stuck = not aloft[-1] and gap > _SAME_M and aloft[settled:].sum() < 4
            if stuck or aloft[-1] != (side in constrained.raised):
                return math.inf
            if not aloft[-_LEAST_LIFT_FRAMES:].all() or place.striding:
                worst = max(worst, gap)
        return worst

    def _place_feet(
        self, schedule: Sequence[ConstrainedFrame], place: PelvisGoal, settled: int
    ) -> None:
        """Replaces the frames before the first of `schedule` by steps made for it."""
        constrained, footsteps = schedule[0], FootstepPlanner(self._robot, self._limits)
        course = Course(place.pose(), strafe=True)
        for first in [*range(constrained.frame - 30, settled, -10), settled]:
            history = self._all[: self._start + first]
            stance = Stance.of(history, self._robot)
            steps = footsteps.steps(stance, course, _STYLE, 12)
            if steps := _ending_on_goals(steps, stance, schedule, first - 1):
                self._all = history
                self._add(pose_body(self._robot, history, stance, steps, footsteps.homes, _STYLE))
                return self.run_to(constrained.frame + 1)
        raise Refused(f"{constrained.name} is out of reach: there is no time to put the feet there")


def _ending_on_goals(
    steps: list[Footstep], stance: Stance, schedule: Sequence[ConstrainedFrame], now: int
) -> list[Footstep]:
    """`steps`, changed so that the feet are at the first moment's goals; none if that is too late.

    Steps are timed from the frame `now`.
    """
    due, feet = schedule[0].frame - now, schedule[0].feet
    raised = schedule[0].raised
    if len(raised) > 1:
        raise Refused(f"{schedule[0].name} is out of reach: it has both feet off the floor")

    def spot(side: int) -> Pose2:
        return next((s.target for s in reversed(steps) if s.side == side), stance.flat[side])

    def next_lift() -> int:
        return steps[-1].land + _STYLE.double_support_frames + 1 if steps else _SHIFT_FRAMES

    for side in feet.keys() - raised:
        position, rotation = feet[side]
        yaw = spot(side).yaw if rotation is None else math.atan2(-rotation[0, 1], rotation[1, 1])
        target = Pose2(position[0], position[1], yaw)
        if own := [i for i, step in enumerate(steps) if step.side == side]:
            steps[own[-1]] = steps[own[-1]]._replace(target=target)
        else:
            lift = next_lift()
            steps.append(Footstep(side, lift, lift + _STYLE.step_frames, target))
    for side in raised:
        until = due
        for constrained in schedule[1:]:  # goals in the air that follow closely share the swing
            goal, frame = constrained.feet.get(side), constrained.frame - now
            if frame > until + 2 * _LIFT_FRAMES or (goal and side not in constrained.raised):
                break
            until = frame if goal else until
        lift = max(next_lift() + 3, due - _LIFT_FRAMES)
        steps.append(Footstep(side, lift, until + _LIFT_FRAMES, spot(side)))
        return steps if lift <= due - _LEAST_LIFT_FRAMES else []
    return steps if steps[-1].land <= due - 2 else []

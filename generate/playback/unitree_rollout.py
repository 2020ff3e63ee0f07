"""A model's rollout as Unitree's controller can play it."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import Unsafe
from motion_gen.core.intent import Course, Route
from motion_gen.core.joints import FPS, TORSO
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget import Retargeter
from motion_gen.retarget.posture import tilts
from motion_gen.safety.unitree_limits import UnitreeLimits

from ..source import Rollout
from .frames import floor_path
from .plain_steps import AHEAD_FRAMES, WALK, velocity_along
from .unitree import UnitreeSteps, needs_legs, with_arm_speed

_KEPT_FRAMES = 256  # of the model's own history
_BEHIND_FRAMES = 12  # that steady the path's smoothing
_SLOWEST_M_S = 0.2  # towards a goal
_NOTICED_RAD = 0.15
_SHALLOWER = "the bend is made with the waist alone, and is shallower"


class UnitreeRollout:
    """The model runs a second ahead on a history of its own, with its own legs.

    Its waist, arms and travel are then played on plain steps.
    """

    def __init__(
        self, model: Rollout, robot: Robot, limits: Limits, unitree: UnitreeLimits
    ) -> None:
        self._model, self._robot, self.label, self.lasting = (
            model,
            robot,
            model.label,
            model.lasting,
        )
        self._steps = UnitreeSteps(robot, limits, unitree)
        self._free = Retargeter(robot, Limits.of(robot))
        self._limited = Retargeter(robot, with_arm_speed(limits, unitree))
        self._own = Motion.still(robot.stand(), 0)
        self._made, self._is_over, self._is_shallower = 0, False, False

    @property
    def notes(self) -> list[str]:
        return [*self._steps.notes, _SHALLOWER] if self._is_shallower else self._steps.notes

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        if not len(self._own):
            self._own, self._made = history, elapsed
        self._run_ahead(history, elapsed, route)
        if (left := self._made - elapsed) <= 0:
            return None
        poses = Poses.of(self._own[-left - 1 - _BEHIND_FRAMES :], self._robot)
        poses, path = poses[_BEHIND_FRAMES:], floor_path(poses)[_BEHIND_FRAMES:]
        if violation := needs_legs(poses[1:], self._robot):
            raise Unsafe(violation.later(elapsed), FPS)
        velocity, upper = velocity_along(path), self._steps.upper_body(poses, path)
        speed = max(math.hypot(*velocity[:2]) if velocity else WALK.speed, _SLOWEST_M_S)
        way, style = velocity and (route or velocity), replace(WALK, speed=speed)
        step = self._steps.step(history, way, upper[: AHEAD_FRAMES + 1], style)[:left]
        lost = tilts(poses, TORSO)[1 : len(step) + 1] - np.maximum(tilts(step, TORSO), 0.3)
        self._is_shallower |= bool(lost.max() > _NOTICED_RAD)
        return Poses.of(self._limited.extend(history, step), self._robot)

    def _run_ahead(self, history: Motion, elapsed: int, route: Route | None) -> None:
        if isinstance(route, Course):
            own_place = Pose2.of(self._own.qpos[elapsed - self._made - 1])
            route = route.moved(own_place @ Pose2.of(history.qpos[-1]).inverse())
        while not self._is_over and self._made < elapsed + AHEAD_FRAMES:
            poses = self._model.extend(self._own, self._made, route)
            if poses is None or not len(poses):
                self._is_over = True
            else:
                made = self._free.extend(self._own, poses)
                self._own = Motion.join(self._own[-_KEPT_FRAMES:], made)
                self._made += len(made)

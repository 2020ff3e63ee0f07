"""The gait as a source of motion, and as the stop that closes every plan."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from motion_gen.core.intent import Course, Intent, Route, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap

from ..language import read
from ..language.travel import ONE_STEP_S, SPIN_RAD_S
from .body import pose_body
from .footsteps import FootstepPlanner, Stance
from .style import EXAMPLES, Style, walk_of

_PREVIEW_STEPS = 4  # the pelvis anticipates this many, though only the first is played
_STOP_STEPS = 10  # enough to shed the fastest speed that the limits allow
_STOP_STYLE = Style(step_frames=10, lift=0.06)
_STOP_RUNNING = Style(step_frames=8, double_support_frames=0, lift=0.07)
_RUNNING_M_S = 1.2
_LAST_STEPS_RAD = 1.0  # of a long turn, which are aimed at its end


class Gait:
    """A `Source` that walks, and the maker of stops.

    It keeps no state: every call reads the feet and the momentum from the history that it is given.
    """

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self._robot = robot
        self._footsteps = FootstepPlanner(robot, limits)

    def actions(self) -> list[str]:
        return list(EXAMPLES)

    def begin(self, intent: Intent, seed: int) -> GaitRollout | TurnRollout:
        speed = intent.playback.speed
        if intent.turn:
            return TurnRollout(self, intent.turn, speed * SPIN_RAD_S, intent.label("turn", "gait"))
        clause = read(intent.text or "walk").only()
        style, velocity = walk_of(clause)
        style = replace(style, speed=style.speed * speed)
        velocity = Velocity(*(speed * part for part in velocity))
        if not intent.text and intent.route is None:
            velocity = Velocity()
        lasting = any(intent.route) if isinstance(intent.route, Velocity) else any(velocity)
        name = clause.text if intent.text or intent.route is not None else "stand"
        label = intent.label(name, "gait")
        if clause.is_one_step and intent.route is None and intent.seconds is None:
            return GaitRollout(self, style, velocity, label, False, ONE_STEP_S)
        return GaitRollout(self, style, velocity, label, lasting)

    def step(self, history: Motion, route: Route, style: Style) -> Poses | None:
        """The frames up to the next touch-down, or None if the feet stand where the route ends."""
        stance = Stance.of(history, self._robot)
        steps = self._footsteps.steps(stance, route, style, _PREVIEW_STEPS)
        if not steps:
            return None
        homes = self._footsteps.homes
        return pose_body(self._robot, history, stance, steps, homes, style, steps[0].land)

    def stop(self, history: Motion) -> Poses:
        """The frames that finish the step, bring the feet side by side and end in the stand."""
        stance = Stance.of(history, self._robot)
        style = _STOP_RUNNING if abs(stance.velocity.forward) > _RUNNING_M_S else _STOP_STYLE
        steps = self._footsteps.steps(stance, Velocity(), style, _STOP_STEPS)
        return pose_body(self._robot, history, stance, steps, self._footsteps.homes, style)


@dataclass(frozen=True)
class GaitRollout:
    """Walks in one style, a step for each call: along the route, or else at `velocity`."""

    gait: Gait
    style: Style
    velocity: Velocity
    label: str
    lasting: bool
    seconds: float = math.inf  # after which it is over

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        if elapsed >= self.seconds * FPS:
            return None
        return self.gait.step(history, self.velocity if route is None else route, self.style)


@dataclass
class TurnRollout:
    """Turns on the spot by any angle, counting how far round the history has come."""

    gait: Gait
    to_go: float  # rad, to the left
    rate: float  # rad/s
    label: str
    lasting: bool = False
    _seen: Pose2 | None = None
    _end: Pose2 | None = None

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        here = Pose2.of(history.qpos[-1])
        if self._seen is not None:
            self.to_go -= wrap(here.yaw - self._seen.yaw)
        self._seen = here
        if abs(self.to_go) > _LAST_STEPS_RAD:
            spin = Velocity(turn=math.copysign(self.rate, self.to_go))
            return self.gait.step(history, spin, Style())
        self._end = self._end or here._replace(yaw=wrap(here.yaw + self.to_go))
        return self.gait.step(history, Course(self._end), Style())

"""The rollout of a walk, a turn or a free prompt: the model is steered, and the gait fills in."""

from __future__ import annotations

import math
from dataclasses import replace

from motion_gen.core.intent import Course, Route, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.rotations import wrap

from ..adaptable import tone_down
from ..ardy.stepper import Stepper
from ..gait import STYLES, Gait, Style
from ..source import Rollout
from ..steering import aim
from .feedback import Progress, VelocityTrim
from .fitting import within
from .spec import ActionSpec

_GAIT_STYLES = STYLES | {
    "jog": Style(1.1, 7, 0, 0.09, crouch=0.045, bounce=0.012, lean=0.14, arm_swing=1.2, elbow=-1.1),
    "zombie": Style(0.25, 15, 4, 0.055, lean=0.08, arm_swing=0.4, elbow=0.4, shoulder=-1.6),
    "old": Style(0.2, 12, 4, 0.05, crouch=0.05, lean=0.55, arm_swing=0.5, elbow=-0.45),
    "strut": Style(0.6, 13, 2, 0.09, bounce=0.01, lean=-0.12, arm_swing=2.0, elbow=-0.45),
    "carry": Style(0.45, 11, 2, 0.065, crouch=0.015, arm_swing=0.0, elbow=-0.85, shoulder=-0.5),
}
_CREEPING_M_S, _CREEPING_RAD_S = 0.17, 0.55  # asked for less, a model stands and sways
_LAST_STEPS_RAD = 0.45  # of a turn, which the gait takes so that it ends square


class WalkingRollout:
    """Follows the operator's route, or else the action's own velocity.

    The gait takes the steps that a model cannot: very slow ones, those of a style that goes
    backward or sideways, the last of a turn, and the rest of a way on which it makes no progress.
    """

    def __init__(
        self,
        spec: ActionSpec,
        label: str,
        stepper: Stepper,
        gait: Gait,
        speed: float,
        top: Velocity,
    ) -> None:
        """`speed` is for a goal or a path, m/s. `top` is the most that it follows."""
        self.label, self.lasting = label, spec.lasting
        self._spec, self._traits = spec, spec.action.traits
        self._stepper, self._gait, self._speed, self._top = stepper, gait, speed, top
        style = _GAIT_STYLES[self._traits.gait or "walk"]
        self._style = replace(style, speed=speed, limp=-style.limp if spec.mirrored else style.limp)
        self._trim, self._progress = VelocityTrim(), Progress()
        self._turned_from: float | None = None  # rad
        self._turned_to: Pose2 | None = None

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        spec, here = self._spec, Pose2.of(history.qpos[-1])
        if self._stepper.is_constrained(elapsed) and not self._traits.by_gait:
            return self._stepper.step(history, elapsed)
        if route is None:
            if elapsed >= spec.seconds * FPS:
                return None
            if spec.turn and (end := self._end_of_turn(here)):
                return self._gait.step(history, Course(end), self._style)
            if (route := spec.velocity) is None:
                return self._stepper.step(history, elapsed) if spec.action.prompt else None
        pace = (1 + self._stepper.vigour) / 2
        speed = pace * self._speed
        if isinstance(route, Velocity):
            route = Velocity(*(pace * part for part in within(route, self._top)))
        elif not self._progress.is_stuck and self._progress.stalls(here, route, elapsed):
            self.label += ", which made no headway: the gait took over"
        wanted = aim(here, route, speed)
        if self._needs_gait(wanted, route):
            self._trim = VelocityTrim()
            return self._gait.step(history, route, replace(self._style, speed=speed))
        asked = self._trim.asked(history, elapsed, wanted, isinstance(route, Velocity))
        if isinstance(route, Velocity):
            return self._stepper.step(history, elapsed, asked)
        trim = asked.forward / wanted.forward if wanted.forward else 1.0
        return self._stepper.step(history, elapsed, route, trim * speed)

    def tone_down(self) -> bool:
        """It also slows, by half as much. A route with no prompt is followed as it was given."""
        return bool(self._spec.action.prompt) and self._stepper.tone_down()

    def _needs_gait(self, wanted: Velocity, route: Route) -> bool:
        traits, usual = self._traits, self._traits.velocity
        if traits.by_gait or self._progress.is_stuck:
            return True
        if traits.kind == "prompt":
            return False
        if traits.kind == "style" and usual:
            return wanted.forward * math.copysign(1, usual[0]) < max(abs(wanted.left), 0.1)
        spins = isinstance(route, Velocity) and abs(wanted.turn) >= _CREEPING_RAD_S
        return math.hypot(wanted.forward, wanted.left) < _CREEPING_M_S and not spins

    def _end_of_turn(self, here: Pose2) -> Pose2 | None:
        """Where a turn on the spot is to end, once it is nearly there."""
        angle = self._spec.turn
        if self._turned_from is None:
            self._turned_from = here.yaw
        to_go = angle / 2 - wrap(here.yaw - self._turned_from - angle / 2)
        if self._turned_to is None and to_go * math.copysign(1, angle) < _LAST_STEPS_RAD:
            self._turned_to = here._replace(yaw=wrap(self._turned_from + angle))
        return self._turned_to


class ActionThenWalk:
    """An action in one place that was given a route as well: first the one, and then the other."""

    def __init__(self, action: Rollout, walk: Rollout, lasting: bool) -> None:
        self.label, self.lasting = action.label, lasting
        self._action, self._walk = action, walk

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        poses = self._action.extend(history, elapsed, None)
        return poses or (None if route is None else self._walk.extend(history, elapsed, route))

    def tone_down(self) -> bool:
        return tone_down(self._action)

"""The gait as a source of motion, and as the stop that closes every plan."""

from __future__ import annotations

from dataclasses import dataclass

from motion_gen.core.intent import Intent, Route, Velocity
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

from .body import pose_body
from .footsteps import FootstepPlanner, Stance
from .style import EXAMPLES, Style, parse_walk

_PREVIEW_STEPS = 4  # the pelvis anticipates this many, though only the first is played
_STOP_STEPS = 10  # enough to shed the fastest speed that the limits allow
_STOP_STYLE = Style(step_frames=10, lift=0.06)
_STOP_RUNNING = Style(step_frames=8, double_support_frames=0, lift=0.07)
_RUNNING_M_S = 1.2


class Gait:
    """A `Source` that walks, and the maker of stops.

    It keeps no state: every call reads the feet and the momentum from the history that it is given.
    """

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self._robot = robot
        self._footsteps = FootstepPlanner(robot, limits)

    def actions(self) -> list[str]:
        return list(EXAMPLES)

    def begin(self, intent: Intent, seed: int) -> GaitRollout:
        style, velocity = parse_walk(intent.text or "walk")
        if not intent.text and intent.route is None:
            velocity = Velocity()
        lasting = any(intent.route) if isinstance(intent.route, Velocity) else any(velocity)
        name = intent.text or ("stand" if intent.route is None else "walk")
        return GaitRollout(self, style, velocity, f"{name} (gait)", lasting)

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

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        return self.gait.step(history, self.velocity if route is None else route, self.style)

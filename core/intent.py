"""What the operator asks for: text, a route, timed constraints, or any mix of them.

Text chooses the action or the style of walking. A *route* says where to go: a `Velocity` or a
`Course`. A *constraint* pins the pelvis, a limb or the whole pose at one time.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from .joints import Array
from .planar import Pose2
from .rotations import euler_to_quat, quat_multiply


class Velocity(NamedTuple):
    """In the robot's own frame: m/s, m/s and rad/s. Exactly zero asks it to stand."""

    forward: float = 0.0
    left: float = 0.0
    turn: float = 0.0


# Stepping without going anywhere. Zero would mean standing, so this has a turn rate that is not
# zero but too small to matter: one degree in 200 days.
STEP_IN_PLACE = Velocity(turn=1e-9)


@dataclass(frozen=True, eq=False)
class Course:
    """A goal pose on the floor, and (N, 2) floor points to pass on the way to it, m."""

    goal: Pose2
    via: Array = field(default_factory=lambda: np.zeros((0, 2)))
    strafe: bool = False  # face the goal's heading all the way, instead of the way ahead

    def moved(self, by: Pose2) -> Course:
        return replace(self, goal=by @ self.goal, via=by.move_points(self.via))


Route = Velocity | Course


@dataclass(frozen=True, eq=False)
class Waypoint:
    """The pelvis above a floor point (2,), m, at a time after the step starts."""

    time_s: float
    position: Array
    yaw: float | None = None
    may_slow: bool = False  # if the robot cannot keep the times, and all say so, they are stretched

    def moved(self, by: Pose2) -> Waypoint:
        yaw = None if self.yaw is None else self.yaw + by.yaw
        return replace(self, position=by.move_points(self.position), yaw=yaw)


@dataclass(frozen=True, eq=False)
class LimbTarget:
    """A wrist or ankle at a point (3,), m, and optionally an orientation (wxyz)."""

    time_s: float
    limb: str  # one of LIMBS
    position: Array
    orientation: Array | None = None
    may_slow: bool = False

    def moved(self, by: Pose2) -> LimbTarget:
        turn = euler_to_quat(0, 0, by.yaw)
        orientation = None if self.orientation is None else quat_multiply(turn, self.orientation)
        return replace(self, position=by.move_points(self.position), orientation=orientation)


@dataclass(frozen=True, eq=False)
class Keyframe:
    """A whole qpos row to pass through; with `limbs`, only the pelvis and those limbs of it."""

    time_s: float
    qpos: Array
    limbs: tuple[str, ...] = ()
    may_slow: bool = False

    def moved(self, by: Pose2) -> Keyframe:
        return replace(self, qpos=by.move_qpos(self.qpos))


CLIP_PREFIX = "clip:"  # before a text, it says that the rest is a clip's name
LIMBS = ("left_hand", "right_hand", "left_foot", "right_foot")
Constraint = Waypoint | LimbTarget | Keyframe


class Sampling(NamedTuple):
    """How a model is sampled for one intent. A field left at its default uses the setting."""

    samples: int = 0  # motions to generate; the one that the simulation tracks best is kept
    history_frames: int = 0
    steps: int = 0
    text_guidance: float = -1.0
    constraint_guidance: float = -1.0


class Playback(NamedTuple):
    """How fast a step is played; and, of a clip, which part and how often."""

    start_s: float = 0.0
    end_s: float = math.inf
    speed: float = 1.0  # times the usual; limits may slow it again
    repeats: float = 1  # more than one closes the seam; inf: until the step's time is up
    in_place: bool = False  # without the clip's travel


@dataclass(frozen=True, eq=False)
class Intent:
    """One command, as every source of motion takes it. Lengths are metres, angles radians."""

    text: str = ""
    route: Route | None = None
    constraints: tuple[Constraint, ...] = ()
    seconds: float | None = None  # None: as long as the action takes, or until it is replaced
    seed: int | None = None
    sampling: Sampling = field(default_factory=Sampling)
    is_clip: bool = False  # the text is a clip's name, and never a prompt
    turn: float = 0.0  # rad, to the left: more of a turn on the spot than a `Course` can say
    said: str = ""  # the amounts that were read from the text, around the action: "{} back 0.25 m"
    is_timed_in_words: bool = False
    playback: Playback = field(default_factory=Playback)

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.route or self.constraints or self.seconds or self.turn)

    def label(self, action: str, maker: str) -> str:
        """What is being done and by what, for status: "walk back 0.25 m (gait)"."""
        if self.said and self.route is not None:
            action = action.removesuffix(" forward")
        return f"{(self.said or '{}').replace('{}', action)} ({maker})"

    @property
    def said_seconds(self) -> float | None:
        """The duration, if the text gave it. The action must then go on for all of it."""
        return self.seconds if self.is_timed_in_words else None

    def moved(self, by: Pose2) -> Intent:
        """The same intent, with all its positions and headings transformed by `by`."""
        route = self.route.moved(by) if isinstance(self.route, Course) else self.route
        return replace(self, route=route, constraints=tuple(c.moved(by) for c in self.constraints))

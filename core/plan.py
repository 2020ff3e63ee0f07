"""The frames that the planner proposes and the guard holds, on one timeline."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from .joints import FPS, Array
from .localization import Localization
from .motion import Motion
from .settings import LimitSettings

PROMISED_FRAMES = 2  # this many frames after the one that is due never change
BRAKE_WITHIN_FRAMES = 10  # a plan offers a stop that begins this soon after it is accepted
LONGEST_STOP_FRAMES = 100
REST_FRAMES = 3  # a trajectory ends with at least this many identical frames


@dataclass(frozen=True, eq=False)
class Trajectory:
    """25 fps frames numbered from `start`. Its last frame is a stand that lasts for ever."""

    start: int
    motion: Motion
    velocities: Array  # (T, 29), rad/s

    @classmethod
    def of(cls, start: int, motion: Motion) -> Trajectory:
        """With central-difference velocities, as if it were still beyond both ends."""
        padded = np.concatenate([motion.joints[:1], motion.joints, motion.joints[-1:]])
        return cls(start, motion, (padded[2:] - padded[:-2]) * (FPS / 2))

    @property
    def end(self) -> int:
        """The number after the last frame's."""
        return self.start + len(self.motion)

    def window(self, first: int, end: int) -> Trajectory:
        """Frames `first` to `end - 1`; beyond either end, the nearest frame is repeated."""
        rows: slice | np.ndarray = slice(first - self.start, end - self.start)
        if not self.start <= first <= end <= self.end:
            rows = np.arange(first - self.start, end - self.start).clip(0, len(self.motion) - 1)
        return Trajectory(first, self.motion[rows], self.velocities[rows])

    def since(self, first: int) -> Trajectory:
        """From frame `first` to the closing stand."""
        return self.window(first, max(self.end, first + REST_FRAMES))

    def then(self, later: Trajectory) -> Trajectory:
        """These frames until `later` starts, and its frames from there on."""
        before = self.window(min(self.start, later.start), later.start)
        velocities = np.concatenate([before.velocities, later.velocities])
        return Trajectory(before.start, Motion.join(before.motion, later.motion), velocities)

    def row(self, frame: int) -> Array:
        """The qpos of one frame."""
        return self.motion.qpos[min(max(frame - self.start, 0), len(self.motion) - 1)]

    def at_rest(self, frame: int) -> bool:
        """Whether nothing moves from `frame` on."""
        rest = self.motion.qpos[max(frame - self.start, 0) :]
        return bool((rest == self.motion.qpos[-1]).all())


@dataclass(frozen=True, eq=False)
class Plan:
    """A proposal that starts at the present and ends in a stand.

    For a controller that reads ahead, `trajectory` keeps moving beyond that window, and
    `early_stop` is a second trajectory, the same before `brake_frame`, that brakes there.
    """

    epoch: int
    sequence: int
    planner: str
    trajectory: Trajectory
    brake_frame: int  # where the earliest stop is said to begin; the gate checks that it does
    early_stop: Trajectory | None = None


class State(str, Enum):
    """The guard's state. `msg/Status.msg` describes each."""

    DISARMED = "disarmed"
    STANDING = "standing"
    MOVING = "moving"
    STOPPING = "stopping"
    ESTOP = "estop"
    FALLEN = "fallen"
    UNWATCHED = "unwatched"


@dataclass(frozen=True, eq=False)
class Held:
    """The guard's report to the planner. `msg/Held.msg` describes the fields."""

    now: float
    epoch: int
    state: State
    trajectory: Trajectory
    epoch_began: float = 0.0
    armed: bool = False
    latched: bool = False
    concern: str = ""
    reason: str = ""
    planner: str = ""
    sequence: int = 0
    refused_planner: str = ""
    refused_sequence: int = 0
    refused_check: str = ""
    refusal: str = ""
    look_ahead: int = 0
    profile: str = "full"
    mode_machine: int = 0
    limits: LimitSettings = field(default_factory=LimitSettings)
    fence: Array | None = None  # (4, 2)
    localization: Localization = field(default_factory=Localization)
    posture: Array | None = None  # (33,): the measured pelvis quaternion and joint angles
    posture_frame: float = 0.0

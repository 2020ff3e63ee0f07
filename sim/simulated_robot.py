"""A stand-in for the G1 and its controller: heavier, later and noisier than in validation."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import mujoco
import numpy as np

from motion_gen.core.conditions import MOST
from motion_gen.core.errors import InputError
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import tilt
from motion_gen.core.step import Box, BoxPlace

from .box import SimulatedBox
from .checks import LOST_HEIGHT_M
from .model import STEP_S, build_model
from .simulation import STEPS_PER_TICK, Simulation
from .trackers import load_tracker
from .trackers.tracker import CONTROL_HZ, TICKS_PER_FRAME, Floats

# Standard deviations of what the tracker senses, laid out as qpos and qvel.
QPOS_NOISE = np.r_[np.zeros(3), np.full(4, 0.001), np.full(29, 0.002)]
QVEL_NOISE = np.r_[np.zeros(3), np.full(3, 0.02), np.full(29, 0.1)]

_SETTLE_S = 1.5
_FALLEN_HEIGHT_M, _FALLEN_TILT_RAD = 0.2, 1.5
_MOST_TICKS_AT_ONCE = 500


@dataclass(frozen=True)
class Conditions:
    """How the simulated robot differs from its URDF."""

    delay_s: float = 0.01  # from the tracker to the motors
    payload_kg: float = 1.5  # on the torso
    friction: float = 0.8
    noise: float = 1.0  # times the usual sensor noise
    seed: int = 0

    def __post_init__(self) -> None:
        for name, most in MOST.items():
            if not 0 <= getattr(self, name) <= most:
                raise InputError(f"the simulated robot's {name} must be from 0 to {most}")

    @classmethod
    def drawn(cls, random: np.random.Generator, seed: int) -> Conditions:
        """Anywhere in the range that the validator's margin is meant to cover."""
        delay_s, payload_kg, friction = random.uniform((0, 0, 0.6), (0.02, 3, 1))
        return cls(delay_s, payload_kg, friction, seed=seed)


class SimulatedRobot:
    """A G1 in MuJoCo that follows trajectories under a tracker, in place of the real one.

    It stands at `start` until it receives a trajectory. Once `fallen`, it stays so, and limp.
    """

    def __init__(
        self,
        robot: Robot,
        tracker: str | Path | None = None,
        conditions: Conditions = Conditions(),
        start: Pose2 = ORIGIN,
    ) -> None:
        policy = load_tracker(tracker)
        self._build = partial(
            build_model, robot, policy.servos, conditions.payload_kg, conditions.friction
        )
        self.box: SimulatedBox | None = None
        self.look_ahead = policy.look_ahead
        self.fallen = False
        self._simulation = Simulation(robot, policy, self._build())
        self._noise, self._random = conditions.noise, np.random.default_rng(conditions.seed)
        self._motion, self._frame = Motion.still(robot.stand(start), 1), 0.0
        self._owed_ticks = 0.0
        self._simulation.place(self._motion)
        late_steps = round(conditions.delay_s / STEP_S)
        self._on_the_way: deque[Array | Floats] = deque([self._motion.joints[0]] * late_steps)
        self.advance(_SETTLE_S)
        self._simulation.qpos[:] = (start @ Pose2.of(self.qpos).inverse()).move_qpos(self.qpos)
        self._simulation.qvel[:] = 0

    @property
    def qpos(self) -> Array:
        """(36,), in the world frame."""
        return self._simulation.qpos.copy()

    @property
    def qvel(self) -> Array:
        """(35,): pelvis velocity in the world frame, its spin in its own frame, joint speeds."""
        return self._simulation.qvel.copy()

    def receive(self, trajectory: Trajectory, now: float) -> None:
        """Follow `trajectory` from its frame `now`, wherever on the floor it thinks that is."""
        self._motion = trajectory.motion
        self._frame = now - trajectory.start - self._owed_ticks / TICKS_PER_FRAME

    def advance(self, seconds: float) -> None:
        """Let time pass. It moves in 20 ms ticks, and what is left over counts towards the next."""
        self._owed_ticks += seconds * CONTROL_HZ
        while ticks := min(int(self._owed_ticks + 1e-6), _MOST_TICKS_AT_ONCE):
            for command in self._simulation.commands(self._motion, self._frame, ticks):
                self._tick(command)
            self._owed_ticks -= ticks

    def push(self, velocity_xy: Sequence[float] | Array) -> None:
        """Add to the pelvis's velocity, m/s in the world frame."""
        self._simulation.qvel[:2] += velocity_xy

    def set_out(self, box: Box, place: BoxPlace) -> None:
        """Put a box in the scene, in place of any other."""
        old = self._simulation
        new = self._simulation = Simulation(old.robot, old.tracker, self._build(box))
        new.qpos, new.qvel = new.qpos[: len(old.qpos)], new.qvel[: len(old.qvel)]
        new.qpos[:], new.qvel[:], new.memory = old.qpos, old.qvel, old.memory
        self.box = SimulatedBox(new.model, new.data, box, place)

    def _tick(self, command: Floats) -> None:
        sim = self._simulation
        qpos = sim.qpos + self._noise * QPOS_NOISE * self._random.standard_normal(len(sim.qpos))
        qvel = sim.qvel + self._noise * QVEL_NOISE * self._random.standard_normal(len(sim.qvel))
        qpos[3:7] /= np.linalg.norm(qpos[3:7])
        targets = qpos[7:] if self.fallen else sim.tracker.act(sim.memory, command, qpos, qvel)
        for _ in range(STEPS_PER_TICK):
            self._on_the_way.append(targets)
            sim.targets[:] = self._on_the_way.popleft()
            mujoco.mj_step(sim.model, sim.data)
        self._frame += FPS / CONTROL_HZ
        wanted_height = self._motion.qpos[int(min(max(self._frame, 0), len(self._motion) - 1)), 2]
        low = sim.qpos[2] < max(_FALLEN_HEIGHT_M, min(wanted_height, 0.75) - LOST_HEIGHT_M)
        self.fallen |= bool(low or tilt(sim.qpos[3:7]) > _FALLEN_TILT_RAD)

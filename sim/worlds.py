"""Several simulated robots that follow one motion: the URDF's, and others near it.

No real robot is the URDF's. A motion has a *margin* if the others get through it too.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np

from motion_gen.core.joints import Array, per_joint
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from .model import STEP_S, build_model, set_load
from .simulation import Simulation
from .trackers.tracker import CONTROL_HZ, Floats, Tracker

TOES_DOWN = per_joint([0, 0, 0, 0, 1, 0], [0] * 3, [0] * 7)


class World(NamedTuple):
    """How one simulated robot differs from the URDF's."""

    name: str
    payload_kg: float = 0.0
    friction: float = 1.0
    lateness: float = 0.0  # the share of a 20 ms tick for which the old joint targets still hold
    toe_droop_rad: float = 0.0  # added to the ankles' targets; 0.08 costs 1 cm of foot clearance
    step_s: float = STEP_S


# The last is the one that starts from the measured state.
WORLDS = (
    World("the nominal robot"),
    World("a heavy, late robot on a slippery floor", 3.0, 0.6, 1.0, step_s=2 * STEP_S),
    World("a robot that drags its toes", 1.5, 1.0, 0.5, 0.08, step_s=2 * STEP_S),
)
_LATENESS = np.array([[world.lateness] for world in WORLDS])
_DROOP_RAD = np.array([world.toe_droop_rad * TOES_DOWN for world in WORLDS])


@dataclass(frozen=True, eq=False)
class Snapshot:
    """An immutable copy of the state, a row for each world, from which it can go on exactly."""

    qpos: Array  # the robots drift away from where the reference is
    qvel: Array
    warm_start: Array  # of MuJoCo's solver
    targets: Array  # the last that the tracker gave
    memory: Floats  # the tracker's
    trail: Array  # the validator's record of the last second, which its checks look back on

    def __post_init__(self) -> None:
        for array in vars(self).values():
            array.flags.writeable = False


class Worlds:
    """Steps all of `WORLDS`, with one call of the tracker a *tick* (20 ms)."""

    def __init__(self, robot: Robot, tracker: Tracker) -> None:
        self.simulations = []
        for world in WORLDS:
            model = build_model(robot, tracker.servos, world.payload_kg, world.friction)
            model.opt.timestep = world.step_s
            self.simulations.append(Simulation(robot, tracker, model))
        self.tracker, self.nominal = tracker, self.simulations[0]
        self._steps = [round(1 / (CONTROL_HZ * world.step_s)) for world in WORLDS]
        self.load_kg = 0.0
        self.place(Motion.still(robot.stand(), 1))

    def place(self, motion: Motion) -> None:
        """Start at the motion's first pose and velocity."""
        for simulation in self.simulations:
            simulation.place(motion)
        self.qpos, self.qvel, self._targets, self.memory = (
            np.array([getattr(simulation, name) for simulation in self.simulations])
            for name in ("qpos", "qvel", "targets", "memory")
        )

    def carry(self, load_kg: float) -> None:
        if load_kg != self.load_kg:
            self.load_kg = load_kg
            for simulation in self.simulations:
                set_load(simulation.model, simulation.robot, load_kg)

    def tick(self, command: Floats) -> None:
        self.move(self.tracker.act(self.memory, command, self.qpos, self.qvel))

    def move(self, targets: Array | Floats) -> None:
        """For a tick, with the joint targets that the tracker has given."""
        arrived = targets + _LATENESS * (self._targets - targets) + _DROOP_RAD
        self._targets = targets
        for number, simulation in enumerate(self.simulations):
            simulation.targets[:] = arrived[number]
            mujoco.mj_step(simulation.model, simulation.data, self._steps[number])
            self.qpos[number], self.qvel[number] = simulation.qpos, simulation.qvel

    def save(self, trail: Array) -> Snapshot:
        warm_start = np.array([simulation.data.qacc_warmstart for simulation in self.simulations])
        state = (self.qpos, self.qvel, warm_start, self._targets, self.memory)
        qpos, qvel, warm_start, targets, memory = (array.copy() for array in state)
        return Snapshot(qpos, qvel, warm_start, targets, memory, trail)

    def restore(self, snapshot: Snapshot) -> None:
        self.qpos, self.qvel = snapshot.qpos.copy(), snapshot.qvel.copy()
        self._targets, self.memory = snapshot.targets, snapshot.memory.copy()
        for number, simulation in enumerate(self.simulations):
            simulation.qpos[:], simulation.qvel[:] = self.qpos[number], self.qvel[number]
            simulation.data.qacc_warmstart[:] = snapshot.warm_start[number]


def tick_together(sets: Sequence[Worlds], commands: Sequence[Floats]) -> None:
    """Each with its own command, in one call: a large tracker's time goes to its weights."""
    if len(sets) == 1:
        sets[0].tick(commands[0])
        return
    memory = np.concatenate([worlds.memory for worlds in sets])
    qpos = np.concatenate([worlds.qpos for worlds in sets])
    qvel = np.concatenate([worlds.qvel for worlds in sets])
    targets = sets[0].tracker.act(memory, np.repeat(commands, len(WORLDS), axis=0), qpos, qvel)
    for number, worlds in enumerate(sets):
        own = slice(number * len(WORLDS), (number + 1) * len(WORLDS))
        worlds.memory = memory[own]
        worlds.move(targets[own])

"""One robot in MuJoCo, with the tracker that balances it."""

from __future__ import annotations

import logging

import mujoco
import numpy as np

from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot, sole_corners

from .model import STEP_S
from .trackers.tracker import CONTROL_HZ, TICKS_PER_FRAME, Floats, Tracker

STEPS_PER_TICK = round(1 / (CONTROL_HZ * STEP_S))

# Left alone, MuJoCo writes a log file into the working folder when a simulation blows up.
mujoco.set_mju_user_warning(logging.getLogger(__name__).info)


class Simulation:
    """MuJoCo under a tracker, which acts once a *tick* (20 ms).

    `qpos`, `qvel` and `targets` are live views of the state.
    """

    def __init__(self, robot: Robot, tracker: Tracker, model: mujoco.MjModel) -> None:
        self.robot, self.tracker, self.model = robot, tracker, model
        self.data = mujoco.MjData(model)
        self.qpos, self.qvel, self.targets = self.data.qpos, self.data.qvel, self.data.ctrl
        self.memory: Floats = np.zeros(0, dtype=np.float32)

    def commands(self, motion: Motion, first: float, ticks: int) -> Floats:
        """The tracker's commands for `ticks` ticks from frame `first`. The ends are held."""
        rows = ticks + 1 + self.tracker.look_ahead * TICKS_PER_FRAME
        reference = motion.at(first + np.arange(rows) / TICKS_PER_FRAME)
        return self.tracker.commands(reference.qpos, self.robot)

    def place(self, motion: Motion) -> None:
        """Start at the motion's first pose and velocity, lifted out of the floor."""
        mujoco.mj_resetData(self.model, self.data)
        first, second = motion.at(np.arange(2.0)).qpos
        self.qpos[:], self.targets[:] = first, first[7:]
        self.qpos[2] -= min(sole_corners(*self.robot.link_poses(first[None]))[..., 2].min(), 0)
        mujoco.mj_differentiatePos(self.model, self.qvel, 1 / motion.fps, first, second)
        self.memory = self.tracker.start(self.commands(motion, 0, 1)[0], self.qpos, self.qvel)

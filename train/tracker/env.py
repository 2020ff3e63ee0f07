"""The training environment: many simulated robots that follow the dataset at once.

Their masses, friction, gains, delay, foot clearance and noise are randomised, and some are pushed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from mujoco.batch import Batch

from motion_gen.core.joints import HANDS, TORSO, Array, Flags
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap
from motion_gen.sim.model import build_model
from motion_gen.sim.simulated_robot import QPOS_NOISE, QVEL_NOISE
from motion_gen.sim.simulation import STEPS_PER_TICK
from motion_gen.sim.trackers import builtin
from motion_gen.sim.trackers.builtin import BALANCING
from motion_gen.sim.trackers.tracker import CONTROL_HZ, Floats, gravity
from motion_gen.sim.worlds import TOES_DOWN

from .dataset import BodyPoints, MotionDataset

TWINS = 4  # neighbours that share a body, a motion and all chance, and differ only in what they do

_EPISODE_TICKS = 5 * CONTROL_HZ
_PUSH_EVERY_TICKS = 3 * CONTROL_HZ
_FORESIGHT_TICKS = (12, 24)  # for the critic alone
_CLEARANCE_M, _SWINGING_M_S = 0.035, 0.6  # a foot that moves this fast should be this high
_SCUFFING_M = 0.012

# Each error earns weight / (1 + error / scale), which still has a slope when it is large.
REWARDS = {
    "joints_rad": (1.5, 0.08),
    "feet_under_pelvis_m": (0.75, 0.05),
    "stride_m": (1.5, 0.04),
    "lift_m": (1.0, 0.02),
    "high_lift_m": (1.5, 0.15),
    "scuff_m_s": (0.75, 0.1),
    "foot_speed_m_s": (1.0, 0.15),
    "foot_heading_rad": (0.5, 0.1),
    "slip_m": (4.0, 0.1),
    "heading_rad": (0.75, 0.1),
    "height_m": (1.25, 0.04),
    "tilt_rad": (0.5, 0.1),
    "spin_rad_s": (0.5, 0.8),
}
_WEIGHTS, _SCALES = np.array(list(REWARDS.values())).T
_ALIVE = 0.3  # of the best reward: staying up must be worth more than any precision


class Transition(NamedTuple):
    """The result of one tick, for each robot."""

    reward: Array
    fell: Flags
    ended: Flags  # by a fall or by time; the robot has started a new episode
    errors: Array  # (N, len(REWARDS))
    groups: np.ndarray


class BatchedEnv:
    """Steps `size` robots together, and restarts an episode when it ends.

    `memory` is the tracker's observation for the tick to come, and `slip_rate` what it should
    estimate from that.
    """

    def __init__(
        self, robot: Robot, dataset: MotionDataset, size: int, seed: int, twins: int = TWINS
    ) -> None:
        self.robot, self.dataset, self.size, self._twins = robot, dataset, size, twins
        self._random = np.random.default_rng(seed)
        self._batch = Batch(build_model(robot, builtin.SERVOS), size, nthread=1)
        self.qpos, self.qvel = self._batch.bind("qpos"), self._batch.bind("qvel")
        self._vary_bodies()
        self.memory = np.zeros((size, *builtin.MEMORY_SHAPE), dtype=np.float32)
        self.ticks, self.age = np.zeros(size, dtype=int), np.zeros(size, dtype=int)
        self.slip = np.zeros(size, dtype=complex)  # m: where the pelvis is, less where it should be
        self.slip_rate = np.zeros((size, 2), dtype=np.float32)  # m/s, forward and left
        self.targets = np.zeros((size, 29))
        self._restart(np.arange(size))
        self.age[:] = self._spread(0, _EPISODE_TICKS)
        self._places = BodyPoints.of(self.qpos, robot)
        self._errors = np.zeros((size, len(REWARDS)))

    def step(self, output: Floats) -> Transition:
        """Advances by 20 ms, given the network's output."""
        before, self.targets = self.targets, builtin.apply(self.memory, output).astype(float)
        late = self.targets + self._lateness * (before - self.targets)
        self._batch.bind("ctrl")[:] = late + self._toe_droop
        pushed = self._spread(0, 1) < 1 / _PUSH_EVERY_TICKS
        self.qvel[:, :2] += (pushed * self._push_m_s)[:, None] * self._noise(2)
        self._batch.step(nstep=STEPS_PER_TICK)
        errors = self._errors = self._measure()
        error = dict(zip(REWARDS, errors.T, strict=True))
        fell = ~((error["height_m"] < 0.25) & (error["tilt_rad"] < 0.8))
        earned = (1 / (1 + errors / _SCALES)) @ _WEIGHTS / _WEIGHTS.sum()
        reward = np.where(fell, 0.0, _ALIVE + (1 - _ALIVE) * earned)

        groups = self.dataset.groups[self.ticks]
        self.ticks += 1
        self.age += 1
        ended = fell | (self.age >= _EPISODE_TICKS) | (self.dataset.ticks_left[self.ticks] <= 1)
        ended = ended.reshape(-1, self._twins).any(axis=1).repeat(self._twins)
        qpos = self.qpos + self._noisiness * QPOS_NOISE * self._noise(36)
        qvel = self.qvel + self._noisiness * QVEL_NOISE * self._noise(35)
        qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
        builtin.observe(self.memory, self.dataset.commands[self.ticks], qpos, qvel)
        transition = Transition(reward, fell, ended, errors.copy(), groups)
        if len(finished := np.flatnonzero(ended)):
            self._restart(finished)
            errors[finished] = 0
            fresh = BodyPoints.of(self.qpos[finished], self.robot)
            for name, column in vars(self._places).items():
                column[finished] = getattr(fresh, name)
        return transition

    def privileged_observations(self) -> Floats:
        """The critic's extra inputs, which a real robot could not sense."""
        places, dataset = self._places, self.dataset
        facing = np.exp(-1j * places.heading)[:, None]
        feet = places.points[:, 1:] - places.points[:, :1]
        planar = np.c_[self.slip, self.qvel[:, :2] @ (1, 1j) / 4, feet] * facing * 8
        soon = slice(builtin.WANTED_HEIGHT.start, builtin.WANTED_LIFT.stop)
        left = dataset.ticks_left[self.ticks] - 1
        future = [
            dataset.commands[self.ticks + np.minimum(n, left), soon] for n in _FORESIGHT_TICKS
        ]
        columns = (planar.real, planar.imag, places.heights[:, 1:] * 20, self.qvel[:, 2],
                   np.exp(-self._errors / _SCALES) * 3 - 1.5, self._traits, *future)  # fmt: skip
        return np.column_stack(columns).astype(np.float32)

    def _noise(self, width: int) -> Array:
        drawn = self._random.standard_normal((self.size // self._twins, width))
        return drawn.repeat(self._twins, axis=0)

    def _spread(self, low: float, high: float, *shape: int) -> Array:
        drawn = self._random.uniform(low, high, (self.size // self._twins, *shape))
        return drawn.repeat(self._twins, axis=0)

    def _vary_bodies(self) -> None:
        spread = self._spread
        payload, friction, lateness = spread(-1, 4), spread(0.5, 1.2), spread(-0.3, 1).clip(min=0)
        batch, strength = self._batch, spread(0.92, 1.08, 29, 1)
        batch.expand("body_mass")[:, TORSO + 1] += payload
        batch.expand("body_mass")[:, np.add(HANDS, 1)] += spread(-1, 1, 2).clip(min=0)
        batch.expand("body_ipos")[:, TORSO + 1] += spread(-0.02, 0.02, 3)
        batch.expand("pair_friction")[..., :2] = friction[:, None, None]
        batch.expand("actuator_gainprm")[:] *= strength
        batch.expand("actuator_biasprm")[:] *= strength
        batch.set_const()
        self._lateness = lateness[:, None]  # a share of the tick that the old targets still hold
        self._toe_droop = spread(-0.06, 0.12, 1) * TOES_DOWN
        self._push_m_s = spread(-0.3, 0.35).clip(min=0)
        self._noisiness = spread(0, 1.5, 1)
        self._traits = np.c_[payload / 2, friction * 2 - 2, lateness * 2, self._push_m_s * 5]

    def _restart(self, ids: np.ndarray) -> None:
        dataset, twins = self.dataset, self._twins
        ticks = self.ticks[ids] = dataset.draw(self._random, len(ids) // twins).repeat(twins)
        row, command = dataset.rows[ticks], dataset.commands[ticks]
        rates = (dataset.rows[ticks + 1] - row) * CONTROL_HZ
        self._batch.state[ids] = 0
        self.qpos[ids] = row
        self.qpos[ids, 2] -= dataset.places.heights[ticks, 1:].min(axis=1).clip(max=0)
        self.qvel[ids] = np.c_[rates[:, :3], command[:, builtin.WANTED_SPIN], rates[:, 7:]]
        self.memory[ids] = builtin.first_memory(command, self.qpos[ids], self.qvel[ids])
        self.age[ids], self.slip[ids], self.targets[ids] = 0, 0, row[:, 7:]
        self.slip_rate[ids] = 0

    def _measure(self) -> Array:
        """(N, len(REWARDS)): errors against the row that this tick led to."""
        now, dataset, last = self.memory[:, 0], self.dataset, self._places
        got = self._places = BodyPoints.of(self.qpos, self.robot)
        asked = dataset.places[self.ticks + 1]
        heading = now[:, builtin.WANTED_HEADING.start]
        turn = np.exp(1j * (heading - asked.heading))[:, None]
        velocity = (got.points - last.points) * CONTROL_HZ
        wanted_velocity = turn * (asked.points - dataset.places.points[self.ticks]) * CONTROL_HZ
        missed = velocity - wanted_velocity
        self.slip = builtin.SLIP_KEPT * self.slip + missed[:, 0] / CONTROL_HZ
        rate = missed[:, 0] * np.exp(-1j * heading)
        self.slip_rate = np.c_[rate.real, rate.imag].astype(np.float32)
        offsets = got.points - turn * asked.points
        clearance = _CLEARANCE_M * (np.abs(wanted_velocity) / _SWINGING_M_S).clip(max=1)
        heights = np.abs(got.heights - np.maximum(asked.heights, clearance))
        scuffing = (1 - got.heights[:, 1:] / _SCUFFING_M).clip(0, 1)
        foot_turns = got.foot_headings - asked.foot_headings - np.angle(turn)
        errors = (
            np.abs(self.qpos[:, 7 : 7 + BALANCING] - now[:, :BALANCING]).mean(axis=1),
            np.abs(offsets[:, 1:] - offsets[:, :1]).mean(axis=1),
            np.abs(offsets[:, 1] - offsets[:, 2]),
            heights[:, 1:].mean(axis=1),
            heights[:, 1:].max(axis=1),
            (scuffing * np.abs(velocity[:, 1:])).sum(axis=1),
            np.abs(missed[:, 1:]).mean(axis=1),
            np.abs(wrap(foot_turns)).mean(axis=1),
            np.abs(self.slip),
            np.abs(wrap(got.heading - heading)),
            heights[:, 0],
            np.linalg.norm(gravity(self.qpos[:, 3:7]) - now[:, builtin.WANTED_GRAVITY].T, axis=0),
            np.linalg.norm(self.qvel[:, 3:6] - now[:, builtin.WANTED_SPIN], axis=1),
        )
        return np.column_stack(errors)

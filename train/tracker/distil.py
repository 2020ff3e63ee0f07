"""DAgger: the student drives, and learns what TWIST2 would have done in its place."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import torch

from motion_gen.sim.trackers import builtin, twist2
from motion_gen.sim.trackers.builtin import BALANCING
from motion_gen.sim.trackers.tracker import Floats

from .actor_critic import INPUTS, ActorCritic
from .env import TWINS, BatchedEnv, Transition

_TICKS_PER_ROUND = 16
_WARM_UP_TICKS = 150
_TEACHER_DRIVES_ROUNDS = 4
_KEPT_SAMPLES = 500_000
_BATCH, _UPDATES_PER_ROUND = 256, 120
_LEARNING_RATE = 1.5e-3
_NOISE_RAD = 0.04


class Twist2Expert:
    """DAgger's expert: TWIST2, with its command corrected for lost heading and position."""

    def __init__(self, tracker: twist2.Twist2, env: BatchedEnv) -> None:
        self._tracker, self._env = tracker, env
        self._commands = tracker.commands(env.dataset.rows, env.robot)
        self._memory = tracker.start(self._commands[env.ticks], env.qpos, env.qvel)

    def label(self) -> Floats:
        """TWIST2's action for this tick, as the student would give it. Call it on every tick."""
        env, command = self._env, self._commands[self._env.ticks]
        now = env.memory[:, 0]
        behind = -env.slip * np.exp(-1j * now[:, builtin.WANTED_HEADING.start])
        command[:, twist2.VELOCITY] += (1.5 * np.c_[behind.real, behind.imag]).clip(-0.4, 0.4)
        command[:, twist2.TURN_RATE] += 2 * now[:, builtin.HEADING_ERROR.start]
        done = (env.targets[:, :BALANCING] - twist2.REST[:BALANCING]) / twist2.ACTION_SCALE
        self._memory[:, -1, twist2.LAST_ACTION][:, :BALANCING] = done
        if (new := env.age == 0).any():
            self._memory[new] = self._tracker.start(command[new], env.qpos[new], env.qvel[new])
        targets = self._tracker.act(self._memory, command, env.qpos, env.qvel)
        return (targets[:, :BALANCING] - now[:, :BALANCING]).astype(np.float32)


def distil(
    student: ActorCritic, env: BatchedEnv, expert: Twist2Expert, rounds: int
) -> Iterator[list[Transition]]:
    """Train until `rounds` are done in all, yielding what happened in each."""
    if not student.distilled:
        warm_up = []
        for _ in range(_WARM_UP_TICKS):
            warm_up.append(env.memory[::TWINS].copy())
            action = expert.label() + _NOISE_RAD * torch.randn(env.size, BALANCING).numpy()
            env.step(np.c_[action, env.slip_rate])
        student.calibrate(np.concatenate(warm_up))
    inputs = torch.empty(_KEPT_SAMPLES, 2, INPUTS, dtype=torch.float16)
    labels, seen = torch.empty(_KEPT_SAMPLES, builtin.OUTPUTS), 0
    parameters = [*student.actor.parameters(), *student.estimator.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.02, fused=True)
    while student.distilled < rounds:
        transitions = []
        with torch.no_grad():
            for _ in range(_TICKS_PER_ROUND):
                x, label = student.features(env.memory), torch.from_numpy(expert.label())
                slots = (seen + torch.arange(env.size)) % _KEPT_SAMPLES
                inputs[slots] = x.half()
                labels[slots] = torch.cat([label, torch.from_numpy(env.slip_rate)], dim=1)
                seen += len(slots)
                action = label if student.distilled < _TEACHER_DRIVES_ROUNDS else student.act(x)
                action = action + _NOISE_RAD * torch.randn_like(action)
                transitions.append(env.step(student.output(x, action)))
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * (1.02 - int(student.distilled) / rounds)
        for batch in torch.randint(min(seen, _KEPT_SAMPLES), (_UPDATES_PER_ROUND, _BATCH)):
            x = inputs[batch].float()
            guess = torch.cat([student.act(x), student.slip_rate(x)], dim=1)
            optimiser.zero_grad()
            torch.nn.functional.smooth_l1_loss(guess, labels[batch], beta=0.1).backward()
            optimiser.step()
        student.distilled += 1
        yield transitions

"""Chooses the weights that ship, by how they do on motions that are never trained on."""

from __future__ import annotations

import copy
from pathlib import Path

import numpy as np
import torch

from motion_gen.core.robot import Robot
from motion_gen.sim.trackers.tracker import CONTROL_HZ

from .actor_critic import ActorCritic
from .chasing import write_chasing
from .dataset import MotionDataset
from .env import BatchedEnv, Transition
from .export import export

_AVERAGED_ROUNDS = 40
_ROBOTS, _TICKS = 256, 5 * CONTROL_HZ
_FALL_COST = 3 * CONTROL_HZ  # in ticks of the best reward


class Selector:
    """Keeps a running average of the student, and writes RUN/tracker.onnx when that does best."""

    def __init__(self, student: ActorCritic, run: Path, robot: Robot) -> None:
        self._student, self._average = student, copy.deepcopy(student)
        self._dataset, self._robot, self._run = MotionDataset(run / "validation", robot), robot, run
        self.groups = self._dataset.names

    @torch.no_grad()
    def update(self) -> None:
        """Call it after each round."""
        for mean, now in zip(self._average.parameters(), self._student.parameters(), strict=True):
            mean.lerp_(now, 1 / _AVERAGED_ROUNDS)

    @torch.no_grad()
    def validate(self) -> list[Transition]:
        """Every call gives the same bodies, starts and pushes, up to the first fall."""
        env, average = BatchedEnv(self._robot, self._dataset, _ROBOTS, 0, twins=1), self._average
        transitions = []
        for _ in range(_TICKS):
            features = average.features(env.memory)
            transitions.append(env.step(average.output(features, average.act(features))))
        score = float(np.mean([tick.reward - _FALL_COST * tick.fell for tick in transitions]))
        if score > self._student.best_score:
            self._student.best_score.fill_(score)
            export(average, self._run / "selected.onnx")
            write_chasing(self._run / "selected.onnx", self._run / "tracker.onnx")
        return transitions

"""The networks being trained: the actor, its estimator of slip, and its critic."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from motion_gen.core.files import atomic_path
from motion_gen.sim.trackers import builtin as b
from motion_gen.sim.trackers.tracker import Floats

from . import mirror

PRIVILEGED_INPUTS = 52  # the width of `BatchedEnv.privileged_observations`

_BODY = np.r_[:19, 22:26]  # wrists hardly bear on balance
_LEGS = np.r_[: b.BALANCING]
_PAST = np.r_[
    _LEGS, b.WANTED_VELOCITY, b.WANTED_LIFT, b.SPIN, b.GRAVITY,
    b.JOINT_ANGLES.start + _LEGS, b.JOINT_SPEEDS, b.LAST_ACTION,
]  # fmt: skip
_NOW = np.r_[
    _PAST, _BODY[b.BALANCING :], b.JOINT_ANGLES.start + _BODY[b.BALANCING :], b.WANTED_HEIGHT,
    b.WANTED_GRAVITY, b.WANTED_SPIN, b.WANTED_JOINT_SPEEDS, b.HEADING_ERROR, b.PREVIEW, b.SLIP,
]  # fmt: skip
_BY_AGE = {0: _NOW, 2: np.r_[_PAST, b.WANTED_JOINT_SPEEDS], 4: _PAST, 8: _PAST}
_AGES = np.concatenate([np.full(len(columns), age) for age, columns in _BY_AGE.items()])
_COLUMNS = np.concatenate(list(_BY_AGE.values()))
INPUTS = len(_COLUMNS)
# The network sees the memory as it is and mirrored, and its two answers are averaged.
READS = _AGES * b.MEMORY_SHAPE[1] + np.array([_COLUMNS, mirror.ORDER[_COLUMNS]])
SIGNS = np.array([np.ones(INPUTS), mirror.SIGN[_COLUMNS]], dtype=np.float32)
AVERAGE = torch.tensor(np.stack([np.eye(b.OUTPUTS), mirror.OUTPUT]) / 2, dtype=torch.float32)
_ACTION, _SLIP_RATE = slice(b.BALANCING), slice(b.BALANCING, None)

_FAST_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


class Perceptron(nn.Module):
    """Hidden layers run in bfloat16 where that is faster; the output keeps full precision."""

    def __init__(self, *widths: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(m, n) for m, n in pairwise(widths))

    def forward(self, x: Tensor) -> Tensor:
        *hidden, last = self.layers
        with torch.autocast("cpu", torch.bfloat16, enabled=_FAST_BFLOAT16):
            for layer in hidden:
                x = nn.functional.elu(layer(x))
        return last(x.float())


class ActorCritic(nn.Module):
    """The networks, and the counts of rounds done.

    That is all that a run needs in order to resume, except the optimisers' moments.
    """

    mean: Tensor
    whitening: Tensor
    distilled: Tensor  # rounds done
    refined: Tensor
    best_score: Tensor  # on the validation motions

    def __init__(self) -> None:
        super().__init__()
        self.actor = Perceptron(INPUTS, 256, 256, 128, b.BALANCING)
        self.estimator = Perceptron(INPUTS, 64, 32, 2)
        # It gives the value, and the likely error of that.
        self.critic = Perceptron(INPUTS + PRIVILEGED_INPUTS, 256, 128, 2)
        self.register_buffer("mean", torch.zeros(INPUTS))
        self.register_buffer("whitening", torch.eye(INPUTS))
        self.register_buffer("distilled", torch.tensor(0))
        self.register_buffer("refined", torch.tensor(0))
        self.register_buffer("best_score", torch.tensor(-torch.inf))

    @classmethod
    def resume(cls, checkpoint: Path) -> ActorCritic:
        student = cls()
        if checkpoint.exists():
            student.load_state_dict(torch.load(checkpoint, weights_only=True))
        return student

    def save(self, checkpoint: Path) -> None:
        with atomic_path(checkpoint) as draft:
            torch.save(self.state_dict(), draft)

    def calibrate(self, memories: Floats) -> None:
        """Decorrelate the inputs: what matters is in small differences between like values."""
        x = _read(memories).flatten(0, 1).double()
        scale = x.std(dim=0).clamp(min=0.03)
        variances, axes = torch.linalg.eigh(torch.cov((x / scale).T))
        self.mean.copy_(x.mean(dim=0))
        self.whitening.copy_(axes / (variances + 0.05).sqrt() @ axes.T / scale[:, None])

    def features(self, memories: Floats) -> Tensor:
        """(N, 2, INPUTS): the whitened inputs from each memory, as it is and mirrored."""
        return (_read(memories) - self.mean) @ self.whitening

    def act(self, features: Tensor) -> Tensor:
        """(N, 15): offsets from the wanted angles, rad."""
        return self.actor(features).flatten(1) @ AVERAGE[:, _ACTION, _ACTION].flatten(0, 1)

    def slip_rate(self, features: Tensor) -> Tensor:
        """(N, 2): the pelvis's estimated velocity, less the wanted one, m/s."""
        average = AVERAGE[:, _SLIP_RATE, _SLIP_RATE].flatten(0, 1)
        return self.estimator(features).flatten(1) @ average

    def output(self, features: Tensor, action: Tensor) -> Floats:
        """What the tracker would give, had the actor chosen `action`."""
        return torch.cat([action, self.slip_rate(features)], dim=1).numpy()


def _read(memories: Floats) -> Tensor:
    return torch.from_numpy(memories.reshape(len(memories), -1).take(READS, axis=1) * SIGNS)

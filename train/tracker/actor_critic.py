"""The network being trained, its critic, its checkpoint and its ONNX file."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from motion_gen.core.files import atomic_path
from motion_gen.sim.trackers import builtin as b
from motion_gen.sim.trackers.tracker import Floats

from . import mirror

PRIVILEGED_INPUTS = 50  # the width of `BatchedEnv.privileged_observations`

_BODY = np.r_[:19, 22:26]  # wrists hardly bear on balance
_LEGS = np.r_[: b.BALANCING]
_PAST = np.r_[
    _LEGS, b.WANTED_VELOCITY, b.WANTED_LIFT, b.SPIN, b.GRAVITY,
    b.JOINT_ANGLES.start + _LEGS, b.JOINT_SPEEDS, b.LAST_ACTION,
]  # fmt: skip
_NOW = np.r_[
    _PAST, _BODY[b.BALANCING :], b.JOINT_ANGLES.start + _BODY[b.BALANCING :], b.WANTED_HEIGHT,
    b.WANTED_GRAVITY, b.WANTED_SPIN, b.WANTED_JOINT_SPEEDS, b.HEADING_ERROR,
]  # fmt: skip
_BY_AGE = {0: _NOW, 2: np.r_[_PAST, b.WANTED_JOINT_SPEEDS], 4: _PAST, 8: _PAST}
_AGES = np.concatenate([np.full(len(columns), age) for age, columns in _BY_AGE.items()])
_COLUMNS = np.concatenate(list(_BY_AGE.values()))
INPUTS = len(_COLUMNS)
# The network sees the memory as it is and mirrored, and its two answers are averaged.
_READS = _AGES * b.MEMORY_SHAPE[1] + np.array([_COLUMNS, mirror.ORDER[_COLUMNS]])
_SIGNS = np.array([np.ones(INPUTS), mirror.SIGN[_COLUMNS]], dtype=np.float32)
_AVERAGE = torch.tensor(np.r_[np.eye(b.BALANCING), mirror.ACTION] / 2, dtype=torch.float32)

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
    """The tracker's network (the actor), its critic, and the counts of rounds done.

    That is all that a run needs in order to resume, except the optimisers' moments.
    """

    mean: Tensor
    whitening: Tensor
    distilled: Tensor  # rounds done
    refined: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.actor = Perceptron(INPUTS, 256, 256, 128, b.BALANCING)
        self.critic = Perceptron(
            INPUTS + PRIVILEGED_INPUTS, 192, 128, 2
        )  # value, and its likely error
        self.register_buffer("mean", torch.zeros(INPUTS))
        self.register_buffer("whitening", torch.eye(INPUTS))
        self.register_buffer("distilled", torch.tensor(0))
        self.register_buffer("refined", torch.tensor(0))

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
        return self.actor(features).flatten(1) @ _AVERAGE

    def export(self, path: Path) -> None:
        """With the whitening folded into the first layer."""
        weights = {
            "reads": _READS,
            "signs": _SIGNS,
            "mean": self.mean.numpy(),
            "average": _AVERAGE.numpy(),
        }
        weights["rows"], weights["pairs"] = np.array([-1, INPUTS]), np.array([-1, len(_AVERAGE)])
        nodes = [
            helper.make_node("Flatten", ["memory"], ["flat"]),
            helper.make_node("Gather", ["flat", "reads"], ["read"], axis=1),
            helper.make_node("Mul", ["read", "signs"], ["both"]),
            helper.make_node("Sub", ["both", "mean"], ["centred"]),
            helper.make_node("Reshape", ["centred", "rows"], ["x0"]),
        ]
        layers = [p.detach() for p in self.actor.parameters()]
        for i, (weight, bias) in enumerate(zip(layers[::2], layers[1::2], strict=True)):
            weights[f"w{i}"] = (weight.T if i else self.whitening @ weight.T).numpy()
            weights[f"b{i}"] = bias.numpy()
            nodes.append(helper.make_node("Gemm", [f"x{i}", f"w{i}", f"b{i}"], [f"y{i}"]))
            nodes.append(helper.make_node("Elu", [f"y{i}"], [f"x{i + 1}"]))
        nodes[-1] = helper.make_node("Reshape", [f"y{i}", "pairs"], ["answers"])
        nodes.append(helper.make_node("MatMul", ["answers", "average"], ["action"]))
        ends = (
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["batch", *shape])]
            for name, shape in zip(("memory", "action"), b.BuiltinTracker.shapes, strict=True)
        )
        values = [numpy_helper.from_array(array, name) for name, array in weights.items()]
        graph = helper.make_graph(nodes, "tracker", next(ends), next(ends), values)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
        with atomic_path(path) as draft:
            onnx.save(model, draft)


def _read(memories: Floats) -> Tensor:
    return torch.from_numpy(memories.reshape(len(memories), -1).take(_READS, axis=1) * _SIGNS)

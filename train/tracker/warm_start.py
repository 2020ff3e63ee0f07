"""Starting the student from a tracker that was exported earlier, in place of distillation."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from motion_gen.sim.trackers import builtin
from motion_gen.sim.trackers.tracker import PolicyNetwork

from .actor_critic import INPUTS, READS, ActorCritic
from .env import TWINS, BatchedEnv

_CALIBRATION_TICKS = 60


@torch.no_grad()
def warm_start(student: ActorCritic, exported: Path, env: BatchedEnv, chase: float = 0.0) -> None:
    """The student then acts as `exported` does, but that it goes after lost ground harder.

    With `chase` at 1, the actor sees twice the slip, and a wanted speed that would make it up in a
    second. Refinement alone is slow to find that, as the reward comes steps later.
    """
    network, memories = PolicyNetwork(exported), []
    for _ in range(_CALIBRATION_TICKS):
        memories.append(env.memory[::TWINS].copy())
        env.step(network(env.memory))
    student.calibrate(np.concatenate(memories))
    stored = {
        tensor.name: torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(exported).graph.initializer
    }
    extra = chase * _chasing() @ stored["actor.0.w"]
    stored["actor.0.w"] += extra
    stored["actor.0.b"] += stored["mean"] @ extra
    for name, perceptron in (("actor", student.actor), ("estimator", student.estimator)):
        for number, layer in enumerate(perceptron.layers):
            weight, bias = stored[f"{name}.{number}.w"], stored[f"{name}.{number}.b"]
            if number == 0:  # the export folded its own whitening in
                bias = bias + (student.mean - stored["mean"]) @ weight
                weight = torch.linalg.solve(student.whitening, weight)
            layer.load_state_dict({"weight": weight.T, "bias": bias})


def _chasing() -> torch.Tensor:
    """(INPUTS, INPUTS): what each input adds to each other."""
    columns, added = READS[0] % builtin.MEMORY_SHAPE[1], torch.zeros(INPUTS, INPUTS)
    for axis in range(2):
        (slip,) = np.flatnonzero(columns == builtin.SLIP.start + axis)
        added[slip, slip] = 1.0
        added[slip, columns == builtin.WANTED_VELOCITY.start + axis] = -1.0
    return added

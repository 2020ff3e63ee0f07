"""A policy that costs what SONIC does and really balances: ours, widened to as many weights.

As a program it is the planner's node, with that policy reading $LOOK_AHEAD frames ahead.
"""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from itertools import pairwise
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
from onnx import numpy_helper

from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.sim.trackers import SHIPPED
from motion_gen.sim.trackers.builtin import BuiltinTracker
from motion_gen.sim.trackers.tracker import TICKS_PER_FRAME, Floats

from .random_sonic import SONIC_WEIGHTS

_WIDTH_MULTIPLE = 64  # as SONIC's layers are, which suits the 8-bit kernels


def write_widened(folder: Path, weights: int = SONIC_WEIGHTS) -> Path:
    """Each hidden unit becomes several, which share its outgoing weights unevenly."""
    model, random = onnx.load(SHIPPED), np.random.default_rng(0)
    stored = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    layers = [node for node in model.graph.node if node.op_type == "Gemm"]
    activations = {n.input[0]: n.output[0] for n in model.graph.node if n.op_type == "Elu"}
    links = [(a, b) for a, b in pairwise(layers) if activations.get(a.output[0]) == b.input[0]]

    def size(factor: float) -> float:
        ends = [node.output[0] for link in links for node in link]
        return sum(stored[n.input[1]].size * factor ** ends.count(n.output[0]) for n in layers)

    factor = next(each for each in np.arange(1, 100, 0.01) if size(each) >= weights)
    for before, after in links:
        (_, weight, bias), outgoing = before.input, after.input[1]
        units = len(stored[bias])
        copied = np.arange(round(units * factor / _WIDTH_MULTIPLE) * _WIDTH_MULTIPLE) % units
        shares = random.uniform(0.5, 1.5, len(copied))
        shares /= np.bincount(copied, shares)[copied]
        stored[weight], stored[bias] = stored[weight][:, copied], stored[bias][copied]
        stored[outgoing] = (stored[outgoing][copied] * shares[:, None]).astype(np.float32)
    _drop_mirror_image(model.graph, stored)
    for tensor in model.graph.initializer:
        tensor.CopyFrom(numpy_helper.from_array(stored[tensor.name], tensor.name))
    onnx.save(model, folder / "widened.onnx")
    return folder / "widened.onnx"


def _drop_mirror_image(graph: onnx.GraphProto, stored: dict[str, np.ndarray]) -> None:
    """Ours averages its answers to a state and to its mirror image, where SONIC runs once."""
    nodes = list(graph.node)
    for node in nodes:
        if node.op_type in ("Gather", "Mul"):
            stored[node.input[1]] = stored[node.input[1]][:1]
    pairs, average = (node.input[1] for node in nodes[-2:])
    stored[pairs] = np.array([-1, stored[average].shape[1]])
    stored[average] = 2 * np.split(stored[average], 2)[0]


def as_sonic(frames: int) -> AbstractContextManager[object]:
    """While it lasts, our tracker is loaded as one that reads so many frames ahead."""

    class ReadingAhead(BuiltinTracker):
        name, look_ahead = "widened", frames

        def commands(self, rows: Array, robot: Robot) -> Floats:
            unread = (frames - BuiltinTracker.look_ahead) * TICKS_PER_FRAME
            return super().commands(rows[: len(rows) - unread], robot)

    return mock.patch("motion_gen.sim.trackers.BuiltinTracker", ReadingAhead)


if __name__ == "__main__":
    from motion_gen.node.planner.node import main

    with as_sonic(int(os.environ["LOOK_AHEAD"])):
        main()

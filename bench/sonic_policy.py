"""The time to validate one live plan with networks of SONIC's sizes. Its weights are not used.

python -m motion_gen.bench.sonic_policy
"""

from __future__ import annotations

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.sim.trackers import load_tracker
from motion_gen.sim.trackers.sonic import FILES, LAYOUTS
from motion_gen.sim.trackers.tracker import TICKS_PER_FRAME
from motion_gen.sim.validator import HOLD_FRAMES
from motion_gen.sim.worlds import Worlds

from .judgement import WINDOW_FRAMES

# From gear_sonic/config/actor_critic in NVlabs/GR00T-WholeBodyControl.
_ENCODER, _DECODER = (2048, 1024, 512, 512, 64), (994, 2048, 2048, 1024, 1024, 512, 512, 29)


def save_network(path: Path, matrices: list[Array]) -> None:
    """A perceptron without biases, with tanh between its layers."""
    nodes, weights = [], []
    for i, matrix in enumerate(matrices):
        weights.append(numpy_helper.from_array(matrix.astype(np.float32), f"w{i}"))
        nodes.append(helper.make_node("MatMul", [f"x{i}", f"w{i}"], [f"y{i}"]))
        nodes.append(helper.make_node("Tanh", [f"y{i}"], [f"x{i + 1}"]))
    first = helper.make_tensor_value_info("x0", onnx.TensorProto.FLOAT, [1, len(matrices[0])])
    last = helper.make_tensor_value_info(f"y{i}", onnx.TensorProto.FLOAT, [1, matrix.shape[1]])
    graph = helper.make_graph(nodes[:-1], "stand-in", [first], [last], weights)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7), path
    )


def main() -> None:
    robot, random = Robot.load(), np.random.default_rng(0)
    for width, layout in LAYOUTS.items():
        with tempfile.TemporaryDirectory() as folder:
            for name, widths in zip(FILES, ((width, *_ENCODER), _DECODER), strict=True):
                layers = [random.normal(0, 0.01, shape) for shape in pairwise(widths)]
                save_network(Path(folder, name), layers)
            tracker = load_tracker(folder)
        # Random weights cannot balance, so this runs the validator's loop without its checks.
        worlds = Worlds(robot, tracker)
        frames = WINDOW_FRAMES + HOLD_FRAMES
        stand, times = Motion.still(robot.stand(), frames), []
        for _ in range(3):
            worlds.place(stand)
            began = time.process_time()
            for command in worlds.nominal.commands(stand, 0, frames * TICKS_PER_FRAME):
                worlds.tick(command)
            times.append(time.process_time() - began)
        print(
            f"{layout.variant}: looks {tracker.look_ahead} frames ahead; {1e3 * min(times):.0f} ms "
            f"for a plan of {WINDOW_FRAMES / FPS:.1f} s"
        )


if __name__ == "__main__":
    main()

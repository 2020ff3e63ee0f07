"""SONIC's two files with random weights, laid out as NVIDIA's exporter lays them out.

The facts are from gear_sonic/config/actor_critic and gear_sonic/utils/inference_helpers.py in
NVlabs/GR00T-WholeBodyControl.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

from motion_gen.generate.ardy.graph.builder import Graph, Value, join
from motion_gen.sim.trackers.sonic import FILES, LAYOUTS
from motion_gen.sim.trackers.sonic_graph import Layer, as_token, perceptron

# Of the default policy, in joint-tracking mode.
ENCODER, DECODER = (640, 2048, 1024, 512, 512, 64), (994, 2048, 2048, 1024, 1024, 512, 512, 29)
SONIC_WEIGHTS = sum(a * b for widths in (ENCODER, DECODER) for a, b in pairwise(widths))
_OTHER_MODES_INPUTS = (267, 840)  # teleoperation's and SMPL's, as wide as theirs


def write_random_sonic(
    folder: Path,
    width: int = 1762,
    encoder: Sequence[int] = ENCODER,
    decoder: Sequence[int] = DECODER,
) -> Path:
    """`width` is of the encoder's input, and picks the release. Both files take one robot."""
    random = np.random.default_rng(0)

    def layers(*widths: int) -> list[Layer]:
        drawn = (random.normal(0, (2 / a) ** 0.5, (b, a + 1)) for a, b in pairwise(widths))
        return [(each[:, 1:].astype("f4"), each[:, 0].astype("f4")) for each in drawn]

    given, at = Graph().input("obs_dict", np.float32, [1, width]), LAYOUTS[width].orientations_at
    rows = given.part(4, 584).reshape(1, 10, 58), given.part(at, at + 60).reshape(1, 10, 6)
    tokens = [as_token(perceptron(join(rows, axis=2).reshape(1, -1), layers(*encoder)))]
    for inputs in _OTHER_MODES_INPUTS:
        tokens.append(as_token(perceptron(given.part(-inputs), layers(inputs, *encoder[1:]))))
    _save(folder / FILES[0], join(tokens, axis=0).take(given.part(0, 1).reshape(1).cast(np.int64)))

    given = Graph().input("obs_dict", np.float32, [1, decoder[0]])
    _save(folder / FILES[1], perceptron(given.reshape(1, -1), layers(*decoder)))
    return folder


def _save(path: Path, result: Value) -> None:
    graph = result.graph
    output = helper.make_tensor_value_info(result.name, onnx.TensorProto.FLOAT, [1, None])
    whole = helper.make_graph(graph.nodes, path.stem, graph.inputs, [output], graph.tensors())
    opsets = [helper.make_opsetid("", 13)]
    onnx.save(helper.make_model(whole, opset_imports=opsets, ir_version=7), path)

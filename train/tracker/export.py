"""The actor and its estimator as one ONNX file, from the tracker's memory to its output."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper
from torch import Tensor

from motion_gen.core.files import atomic_path
from motion_gen.sim.trackers.builtin import OUTPUTS, BuiltinTracker

from .actor_critic import AVERAGE, INPUTS, READS, SIGNS, ActorCritic, Perceptron


def export(student: ActorCritic, path: Path) -> None:
    weights = {
        "reads": READS,
        "signs": SIGNS,
        "mean": student.mean.numpy(),
        "average": AVERAGE.flatten(0, 1).numpy(),
        "rows": np.array([-1, INPUTS]),
        "pairs": np.array([-1, 2 * OUTPUTS]),
    }
    nodes = [
        helper.make_node("Flatten", ["memory"], ["flat"]),
        helper.make_node("Gather", ["flat", "reads"], ["read"], axis=1),
        helper.make_node("Mul", ["read", "signs"], ["both"]),
        helper.make_node("Sub", ["both", "mean"], ["centred"]),
        helper.make_node("Reshape", ["centred", "rows"], ["inputs"]),
        *_layers("actor", student.actor, student.whitening, weights),
        *_layers("estimator", student.estimator, student.whitening, weights),
        helper.make_node("Concat", ["actor", "estimator"], ["answers"], axis=1),
        helper.make_node("Reshape", ["answers", "pairs"], ["paired"]),
        helper.make_node("MatMul", ["paired", "average"], ["output"]),
    ]
    memory, output = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["batch", *shape])
        for name, shape in zip(("memory", "output"), BuiltinTracker.shapes, strict=True)
    )
    values = [numpy_helper.from_array(array, name) for name, array in weights.items()]
    graph = helper.make_graph(nodes, "tracker", [memory], [output], values)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
    with atomic_path(path) as draft:
        onnx.save(model, draft)


def _layers(
    name: str, network: Perceptron, whitening: Tensor, weights: dict[str, np.ndarray]
) -> list[NodeProto]:
    """From "inputs" to `name`, with the whitening folded into the first. Adds to `weights`."""
    nodes, last = [], "inputs"
    parameters = [parameter.detach() for parameter in network.parameters()]
    for number, (weight, bias) in enumerate(zip(parameters[::2], parameters[1::2], strict=True)):
        w, b, total, active = (f"{name}.{number}.{part}" for part in ("w", "b", "sum", "elu"))
        weights[w] = (weight.T if number else whitening @ weight.T).numpy()
        weights[b] = bias.numpy()
        nodes.append(helper.make_node("Gemm", [last, w, b], [total]))
        nodes.append(helper.make_node("Elu", [total], [active]))
        last = active
    return [*nodes[:-1], helper.make_node("Identity", [total], [name])]

"""A policy's ONNX graph with its large matrices in 8 bits, which a CPU runs much faster."""

from __future__ import annotations

import numpy as np
import onnx
from onnx import helper, numpy_helper

from motion_gen.generate.ardy.graph.builder import MICROSOFT, Graph, Value, join
from motion_gen.generate.ardy.graph.linear import integer_codes

_LEAST_WEIGHTS = 100_000  # of a matrix; smaller ones cost little, and the last matters most


def quantized(model: onnx.ModelProto) -> onnx.ModelProto:
    graph = Graph(prefix="int8.")
    opsets = {each.domain: each.version for each in model.opset_import} | {MICROSOFT: 1}
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    hidden: set[str] = set()  # the values that come after a large product
    for node in model.graph.node:
        weight, is_hidden = _large_weight(node, stored), not hidden.isdisjoint(node.input)
        if weight is not None or is_hidden:
            hidden.update(node.output)
        if weight is None:
            graph.nodes.append(node)
            continue
        x, _, *bias = (Value(graph, name) for name in node.input)
        y = _product(x, weight) if is_hidden else _fine_product(x, weight, opsets[""])
        graph.output(node.output[0], sum(bias, y))

    inputs = [given for given in model.graph.input if given.name not in stored]
    used = {name for node in graph.nodes for name in node.input}
    tensors = [tensor for name, tensor in stored.items() if name in used] + graph.tensors()
    return helper.make_model(
        helper.make_graph(graph.nodes, model.graph.name, inputs, model.graph.output, tensors),
        opset_imports=[helper.make_opsetid(*each) for each in opsets.items()],
        ir_version=model.ir_version,
    )


def _product(x: Value, weight: np.ndarray) -> Value:
    codes, scale = map(x.graph.weight, integer_codes(weight))
    return x.apply("DynamicQuantizeMatMul", codes, scale, domain=MICROSOFT)


def _fine_product(x: Value, weight: np.ndarray, opset: int) -> Value:
    """For a first layer, whose inputs and their weights differ too much in size for 8 bits.

    Each input takes on its weights' size, and then has 16 bits, as two rows of 8.
    """
    sizes = np.abs(weight).max(axis=0) + np.float32(1e-12)
    x, (codes, scale) = x * sizes, map(x.graph.weight, integer_codes(weight / sizes))
    step = x.apply("Abs").apply("ReduceMax", keepdims=0) / 127.0 + 1e-12
    steps = x / step
    coarse = steps.apply("Round")
    fine = ((steps - coarse) * 254.0).apply("Round")
    rows = (join([coarse, fine], axis=0) + 128.0).cast(np.uint8)
    given = codes, step, scale, np.array(128, np.uint8)
    both = rows.apply("MatMulIntegerToFloat", *given, domain=MICROSOFT)
    most, rest = x.graph.node("Split", [both], 2, num_outputs=2 if opset >= 18 else None)
    return most + rest / 254.0


def _large_weight(node: onnx.NodeProto, stored: dict[str, onnx.TensorProto]) -> np.ndarray | None:
    """(outputs, inputs), if the node is a plain product with a large stored matrix."""
    if node.op_type not in ("MatMul", "Gemm") or node.input[1] not in stored:
        return None
    weight = numpy_helper.to_array(stored[node.input[1]])
    given = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    is_plain = given.get("alpha", 1) == given.get("beta", 1) == 1 and not given.get("transA")
    if not is_plain or weight.ndim != 2 or weight.size < _LEAST_WEIGHTS:
        return None
    return weight if given.get("transB") else weight.T

"""SONIC's encoder or decoder as a plain perceptron, which takes any number of robots.

NVIDIA's files are traced for one robot. The encoder's also holds a perceptron for each of three
input modes, runs them all and keeps one answer. Joint tracking, the only mode used here, is first.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from motion_gen.generate.ardy.graph.builder import Graph, Value, finite_scalar_codes

TOKEN_LEVELS = 32
_PRODUCTS = ("MatMul", "Gemm")

Layer = tuple[np.ndarray, np.ndarray]  # an (outputs, inputs) matrix and its bias


def plain_perceptron(model: onnx.ModelProto) -> onnx.ModelProto:
    """It assumes SiLU and `TOKEN_LEVELS`, so check the result against the original."""
    given, wanted, graph = model.graph.input[0], model.graph.output[0], Graph(prefix="plain.")
    ((weight, bias), *later), columns = _first_layers(model.graph), _columns_read(model)
    first, end = columns.min(), columns.max() + 1
    in_order = np.zeros((len(weight), end - first), np.float32)  # a slice is quicker than a gather
    in_order[:, columns - first] = weight
    x = perceptron(Value(graph, given.name).part(first, end), [(in_order, bias), *later])
    is_encoder = any(node.op_type == "Round" for node in model.graph.node)
    graph.output(wanted.name, as_token(x) if is_encoder else x)
    plain = helper.make_graph(graph.nodes, model.graph.name, [given], [wanted], graph.tensors())
    return helper.make_model(plain, opset_imports=model.opset_import, ir_version=model.ir_version)


def perceptron(x: Value, layers: list[Layer]) -> Value:
    for number, layer in enumerate(layers):
        x = x * x.apply("Sigmoid") if number else x
        x = x.apply("Gemm", *map(x.graph.weight, layer), transB=1)
    return x


def as_token(latent: Value) -> Value:
    return finite_scalar_codes(latent, TOKEN_LEVELS) / (TOKEN_LEVELS // 2)


def _first_layers(graph: onnx.GraphProto) -> Iterator[Layer]:
    """Those of the first perceptron: a product that follows no SiLU begins the next."""
    stored = {tensor.name: tensor for tensor in graph.initializer}
    activated = {node.output[0] for node in graph.node if node.op_type == "Mul"}
    sums = {name: node for node in graph.node if node.op_type == "Add" for name in node.input}
    for number, node in enumerate(each for each in graph.node if each.op_type in _PRODUCTS):
        if number and node.input[0] not in activated:
            return
        has_bias = node.op_type == "Gemm"  # a MatMul's is in the sum that follows it
        names = [*node.input, *(() if has_bias else sums[node.output[0]].input)]
        weight, bias = (numpy_helper.to_array(stored[name]) for name in names if name in stored)
        yield (weight if has_bias else weight.T), bias


def _columns_read(model: onnx.ModelProto) -> np.ndarray:
    """Which input goes to each of the first layer's, found by sending their numbers through."""
    nodes, given = list(model.graph.node), model.graph.input[0]
    first = next(number for number, node in enumerate(nodes) if node.op_type in _PRODUCTS)
    used = {name for node in nodes[:first] for name in node.input}
    stored = [tensor for tensor in model.graph.initializer if tensor.name in used]
    read = helper.make_tensor_value_info(nodes[first].input[0], onnx.TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes[:first], "columns", [given], [read], stored)
    part = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    numbers = np.arange(given.type.tensor_type.shape.dim[1].dim_value, dtype=np.float32)
    session = onnxruntime.InferenceSession(part.SerializeToString(), None, ["CPUExecutionProvider"])
    return session.run(None, {given.name: numbers[None]})[0].ravel().astype(np.int64)

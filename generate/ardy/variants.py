"""Rewrites of the exported `denoise` graph for each kind of hardware.

Only the matrix products inside the transformer layers change. They hold nearly all the weights,
and everything else, attention scores included, stays float32.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, numpy_helper
from onnx.helper import make_node, make_opsetid

from motion_gen.core.files import atomic_path

_HALF = ".half"
Store = Callable[[np.ndarray], str]  # adds a constant to the graph, and gives its name


def derive(source: Path, variant: str, target: Path) -> None:
    """Writes the `streamed`, `int8` or `fp16` form of a graph, beside it."""
    model = onnx.load(source, load_external_data=variant != "streamed")
    graph = model.graph
    stored = {tensor.name.removesuffix(_HALF): tensor for tensor in graph.initializer}
    added: list[TensorProto] = []

    def store(values: np.ndarray) -> str:
        added.append(numpy_helper.from_array(values, f"{variant}.{len(added)}"))
        return added[-1].name

    nodes: list[NodeProto] = []
    for node in graph.node:
        name = node.input[1] if node.op_type == "Gemm" else ""
        if "layers." not in name or name not in stored:
            nodes.append(node)
        elif variant == "streamed":
            nodes += _streamed(node)
        else:
            weight = numpy_helper.to_array(stored[name]).astype(np.float32, copy=False)
            nodes += {"int8": _int8, "fp16": _fp16}[variant](node, weight, store)
    if variant == "int8":
        model.opset_import.append(make_opsetid("com.microsoft", 1))
    _rebuild(model, nodes, [*graph.initializer, *added])
    with atomic_path(target) as draft:
        save_model(model, draft)
        for data in draft.parent.glob("*.data"):
            data.replace(target.parent / data.name)


def store_as_half(model: onnx.ModelProto) -> None:
    """Stores as float16 each matrix that loses nothing by it. Loading casts it back."""
    casts = []
    for tensor in model.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.ndim > 1 and np.abs(values).max() < 6e4:
            half = values.astype(np.float16)
            if np.array_equal(values, half):
                tensor.CopyFrom(numpy_helper.from_array(half, name + _HALF))
                casts.append(make_node("Cast", [name + _HALF], [name], to=TensorProto.FLOAT))
    _rebuild(model, [*casts, *model.graph.node], list(model.graph.initializer))


def save_model(model: onnx.ModelProto, path: Path) -> None:
    """Weights go in a file of their own, which ONNX Runtime maps instead of copying."""
    onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.data")
    for data in path.parent.glob(f"{path.stem}.data"):
        data.chmod(path.stat().st_mode)  # onnx would keep it from other users


def _streamed(node: NodeProto) -> Iterator[NodeProto]:
    """(W xᵀ)ᵀ. With few rows this reads W once, in place, while x Wᵀ must repack it first."""
    (x, weight, bias), (y,) = node.input, node.output
    yield make_node("Gemm", [weight, x], [y + ".columns"], transB=1)
    yield make_node("Transpose", [y + ".columns"], [y + ".rows"], perm=[1, 0])
    yield make_node("Add", [y + ".rows", bias], [y])


def _int8(node: NodeProto, weight: np.ndarray, store: Store) -> Iterator[NodeProto]:
    """Weights are scaled per output; activations are quantised as they come."""
    x, _, bias = node.input
    scale = np.maximum(np.abs(weight).max(axis=1), np.float32(1e-12)) / 127
    codes = np.rint(weight / scale[:, None]).astype(np.int8).T
    inputs = [x, store(codes), store(scale), store(np.zeros((), np.int8)), bias]
    yield make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft")


def _fp16(node: NodeProto, weight: np.ndarray, store: Store) -> Iterator[NodeProto]:
    (x, _, bias), (y,) = node.input, node.output
    yield make_node("Cast", [x], [y + ".in"], to=TensorProto.FLOAT16)
    yield make_node("MatMul", [y + ".in", store(weight.astype(np.float16).T)], [y + ".out"])
    yield make_node("Cast", [y + ".out"], [y + ".float"], to=TensorProto.FLOAT)
    yield make_node("Add", [y + ".float", bias], [y])


def _rebuild(model: onnx.ModelProto, nodes: list[NodeProto], tensors: list[TensorProto]) -> None:
    """Gives the model those of `nodes` and `tensors` that its outputs depend on."""
    graph, kept = model.graph, []
    used = {output.name for output in graph.output}
    for node in reversed(nodes):
        if used.intersection(node.output):
            used.update(node.input)
            kept.append(node)
    tensors = [tensor for tensor in tensors if tensor.name in used]
    graph.CopyFrom(
        onnx.helper.make_graph(kept[::-1], graph.name, graph.input, graph.output, tensors)
    )

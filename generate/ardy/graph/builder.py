"""Writing an ONNX graph as arithmetic on `Value`s."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

MICROSOFT = "com.microsoft"  # the domain of ONNX Runtime's own operators
_OPSETS = {"": 17, MICROSOFT: 1}  # JetPack 6's TensorRT reads opset 17
_END = 2**31 - 1


@dataclass(frozen=True)
class Value:
    """A tensor in a `Graph`. Arithmetic on it adds nodes; a number or array becomes a constant."""

    graph: Graph
    name: str

    def __add__(self, other: Operand) -> Value:
        return self.graph.op("Add", self, other)

    def __sub__(self, other: Operand) -> Value:
        return self.graph.op("Sub", self, other)

    def __mul__(self, other: Operand) -> Value:
        return self.graph.op("Mul", self, other)

    def __truediv__(self, other: Operand) -> Value:
        return self.graph.op("Div", self, other)

    def __matmul__(self, other: Operand) -> Value:
        return self.graph.op("MatMul", self, other)

    def apply(self, kind: str, *others: Operand, **attributes: Any) -> Value:
        return self.graph.op(kind, self, *others, **attributes)

    def reshape(self, *shape: int) -> Value:
        """A size of 0 stays as it is, and -1 is whatever is left."""
        return self.apply("Reshape", np.array(shape))

    def part(self, start: int, stop: int = _END, axis: int = -1) -> Value:
        """The slice `start:stop` along an axis."""
        return self.apply("Slice", np.array([start]), np.array([stop]), np.array([axis]))

    def take(self, indices: Value, axis: int = 0) -> Value:
        return self.apply("Gather", indices, axis=axis)

    def split(self, sizes: Sequence[int]) -> list[Value]:
        """Along the last axis."""
        return self.graph.node("Split", [self, np.array(sizes)], len(sizes), axis=-1)

    def cast(self, dtype: type) -> Value:
        return self.apply("Cast", to=_element_type(dtype))


Operand = Value | np.ndarray | float | None  # None leaves out an optional input


def join(values: Sequence[Value], axis: int) -> Value:
    return values[0].graph.op("Concat", *values, axis=axis)


def finite_scalar_codes(raw: Value, levels: int) -> Value:
    """Finite scalar quantisation: each number as one of so many whole numbers around zero."""
    reach, offset = (levels - 1) * 1.001 / 2, 0.5 * (levels % 2 == 0)
    return ((raw + math.atanh(offset / reach)).apply("Tanh") * reach - offset).apply("Round")


class Graph:
    """Nodes in the order in which they run, with their inputs, constants and outputs.

    `weights` are kept apart from the small `constants`, so that each back end can place them once,
    on its own device, however many nodes or graphs read them.
    """

    def __init__(self, prefix: str = "") -> None:
        """`prefix` starts every name, to tell them from those of nodes made elsewhere."""
        self._prefix = prefix
        self.nodes: list[onnx.NodeProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[str] = []
        self.constants: dict[str, np.ndarray] = {}
        self.weights: dict[str, np.ndarray] = {}
        self._names = (f"{prefix}v{number}" for number in count())
        self._known: dict[tuple[str, tuple[int, ...], bytes], str] = {}

    def input(self, name: str, dtype: type, shape: Sequence[int | str]) -> Value:
        self.inputs.append(helper.make_tensor_value_info(name, _element_type(dtype), shape))
        return Value(self, name)

    def output(self, name: str, value: Value) -> Value:
        self.nodes.append(helper.make_node("Identity", [value.name], [name]))
        self.outputs.append(name)
        return Value(self, name)

    def weight(self, values: np.ndarray) -> Value:
        name = f"{self._prefix}w{len(self.weights)}"  # the same however far a loop is unrolled
        self.weights[name] = np.ascontiguousarray(values)
        return Value(self, name)

    def op(self, kind: str, *inputs: Operand, **attributes: Any) -> Value:
        return self.node(kind, inputs, 1, **attributes)[0]

    def node(
        self, kind: str, inputs: Sequence[Operand], outputs: int, **attributes: Any
    ) -> list[Value]:
        names = [next(self._names) for _ in range(outputs)]
        self.nodes.append(helper.make_node(kind, map(self._name, inputs), names, **attributes))  # type: ignore[arg-type]
        return [Value(self, name) for name in names]

    def scan(
        self, body: Callable[[Value, Value], Value], state: Value, rows: Value, unroll: int | None
    ) -> Value:
        """`state = body(state, row)` for each of the `rows`, as a loop or `unroll` times over."""
        if unroll:
            for index in range(unroll):
                state = body(state, rows.part(index, index + 1, axis=0).reshape(-1))
            return state
        outer, self.nodes = self.nodes, []
        given = [Value(self, next(self._names)) for _ in range(2)]
        result = body(*given)
        inputs = [_floats(value.name) for value in given]
        loop = helper.make_graph(self.nodes, "iteration", inputs, [_floats(result.name)])
        self.nodes = outer
        return self.op("Scan", state, rows, body=loop, num_scan_inputs=1)

    def tensors(self) -> list[onnx.TensorProto]:
        """The constants and weights with their values, for a model that holds them itself."""
        return [numpy_helper.from_array(v, n) for n, v in (self.constants | self.weights).items()]

    def model(self, weights_as_inputs: bool) -> bytes:
        """The serialised model, without the weights' values: inputs or external initializers."""
        inputs = list(self.inputs)
        stored = [numpy_helper.from_array(values, name) for name, values in self.constants.items()]
        for name, values in self.weights.items():
            kind = _element_type(values.dtype.type)
            if weights_as_inputs:
                inputs.append(helper.make_tensor_value_info(name, kind, values.shape))
            else:
                tensor = onnx.TensorProto(name=name, data_type=kind, dims=values.shape)
                tensor.data_location = onnx.TensorProto.EXTERNAL
                tensor.external_data.add(key="location", value=name)
                stored.append(tensor)
        outputs = [_floats(name) for name in self.outputs]
        graph = helper.make_graph(self.nodes, "step", inputs, outputs, stored)
        opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def _name(self, operand: Operand) -> str:
        if operand is None:
            return ""
        if isinstance(operand, Value):
            return operand.name
        values = operand if isinstance(operand, np.ndarray) else np.array(operand, np.float32)
        key = values.dtype.str, values.shape, values.tobytes()
        if key not in self._known:
            self._known[key] = next(self._names)
            self.constants[self._known[key]] = values
        return self._known[key]


Tensors = Mapping[str, np.ndarray]


def _element_type(dtype: type) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


def _floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)

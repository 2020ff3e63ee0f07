"""A step's ONNX graph run by torch, for a machine whose CUDA comes with torch."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import Tensor
from torch.nn import functional

from .backend import BackendUnusable, StepResult
from .checkpoint import Checkpoint
from .graph.builder import Graph, Tensors
from .graph.inputs import Step, arrange
from .graph.step import step_graph
from .graph.transformer import Target

_TYPES = {TensorProto.FLOAT: torch.float32, TensorProto.FLOAT16: torch.float16}


def _attend(q: Tensor, k: Tensor, v: Tensor, *optional: Tensor, num_heads: int) -> Tensor:
    q, k, v = (each.unflatten(2, (num_heads, -1)).transpose(1, 2) for each in (q, k, v))
    mixed = functional.scaled_dot_product_attention(q, k, v, attn_mask=optional[-1])
    return mixed.transpose(1, 2).flatten(2)


def _slice(x: Tensor, start: list[int], stop: list[int], axis: list[int]) -> Tensor:
    return x[(slice(None),) * (axis[0] % x.ndim) + (slice(*start, *stop),)]


def _normalise(x: Tensor, gain: Tensor, bias: Tensor, epsilon: float) -> Tensor:
    return functional.layer_norm(x, gain.shape, gain, bias, epsilon)


# The operators that `step_graph` uses, as far as it uses them.
_OPERATORS: dict[str, Callable[..., Any]] = {
    **{
        name: getattr(torch, name.lower())
        for name in "Add Sub Mul Div MatMul Sqrt Sin Cos Tanh Relu Round Clip Less Where".split()  # noqa: SIM905
    },
    "Cast": lambda x, to: x.to(_TYPES[to]),
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "Gather": lambda x, indices, axis: x.index_select(axis, indices),
    "Gelu": functional.gelu,
    "Gemm": lambda *given, transB: functional.linear(*given),
    "Identity": lambda x: x,
    "LayerNormalization": _normalise,
    "MultiHeadAttention": _attend,
    "Reshape": lambda x, shape: x.reshape([size or x.shape[i] for i, size in enumerate(shape)]),
    "SkipLayerNormalization": lambda x, y, *norm, epsilon: _normalise(x + y, *norm, epsilon),  # type: ignore[call-arg]
    "Slice": _slice,
    "Split": lambda x, sizes, axis: x.split(sizes, axis),
}


class TorchBackend:
    """A `Backend` that, on a GPU, captures each size of step as one CUDA graph when it meets it."""

    def __init__(self, model: Checkpoint, precision: str, device: str) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise BackendUnusable("torch finds no CUDA device")
        self._model, self._target, self._device = model, Target(precision, gpu=True), device
        self._weights: dict[str, Tensor] = {}
        self._pool = torch.cuda.graph_pool_handle() if device == "cuda" else None
        self._programs: dict[int, _Program] = {}  # by the number of iterations
        self._replays: dict[tuple[tuple[int, ...], ...], _Replay] = {}  # by the inputs' shapes

    def run(self, step: Step) -> StepResult:
        inputs = arrange(self._model.config, step, padded=True)
        shapes = tuple(values.shape for values in inputs.values())
        if shapes not in self._replays:
            program = self._program(len(step.updates))
            self._replays[shapes] = _Replay(program, _placed(inputs, self._device), self._pool)
        return self._replays[shapes](inputs)

    def _program(self, iterations: int) -> _Program:
        if iterations not in self._programs:
            graph = step_graph(self._model, self._target, unroll=iterations)
            self._weights = self._weights or _placed(graph.weights, self._device)
            self._programs[iterations] = _Program(graph, self._weights, self._device)
        return self._programs[iterations]


class _Program:
    """A graph's nodes as calls of torch."""

    def __init__(self, graph: Graph, weights: dict[str, Tensor], device: str) -> None:
        self._outputs = graph.outputs
        self._stored: dict[str, Any] = {"": None, **weights}
        for name, values in graph.constants.items():  # the integers are sizes and axes
            whole = values.dtype == np.int64
            self._stored[name] = values.tolist() if whole else torch.tensor(values, device=device)
        self._calls = [
            (node, {each.name: helper.get_attribute_value(each) for each in node.attribute})
            for node in graph.nodes
        ]

    def __call__(self, inputs: dict[str, Tensor]) -> list[Tensor]:
        values = self._stored | inputs
        for node, options in self._calls:
            result = _OPERATORS[node.op_type](*(values[name] for name in node.input), **options)
            results = result if isinstance(result, tuple) else [result]
            values.update(zip(node.output, results, strict=True))
        return [values[name] for name in self._outputs]


class _Replay:
    """One size of step, on buffers that never move. All sizes share the scratch memory `pool`."""

    def __init__(self, program: _Program, buffers: dict[str, Tensor], pool: Any) -> None:
        self._program, self._buffers = program, buffers
        self._graph: torch.cuda.CUDAGraph | None = None
        if buffers["noise"].is_cuda:
            warm_up = torch.cuda.Stream()  # capture needs cuBLAS set up, off the default stream
            warm_up.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(warm_up):
                program(buffers)
            torch.cuda.current_stream().wait_stream(warm_up)
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph, pool, capture_error_mode="thread_local"):
                self._outputs = program(buffers)

    def __call__(self, inputs: Tensors) -> StepResult:
        for name, values in inputs.items():
            self._buffers[name].copy_(torch.tensor(values))
        if self._graph is None:
            self._outputs = self._program(self._buffers)
        else:
            self._graph.replay()
        return StepResult(*(output.cpu().numpy() for output in self._outputs))


def _placed(tensors: Tensors, device: str) -> dict[str, Tensor]:
    return {name: torch.tensor(values, device=device) for name, values in tensors.items()}

"""The transformer that all four of ARDY's networks are made of, on a matrix of rows."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..checkpoint import Weights
from ..config import Transformer
from . import linear
from .builder import MICROSOFT, Graph, Value

HIDDEN = -1e4  # an attention bias that hides a key; finite, in float16 too


class Target(NamedTuple):
    """What a graph is built for."""

    precision: str = "float32"  # of the weights in the denoiser's layers: or fp16, int8, int4
    gpu: bool = False
    fused: bool = True  # with ONNX Runtime's own operators, which TensorRT lacks

    @property
    def dtype(self) -> type:
        """Of the values between the layers."""
        half = self.precision == "fp16" or (self.gpu and self.precision != "float32")
        return np.float16 if half else np.float32

    def linear(self, graph: Graph, weight: np.ndarray, bias: np.ndarray) -> linear.Linear:
        if self.precision in ("float32", "fp16"):
            return linear.dense(graph, weight, bias, self.dtype)
        if self.precision == "int8" and not self.gpu:
            return linear.integer(graph, weight, bias)
        return linear.packed(graph, weight, bias, self.dtype, int(self.precision[3:]))


def sinusoids(positions: np.ndarray, width: int) -> np.ndarray:
    """The (n, width) codes of positions, which may be negative."""
    angles = positions[:, None] * 1e4 ** (-np.arange(0, width, 2) / width)
    return np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, width).astype(np.float32)


class Layer:
    """Attention, then a feed-forward block, each added to its input and normalised."""

    def __init__(self, graph: Graph, weights: Weights, sizes: Transformer, target: Target) -> None:
        self._width, self._heads, self._target = sizes.latent_dim, sizes.num_heads, target
        width, hidden = sizes.latent_dim, sizes.ff_size
        self._project, self._merge, self._widen, self._narrow = (
            target.linear(graph, *weights.layer(name, *shape))
            for name, shape in (
                ("self_attn.in_proj_", (3 * width, width)),
                ("self_attn.out_proj.", (width, width)),
                ("linear1.", (hidden, width)),
                ("linear2.", (width, hidden)),
            )
        )
        self._norms = [
            [graph.weight(each.astype(target.dtype)) for each in weights.layer(name, width)]
            for name in ("norm1.", "norm2.")
        ]

    def __call__(self, x: Value, bias: Value, wanted: Value | None) -> Value:
        queries, keys, values = (
            self._project(x).reshape(1, -1, 3 * self._width).split([self._width] * 3)
        )
        if wanted:
            x, queries, bias = x.take(wanted), queries.take(wanted, 1), bias.take(wanted, 2)
        mixed = self._attend(queries, keys, values, bias).reshape(-1, self._width)
        x = self._normalise(x, self._merge(mixed), self._norms[0])
        return self._normalise(x, self._narrow(self._gelu(self._widen(x))), self._norms[1])

    def _attend(self, queries: Value, keys: Value, values: Value, bias: Value) -> Value:
        """Scores are float32, in the fused kernels too: trained weights overflow float16."""
        if self._target.fused:
            given = keys, values, None, None, bias
            return queries.apply(
                "MultiHeadAttention", *given, domain=MICROSOFT, num_heads=self._heads
            )
        size = self._width // self._heads
        q, k, v = (
            each.cast(np.float32).reshape(-1, self._heads, size).apply("Transpose", perm=order)
            for each, order in ((queries, [1, 0, 2]), (keys, [1, 2, 0]), (values, [1, 0, 2]))
        )
        shares = (q @ k * size**-0.5 + bias.cast(np.float32)).apply("Softmax", axis=-1)
        return (shares @ v).apply("Transpose", perm=[0, 2, 1, 3]).cast(self._target.dtype)

    def _normalise(self, x: Value, change: Value, norm: list[Value]) -> Value:
        if self._target.fused and self._target.gpu:  # on a CPU the two operators are quicker
            return x.apply("SkipLayerNormalization", change, *norm, domain=MICROSOFT, epsilon=1e-5)
        return (x + change).apply("LayerNormalization", *norm, epsilon=1e-5)

    def _gelu(self, x: Value) -> Value:
        if self._target.fused:
            return x.apply("Gelu", domain=MICROSOFT)
        root_half, one, half = np.array([[0.5**0.5], [1], [0.5]], self._target.dtype)
        return x * ((x * root_half).apply("Erf") + one) * half


class Stack:
    """A transformer encoder: float32 rows to float32 rows."""

    def __init__(
        self, graph: Graph, weights: Weights, sizes: Transformer, depth: int, target: Target
    ) -> None:
        self._dtype = target.dtype
        self._layers = [
            Layer(graph, weights.under(f"seqTransEncoder.layers.{index}."), sizes, target)
            for index in range(depth)
        ]

    def __call__(self, x: Value, bias: Value, wanted: Value | None = None) -> Value:
        """`bias`, (1, 1, rows, rows), is added to the attention scores.

        With the indices of the `wanted` rows, the last layer works out only those.
        """
        x, bias = x.cast(self._dtype), bias.cast(self._dtype)
        for layer in self._layers:
            x = layer(x, bias, wanted if layer is self._layers[-1] else None)
        return x.cast(np.float32)

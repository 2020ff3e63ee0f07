"""A linear layer, x Wᵀ + b on rows, with its weights in float32, float16, 8 bits or 4 bits."""

from __future__ import annotations

import platform
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from .builder import MICROSOFT, Graph, Value

Linear = Callable[[Value], Value]
_BLOCK = {8: 128, 4: 32}  # by bits: how many weights of a row share a scale


def dense(
    graph: Graph, weight: np.ndarray, bias: np.ndarray | None = None, dtype: type = np.float32
) -> Linear:
    given = [each for each in (weight, bias) if each is not None]
    stored = [graph.weight(each.astype(dtype, copy=False)) for each in given]
    return lambda x: x.apply("Gemm", *stored, transB=1)


def integer(graph: Graph, weight: np.ndarray, bias: np.ndarray) -> Linear:
    """For a CPU: products of 8-bit integers, with a scale for each output and each row of x."""
    stored, offset = [graph.weight(each) for each in integer_codes(weight)], graph.weight(bias)

    def product(x: Value) -> Value:
        peak = x.apply("Abs").apply("ReduceMax", axes=[1])  # the operator has one scale for all
        return (x / peak).apply("DynamicQuantizeMatMul", *stored, domain=MICROSOFT) * peak + offset

    return product


def integer_codes(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An (outputs, inputs) matrix as int8 codes, (inputs, outputs), and each output's scale."""
    scale = _nonzero(np.maximum(weight.max(axis=1), -weight.min(axis=1))) / _largest_code()
    codes = weight / scale[:, None]
    return np.rint(codes, out=codes).astype(np.int8).T, scale


def packed(graph: Graph, weight: np.ndarray, bias: np.ndarray, dtype: type, bits: int) -> Linear:
    """Weights of 8 or 4 bits, scaled in blocks, which the product unpacks as it reads them."""
    (outputs, inputs), block, zero = weight.shape, _BLOCK[bits], 2 ** (bits - 1)
    blocks = np.pad(weight, [(0, 0), (0, -inputs % block)]).reshape(outputs, -1, block)
    # There is one more negative code than positive, so the largest weight gets the lowest.
    peak = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=-1)[..., None], axis=-1)
    scale = _nonzero(peak) / -zero
    codes = np.clip(np.rint(blocks / scale) + zero, 0, 2 * zero - 1).astype(np.uint8)
    if bits == 4:
        codes = codes[..., ::2] | codes[..., 1::2] << 4
    stored = graph.weight(codes), graph.weight(scale[..., 0].astype(dtype))
    offset = graph.weight(bias.astype(dtype))
    sizes = {"K": inputs, "N": outputs, "bits": bits, "block_size": block, "accuracy_level": 4}
    return lambda x: x.apply("MatMulNBits", *stored, domain=MICROSOFT, **sizes) + offset


def _nonzero(values: np.ndarray) -> np.ndarray:
    return np.where(values == 0, np.float32(1), values)


@cache
def _largest_code() -> int:
    """Without VNNI, x86 adds two products in 16 bits, which codes beyond ±63 would overflow."""
    processors = Path("/proc/cpuinfo")
    has_vnni = processors.exists() and "vnni" in processors.read_text()
    return 63 if platform.machine() in ("x86_64", "AMD64") and not has_vnni else 127

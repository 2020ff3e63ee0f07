"""Rebuilds arrays from how NumPy, joblib and PyTorch describe them in a pickle."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from motion_gen.core.errors import quoted

from ..clip import MOST_BYTES
from .pickle_data import MOST_OPCODES, Call, parse

_MOST_AXES = 5
_TORCH_TYPES = {"FloatStorage": "<f4", "DoubleStorage": "<f8", "HalfStorage": "<f2",
                "LongStorage": "<i8", "IntStorage": "<i4", "BoolStorage": "?"}  # fmt: skip

Storages = Callable[[str], bytes]  # the bytes of a PyTorch file's tensors, by their key


def unpickled(data: bytes) -> Any:
    """Dicts, lists, numbers and text. Anything else stays a description, for `as_array`."""
    return parse(data, _take_joblib_bytes)


def as_array(value: Any, storages: Storages | None = None) -> np.ndarray:
    """Numbers or text. Raises ValueError for any other object."""
    try:
        return _stacked(value, storages)
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError("its pickle is damaged") from error


def is_none(value: Any) -> bool:
    """None, or what `numpy.savez` makes of it."""
    items = _objects(value)
    return value is None or (items is not None and len(items) == 1 and items[0] is None)


def _stacked(value: Any, storages: Storages | None) -> np.ndarray:
    """Nested lists are opened a level at a time: a few bytes can describe a vast or endless one."""
    items, shape = [value], []
    while items and all(isinstance(item, list) or _objects(item) is not None for item in items):
        rows = [item if isinstance(item, list) else _objects(item) or [] for item in items]
        shape.append(len(rows[0]))
        if {len(row) for row in rows} != {shape[-1]}:
            raise ValueError("its rows differ in length")
        if len(shape) > _MOST_AXES or math.prod(shape) > MOST_OPCODES:
            raise ValueError(f"it is over {_MOST_AXES} lists deep, or over {MOST_OPCODES} items")
        items = list(chain.from_iterable(rows))
    if all(isinstance(item, int | float) for item in items):
        return np.array(items, dtype=float).reshape(shape)
    parts: list[np.ndarray] = []
    for item in items:
        parts.append(_array(item, storages))
        if max(parts[-1].nbytes, 8 * parts[-1].size) * len(items) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MOST_BYTES >> 20} MB")
    return np.stack(parts).reshape(*shape, *parts[0].shape) if shape else parts[0]


def _objects(value: Any) -> list[Any] | None:
    """The items of a NumPy array of Python objects."""
    match value:
        case Call("_reconstruct", _, [*_, list(items)]):
            return items
    return None


def _array(value: Any, storages: Storages | None) -> np.ndarray:
    match value:
        case str() | int() | float():
            return np.array(value)
        case Call("_reconstruct", _, [_, shape, dtype, in_columns, data]):
            return _from_bytes(data, dtype, shape, "F" if in_columns else "C")
        case Call("_frombuffer" | "NumpyArrayWrapper", [data, dtype, shape, order, *_]):
            return _from_bytes(data, dtype, shape, order)
        case Call("scalar", [dtype, data]):
            return _from_bytes(data, dtype, [], "C")
        case Call("_rebuild_tensor_v2", [Call("persistent_id", stored), *view]) if storages:
            return _tensor(storages(stored[2]), _TORCH_TYPES[stored[1].name], *view[:3])
    kind = value.name if isinstance(value, Call) else type(value).__name__
    raise ValueError(f"it is a pickled {quoted(kind)}, and only plain arrays are read")


def _from_bytes(data: Any, dtype: Call, shape: list[int], order: Any) -> np.ndarray:
    if isinstance(data, Call) and data.name in ("encode", "bytes"):  # bytes before protocol 3
        data = data.arguments[0] if data.arguments else ""
    raw = data.encode("latin-1") if isinstance(data, str) else data
    return np.frombuffer(raw, _dtype(dtype)).reshape(shape, order=order)


def _dtype(described: Call) -> np.dtype:
    code, byte_order = described.arguments[0], described.state[1]
    if not re.fullmatch(r"[biufUS]\d{1,4}", code) or byte_order not in ("<", ">", "|", "="):
        raise ValueError("it holds something other than numbers or text")
    return np.dtype(byte_order + code)


def _tensor(data: bytes, code: str, start: int, shape: list[int], steps: list[int]) -> np.ndarray:
    values = np.frombuffer(data, code)
    if min([start, *shape, *steps]) < 0 or max([start, *shape, *steps]) > MOST_BYTES:
        raise ValueError("its tensor is damaged")
    last = start + sum((size - 1) * step for size, step in zip(shape, steps, strict=True))
    if last >= len(values):
        raise ValueError("its tensor is cut short")
    strides = [step * values.itemsize for step in steps]
    return np.ndarray(shape, code, data, start * values.itemsize, strides)


def _take_joblib_bytes(built: Any, stream: io.BytesIO) -> None:
    """joblib writes an array's bytes straight after its description, outside the protocol."""
    if not (isinstance(built, Call) and built.name == "NumpyArrayWrapper"):
        return
    dtype, shape = built.state["dtype"], built.state["shape"]
    if len(shape) > _MOST_AXES or not all(isinstance(size, int) and size >= 0 for size in shape):
        raise ValueError("an array has an impossible shape")
    if built.state.get("numpy_array_alignment_bytes"):
        stream.read(stream.read(1)[0])  # padding
    data = stream.read(math.prod(shape) * _dtype(dtype).itemsize)
    built.arguments = [data, dtype, shape, built.state["order"]]

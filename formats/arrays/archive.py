"""A file of named arrays, each checked as it is read, and the writing of npz files."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from motion_gen.core.errors import quoted
from motion_gen.core.joints import Array

from ..clip import JSON_META, MOST_BYTES, Meta, check_numbers
from .pickled_arrays import Storages, as_array, is_none, unpickled

PICKLE_SUFFIXES = (".pkl", ".pickle", ".pt")
_RATE_KEYS = ("fps", "mocap_framerate", "mocap_frame_rate", "frame_rate", "framerate")
_WORLD_RESULT = "smpl_params_global"  # of GVHMR, beside the same in the camera's frame
_MOST_NAMES = 10_000
_TOO_LARGE = f"it unpacks to more than the limit of {MOST_BYTES >> 20} MB"

Loaders = dict[str, Callable[[], np.ndarray | None]]


class Archive:
    """An npz, a pickled dict (plain or joblib's) or a PyTorch file. No pickle's code is run."""

    def __init__(self, path: Path) -> None:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(_TOO_LARGE)
        if path.suffix.lower() in PICKLE_SUFFIXES:
            self._loaders = _pickle_loaders(path)
        else:
            members = _members(path, "an npz")
            self._loaders = {m.removesuffix(".npy"): partial(_npy, path, m) for m in members}
        self.keys = list(self._loaders)

    def optional(self, key: str) -> np.ndarray | None:
        """None if the key is absent, or holds None."""
        try:
            return self._loaders[key]() if key in self._loaders else None
        except (ValueError, MemoryError) as error:
            raise ValueError(f"{key} is damaged or unusable: {error}") from error

    def raw(self, key: str) -> np.ndarray:
        if (values := self.optional(key)) is None:
            raise ValueError(f"it has no array {key}")
        return values

    def numbers(self, key: str, *shape: int | None) -> Array:
        """An array of that shape, where None is any size. A batch of one is unwrapped."""
        values = self.raw(key)
        if values.ndim == len(shape) + 1 and len(values) == 1:
            values = values[0]
        sizes = zip(shape, values.shape, strict=False)
        if values.ndim != len(shape) or any(wanted not in (None, size) for wanted, size in sizes):
            wanted = ", ".join("any" if size is None else str(size) for size in shape)
            raise ValueError(f"{key} has the shape {values.shape}, not ({wanted})")
        if values.dtype.kind not in "biuf":
            raise ValueError(f"{key} does not hold numbers")
        with np.errstate(invalid="ignore"):  # a NaN is named next
            values = np.array(values, dtype=float)
        check_numbers(np.atleast_1d(values), f"{key}, row")
        return values

    def names(self, *keys: str) -> tuple[str, ...]:
        """The texts under the first of `keys` that has any."""
        for key in keys:
            if (values := self.optional(key)) is not None and values.size:
                if values.size > _MOST_NAMES:
                    raise ValueError(f"{key} has over {_MOST_NAMES} names")
                return tuple(values.astype(str).ravel().tolist())
        return ()

    def rate(self) -> float | None:
        """The stored frames a second."""
        return next((float(self.numbers(key)) for key in _RATE_KEYS if key in self.keys), None)

    def meta(self) -> Meta:
        """How the motion was made."""
        meta: Meta = {}
        if "text" in self.keys:
            meta["prompt"] = " | ".join(self.names("text"))
        if "model" in self.keys:
            meta["model"] = str(self.raw("model"))
        for key in JSON_META:
            if key in self.keys:
                meta[key] = json.loads(str(self.raw(key)))
        return meta


def write_archive(path: Path, meta: Meta, **arrays: Any) -> None:
    """An npz. The prompt is stored as `text`, as ARDY does; seed, settings and markers as JSON."""
    stored = {key: value for key, value in meta.items() if value is not None}
    for key, name in (("prompt", "text"), ("model", "model")):
        if key in stored:
            arrays[name] = str(stored[key])
    arrays |= {key: as_json(stored[key]) for key in JSON_META if key in stored}
    with path.open("wb") as file:  # given a name, NumPy would add its own ending
        np.savez(file, **arrays)


def as_json(value: Any) -> str:
    return json.dumps(
        value, default=lambda odd: odd.tolist() if hasattr(odd, "tolist") else str(odd)
    )


def _members(path: Path, kind: str) -> list[str]:
    if not zipfile.is_zipfile(path):
        raise ValueError(f"it is not {kind} file, or it is cut short")
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise ValueError(_TOO_LARGE)
        return archive.namelist()


def _npy(path: Path, member: str) -> np.ndarray | None:
    with zipfile.ZipFile(path) as archive, archive.open(member) as file:
        npy = np.lib.format
        is_first_version = npy.read_magic(file) == (1, 0)
        header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, dtype = header(file)
        if dtype.hasobject:
            values = _unless_none(unpickled(file.read()), None)
            return None if values is None else values.reshape(shape)
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)


def _pickle_loaders(path: Path) -> Loaders:
    storages = None
    if path.suffix.lower() == ".pt":
        members = _members(path, "a PyTorch 1.6 or later")
        top = "".join(members[:1]).partition("/")[0]
        storages, data = partial(_zipped, path, f"{top}/data"), _zipped(path, top, "data.pkl")
    elif (data := path.read_bytes()).startswith(b"x"):  # joblib's usual compression
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(data, MOST_BYTES)
        if unpacker.unconsumed_tail:
            raise ValueError(_TOO_LARGE)
    arrays = _clip_in(unpickled(data)).items()
    return {k: partial(_unless_none, v, storages) for k, v in arrays if isinstance(k, str)}


def _clip_in(content: Any) -> dict[Any, Any]:
    """Some tools put a clip's arrays one level down, under its name or its person's number."""
    if not isinstance(content, dict):
        raise ValueError("its pickle holds no dict of arrays")
    if isinstance(content.get(_WORLD_RESULT), dict):
        return content | content[_WORLD_RESULT]
    if not content or not all(isinstance(value, dict) for value in content.values()):
        return content
    if len(content) > 1:
        first = quoted(str(next(iter(content))))
        raise ValueError(f"it holds {len(content)} clips, such as {first}: save each on its own")
    return next(iter(content.values()))


def _unless_none(value: Any, storages: Storages | None) -> np.ndarray | None:
    return None if is_none(value) else as_array(value, storages)


def _zipped(path: Path, folder: str, name: str) -> bytes:
    with zipfile.ZipFile(path) as archive:
        if not isinstance(name, str) or f"{folder}/{name}" not in archive.namelist():
            raise ValueError("it is not a whole PyTorch file")
        return archive.read(f"{folder}/{name}")

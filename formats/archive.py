"""NumPy's .npz files, read without pickles and with every array checked."""

from __future__ import annotations

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from motion_gen.core.joints import Array

from .clip import MOST_BYTES, Meta, check_numbers


class Archive:
    def __init__(self, path: Path) -> None:
        if not zipfile.is_zipfile(path):
            raise ValueError("it is not an npz file, or it is cut short")
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MOST_BYTES >> 20} MB")
        self.path = path
        self.keys = [member.filename.removesuffix(".npy") for member in members]

    def raw(self, key: str) -> np.ndarray:
        if key not in self.keys:
            raise ValueError(f"it has no array {key}")
        with np.load(self.path, allow_pickle=False) as arrays:
            try:
                return np.asarray(arrays[key])
            except (ValueError, MemoryError) as error:
                raise ValueError(f"{key} is damaged, or a pickle, which is never loaded") from error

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
        values = np.array(values, dtype=float)
        check_numbers(np.atleast_1d(values), f"{key}, row")
        return values

    def fps(self, usual: float | None = None) -> float:
        if "fps" in self.keys:
            return float(self.numbers("fps"))
        if usual is None:
            raise ValueError("it does not store its rate: give --fps")
        return usual

    def meta(self) -> Meta:
        meta: Meta = {}
        if "text" in self.keys:
            meta["prompt"] = " | ".join(self.raw("text").astype(str).ravel())
        if "model" in self.keys:
            meta["model"] = str(self.raw("model"))
        for key in ("seed", "settings"):
            if key in self.keys:
                meta[key] = json.loads(str(self.raw(key)))
        return meta


def write_archive(path: Path, meta: Meta, **arrays: Any) -> None:
    """The prompt is stored as `text`, as ARDY does; seed and settings as JSON."""
    stored = {key: value for key, value in meta.items() if value is not None}
    for key, name in (("prompt", "text"), ("model", "model")):
        if key in stored:
            arrays[name] = str(stored[key])
    arrays |= {key: as_json(stored[key]) for key in ("seed", "settings") if key in stored}
    with path.open("wb") as file:  # given a name, NumPy would add its own ending
        np.savez(file, **arrays)


def as_json(value: Any) -> str:
    return json.dumps(
        value, default=lambda odd: odd.tolist() if hasattr(odd, "tolist") else str(odd)
    )

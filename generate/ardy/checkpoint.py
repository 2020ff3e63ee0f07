"""A checkpoint's folder: its configuration, statistics and weights."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import ml_dtypes
import numpy as np
from safetensors import SafetensorError, safe_open

from motion_gen.core.errors import InputError

from . import exported
from .config import Config
from .statistics import Statistics

FILES = (
    "config.yaml",
    *(f"{name}.safetensors" for name in ("tokenizer", "denoiser")),
    *(f"stats/{of}/{n}.npy" for of in ("motion", "post_quantization") for n in ("mean", "std")),
)
_FLOATS = {"F64": np.float64, "F32": np.float32, "F16": np.float16, "BF16": ml_dtypes.bfloat16}
_NEVER_READ = "decoder.target_cond_blocks."  # in NVIDIA's files, and unused by its code too


@dataclass(frozen=True)
class Weights:
    """One network's tensors by name. Each is read when it is asked for, as checked float32."""

    path: Path
    names: Collection[str]
    read: Callable[[str], np.ndarray]
    prefix: str = ""
    taken: set[str] = field(default_factory=set)

    @classmethod
    def open(cls, path: Path, prefix: str) -> Weights:
        """A safetensors file. Its tensors are mapped, where the library would copy each."""
        try:
            with safe_open(path, "numpy"), path.open("rb") as file:  # the library checks the layout
                size = int.from_bytes(file.read(8), "little")
                header = json.loads(file.read(size))
        except (OSError, SafetensorError) as error:
            raise InputError(f"{path} is missing or damaged: {error}") from error
        stored = {k.removeprefix(prefix): v for k, v in header.items() if k != "__metadata__"}

        def read(name: str) -> np.ndarray:
            kind, shape, (start, _) = (stored[name][k] for k in ("dtype", "shape", "data_offsets"))
            if kind not in _FLOATS:
                raise InputError(f"cannot use {path}: {name} is {kind}, not floating point")
            # Each has a mapping of its own, so that its pages leave memory when it does.
            return np.asarray(np.memmap(path, _FLOATS[kind], "r", 8 + size + start, tuple(shape)))

        return cls(path, stored.keys(), read)

    def __contains__(self, name: str) -> bool:
        return self.prefix + name in self.names

    def under(self, prefix: str) -> Weights:
        return replace(self, prefix=self.prefix + prefix)

    def layer(self, prefix: str, *shape: int) -> tuple[np.ndarray, np.ndarray]:
        """A layer's weight, of that shape, and its bias."""
        return self.tensor(f"{prefix}weight", *shape), self.tensor(f"{prefix}bias", shape[0])

    def tensor(self, name: str, *shape: int) -> np.ndarray:
        key = self.prefix + name
        if name not in self:
            raise InputError(f"{self.path} is incomplete: it lacks {key}")
        values = self.read(key).astype(np.float32, copy=False)
        if values.shape != shape:
            shapes = f"{key} has shape {values.shape}, not {shape}"
            raise InputError(f"{self.path} is for another skeleton or config.yaml: {shapes}")
        if key not in self.taken and not np.isfinite(values).all():
            raise InputError(f"{self.path} is damaged: {key} holds values that are not finite")
        self.taken.add(key)
        return values


@dataclass(frozen=True)
class Checkpoint:
    """A model as NVIDIA publishes it, or as release 0.1.0 exported it."""

    folder: Path
    config: Config
    statistics: Statistics
    tokenizer: Weights
    denoiser: Weights

    @classmethod
    def read(cls, folder: Path) -> Checkpoint:
        config = Config.read(folder / "config.yaml")
        statistics = Statistics.read(folder, config.channels)
        if exported.is_exported(folder):
            tokenizer, denoiser = (
                Weights(folder, tensors.keys(), tensors.__getitem__)
                for tensors in exported.read_tensors(folder, config)
            )
        else:
            tokenizer = Weights.open(folder / "tokenizer.safetensors", "pose_net.")
            denoiser = Weights.open(folder / "denoiser.safetensors", "denoiser.")
        return cls(folder, config, statistics, tokenizer, denoiser)

    @property
    def files(self) -> list[str]:
        """What a copy of it needs, relative to its folder."""
        if not exported.is_exported(self.folder):
            return list(FILES)
        return [name for name in FILES if not name.endswith(".safetensors")] + exported.FILES

    def refuse_unread(self) -> None:
        """Once a network is built, a tensor left over means that config.yaml is another model's."""
        for weights in (self.tokenizer, self.denoiser):
            for name in weights.names:
                if name not in weights.taken and not name.startswith(_NEVER_READ):
                    reason = f"does not match config.yaml, which has no place for {name}"
                    raise InputError(f"{weights.path} {reason}")

"""The means and deviations that normalise what the networks see."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError
from motion_gen.core.joints import Array

from .features import LOCAL_ROOT_WIDTH, ROOT_WIDTH, WIDTH, Floats

_LOCAL_ROOT = slice(ROOT_WIDTH, ROOT_WIDTH + LOCAL_ROOT_WIDTH)


@dataclass(frozen=True, eq=False)
class Scale:
    """A mean and standard deviation per channel, as stored."""

    mean: Floats
    std: Floats

    @classmethod
    def read(cls, folder: Path, size: int) -> Scale:
        return cls(_vector(folder / "mean.npy", size), _vector(folder / "std.npy", size))

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / "mean.npy", self.mean.astype(np.float32))
        np.save(folder / "std.npy", self.std.astype(np.float32))

    def __getitem__(self, channels: slice | np.ndarray) -> Scale:
        return Scale(self.mean[channels], self.std[channels])

    @cached_property
    def sigma(self) -> Floats:
        """The divisor. Some channels are constant, so it is kept above zero."""
        return np.sqrt(self.std**2 + np.float32(1e-5))

    def normalise(self, values: Array) -> Floats:
        return ((values - self.mean) / self.sigma).astype(np.float32)

    def restore(self, normalised: Floats) -> Array:
        """In float64, which keeps positions exact far from the origin."""
        return normalised.astype(np.float64) * self.sigma + self.mean


@dataclass(frozen=True, eq=False)
class Statistics:
    """A checkpoint's normalisation, of features and of the tokens' quantised latents.

    `motion` has 418 channels: root, local root, body.
    """

    motion: Scale
    latents: Scale

    @classmethod
    def read(cls, checkpoint: Path, channels: int) -> Statistics:
        return cls(
            Scale.read(checkpoint / "stats/motion", WIDTH + LOCAL_ROOT_WIDTH),
            Scale.read(checkpoint / "stats/post_quantization", channels),
        )

    def write(self, checkpoint: Path) -> None:
        self.motion.write(checkpoint / "stats/motion")
        self.latents.write(checkpoint / "stats/post_quantization")

    @cached_property
    def features(self) -> Scale:
        return self.motion[np.r_[: _LOCAL_ROOT.start, _LOCAL_ROOT.stop : len(self.motion.mean)]]

    @cached_property
    def root(self) -> Scale:
        return self.motion[:ROOT_WIDTH]

    @cached_property
    def local_root(self) -> Scale:
        return self.motion[_LOCAL_ROOT]


def _vector(path: Path, size: int) -> Floats:
    try:
        values = np.asarray(np.load(path, mmap_mode="r"), dtype=np.float32).copy()
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path} is missing or damaged: {error}") from error
    if values.shape != (size,):
        reason = f"it has shape {values.shape}, not ({size},)"
        raise InputError(f"{path} is damaged or for another skeleton: {reason}")
    if not np.isfinite(values).all():
        raise InputError(f"{path} is damaged: it holds values that are not finite")
    return values

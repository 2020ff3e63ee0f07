"""`Ardy`: a loaded checkpoint, and one autoregressive step of it."""

from __future__ import annotations

import logging
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from motion_gen.core.errors import InputError
from motion_gen.core.joints import Array, Flags
from motion_gen.core.planar import ORIGIN, Pose2

from ..hub import locate
from . import features, sampling, store
from .choice import BackendChoice, choose
from .config import TOKEN_FRAMES, WINDOW_FRAMES, Config
from .denoising import Conditioning, sample
from .features import WIDTH, Floats
from .statistics import Statistics

log = logging.getLogger(__name__)


class Observed(NamedTuple):
    """Constraints as ARDY takes them: feature values in the world, not normalised."""

    frames: np.ndarray  # (n,) distinct, with 0 the first new frame
    values: Array  # (n, 414)
    mask: Flags  # (n, 414): which of them count


NOTHING = Observed(np.zeros(0, int), np.zeros((0, WIDTH)), np.zeros((0, WIDTH), bool))


class Ardy:
    """An ARDY G1 model on a back end that has passed its check. Get one from `Ardy.load`."""

    def __init__(
        self, folder: Path, config: Config, statistics: Statistics, choice: BackendChoice
    ) -> None:
        self.folder, self.config, self.statistics = folder, config, statistics
        self.backend, self.device, self.precision, self.error = choice
        self._one_at_a_time = threading.Lock()  # a GPU back end has one set of buffers

    @classmethod
    def load(
        cls,
        folder: str | Path,
        precision: str = "float32",
        device: str = "cpu",
        threads: int | None = None,
        history_frames: int = TOKEN_FRAMES,
    ) -> Ardy:
        """From a checkpoint folder, an exported one or a Hugging Face id.

        `precision` is float32, int8, fp16 or auto. `device` is cpu, cuda (any GPU back end), auto,
        or one of tensorrt, onnx-cuda, torch-cuda and torch-cpu. A GPU is quickest with at most
        `history_frames` of history. Every engine is built here, none in `step`.
        """
        folder = locate(folder, store.FILES)
        config = Config.read(folder / "config.yaml")
        statistics = Statistics.read(folder, config.channels)
        choice = choose(folder, config, device, precision, threads, history_frames)
        model = cls(folder, config, statistics, choice)
        log.info("%s runs on %s", folder, model.runs_on)
        return model

    @property
    def runs_on(self) -> str:
        """The back end that was chosen, such as "tensorrt fp16"."""
        return f"{self.device} {self.precision}"

    def step(
        self,
        text: ArrayLike,
        history: ArrayLike | None = None,
        observed: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        noise: ArrayLike | None = None,
        steps: int = 10,
        guidance: tuple[float, float] = (2.0, 2.0),
        origin: Pose2 = ORIGIN,
    ) -> Floats:
        """The H frames after `history`, (H, 414). Features in and out are normalised.

        `history` is (P, 414), with P a multiple of 4. `observed` and `mask` are (W, 414), and their
        row 0 is the first history frame. `noise` is (H / 4, token width). `guidance` weighs text
        and constraints. Without history the motion starts at `origin`.
        """
        scale = self.statistics.features
        past = _checked("history", np.zeros((0, WIDTH)) if history is None else history, -1, WIDTH)
        wanted = NOTHING
        if (observed is None) != (mask is None):
            raise InputError("observed and mask must be given together")
        if observed is not None and mask is not None:
            values = _checked("observed", observed, -1, WIDTH)
            flags = _checked("mask", mask, len(values), WIDTH) != 0
            rows = np.flatnonzero(flags.any(axis=1))
            if len(rows) and rows[-1] >= WINDOW_FRAMES:
                raise InputError(f"frame {rows[-1]} is beyond the window of {WINDOW_FRAMES} frames")
            wanted = Observed(rows - len(past), scale.restore(values[rows]), flags[rows])
        if noise is None:
            noise = self.noise(np.random.default_rng())
        new = self.generate(text, scale.restore(past), wanted, noise, steps, guidance, origin)
        return scale.normalise(new)

    def noise(self, rng: np.random.Generator) -> Floats:
        """The noise that a step starts from, which is its only randomness."""
        shape = self.config.generated_tokens, self.config.token_width
        return rng.standard_normal(shape, dtype=np.float32)

    def generate(
        self,
        text: ArrayLike,
        history: Array,
        observed: Observed,
        noise: ArrayLike,
        steps: int = 10,
        guidance: tuple[float, float] = (2.0, 2.0),
        origin: Pose2 = ORIGIN,
    ) -> Array:
        """`step` on features that are not normalised. Constraints outside the window are unseen."""
        config = self.config
        text = _checked("text", np.ravel(text), config.text_width)
        noise = _checked("noise", noise, config.generated_tokens, config.token_width)
        by_text, by_constraints = _checked("guidance", guidance, 2).tolist()
        self.check_sizes(len(history), steps)
        with self._one_at_a_time:
            window, centre = self.window(text, history, observed, origin)
            present = bool(text.any()), bool(len(window.positions))
            passes = sampling.passes(config.cfg_type, (by_text, by_constraints), *present)
            updates = sampling.updates(steps, config.num_base_steps)
            tokens = sample(self.backend, config, window, noise, passes, updates)
            (decoded,) = self.backend.run("decode", {"tokens": np.vstack([window.history, tokens])})
        return features.moved(self.statistics.features.restore(decoded[len(history) :]), centre)

    def check_sizes(self, history_frames: int, steps: int) -> None:
        """Raises `InputError` for a history or a number of denoising steps that does not suit."""
        most = WINDOW_FRAMES - self.config.horizon
        if history_frames % TOKEN_FRAMES or history_frames > most:
            rule = f"a multiple of {TOKEN_FRAMES} frames, at most {most}"
            raise InputError(f"the history must be {rule}, not {history_frames}")
        if steps not in range(1, self.config.num_base_steps + 1):
            raise InputError(f"steps must be from 1 to {self.config.num_base_steps}, not {steps}")

    def window(
        self, text: Floats, history: Array, observed: Observed, origin: Pose2 = ORIGIN
    ) -> tuple[Conditioning, Pose2]:
        """A step's conditions as the network sees them, and the place that they are relative to."""
        config, scale = self.config, self.statistics.features
        first, last = (features.place_of(history[i]) if len(history) else origin for i in (0, -1))
        centre = last if config.rotate_to_heading else last._replace(yaw=0.0)
        heading = np.array([first.yaw - centre.yaw], np.float32)
        tokens = np.zeros((0, config.token_width), np.float32)
        if len(history):
            centred = scale.normalise(features.moved(history, centre.inverse()))
            (tokens,) = self.backend.run("encode", {"features": centred})

        width = config.denoiser.constrained_features
        seen = (observed.frames >= 0) & (observed.frames < WINDOW_FRAMES - len(history))
        seen &= observed.mask[:, :width].any(axis=1)
        frames, flags = observed.frames[seen], observed.mask[seen, :width]
        positions, token = np.unique(frames // TOKEN_FRAMES, return_inverse=True)
        values, mask = np.zeros((2, len(positions), TOKEN_FRAMES, width), np.float32)
        if len(frames):
            centred = scale.normalise(features.moved(observed.values[seen], centre.inverse()))
            values[token, frames % TOKEN_FRAMES] = centred[:, :width] * flags
            mask[token, frames % TOKEN_FRAMES] = flags
        return Conditioning(text, heading, tokens, positions, values, mask), centre


def _checked(name: str, values: ArrayLike, *shape: int) -> Floats:
    """As finite float32 of that shape, in which -1 is any length."""
    try:
        array = np.asarray(values, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers") from error
    sizes = zip(shape, array.shape, strict=False)
    if array.ndim != len(shape) or any(want not in (-1, size) for want, size in sizes):
        wanted = str(shape).replace("-1", "n")
        raise InputError(f"{name} must have shape {wanted}, not {array.shape}")
    if not np.isfinite(array).all():
        raise InputError(f"{name} holds values that are not finite")
    return array

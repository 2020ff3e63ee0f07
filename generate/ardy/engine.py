"""`Ardy`: a loaded checkpoint, and one autoregressive step of it."""

from __future__ import annotations

import logging
import threading
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from motion_gen.core.errors import InputError
from motion_gen.core.joints import Array
from motion_gen.core.planar import ORIGIN, Pose2

from ..hub import locate
from . import features, sampling
from .checkpoint import FILES, Checkpoint
from .choice import BackendChoice, choose
from .config import TOKEN_FRAMES, WINDOW_FRAMES
from .features import WIDTH, Floats
from .graph.inputs import Step
from .window import NOTHING, Observed, conditioning

log = logging.getLogger(__name__)


class Ardy:
    """An ARDY G1 model on a back end that has passed its check. Get one from `Ardy.load`."""

    def __init__(self, checkpoint: Checkpoint, choice: BackendChoice) -> None:
        self.checkpoint, self.folder = checkpoint, checkpoint.folder
        self.config, self.statistics = checkpoint.config, checkpoint.statistics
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
        steps: int | None = None,
    ) -> Ardy:
        """From a checkpoint's folder, a bundle or a Hugging Face id.

        `precision` is float32, fp16, int8, int4 or auto. `device` is cpu, cuda (any GPU back end),
        auto, or one of onnx-cuda, torch-cuda, tensorrt and torch-cpu. A GPU prepares here for
        `history_frames` and `steps` (by default all), and for other sizes when it first meets them.
        """
        checkpoint = Checkpoint.read(locate(folder, FILES))
        steps = steps or checkpoint.config.num_base_steps
        checkpoint.config.check_sizes(history_frames, steps)
        history_frames = max(history_frames, TOKEN_FRAMES)
        model = cls(
            checkpoint, choose(checkpoint, device, precision, threads, history_frames, steps)
        )
        log.info("%s runs on %s", model.folder, model.runs_on)
        return model

    @property
    def runs_on(self) -> str:
        """The back end that was chosen, such as "onnx-cuda fp16"."""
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
        window, centre = conditioning(self.checkpoint, text, history, observed, origin)
        present = bool(text.any()), bool(len(window.positions))
        passes = sampling.passes(config.cfg_type, (by_text, by_constraints), *present)
        step = Step(window, noise, passes, sampling.updates(steps, config.num_base_steps))
        with self._one_at_a_time:
            frames = self.backend.run(step).frames
        return features.moved(self.statistics.features.restore(frames[len(history) :]), centre)

    def check_sizes(self, history_frames: int, steps: int) -> None:
        """Raises `InputError` for a history or a number of denoising steps that does not suit."""
        self.config.check_sizes(history_frames, steps)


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

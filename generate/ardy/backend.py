"""What the engine needs from a back end: a way to run the four graphs of `graphs.py`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from .config import TOKEN_FRAMES, WINDOW_FRAMES, Config
from .features import Floats

Inputs = Mapping[str, np.ndarray]
Iteration = Callable[[Floats, int], Floats]  # noisy tokens and a timestep to each pass's estimate

# Each graph's inputs, in order, with the names of their leading dimensions that vary.
GRAPHS: dict[str, dict[str, tuple[str, ...]]] = {
    "encode": {"features": ("frames",)},
    "condition": {
        "text": ("passes",),
        "heading": (),
        "history": ("known",),
        "observed": ("passes",),
        "mask": ("passes",),
        "future_observed": ("future",),
        "future_mask": ("future",),
        "future_positions": ("future",),
    },
    "denoise": {
        "noisy": (),
        "timestep": (),
        "root_rows": ("rows",),
        "body_rows": ("rows",),
        "root_free": ("passes",),
        "history_root": ("passes", "known"),
        "bias": ("all_rows", "all_rows"),
    },
    "decode": {"tokens": ("tokens",)},
}


class BackendUnusable(Exception):
    """A back end cannot run here, or gives wrong answers."""


class StepShape(NamedTuple):
    """How many guidance passes, history tokens and constrained future tokens a step has."""

    passes: int
    known: int
    future: int

    def holds(self, other: StepShape) -> bool:
        return all(mine >= theirs for mine, theirs in zip(self, other, strict=True))

    def dimensions(self, config: Config) -> dict[str, int]:
        """The sizes that `GRAPHS` names for `denoise`."""
        rows = self.passes * (config.generated_tokens + self.known + 2) + self.future
        return {**self._asdict(), "rows": rows, "all_rows": rows + self.passes}


def fixed_shapes(config: Config, history_frames: int) -> tuple[StepShape, ...]:
    """The shapes that a GPU back end is built for: text alone, a few constraints, and any step."""
    known = max(1, history_frames // TOKEN_FRAMES)
    most = (WINDOW_FRAMES - config.horizon) // TOKEN_FRAMES
    plain, guided = {"separated": (2, 3), "regular": (2, 2), "nocfg": (1, 1)}[config.cfg_type]
    shapes = (
        StepShape(plain, known, 0),
        StepShape(guided, known, min(13, most)),
        StepShape(guided, most, most),
    )
    return tuple(dict.fromkeys(shapes))


class Backend(Protocol):
    """A runtime that executes the four graphs: ONNX Runtime or torch, on some device."""

    @property
    def shapes(self) -> Sequence[StepShape]:
        """The only shapes that `iteration` takes, smallest first. Empty if it takes any."""

    def run(self, graph: str, inputs: Inputs) -> Sequence[Floats]:
        """The outputs of `encode`, `condition` or `decode`."""

    def iteration(self, shape: StepShape, constant: Inputs) -> Iteration:
        """`denoise`, with the inputs that hold for a whole step. Valid until the next call."""

"""Sampling one window of tokens on any back end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .backend import Backend, StepShape
from .config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH, Config
from .features import ROOT_WIDTH, Floats
from .sampling import Pass, Update

_HIDDEN = np.float32(-1e9)


class Conditioning(NamedTuple):
    """What a step is conditioned on: normalised, and relative to the last frame of history."""

    text: Floats  # (text width,)
    heading: Floats  # (1,): of the first history frame, rad
    history: Floats  # (K, token width)
    positions: np.ndarray  # (n,): the tokens with constraints, from the first generated one
    observed: Floats  # (n, 4, constrained features): zero where the mask is
    mask: Floats


def sample(
    backend: Backend,
    config: Config,
    window: Conditioning,
    noise: Floats,
    passes: Sequence[Pass],
    updates: Sequence[Update],
    shape: StepShape | None = None,
) -> Floats:
    """Denoises `noise` into (G, token width) tokens, not yet snapped to the quantiser's grid."""
    needed = needed_shape(config, window, passes)
    shape = shape or next((fixed for fixed in backend.shapes if fixed.holds(needed)), needed)
    passes = [*passes, *[Pass(False, False, 0.0)] * (shape.passes - len(passes))]
    estimate = backend.iteration(shape, _constants(backend, config, window, passes, shape))
    weights = np.array([each.weight for each in passes], dtype=np.float32)
    tokens = noise
    for timestep, noisy_weight, clean_weight in updates:
        clean = weights @ estimate(tokens, timestep).reshape(len(passes), -1)
        tokens = noisy_weight * tokens + clean_weight * clean.reshape(noise.shape)
    return tokens


def needed_shape(config: Config, window: Conditioning, passes: Sequence[Pass]) -> StepShape:
    """The smallest shape for a step. It has a history token, so that no tensor is empty."""
    future = int((window.positions >= config.generated_tokens).sum())
    constrained = any(each.constraints for each in passes)
    return StepShape(len(passes), max(1, len(window.history)), future * constrained)


def _constants(
    backend: Backend, config: Config, window: Conditioning, passes: Sequence[Pass], shape: StepShape
) -> dict[str, np.ndarray]:
    """The inputs of `denoise` that hold for the whole step, padded to `shape`."""
    generated, width = config.generated_tokens, config.denoiser.constrained_features
    padding = shape.known - len(window.history)
    history = np.concatenate([np.ones((padding, config.token_width), np.float32), window.history])

    near = np.zeros((2, shape.passes, generated, TOKEN_FRAMES, width), np.float32)
    far = np.zeros((2, max(1, shape.future), TOKEN_FRAMES, width), np.float32)
    far_positions, far_owners = np.zeros(far.shape[1], np.float32), np.full(shape.future, -1)
    for index, each in enumerate(passes):
        if each.constraints:  # never more than one
            given, inside = np.stack([window.observed, window.mask]), window.positions < generated
            near[:, index, window.positions[inside]] = given[:, inside]
            count = int((~inside).sum())
            far[:, :count], far_positions[:count] = given[:, ~inside], window.positions[~inside]
            far_owners[:count] = index

    observed, mask = near.reshape(2, shape.passes, -1, width)
    inputs = {
        "text": np.array([[each.text] for each in passes], np.float32) * window.text,
        "heading": window.heading,
        "history": history,
        "observed": observed,
        "mask": mask,
        "future_observed": far[0],
        "future_mask": far[1],
        "future_positions": far_positions,
    }
    root_rows, body_rows = backend.run("condition", inputs)

    # A row attends to the rows of its own pass. Padding belongs to pass -1.
    own = np.arange(shape.passes)
    past = np.where(np.arange(shape.known) < padding, -1, own[:, None]).ravel()
    owners = np.concatenate([own.repeat(generated), past, own, own, far_owners, own])
    rows = len(owners) - shape.passes
    return {
        "root_rows": root_rows[:rows],
        "body_rows": body_rows[:rows],
        "root_free": 1 - mask[..., :ROOT_WIDTH].reshape(shape.passes, generated, -1),
        "history_root": np.tile(history[:, :TOKEN_ROOT_WIDTH], (shape.passes, 1, 1)),
        "bias": (owners[:, None] != owners) * _HIDDEN,
    }

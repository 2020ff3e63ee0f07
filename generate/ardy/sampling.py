"""The noise schedule, and the passes through the denoiser that guidance needs."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import Array


class Update(NamedTuple):
    """One deterministic DDIM update of the tokens x, given the estimate of the clean tokens.

    x ← noisy_weight · x + clean_weight · estimate
    """

    timestep: int
    noisy_weight: float
    clean_weight: float


class Pass(NamedTuple):
    """One run of the denoiser. The clean estimate is the weighted sum of the passes."""

    text: bool
    constraints: bool
    weight: float


def signal_shares(base_steps: int) -> Array:
    """ᾱ for each timestep: the noisy token is √ᾱ clean + √(1 - ᾱ) noise."""
    cosine = np.cos((np.arange(base_steps + 1) / base_steps + 0.008) / 1.008 * np.pi / 2) ** 2
    return np.cumprod(1 - np.minimum(1 - cosine[1:] / cosine[:-1], 0.999))


@cache
def updates(steps: int, base_steps: int) -> tuple[Update, ...]:
    """From pure noise to clean, in `steps` of the trained timesteps."""
    timesteps = np.rint((base_steps - 1) * np.arange(steps) / max(1, steps - 1)).astype(int)
    now = signal_shares(base_steps)[timesteps]
    after = np.r_[1.0, now[:-1]]
    noisy_weight = np.sqrt((1 - after) / (1 - now))
    clean_weight = np.sqrt(after) - noisy_weight * np.sqrt(now)
    rising = map(Update, timesteps.tolist(), noisy_weight.tolist(), clean_weight.tolist())
    return tuple(rising)[::-1]


def passes(
    kind: str, guidance: tuple[float, float], text: bool, constraints: bool
) -> tuple[Pass, ...]:
    """The fewest denoiser passes for classifier-free guidance of a `kind`.

    With weights (a, b) = `guidance`, D the denoiser and ∅ no conditions:

        separated:  D(∅) + a (D(text) − D(∅)) + b (D(constraints) − D(∅))
        regular:    D(∅) + a (D(text, constraints) − D(∅))
        nocfg:      D(text, constraints)
    """
    by_text, by_constraints = guidance
    terms = {
        "separated": [(text, False, by_text), (False, constraints, by_constraints)],
        "regular": [(text, constraints, by_text)],
        "nocfg": [(text, constraints, 1.0)],
    }[kind]
    terms = [term for term in terms if term[0] or term[1]]
    terms.append((False, False, 1 - sum(term[2] for term in terms)))
    return tuple(Pass(*term) for term in terms if term[2])

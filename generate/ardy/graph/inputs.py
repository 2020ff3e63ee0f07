"""The inputs of a step's graph.

Indices and masks are worked out here, on the host, so that the graph never asks for a shape.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH, WINDOW_TOKENS, Config
from ..features import ROOT_WIDTH, WIDTH, Floats
from ..sampling import Pass, Update
from .builder import Graph, Tensors, Value
from .transformer import HIDDEN

ALIGNMENT = 8  # CUDA's fused attention takes a bias only if its rows are a multiple of this


class Conditioning(NamedTuple):
    """What a step is conditioned on: normalised, and relative to the last frame of history."""

    text: Floats  # (text width,)
    heading: float  # of the first history frame, rad
    history: Floats  # (4 K, 414)
    positions: np.ndarray  # (n,): the tokens with constraints, from the first generated one
    observed: Floats  # (n, 4, constrained features): zero where the mask is
    mask: Floats


class Step(NamedTuple):
    """All that decides the result of a step."""

    window: Conditioning
    noise: Floats  # (G, token width)
    passes: Sequence[Pass]
    updates: Sequence[Update]


def declare(graph: Graph, config: Config) -> dict[str, Value]:
    floats: dict[str, Sequence[int | str]] = {
        "noise": (config.generated_tokens, config.token_width),
        "updates": ("iterations", 2),
        "guidance": (1, "passes"),
        "text": ("passes", config.text_width),
        "heading": ("passes", 2),
        "history": ("history_frames", WIDTH),
        "near": ("generated_rows", config.constraint_width),  # constraints within the horizon
        "far": ("far_rows", config.constraint_width),  # and beyond it
        "free": ("passes", config.generated_tokens, config.token_width),  # 0 where constrained
        "bias": (1, 1, "rows", "rows"),
    }
    indices = {
        "timesteps": "iterations",
        "each_pass": "passes",  # zeros: taking these copies a row for each pass
        "generated_rows": "generated_rows",
        "near_positions": "generated_rows",
        "history_positions": "history_tokens",
        "far_positions": "far_rows",
        "history_order": "history_tokens",
        "window_rows": "window_tokens",  # of the history and new tokens, those that are no padding
        "window_order": "window_tokens",
    }
    given = {name: graph.input(name, np.float32, shape) for name, shape in floats.items()}
    return given | {name: graph.input(name, np.int64, [size]) for name, size in indices.items()}


def arrange(config: Config, step: Step, padded: bool = False) -> Tensors:
    """The values of the inputs. `padded` adds future rows, so that steps share a few sizes."""
    window, passes, generated = step.window, step.passes, config.generated_tokens
    count, known = len(passes), len(window.history) // TOKEN_FRAMES
    # With no history there is a hidden token of it, so that no tensor is empty.
    history = window.history if known else np.ones((TOKEN_FRAMES, WIDTH), np.float32)
    slots = max(1, known)

    guided = next((index for index, each in enumerate(passes) if each.constraints), None)
    rows = _constraint_rows(window.observed, window.mask)
    inside = window.positions < generated
    near = np.zeros((count, generated, config.constraint_width), np.float32)
    free = np.ones((count, generated, config.token_width), np.float32)
    far, far_positions = rows[:0], window.positions[:0]
    if guided is not None:
        near[guided, window.positions[inside]] = rows[inside]
        pinned = window.mask[inside, :, :ROOT_WIDTH].reshape(-1, TOKEN_ROOT_WIDTH)
        free[guided, window.positions[inside], :TOKEN_ROOT_WIDTH] = 1 - pinned
        far, far_positions = rows[~inside], window.positions[~inside]
    padding = ALIGNMENT - (count * (generated + slots + 3) + len(far)) % ALIGNMENT if padded else 0

    # A row attends to the rows of its own pass. Padding belongs to pass -1.
    own = np.arange(count)
    past = own.repeat(slots) if known else np.full(count, -1)
    future = np.array([guided] * len(far) + [-1] * padding, np.int64)
    owners = np.concatenate([own.repeat(generated), past, own, own, future, own])
    direction = np.cos(window.heading), np.sin(window.heading)
    return {
        "noise": step.noise,
        "updates": np.array([update[1:] for update in step.updates], np.float32),
        "guidance": np.array([[each.weight for each in passes]], np.float32),
        "text": np.array([[each.text] for each in passes], np.float32) * window.text,
        "heading": np.array([direction] * count, np.float32),
        "history": history,
        "near": near.reshape(count * generated, -1),
        "far": np.concatenate([far, np.zeros((padding, config.constraint_width), np.float32)]),
        "free": free,
        "bias": (owners[:, None] != owners)[None, None] * np.float32(HIDDEN),
        "timesteps": np.array([update.timestep for update in step.updates]),
        "each_pass": np.zeros(count, np.int64),
        "generated_rows": np.arange(count * generated),
        "near_positions": WINDOW_TOKENS + np.arange(count * generated) % generated,
        "history_positions": WINDOW_TOKENS + np.arange(-slots, 0),
        "far_positions": WINDOW_TOKENS + np.append(far_positions, np.zeros(padding, np.int64)),
        "history_order": np.arange(slots),
        "window_rows": np.arange(slots - known, slots + generated),
        "window_order": np.arange(known + generated),
    }


def _constraint_rows(observed: Floats, mask: Floats) -> Floats:
    """For each token: the root's values, the body's values and the whole mask."""
    parts = observed[..., :ROOT_WIDTH], observed[..., ROOT_WIDTH:], mask
    return np.hstack([part.reshape(len(part), TOKEN_FRAMES * part.shape[2]) for part in parts])

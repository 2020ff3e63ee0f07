"""The tokenizer: four frames of normalised features to one token, and back. Always float32.

A token is four frames of root (20 values), then the body's quantised latents.
"""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.joints import FPS

from ..checkpoint import Checkpoint, Weights
from ..config import TOKEN_FRAMES, TOKEN_LOCAL_WIDTH, TOKEN_ROOT_WIDTH, WINDOW_TOKENS, Transformer
from ..features import BODY_WIDTH, LOCAL_ROOT_WIDTH, ROOT_WIDTH
from ..statistics import Statistics
from .builder import Graph, Value, finite_scalar_codes, join
from .linear import dense
from .transformer import HIDDEN, Stack, Target, sinusoids


def encode(graph: Graph, model: Checkpoint, features: Value, order: Value, fused: bool) -> Value:
    """(4n, 414) to (n, token width). `order` is 0 to n - 1."""
    sizes, latents = model.config.autoencoder, model.statistics.latents
    weights, levels = model.tokenizer.under("encoder."), sizes.fsq_level_list
    root, body = features.split([ROOT_WIDTH, BODY_WIDTH])
    embed = dense(graph, *weights.layer("input_proj.", sizes.latent_dim, TOKEN_FRAMES * BODY_WIDTH))
    x = _causal(
        graph, weights, sizes, embed(body.reshape(-1, TOKEN_FRAMES * BODY_WIDTH)), order, fused
    )
    raw = dense(graph, *weights.layer("output_proj.", model.config.channels, sizes.latent_dim))(x)
    normalised = (finite_scalar_codes(raw, levels) / (levels // 2) - latents.mean) / latents.sigma
    return join([root.reshape(-1, TOKEN_ROOT_WIDTH), normalised], axis=1)


def decode(graph: Graph, model: Checkpoint, tokens: Value, order: Value, fused: bool) -> Value:
    """(n, token width) to (4n, 414), after snapping the latents to the quantiser's grid."""
    sizes, scale = model.config.autoencoder, model.statistics.latents
    weights, width, half = (
        model.tokenizer.under("decoder."),
        sizes.latent_dim,
        sizes.fsq_level_list // 2,
    )
    root, latents = tokens.split([TOKEN_ROOT_WIDTH, model.config.channels])
    codes = ((latents * scale.sigma + scale.mean).apply("Clip", -1.0, 1.0) * half).apply("Round")
    x = dense(graph, *weights.layer("input_proj.", width, model.config.channels))(codes / half)
    local = local_root(root.reshape(1, -1, TOKEN_ROOT_WIDTH), model.statistics)
    mix = dense(graph, *weights.layer("external_cond_blocks.0.", width, width + TOKEN_LOCAL_WIDTH))
    x = mix(join([x, local.reshape(-1, TOKEN_LOCAL_WIDTH)], axis=1)).apply("Relu")
    x = _causal(graph, weights, sizes, x, order, fused)
    frame = LOCAL_ROOT_WIDTH + BODY_WIDTH
    frames = dense(graph, *weights.layer("output_proj.", TOKEN_FRAMES * frame, width))(x)
    body = frames.reshape(-1, frame).part(LOCAL_ROOT_WIDTH)
    return join([root.reshape(-1, ROOT_WIDTH), body], axis=1)


def local_root(roots: Value, statistics: Statistics) -> Value:
    """The root of each token, (B, n, 20), as its turn rate, velocity and height, (B, n, 16)."""
    root = roots.reshape(0, -1, ROOT_WIDTH) * statistics.root.sigma + statistics.root.mean
    x0, _, z0, cos0, sin0 = root.part(0, -1, axis=1).split([1] * ROOT_WIDTH)
    x1, _, z1, cos1, sin1 = root.part(1, axis=1).split([1] * ROOT_WIDTH)
    turn = _angle(sin1 * cos0 - cos1 * sin0, cos1 * cos0 + sin1 * sin0)
    rates = join([turn, x1 - x0, z1 - z0], axis=2) * FPS
    local = join([join([rates, rates.part(-1, axis=1)], axis=1), root.part(1, 2)], axis=2)
    scale = statistics.local_root
    return ((local - scale.mean) / scale.sigma).reshape(0, -1, TOKEN_LOCAL_WIDTH)


def _causal(
    graph: Graph, weights: Weights, sizes: Transformer, x: Value, order: Value, fused: bool
) -> Value:
    """The layers of one half, in which each token sees those up to itself."""
    codes = graph.weight(sinusoids(np.arange(WINDOW_TOKENS), sizes.latent_dim))
    later = np.triu(np.full((1, 1, WINDOW_TOKENS, WINDOW_TOKENS), HIDDEN, np.float32), 1)
    bias = graph.weight(later).take(order, axis=2).take(order, axis=3)
    stack = Stack(graph, weights, sizes, sizes.num_layers, Target(fused=fused))
    return stack(x + codes.take(order), bias)


def _angle(y: Value, x: Value) -> Value:
    """atan2, to float32's precision. ONNX Runtime has no Atan on CUDA, which would rule out CUDA
    graphs. The first guess is within 0.34 rad, and each correction cubes the error.
    """
    length = (x * x + y * y + 1e-24).apply("Sqrt")
    cos, sin = x / length, y / length
    angle = (cos - 1.0) * sin.apply("Less", 0.0).apply("Where", math.pi / 2, -math.pi / 2)
    for _ in range(2):
        angle = angle + (sin * angle.apply("Cos") - cos * angle.apply("Sin"))
    return angle

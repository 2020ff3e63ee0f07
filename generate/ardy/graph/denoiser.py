"""The denoiser: each guidance pass's estimate of the clean tokens, the root first, then the body.

The passes share one matrix of rows, kept apart by the attention bias, so that each weight is read
once an iteration and no pass is padded to the length of another. With B passes, the rows are:

    B x G generated | B x K history | B text | B heading | F future | B time

A row's embedding is linear, so what does not depend on the noisy tokens is embedded once a step.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from ..checkpoint import Checkpoint, Weights
from ..config import TOKEN_LOCAL_WIDTH, TOKEN_ROOT_WIDTH, WINDOW_TOKENS, Config
from .builder import Graph, Value, join
from .linear import dense
from .tokenizer import local_root
from .transformer import Stack, Target, sinusoids


class Denoiser:
    """Making one adds the nodes that run once a step, and calling it those of an iteration.

    `given` holds the graph's inputs (see `inputs.py`), and `history` the encoded history.
    """

    def __init__(
        self,
        graph: Graph,
        model: Checkpoint,
        given: Mapping[str, Value],
        history: Value,
        target: Target,
    ) -> None:
        config, weights, width = model.config, model.denoiser, model.config.denoiser.latent_dim
        self._config, self._statistics, self._given = config, model.statistics, given
        channels, local = config.channels, TOKEN_LOCAL_WIDTH + config.channels
        rest = config.constraint_width - TOKEN_ROOT_WIDTH  # all but the root's values

        def layer(name: str, inputs: int) -> tuple[np.ndarray, np.ndarray]:
            return weights.layer(f"{name}_proj.", width, inputs)

        # Columns: latents, root, the rest. A constrained root value takes the noisy one's place.
        weight, bias = layer("global_root_hybrid_constraints", config.token_width + rest)
        self._root_new = dense(graph, np.roll(weight[:, : config.token_width], -channels, axis=1))
        root_new = dense(graph, weight[:, channels:], bias)(given["near"])
        root_old = dense(graph, *layer("global_root_hybrid", config.token_width))(history)
        # Columns: local root, latents, the rest.
        weight, bias = layer("local_root_hybrid_constraints", local + rest)
        self._body_new = dense(graph, weight[:, :local])
        body_new = dense(graph, weight[:, local:], bias)(given["near"].part(TOKEN_ROOT_WIDTH))
        weight, bias = layer("local_root_hybrid", local)
        self._body_old = dense(graph, weight[:, :TOKEN_LOCAL_WIDTH])
        roots, latents = history.split([TOKEN_ROOT_WIDTH, channels])
        body_old = dense(graph, weight[:, TOKEN_LOCAL_WIDTH:], bias)(latents)
        self._history_roots = roots.reshape(1, -1, TOKEN_ROOT_WIDTH).take(given["each_pass"])

        table = graph.weight(sinusoids(np.arange(-WINDOW_TOKENS, WINDOW_TOKENS), width))
        new_codes, old_codes, far_codes = (
            table.take(given[f"{rows}_positions"]) for rows in ("near", "history", "far")
        )
        far = dense(graph, *layer("future_constraints", config.constraint_width))(given["far"])
        self._far = far + far_codes
        self._root_rows, self._body_rows = (
            (
                new + new_codes,
                (old + old_codes).reshape(1, -1).take(given["each_pass"]).reshape(-1, width),
            )
            for new, old in ((root_new, root_old), (body_new, body_old))
        )
        sizes = config.denoiser
        self._root, self._body = (
            _Stage(graph, weights.under(f"backbone.{name}_model."), config, given, *shape, target)
            for name, shape in (
                ("root", (sizes.num_root_layers or sizes.num_layers, TOKEN_ROOT_WIDTH)),
                ("body", (sizes.num_layers, channels)),
            )
        )
        self.time_tokens = graph.weight(np.hstack([self._root.time_tokens, self._body.time_tokens]))

    def __call__(self, noisy: Value, time: Value) -> Value:
        """(B, G, token width), from (G, token width) and a row of `time_tokens`."""
        config, generated = self._config, self._config.generated_tokens
        times = time.reshape(1, -1).take(self._given["each_pass"])
        root_time, body_time = times.split([config.denoiser.latent_dim] * 2)
        noisy = (noisy * self._given["free"]).reshape(-1, config.token_width)

        new, old = self._root_rows
        root = self._root(new + self._root_new(noisy), old, self._far, root_time)
        roots = join([self._history_roots, root], axis=1)
        local = local_root(roots, self._statistics)
        local_old, local_new = (
            part.reshape(-1, TOKEN_LOCAL_WIDTH)
            for part in (local.part(0, -generated, axis=1), local.part(-generated, axis=1))
        )
        new, old = self._body_rows
        new = new + self._body_new(join([local_new, noisy.part(TOKEN_ROOT_WIDTH)], axis=1))
        body = self._body(new, old + self._body_old(local_old), self._far, body_time)
        return join([root, body], axis=2)


class _Stage:
    """One of the two transformers, with its own text, heading and time tokens."""

    def __init__(
        self,
        graph: Graph,
        weights: Weights,
        config: Config,
        given: Mapping[str, Value],
        depth: int,
        outputs: int,
        target: Target,
    ) -> None:
        width = config.denoiser.latent_dim
        for_text, for_time, for_heading = weights.tensor(
            "learned_prefix_embedding.embedding.weight", 3, width
        )
        weight, bias = weights.layer("embed_text.", width, config.text_width)
        self._text = dense(graph, weight, bias + for_text)(given["text"])
        weight, bias = weights.layer("linear_first_heading_angle.", width, 2)
        self._heading = dense(graph, weight, bias + for_heading)(given["heading"])
        self.time_tokens = _time_tokens(weights, config.num_base_steps, width) + for_time
        self._stack = Stack(graph, weights, config.denoiser, depth, target)
        self._output = dense(graph, *weights.layer("output_linear.", outputs, width))
        self._given, self._shape = given, (-1, config.generated_tokens, outputs)

    def __call__(self, new: Value, old: Value, far: Value, time: Value) -> Value:
        rows = join([new, old, self._text, self._heading, far, time], axis=0)
        found = self._stack(rows, self._given["bias"], self._given["generated_rows"])
        return self._output(found).reshape(*self._shape)


def _time_tokens(weights: Weights, timesteps: int, width: int) -> np.ndarray:
    if "time_tokens" in weights:  # an exported folder holds these in place of their layers
        return weights.tensor("time_tokens", timesteps, width)
    weight, bias = weights.layer("embed_timestep.time_embed.0.", width, width)
    hidden = sinusoids(np.arange(timesteps), width) @ weight.T + bias
    weight, bias = weights.layer("embed_timestep.time_embed.2.", width, width)
    return hidden * expit(hidden) @ weight.T + bias

"""A whole step: encode the history, denoise with guidance, and decode."""

from __future__ import annotations

from ..checkpoint import Checkpoint
from . import tokenizer
from .builder import Graph, Value, join
from .denoiser import Denoiser
from .inputs import declare
from .transformer import Target


def step_graph(model: Checkpoint, target: Target, unroll: int | None = None) -> Graph:
    """The graph of a step of any size. Its outputs are normalised, and start with the history:

    `tokens`, (n, token width), not yet snapped to the quantiser's grid, and `frames`, (4n, 414).
    It takes any number of iterations, or exactly `unroll`, since a CUDA graph can hold no loop.
    """
    graph, config = Graph(), model.config
    given = declare(graph, config)
    history = tokenizer.encode(graph, model, given["history"], given["history_order"], target.fused)
    denoiser = Denoiser(graph, model, given, history, target)

    def iterate(noisy: Value, row: Value) -> Value:
        noisy_weight, clean_weight, time = row.split([1, 1, 2 * config.denoiser.latent_dim])
        clean = given["guidance"] @ denoiser(noisy, time).reshape(0, -1)
        return noisy * noisy_weight + clean.reshape(-1, config.token_width) * clean_weight

    schedule = join([given["updates"], denoiser.time_tokens.take(given["timesteps"])], axis=1)
    new = graph.scan(iterate, given["noise"], schedule, unroll)
    tokens = graph.output("tokens", join([history, new], axis=0).take(given["window_rows"]))
    frames = tokenizer.decode(graph, model, tokens, given["window_order"], target.fused)
    graph.output("frames", frames)
    model.refuse_unread()
    return graph

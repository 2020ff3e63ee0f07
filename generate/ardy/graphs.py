"""The networks cut into the four graphs that every back end runs.

`condition` computes all that is constant within a step, so `denoise` repeats only the rest. The
guidance passes share one matrix of rows, kept apart by the attention bias, so each weight is read
once per iteration and no pass is padded to the length of another. With B passes, the rows are:

    B x G generated | B x K history | B text | B heading | F future | B time (added by `denoise`)

A row holds its token, then that token's queries, keys and values in the first layer. Both are
linear in the few values that vary, so `denoise` never reads that layer's largest matrix.
"""

from __future__ import annotations

from pathlib import Path

import torch
from torch import Tensor, nn

from .config import TOKEN_ROOT_WIDTH, Config
from .layers import Attention, sinusoid
from .network import TOKEN_LOCAL_WIDTH, Denoiser, Tokenizer, split_constraints
from .weights import load_networks


def load_graphs(checkpoint: Path, round_to_half: bool = False) -> dict[str, nn.Module]:
    """`round_to_half` rounds the denoiser's weights to float16, to be stored in half the space."""
    config = Config.read(checkpoint / "config.yaml")
    tokenizer, denoiser = load_networks(checkpoint)
    nn.ModuleList([tokenizer, denoiser]).requires_grad_(False)
    if round_to_half:
        for weight in denoiser.parameters():
            weight.data = weight.half().float()
    return {
        "encode": Encode(tokenizer),
        "condition": Condition(denoiser, config),
        "denoise": Denoise(denoiser, config),
        "decode": Decode(tokenizer),
    }


class Encode(nn.Module):
    """Normalised features of the history to tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.tokenizer = tokenizer

    def forward(self, features: Tensor) -> tuple[Tensor]:
        return (self.tokenizer.encode(features[None])[0],)


class Decode(Encode):
    """Tokens to normalised features."""

    def forward(self, tokens: Tensor) -> tuple[Tensor]:
        return (self.tokenizer.decode(tokens[None])[0],)


class Condition(nn.Module):
    """Each stage's rows, without what depends on the noisy tokens or the timestep."""

    def __init__(self, denoiser: Denoiser, config: Config) -> None:
        super().__init__()
        self.root, self.body = denoiser.stages
        self.projections = nn.ModuleList(map(_first_projection, denoiser.stages))
        self.generated, self.width = config.generated_tokens, denoiser.width
        body_start = TOKEN_LOCAL_WIDTH + config.channels
        self.root_new = _columns(denoiser.global_root_hybrid_constraints_proj, config.channels)
        self.body_new = _columns(denoiser.local_root_hybrid_constraints_proj, body_start)
        self.root_old = denoiser.global_root_hybrid_proj
        self.body_old = _columns(denoiser.local_root_hybrid_proj, TOKEN_LOCAL_WIDTH)
        self.future = denoiser.future_constraints_proj

    def forward(
        self,
        text: Tensor,  # (B, text width)
        heading: Tensor,  # (1,)
        history: Tensor,  # (K, token width)
        observed: Tensor,  # (B, 4 G, constrained features)
        mask: Tensor,
        future_observed: Tensor,  # (F, 4, constrained features)
        future_mask: Tensor,
        future_positions: Tensor,  # (F,)
    ) -> tuple[Tensor, Tensor]:
        passes, known = text.shape[0], history.shape[0]
        values, _, rest = split_constraints(future_observed, future_mask)
        future = self.future(torch.cat([values, rest], dim=-1)[:, 0])
        future = future + sinusoid(future_positions, self.width)
        new_codes = sinusoid(torch.arange(self.generated, device=text.device), self.width)
        old_codes = sinusoid(torch.arange(-known, 0, device=text.device), self.width)

        values, _, rest = split_constraints(observed, mask)
        new = self.root_new(torch.cat([values, rest], dim=-1)), self.body_new(rest)
        old = self.root_old(history), self.body_old(history[:, TOKEN_ROOT_WIDTH:])
        root, body = (
            torch.cat(
                [
                    (generated + new_codes).reshape(-1, self.width),
                    (past + old_codes).repeat(passes, 1),
                    stage.text_token(text),
                    stage.heading_token(heading).repeat(passes, 1),
                    future,
                ]
            )
            for stage, generated, past in zip((self.root, self.body), new, old, strict=True)
        )
        return _widened(self.projections[0], root), _widened(self.projections[1], body)


class Denoise(nn.Module):
    """One iteration: every pass's estimate of the clean tokens, (B, G, token width)."""

    times: Tensor

    def __init__(self, denoiser: Denoiser, config: Config) -> None:
        super().__init__()
        self.stacks = nn.ModuleList(stage.seqTransEncoder for stage in denoiser.stages)
        self.outputs = nn.ModuleList(stage.output_linear for stage in denoiser.stages)
        self.local_root, self.generated = denoiser.local_root, config.generated_tokens
        self.width, self.channels = denoiser.width, config.channels
        body_start = TOKEN_LOCAL_WIDTH + config.channels
        root_new = _columns(denoiser.global_root_hybrid_constraints_proj, 0, config.token_width)
        body_new = _columns(denoiser.local_root_hybrid_constraints_proj, 0, body_start)
        body_old = _columns(denoiser.local_root_hybrid_proj, 0, TOKEN_LOCAL_WIDTH)
        root, body = denoiser.stages
        self.layers = nn.ModuleDict(
            {
                "root_new": _folded(root, root_new),
                "body_new": _folded(body, body_new),
                "body_old": _folded(body, body_old),
            }
        )
        timesteps = torch.arange(config.num_base_steps)
        times = [
            _widened(_first_projection(stage), stage.time_token(timesteps))
            for stage in denoiser.stages
        ]
        self.register_buffer("times", torch.stack(times, dim=1))

    def forward(
        self,
        noisy: Tensor,  # (G, token width)
        timestep: Tensor,  # (1,)
        root_rows: Tensor,  # (R, 4 width), from `Condition`
        body_rows: Tensor,
        root_free: Tensor,  # (B, G, 20): 0 where the root is constrained, otherwise 1
        history_root: Tensor,  # (B, K, 20)
        bias: Tensor,  # (R + B, R + B)
    ) -> tuple[Tensor]:
        passes, times = root_free.shape[0], self.times.index_select(0, timestep)
        latents = noisy[:, TOKEN_ROOT_WIDTH:].expand(passes, self.generated, self.channels)

        def embed(name: str, tokens: Tensor) -> Tensor:
            return self.layers[name](tokens.reshape(-1, int(tokens.shape[-1])))

        def run(stage: int, rows: Tensor, varying: Tensor) -> Tensor:
            count, time = varying.shape[0], times[:, stage].expand(passes, 4 * self.width)
            tokens = torch.cat([rows[:count] + varying, rows[count:], time])
            stack, output = self.stacks[stage], self.outputs[stage]
            tokens = tokens.to(next(stack.parameters()).dtype)
            tokens, qkv = tokens.split([self.width, 3 * self.width], dim=1)
            estimate = output(stack(tokens, bias, passes * self.generated, qkv).float())
            return estimate.reshape(-1, self.generated, output.out_features)

        root = torch.cat([latents, noisy[:, :TOKEN_ROOT_WIDTH] * root_free], dim=-1)
        root = run(0, root_rows, embed("root_new", root))
        local = self.local_root(torch.cat([history_root, root], dim=1))
        new = embed("body_new", torch.cat([local[:, -self.generated :], latents], dim=-1))
        old = embed("body_old", local[:, : -self.generated])
        return (torch.cat([root, run(1, body_rows, torch.cat([new, old]))], dim=-1),)


def _first_projection(stage: nn.Module) -> nn.Linear:
    """Apart from the layer that it belongs to, which a back end may turn to float16."""
    attention = next(module for module in stage.modules() if isinstance(module, Attention))
    return _linear(attention.in_proj_weight, attention.in_proj_bias)


def _widened(projection: nn.Module, tokens: Tensor) -> Tensor:
    return torch.cat([tokens, projection(tokens)], dim=1)


def _folded(stage: nn.Module, layer: nn.Linear) -> nn.Linear:
    """`layer`, giving what its output adds to a widened row."""
    weight = torch.cat([layer.weight, _first_projection(stage).weight @ layer.weight])
    return _linear(weight, weight.new_zeros(len(weight)))


def _columns(layer: nn.Linear, start: int, stop: int | None = None) -> nn.Linear:
    """The part of a layer that reads some of its inputs. The last part carries the bias."""
    return _linear(layer.weight[:, start:stop].contiguous(), layer.bias if stop is None else None)


def _linear(weight: Tensor, bias: Tensor | None) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0], bias=False, device="meta")
    layer.weight = nn.Parameter(weight, requires_grad=False)
    if bias is not None:
        layer.bias = nn.Parameter(bias, requires_grad=False)
    return layer

"""The transformer that all four of ARDY's networks are made of. Names are the checkpoint's."""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

from motion_gen.generate.ardy.config import Transformer

HIDDEN = -1e9  # an attention bias that hides a key; finite, so that an all-hidden row stays finite


def sinusoid(positions: Tensor, width: int) -> Tensor:
    """(..., width) codes of (...) positions, which may be negative."""
    rates = torch.exp(torch.arange(0, width, 2, device=positions.device) * -math.log(1e4) / width)
    angles = positions[..., None].float() * rates
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(-2)


class Attention(nn.Module):
    """Multi-head self-attention."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.width, self.heads = width, heads
        self.in_proj_weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(3 * width, width)))
        self.in_proj_bias = nn.Parameter(torch.zeros(3 * width))
        self.out_proj = nn.Linear(width, width)

    def forward(self, x: Tensor, bias: Tensor, wanted: int | None) -> Tensor:
        projected = linear(x, self.in_proj_weight, self.in_proj_bias)
        batch, heads, size = projected.shape[:-2], self.heads, self.width // self.heads
        # Scores stay in float32: in float16 they overflow on trained weights.
        with torch.autocast(projected.device.type, enabled=False):
            stacked = projected.float().reshape(*batch, -1, 3 * heads, size).transpose(-2, -3)
            q, k, v = stacked.split([heads] * 3, dim=-3)
            scores = _first(q, wanted) @ k.transpose(-1, -2) * size**-0.5
            mixed = (scores + bias).softmax(dim=-1) @ v
        merged = mixed.transpose(-2, -3).reshape(*batch, -1, self.width)
        return self.out_proj(merged.to(projected.dtype))


class Layer(nn.Module):
    """Attention, then a feed-forward block, each followed by its norm."""

    def __init__(self, config: Transformer) -> None:
        super().__init__()
        width = config.latent_dim
        self.self_attn = Attention(width, config.num_heads)
        self.linear1 = nn.Linear(width, config.ff_size)
        self.linear2 = nn.Linear(config.ff_size, width)
        self.norm1, self.norm2 = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, x: Tensor, bias: Tensor, wanted: int | None = None) -> Tensor:
        x = self.norm1(_first(x, wanted) + self.self_attn(x, bias, wanted))
        return self.norm2(x + self.linear2(gelu(self.linear1(x))))


class Stack(nn.Module):
    """A sequence of `Layer`s: a transformer encoder."""

    def __init__(self, config: Transformer) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.num_layers))

    def forward(self, x: Tensor, bias: Tensor, wanted: int | None = None) -> Tensor:
        """(..., N, width) to the same, or to only its first `wanted` tokens, which costs less.

        `bias` is added to the attention scores, (..., heads, N, N).
        """
        for layer in self.layers:
            last = wanted if layer is self.layers[-1] else None
            x = layer(x, _first(bias, last), last)
        return x


def _first(tokens: Tensor, count: int | None) -> Tensor:
    return tokens if count is None else tokens[..., :count, :]

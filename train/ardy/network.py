"""ARDY's tokenizer and denoiser in torch: batched, trainable, and named as in a checkpoint.

All values are normalised. A token is four frames of root (20 values), then the body's latents.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn

from motion_gen.core.joints import FPS
from motion_gen.generate.ardy.config import (
    TOKEN_FRAMES,
    TOKEN_LOCAL_WIDTH,
    TOKEN_ROOT_WIDTH,
    Config,
    DenoiserConfig,
    TokenizerConfig,
)
from motion_gen.generate.ardy.features import BODY_WIDTH, LOCAL_ROOT_WIDTH, ROOT_WIDTH
from motion_gen.generate.ardy.statistics import Scale, Statistics

from .layers import HIDDEN, Stack, sinusoid


class Normaliser(nn.Module):
    """A `Scale` that moves to a device with its network."""

    mean: Tensor
    sigma: Tensor

    def __init__(self, scale: Scale) -> None:
        super().__init__()
        for name, values in (("mean", scale.mean), ("sigma", scale.sigma)):
            self.register_buffer(name, torch.from_numpy(values.copy()).float(), persistent=False)

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean) / self.sigma

    def restore(self, normalised: Tensor) -> Tensor:
        return normalised * self.sigma + self.mean


class LocalRoot(nn.Module):
    """The root of each token, (B, n, 20), as its turn rate, velocity and height, (B, n, 16)."""

    def __init__(self, statistics: Statistics) -> None:
        super().__init__()
        self.root, self.local = Normaliser(statistics.root), Normaliser(statistics.local_root)

    def forward(self, tokens: Tensor) -> Tensor:
        root = self.root.restore(tokens.float().reshape(tokens.shape[0], -1, ROOT_WIDTH))
        x0, _, z0, cos0, sin0 = root[:, :-1].split(1, dim=-1)
        x1, _, z1, cos1, sin1 = root[:, 1:].split(1, dim=-1)
        turn = torch.atan2(sin1 * cos0 - cos1 * sin0, cos1 * cos0 + sin1 * sin0)
        rates = FPS * torch.cat([turn, x1 - x0, z1 - z0], dim=-1)
        local = torch.cat([torch.cat([rates, rates[:, -1:]], dim=1), root[..., 1:2]], dim=-1)
        return self.local(local).reshape(tokens.shape[0], -1, TOKEN_LOCAL_WIDTH)


class Coder(nn.Module):
    """One causal half of the tokenizer. The decoder also takes the local root."""

    def __init__(self, config: TokenizerConfig, inputs: int, outputs: int, rooted: bool) -> None:
        super().__init__()
        self.width = config.latent_dim
        self.input_proj = nn.Linear(inputs, self.width)
        if rooted:
            block = nn.Linear(self.width + TOKEN_LOCAL_WIDTH, self.width)
            self.external_cond_blocks = nn.Sequential(block, nn.ReLU())
        self.seqTransEncoder = Stack(config)
        self.output_proj = nn.Linear(self.width, outputs)

    def forward(self, tokens: Tensor, local_root: Tensor | None = None) -> Tensor:
        x = self.input_proj(tokens)
        if local_root is not None:
            x = self.external_cond_blocks(torch.cat([x, local_root], dim=-1))
        order = torch.arange(x.shape[1], device=x.device)
        causal = (order[None] > order[:, None]).float() * HIDDEN
        return self.output_proj(self.seqTransEncoder(x + sinusoid(order, self.width), causal))


class Tokenizer(nn.Module):
    """Four frames of body to one token of quantised latents, and back."""

    def __init__(self, config: Config, statistics: Statistics) -> None:
        super().__init__()
        sizes, channels = config.autoencoder, config.channels
        self.levels = sizes.fsq_level_list
        self.encoder = Coder(sizes, TOKEN_FRAMES * BODY_WIDTH, channels, rooted=False)
        decoded = TOKEN_FRAMES * (LOCAL_ROOT_WIDTH + BODY_WIDTH)
        self.decoder = Coder(sizes, channels, decoded, rooted=True)
        self.latents, self.local_root = Normaliser(statistics.latents), LocalRoot(statistics)

    def encode(self, features: Tensor) -> Tensor:
        """(B, 4n, 414) to (B, n, 20 + channels)."""
        batch = features.shape[0]
        root = features[..., :ROOT_WIDTH].reshape(batch, -1, TOKEN_ROOT_WIDTH)
        raw = self.encoder(features[..., ROOT_WIDTH:].reshape(batch, -1, TOKEN_FRAMES * BODY_WIDTH))
        reach, offset = (self.levels - 1) * 1.001 / 2, 0.5 * (self.levels % 2 == 0)
        codes = _rounded(reach * torch.tanh(raw + math.atanh(offset / reach)) - offset)
        return torch.cat([root, self.latents(codes / (self.levels // 2))], dim=-1)

    def decode(self, tokens: Tensor, snap: bool = True) -> Tensor:
        """(B, n, 20 + channels) to (B, 4n, 414). Gradients pass through the snap to the grid."""
        batch, root = tokens.shape[0], tokens[..., :TOKEN_ROOT_WIDTH]
        latents = self.latents.restore(tokens[..., TOKEN_ROOT_WIDTH:])
        if snap:
            latents = _rounded(latents.clamp(-1, 1) * (self.levels // 2)) / (self.levels // 2)
        decoded = self.decoder(latents, self.local_root(root))
        body = decoded.reshape(batch, -1, LOCAL_ROOT_WIDTH + BODY_WIDTH)[..., LOCAL_ROOT_WIDTH:]
        return torch.cat([root.reshape(batch, -1, ROOT_WIDTH), body], dim=-1)


class DenoiserStage(nn.Module):
    """One of the denoiser's two transformers, with its text, time and heading tokens."""

    def __init__(self, config: DenoiserConfig, outputs: int) -> None:
        super().__init__()
        self.width = width = config.latent_dim
        self.embed_text = nn.Linear(config.llm_shape[1], width)
        time = nn.Sequential(nn.Linear(width, width), nn.SiLU(), nn.Linear(width, width))
        self.embed_timestep = nn.ModuleDict({"time_embed": time})
        self.linear_first_heading_angle = nn.Linear(2, width)
        self.learned_prefix_embedding = nn.ModuleDict({"embedding": nn.Embedding(3, width)})
        self.seqTransEncoder = Stack(config)
        self.output_linear = nn.Linear(width, outputs)

    def text_token(self, text: Tensor) -> Tensor:
        return self.embed_text(text) + self._prefix(0)

    def time_token(self, timestep: Tensor) -> Tensor:
        return self.embed_timestep["time_embed"](sinusoid(timestep, self.width)) + self._prefix(1)

    def heading_token(self, heading: Tensor) -> Tensor:
        direction = torch.stack([heading.cos(), heading.sin()], dim=-1)
        return self.linear_first_heading_angle(direction) + self._prefix(2)

    def _prefix(self, row: int) -> Tensor:
        return self.get_parameter("learned_prefix_embedding.embedding.weight")[row]


class Denoiser(nn.Module):
    """Predicts clean tokens from noisy ones: the root first, then the body given that root."""

    def __init__(self, config: Config, statistics: Statistics) -> None:
        super().__init__()
        sizes, self.width = config.denoiser, config.denoiser.latent_dim
        hybrid, local = config.token_width, TOKEN_LOCAL_WIDTH + config.channels
        constraints = TOKEN_FRAMES * (2 * sizes.constrained_features - ROOT_WIDTH)
        self.global_root_hybrid_proj = nn.Linear(hybrid, self.width)
        self.global_root_hybrid_constraints_proj = nn.Linear(hybrid + constraints, self.width)
        self.local_root_hybrid_proj = nn.Linear(local, self.width)
        self.local_root_hybrid_constraints_proj = nn.Linear(local + constraints, self.width)
        self.future_constraints_proj = nn.Linear(TOKEN_ROOT_WIDTH + constraints, self.width)
        root_sizes = sizes.model_copy(
            update={"num_layers": sizes.num_root_layers or sizes.num_layers}
        )
        root, body = (
            DenoiserStage(root_sizes, TOKEN_ROOT_WIDTH),
            DenoiserStage(sizes, config.channels),
        )
        self.backbone = nn.ModuleDict({"root_model": root, "body_model": body})
        self.local_root = LocalRoot(statistics)

    @property
    def stages(self) -> list[DenoiserStage]:
        return [stage for stage in self.backbone.values() if isinstance(stage, DenoiserStage)]

    def forward(
        self,
        noisy: Tensor,  # (B, G, 20 + channels)
        timestep: Tensor,  # (B,) integers
        history: Tensor,  # (B, K, 20 + channels), clean
        text: Tensor,  # (B, text width); zero for no text
        heading: Tensor,  # (B,) of the first history frame, rad
        observed: Tensor,  # (B, 4 (G + F), constrained features): zero where the mask is
        mask: Tensor,  # the same shape: the generated frames, then those of F future tokens
        future_positions: Tensor | None = None,  # (B, F) from the first generated token; G, G+1...
        history_valid: Tensor | None = None,  # (B, K): false for padding, which comes first
    ) -> Tensor:
        """The clean tokens, (B, G, 20 + channels). The body's loss does not train the root."""
        generated, known = noisy.shape[1], history.shape[1]
        root_values, root_mask, rest = split_constraints(observed, mask)
        future = self.future_constraints_proj(torch.cat([root_values, rest], -1)[:, generated:])
        order = torch.arange(-known, rest.shape[1], device=noisy.device)
        if future_positions is None:
            future_positions = order[known + generated :]
        future = future + sinusoid(future_positions, self.width)
        codes = sinusoid(order, self.width)

        # Order means nothing to attention, so the generated tokens go first.
        visible = mask.reshape(len(mask), rest.shape[1], -1)[:, generated:].any(dim=-1).bool()
        if history_valid is None:
            history_valid = visible.new_ones(len(mask), known)
        visible = torch.cat([visible.new_ones(len(mask), generated + 3), history_valid, visible], 1)
        bias = (~visible)[:, None, None] * HIDDEN

        def run(stage: DenoiserStage, new: Tensor, old: Tensor) -> Tensor:
            prefix = (
                stage.text_token(text),
                stage.time_token(timestep),
                stage.heading_token(heading),
            )
            new, old = new + codes[known : known + generated], old + codes[:known]
            tokens = torch.cat([new, torch.stack(prefix, dim=1), old, future], dim=1)
            return stage.output_linear(stage.seqTransEncoder(tokens, bias, generated))

        root, latents = noisy[..., :TOKEN_ROOT_WIDTH], noisy[..., TOKEN_ROOT_WIDTH:]
        root = root * (1 - root_mask[:, :generated]) + root_values[:, :generated]
        rest = rest[:, :generated]
        root = run(
            self.stages[0],
            self.global_root_hybrid_constraints_proj(torch.cat([latents, root, rest], dim=-1)),
            self.global_root_hybrid_proj(history),
        )
        local = self.local_root(torch.cat([history[..., :TOKEN_ROOT_WIDTH], root.detach()], dim=1))
        past = torch.cat([local[:, :known], history[..., TOKEN_ROOT_WIDTH:]], dim=-1)
        latents = run(
            self.stages[1],
            self.local_root_hybrid_constraints_proj(
                torch.cat([local[:, known:], latents, rest], -1)
            ),
            self.local_root_hybrid_proj(past),
        )
        return torch.cat([root, latents], dim=-1)


def split_constraints(observed: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Per token: the root's values, the root's mask, and [the body's values | the whole mask]."""

    def per_token(frames: Tensor, width: int) -> Tensor:
        return frames.reshape(frames.shape[0], -1, TOKEN_FRAMES * width)

    width = int(mask.shape[-1])
    rest = per_token(mask, width)
    if width > ROOT_WIDTH:
        rest = torch.cat([per_token(observed[..., ROOT_WIDTH:], width - ROOT_WIDTH), rest], dim=-1)
    root_values, root_mask = (per_token(x[..., :ROOT_WIDTH], ROOT_WIDTH) for x in (observed, mask))
    return root_values, root_mask, rest


def _rounded(values: Tensor) -> Tensor:
    """Rounded, with the gradient of the identity."""
    return values + (values.round() - values).detach() if values.requires_grad else values.round()

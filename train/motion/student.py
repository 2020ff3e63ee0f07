"""The networks being trained, and their estimate under the guidance that they will be run with."""

from __future__ import annotations

import copy
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils import parametrize

from motion_gen.generate.ardy import sampling
from motion_gen.generate.ardy.config import TOKEN_ROOT_WIDTH, Config
from motion_gen.generate.ardy.statistics import Statistics
from motion_gen.train.ardy.network import Normaliser
from motion_gen.train.ardy.weights import load_networks, save_checkpoint

from .kinematics import features_of
from .routes import CONSTRAINED, HORIZON, Shown
from .tokenizer import CONTACT_CHANNELS

GUIDANCE = 2.0


class Batch(NamedTuple):
    """Windows in the order of `ASKED`: with text, with a route, with both, with neither."""

    counts: list[int]  # of each of those
    past: Tensor  # tokens
    is_valid: Tensor  # which of them are real
    heading: Tensor  # of the first real frame
    text: Tensor  # only of the windows that have one
    shown: Shown  # likewise


class Student:
    """A checkpoint, loaded for training."""

    def __init__(self, folder: Path, device: str) -> None:
        self.config = Config.read(folder / "config.yaml")
        self.statistics = Statistics.read(folder, self.config.channels)
        tokenizer, denoiser = load_networks(folder)
        self.tokenizer, self.denoiser = tokenizer.to(device), denoiser.to(device)
        self.scale = Normaliser(self.statistics.features).to(device)
        self._plain = copy.deepcopy(self.denoiser)

    @torch.no_grad()
    def tokens(self, curves: Tensor) -> Tensor:
        return self.tokenizer.encode(self.scale(features_of(curves)))

    def precondition(self, windows: Tensor) -> None:
        """Lets the optimiser see the outer weights as if every latent channel were of one size."""
        network, latents = self.denoiser, self.tokens(windows)[..., TOKEN_ROOT_WIDTH:]
        size = latents.flatten(0, 1).std(0).clamp(min=0.03) ** 0.7
        seen = 1 / size
        seen[:CONTACT_CHANNELS] = 0  # a past's contacts are read by another rule at run time
        for layer in (network.global_root_hybrid_proj, network.local_root_hybrid_proj):
            _scale(layer, "weight", pad(seen, (layer.in_features - len(seen), 0), value=1.0))
        root, body = (stage.output_linear for stage in network.stages)
        _scale(root, "weight", size.new_tensor(0.2))
        _scale(body, "weight", 0.3 * size[:, None])
        _scale(body, "bias", 0.3 * size)

    def guided(self, batch: Batch, noisy: Tensor, timestep: Tensor) -> Tensor:
        """The clean estimate under separated guidance. The loss is on this, and not on one pass,
        so that the default guidance gives the data's own motion, with nothing exaggerated.
        """
        every = torch.arange(len(noisy), device=noisy.device)
        with_text, with_route, with_both, _ = every.split(batch.counts)
        told, led = torch.cat([with_text, with_both]), torch.cat([with_route, with_both])

        def run(rows: Tensor, text: Tensor, *constraints: Tensor | None) -> Tensor:
            given = noisy[rows], timestep[rows], batch.past[rows], text, batch.heading[rows]
            with torch.autocast("cuda", torch.bfloat16, enabled=noisy.is_cuda):
                return self.denoiser(*given, *constraints, batch.is_valid[rows]).float()

        blank = noisy.new_zeros(len(every) + len(told), HORIZON, CONSTRAINED)
        free = run(
            torch.cat([every, told]), pad(batch.text, (0, 0, len(every), 0)), blank, blank, None
        )
        plain, by_text = free.split([len(every), len(told)])
        positions, values, mask = batch.shown
        observed = (values - self.scale.mean[:CONSTRAINED]) / self.scale.sigma[:CONSTRAINED] * mask
        by_route = run(
            led, noisy.new_zeros(len(led), batch.text.shape[1]), observed, mask, positions
        )
        estimate = plain.index_add(0, told, GUIDANCE * (by_text - plain[told]))
        return estimate.index_add(0, led, GUIDANCE * (by_route - plain[led]))

    @torch.no_grad()
    def generate(self, batch: Batch, steps: int) -> Tensor:
        """The horizon's features for each window."""
        shape = len(batch.past), self.config.generated_tokens, self.config.token_width
        tokens = torch.randn(shape, device=batch.past.device)
        for timestep, keep, take in sampling.updates(steps, self.config.num_base_steps):
            timesteps = torch.full(shape[:1], timestep, device=tokens.device)
            tokens = keep * tokens + take * self.guided(batch, tokens, timesteps)
        return self.scale.restore(self.tokenizer.decode(tokens))

    @torch.no_grad()
    def save(self, folder: Path) -> None:
        """With the denoiser in float16. The tokenizer's large gains need float32."""
        for name, weight in self._plain.named_parameters():
            module, _, part = name.rpartition(".")
            weight.copy_(getattr(self.denoiser.get_submodule(module), part))
        halved = copy.deepcopy(self._plain).half()
        save_checkpoint(folder, self.config, self.statistics, self.tokenizer, halved)


class _Scaled(nn.Module):
    scale: Tensor

    def __init__(self, scale: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", scale)

    def forward(self, weight: Tensor) -> Tensor:
        return weight * self.scale

    def right_inverse(self, weight: Tensor) -> Tensor:
        return torch.where(self.scale > 0, weight / self.scale, 0)


def _scale(layer: nn.Module, name: str, scale: Tensor) -> None:
    parametrize.register_parametrization(layer, name, _Scaled(scale))

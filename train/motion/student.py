"""The denoiser as it is trained: with its move codes, and well-scaled inputs and outputs."""

from __future__ import annotations

import copy

import torch
from torch import Tensor, nn

from motion_gen.generate.ardy.config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH, Config
from motion_gen.generate.ardy.features import ROOT_WIDTH
from motion_gen.generate.ardy.network import TOKEN_LOCAL_WIDTH, Denoiser, split_constraints
from motion_gen.generate.ardy.statistics import Statistics
from motion_gen.generate.builtin.move_codes import ROUTE_FRAMES, Manner, Move, MoveCodes

from .tokenizer import CONTACT_CHANNELS
from .windows import Windows


class Conditioned(nn.Module):
    """A linear layer between two fixed linear maps, all of which fold into one layer.

    Speed is a small difference between neighbouring frames. Whitening makes it as visible as pose.
    """

    centre: Tensor
    before: Tensor
    after: Tensor

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        nn.init.normal_(layer.weight, std=layer.in_features**-0.5)
        self.register_buffer("centre", torch.zeros(layer.in_features))
        self.register_buffer("before", torch.eye(layer.in_features))
        self.register_buffer("after", torch.eye(layer.out_features))

    def whiten(self, inputs: Tensor, floor: float) -> None:
        """Directions that vary by less than `floor` are not magnified further."""
        self.centre.copy_(inputs.mean(dim=0))
        self.before.copy_(_covariance_power(inputs, floor, -0.5))

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.after @ self.layer.weight @ self.before
        return weight, self.after @ self.layer.bias - weight @ self.centre

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast(x.device.type, enabled=False):
            return nn.functional.linear(x.float(), *self.folded())


class Student(nn.Module):
    """The network that learns from the `Teacher`."""

    def __init__(self, config: Config, statistics: Statistics, moves: dict[str, Move]) -> None:
        super().__init__()
        self.moves, self.denoiser = moves, Denoiser(config, statistics)
        width = config.text_width - len(Manner())
        self.move_codes = nn.Parameter(0.7 * torch.randn(len(moves), width))
        # Neighbouring moments of a move start with similar codes.
        knots = torch.randn(sum(move.knots for move in moves.values()) + 3, width)
        self.moment_codes = nn.Parameter(1.4 * knots.unfold(0, 4, 1).mean(dim=-1))
        self._conditioned = {
            name: Conditioned(layer)
            for name, layer in self.denoiser.named_modules()
            if isinstance(layer, nn.Linear) and name.endswith(("_proj", "output_linear"))
            and "seqTransEncoder" not in name
        }  # fmt: skip
        for name, layer in self._conditioned.items():
            self.denoiser.set_submodule(name, layer)

    @torch.no_grad()
    def adapt(self, sample: Windows) -> None:
        """Fixes the scaling of the inputs and outputs, before any training."""
        layers, tokens = self._conditioned, sample.tokens
        root, latents = tokens[..., :TOKEN_ROOT_WIDTH], tokens[..., TOKEN_ROOT_WIDTH:]
        local = self.denoiser.local_root(root)
        layers["global_root_hybrid_proj"].whiten(tokens[:, 0], 0.012)
        layers["local_root_hybrid_proj"].whiten(torch.cat([local[:, 0], latents[:, 0]], 1), 0.012)
        values, _, mask = split_constraints(*constraints(sample[sample.routed]))
        layers["future_constraints_proj"].whiten(torch.cat([values, mask], -1)[:, -1], 0.05)
        layers["future_constraints_proj"].before *= 1.5
        # The noisy pose says little, so it starts quiet. The noisy contacts decide between steps.
        noisy = torch.full((latents.shape[-1],), 0.1)
        noisy[:CONTACT_CHANNELS] = 0.7
        flags, roots = torch.ones(TOKEN_ROOT_WIDTH), torch.full((TOKEN_ROOT_WIDTH,), 0.5)
        rates = torch.full((TOKEN_LOCAL_WIDTH,), 1.5)
        layers["global_root_hybrid_constraints_proj"].before *= torch.cat([noisy, roots, flags])
        layers["local_root_hybrid_constraints_proj"].before *= torch.cat([rates, noisy, flags])
        for stage, targets in (("root", root), ("body", latents)):
            output = layers[f"backbone.{stage}_model.output_linear"]
            output.after.copy_(_covariance_power(targets[:, 1:].flatten(0, 1), 0.003, 0.4))
            output.layer.weight *= 0.1

    def forward(self, batch: Windows, history: Tensor, noisy: Tensor, timestep: Tensor) -> Tensor:
        row, share = batch.place.long(), (batch.place % 1)[:, None]
        moment = torch.lerp(self.moment_codes[row], self.moment_codes[row + 1], share)
        text = torch.cat([self.move_codes[batch.move] + moment, batch.manner], dim=1)
        first = self.denoiser.local_root.root.restore(history[:, 0, :ROOT_WIDTH])
        heading = torch.atan2(first[:, 4], first[:, 3])
        future = torch.full((1, 1), ROUTE_FRAMES // TOKEN_FRAMES - 1, device=text.device)
        return self.denoiser(noisy, timestep, history, text, heading, *constraints(batch), future)

    @torch.no_grad()
    def finished(self) -> tuple[Denoiser, MoveCodes]:
        """A plain denoiser that computes the same, and the move codes to give it."""
        denoiser = copy.deepcopy(self.denoiser)
        for name, layer in self._conditioned.items():
            plain = copy.deepcopy(layer.layer)
            plain.weight.data, plain.bias.data = layer.folded()
            denoiser.set_submodule(name, plain)
        knots = torch.tensor([move.knots for move in self.moves.values()])
        codes = self.move_codes.cpu().repeat_interleave(knots, dim=0) + self.moment_codes.cpu()
        return denoiser.cpu().eval(), MoveCodes(self.moves, codes.numpy())


def constraints(batch: Windows) -> tuple[Tensor, Tensor]:
    """The observed values and their mask: position and heading, wherever there is a route."""
    mask = batch.routed[:, None, None] * batch.route.new_tensor([1, 0, 1, 1, 1])
    return batch.route * mask, mask.expand_as(batch.route)


def _covariance_power(rows: Tensor, floor: float, power: float) -> Tensor:
    values, vectors = torch.linalg.eigh(torch.cov(rows.double().T))
    return ((vectors * (values.clamp(min=0) + floor**2) ** power) @ vectors.T).float()

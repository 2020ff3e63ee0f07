"""The error of predicted tokens, in metres of pose, of speed and of the feet on the floor."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from motion_gen.generate.ardy.config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH
from motion_gen.generate.ardy.features import POSITIONS, ROOT_WIDTH
from motion_gen.generate.ardy.network import Tokenizer
from motion_gen.generate.ardy.statistics import Statistics

from .tokenizer import CONTACT_CHANNELS, pose_weights

_FEET = [POSITIONS.start + 3 * (joint - 1) + axis for joint in (6, 7, 13, 14) for axis in range(3)]
_POSE_DIRECTIONS = 80
WEIGHTS = {
    "pose": 1.0, "pose step": 2.0, "root": 4.0, "root step": 16.0, "feet": 2.0, "feet step": 8.0,
    "contacts": 0.05,
}  # fmt: skip


class Loss(nn.Module):
    """The tokenizer is linear, so an error in a token maps straight to an error in each frame."""

    pose: Tensor
    feet: Tensor
    root: Tensor

    @torch.no_grad()
    def __init__(self, tokenizer: Tokenizer, statistics: Statistics) -> None:
        super().__init__()
        channels = len(statistics.latents.mean)
        probes = torch.eye(TOKEN_ROOT_WIDTH + channels)[TOKEN_ROOT_WIDTH:, None]
        change = tokenizer.decode(probes, snap=False) - tokenizer.decode(0 * probes, snap=False)
        change = change * torch.tensor(statistics.features.sigma)  # (channels, 4, 414)
        weighted = change * torch.tensor(pose_weights()).float()
        directions = torch.linalg.svd(weighted.flatten(0, 1), full_matrices=False).Vh
        self.register_buffer("pose", (weighted @ directions[:_POSE_DIRECTIONS].T).flatten(1))
        self.register_buffer("feet", change[..., _FEET].flatten(1))
        lever_m = torch.tensor([1, 1, 1, 0.3, 0.3])  # makes the heading a length
        self.register_buffer("root", torch.tensor(statistics.root.sigma) * lever_m)

    def forward(self, predicted: Tensor, wanted: Tensor) -> dict[str, Tensor]:
        """The terms of `WEIGHTS`, unweighted."""
        error = predicted - wanted
        frames = (len(error), error.shape[1] * TOKEN_FRAMES)
        latents = error[..., TOKEN_ROOT_WIDTH:]
        root = error[..., :TOKEN_ROOT_WIDTH].reshape(*frames, ROOT_WIDTH) * self.root
        drift = root[..., None, :3].detach() * root.new_tensor([1, 0, 1])
        feet = ((latents @ self.feet).reshape(*frames, -1, 3) + drift).flatten(2)
        pose = (latents @ self.pose).reshape(*frames, -1)
        terms = {"contacts": latents[..., :CONTACT_CHANNELS].square().mean()}
        for name, values in (("pose", pose), ("root", root), ("feet", feet)):
            # History has no error, so the first step is the seam.
            steps = torch.diff(values, dim=1, prepend=torch.zeros_like(values[:, :1]))
            terms[name], terms[f"{name} step"] = _mean_length(values), _mean_length(steps)
        return terms


def _mean_length(vectors: Tensor) -> Tensor:
    """Not squared: small errors still count, and rare large ones do not blur the rest."""
    return (vectors.square().sum(dim=-1) + 1e-7).sqrt().mean()

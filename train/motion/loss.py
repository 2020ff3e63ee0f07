"""The error of predicted tokens, in metres of pose, of speed and of the feet on the floor."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from motion_gen.generate.ardy.config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH
from motion_gen.generate.ardy.features import POSITIONS, ROOT_WIDTH
from motion_gen.generate.ardy.statistics import Statistics
from motion_gen.train.ardy.network import Tokenizer

from .tokenizer import CONTACT_CHANNELS, pose_weights

_FEET = [POSITIONS.start + 3 * (joint - 1) + axis for joint in (6, 7, 13, 14) for axis in range(3)]
_POSE_DIRECTIONS = 80
TERMS = ("pose", "root", "feet", "contacts")
_STEP_WEIGHT, _ACCELERATION_WEIGHT = 3.0, 10.0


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

    def forward(self, error: Tensor) -> Tensor:
        """(N, 4): the weighted `TERMS` of each window's error."""
        frames = (len(error), error.shape[1] * TOKEN_FRAMES)
        latents = error[..., TOKEN_ROOT_WIDTH:]
        root = error[..., :TOKEN_ROOT_WIDTH].reshape(*frames, ROOT_WIDTH) * self.root
        drift = root[..., None, :3].detach() * root.new_tensor([1, 0, 1])
        feet = ((latents @ self.feet).reshape(*frames, -1, 3) + drift).flatten(2)
        pose = (latents @ self.pose).reshape(*frames, -1)
        contacts = latents[..., :CONTACT_CHANNELS].square().mean((1, 2))
        return torch.stack([_size(pose), 5 * _size(root), 2 * _size(feet), 0.6 * contacts], 1)


def _size(errors: Tensor) -> Tensor:
    """Of (N, T, ...) errors, their steps and accelerations. Lengths blur less than squares."""
    padded = nn.functional.pad(errors, (0, 0, 2, 0))  # the past has no error, so seams count too
    steps, accelerations = padded.diff(dim=1)[:, 1:], padded.diff(n=2, dim=1)
    orders = torch.cat([errors, _STEP_WEIGHT * steps, _ACCELERATION_WEIGHT * accelerations], 1)
    return (orders.square().sum(-1) + 1e-7).sqrt().sum(1) / errors.shape[1]

"""A checkpoint's two safetensors files, to and from the torch networks."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors.torch import save_file

from motion_gen.generate.ardy.checkpoint import Checkpoint
from motion_gen.generate.ardy.config import Config
from motion_gen.generate.ardy.statistics import Statistics

from .network import Denoiser, Tokenizer


def load_networks(folder: Path) -> tuple[Tokenizer, Denoiser]:
    model = Checkpoint.read(folder)
    sizes = model.config, model.statistics
    with torch.device("meta"):  # drawing 194 M weights only to replace them takes seconds
        tokenizer, denoiser = Tokenizer(*sizes), Denoiser(*sizes)
    for network, weights in ((tokenizer, model.tokenizer), (denoiser, model.denoiser)):
        blanks = network.state_dict().items()
        stored = {key: torch.tensor(weights.tensor(key, *blank.shape)) for key, blank in blanks}
        network.load_state_dict(stored, assign=True)
    model.refuse_unread()
    return tokenizer.eval(), denoiser.eval()


def save_checkpoint(
    folder: Path, config: Config, statistics: Statistics, tokenizer: Tokenizer, denoiser: Denoiser
) -> None:
    """Writes a folder that `Ardy.load` reads."""
    statistics.write(folder)
    config.write(folder / "config.yaml")
    for network, name, prefix in (
        (tokenizer, "tokenizer", "pose_net."),
        (denoiser, "denoiser", "denoiser."),
    ):
        tensors = {prefix + key: value.contiguous() for key, value in network.state_dict().items()}
        save_file(tensors, folder / f"{name}.safetensors")

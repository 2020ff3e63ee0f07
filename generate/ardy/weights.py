"""A checkpoint's two safetensors files, to and from the torch networks."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from motion_gen.core.errors import InputError

from .config import Config
from .network import Denoiser, Tokenizer
from .statistics import Statistics

_UNUSED = "decoder.target_cond_blocks."


def load_networks(folder: Path) -> tuple[Tokenizer, Denoiser]:
    config = Config.read(folder / "config.yaml")
    statistics = Statistics.read(folder, config.channels)
    with torch.device("meta"):  # drawing 194 M weights only to replace them takes seconds
        tokenizer, denoiser = Tokenizer(config, statistics), Denoiser(config, statistics)
    _fill(tokenizer, folder / "tokenizer.safetensors", "pose_net.")
    _fill(denoiser, folder / "denoiser.safetensors", "denoiser.")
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


def _fill(network: nn.Module, path: Path, prefix: str) -> None:
    try:
        stored = {key.removeprefix(prefix): value for key, value in load_file(path).items()}
    except (OSError, SafetensorError) as error:
        raise InputError(f"{path} is missing or damaged: {error}") from error
    stored = {key: value.float() for key, value in stored.items() if not key.startswith(_UNUSED)}
    expected = network.state_dict()
    if extra := sorted(stored.keys() - expected.keys()):
        raise InputError(f"{path} does not match config.yaml, which has no place for {extra[0]}")
    for key, blank in expected.items():
        if key not in stored:
            raise InputError(f"{path} is incomplete: it lacks {key}")
        if stored[key].shape != blank.shape:
            shapes = f"{key} has shape {tuple(stored[key].shape)}, not {tuple(blank.shape)}"
            raise InputError(f"{path} is for another skeleton or config.yaml: {shapes}")
        if not stored[key].sum().isfinite():
            raise InputError(f"{path} is damaged: {key} holds values that are not finite")
    network.load_state_dict(stored, assign=True)

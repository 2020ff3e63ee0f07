"""Checkpoints of the size of NVIDIA's, with seeded random weights. They make no useful motion."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch

from motion_gen.core.files import atomic_path
from motion_gen.core.robot import Robot
from motion_gen.generate.ardy import features
from motion_gen.generate.ardy.config import Config, DenoiserConfig, TokenizerConfig
from motion_gen.generate.ardy.statistics import Scale, Statistics
from motion_gen.train.ardy.network import Denoiser, Tokenizer
from motion_gen.train.ardy.weights import save_checkpoint

_SPREAD = 0.002  # of every feature, about the standing pose, so that the safety checks pass


def write(folder: Path, horizon: int) -> None:
    config = Config(
        gen_horizon_len=horizon,
        autoencoder=TokenizerConfig(latent_dim=512, ff_size=1024, num_layers=8, num_heads=4),
        denoiser=DenoiserConfig(latent_dim=1024, ff_size=2048, num_layers=8, num_heads=8),
    )
    stand = features.from_qpos(Robot.load().stand()[None])[0]
    mean = np.r_[stand[:5], 0.0, 0.0, 0.0, stand[1], stand[5:]].astype(np.float32)
    spread = np.full_like(mean, _SPREAD)
    spread[5:9] = 1.0
    latents = Scale(
        np.zeros(config.channels, np.float32), np.full(config.channels, 0.5, np.float32)
    )
    statistics = Statistics(Scale(mean, spread), latents)
    torch.manual_seed(0)
    tokenizer = Tokenizer(config, statistics)
    # The reference insists on these, though it uses neither.
    unused = torch.nn.Sequential(torch.nn.Linear(features.BODY_WIDTH, 512 // 4))
    tokenizer.decoder.add_module("target_cond_blocks", unused)
    with atomic_path(folder) as draft:
        save_checkpoint(draft, config, statistics, tokenizer, Denoiser(config, statistics))
        latents.write(draft / "stats/pre_quantization")

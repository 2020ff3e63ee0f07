"""The tokenizer is computed, not trained: principal components of four frames of pose.

It fills a `Tokenizer` that has no layers. Large weights drown the position code, a large bias keeps
the ReLU linear, and small latents keep the tanh linear.
"""

from __future__ import annotations

import numpy as np
import torch
from torch import nn

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.joints import Array
from motion_gen.generate.ardy import features
from motion_gen.generate.ardy.config import TOKEN_FRAMES, Config
from motion_gen.generate.ardy.features import (
    BODY_WIDTH,
    CONTACTS,
    LOCAL_ROOT_WIDTH,
    POSITIONS,
    ROOT_WIDTH,
    ROTATIONS,
    WIDTH,
    Floats,
)
from motion_gen.generate.ardy.statistics import Scale, Statistics
from motion_gen.train.ardy.network import Tokenizer

CONTACT_CHANNELS = 2 * TOKEN_FRAMES  # the first latents are each foot's contact in each frame
_GAIN = 32768.0
_LARGEST_LATENT = 0.1
_ROOT_MEAN, _ROOT_STD = (
    (0, 0.75, 0, 1, 0),
    (0.12, 0.06, 0.12, 0.25, 0.25),
)  # about a window's centre
_METRES_AN_UNIT = 0.7  # of weighted pose, as the diffusion's noise sees it


def pose_weights() -> Array:
    """(414,): how much an error in each feature matters. Velocities and contacts do not count."""
    position, rotation = np.ones(skeleton.SIZE), np.full(skeleton.SIZE, 0.2)
    position[[6, 7, 13, 14]] = 4.0
    rotation[[0, 6, 13]] = 0.6
    rotation[[7, 14, 25, 33]] = 0.02  # tips, which repeat their parents
    weights = np.zeros(WIDTH)
    weights[POSITIONS], weights[ROTATIONS] = np.repeat(position[1:], 3), np.repeat(rotation, 6)
    return weights


def fit_tokenizer(windows: Array, config: Config) -> tuple[Tokenizer, Statistics]:
    """From (N, 12, 414) centred windows."""
    frames = windows.reshape(-1, WIDTH)
    local = np.concatenate([features.local_root(window) for window in windows[:2000]])
    mean, std = (
        np.insert(measure(frames, axis=0), ROOT_WIDTH, measure(local, axis=0))
        for measure in (np.mean, np.std)
    )
    mean[:ROOT_WIDTH], std[:ROOT_WIDTH] = _ROOT_MEAN, _ROOT_STD
    motion = Scale(mean.astype(np.float32), np.maximum(std, 0.02).astype(np.float32))
    body = motion[ROOT_WIDTH + LOCAL_ROOT_WIDTH :]
    tokens = body.normalise(frames[:, ROOT_WIDTH:]).reshape(-1, TOKEN_FRAMES * BODY_WIDTH)
    encode, decode = _components(tokens, body.sigma, config.channels)

    # Each channel fills the range in which the tanh is straight.
    peak = np.abs(tokens @ encode.T.astype(np.float32)).max(axis=0)
    shrink = _LARGEST_LATENT / np.maximum(peak, 0.1 * peak.max())
    unit = np.where(np.arange(config.channels) < CONTACT_CHANNELS, 0.4, _METRES_AN_UNIT)
    deviation = np.sqrt(((shrink * unit) ** 2 - 1e-5).clip(0))
    statistics = Statistics(motion, Scale(np.zeros_like(peak), deviation.astype(np.float32)))
    tokenizer = Tokenizer(config, statistics)
    _install(tokenizer, shrink[:, None] * encode, decode / shrink)
    return tokenizer.eval(), statistics


def _components(tokens: Floats, sigma: Floats, channels: int) -> tuple[Array, Array]:
    """The maps from normalised tokens to channels, (channels, 1636), and back."""
    scale = np.tile(pose_weights()[ROOT_WIDTH:] * sigma, TOKEN_FRAMES)
    moments = (tokens.T @ tokens).astype(float) / len(tokens)
    vectors = np.linalg.eigh(moments * scale * scale[:, None])[1][:, ::-1]
    pose = vectors[:, : channels - CONTACT_CHANNELS].T * scale
    # Regression recovers the velocities too, and the features of little weight.
    decode = np.linalg.solve(pose @ moments @ pose.T, pose @ moments).T

    picks = np.zeros((TOKEN_FRAMES, 2, TOKEN_FRAMES, BODY_WIDTH))
    for frame, foot in np.ndindex(TOKEN_FRAMES, 2):
        heel = CONTACTS.start - ROOT_WIDTH + 2 * foot
        picks[frame, foot, frame, heel : heel + 2] = sigma[heel] / 2
    contacts = picks.reshape(CONTACT_CHANNELS, -1)
    decode[contacts.any(axis=0)] = 0
    return np.vstack([contacts, pose]), np.hstack([np.linalg.pinv(contacts), decode])


def _install(tokenizer: Tokenizer, encode: Array, decode: Array) -> None:
    channels = len(encode)
    same = np.eye(channels)
    _set(tokenizer.encoder.input_proj, _GAIN * encode)
    _set(tokenizer.encoder.output_proj, same / _GAIN)
    _set(tokenizer.decoder.input_proj, _GAIN * same)
    rootless = np.eye(channels, channels + TOKEN_FRAMES * LOCAL_ROOT_WIDTH)
    _set(tokenizer.decoder.external_cond_blocks[0], rootless, _GAIN)
    by_frame = decode.reshape(TOKEN_FRAMES, BODY_WIDTH, channels)
    padded = np.pad(by_frame, ((0, 0), (LOCAL_ROOT_WIDTH, 0), (0, 0))).reshape(-1, channels)
    _set(tokenizer.decoder.output_proj, padded / _GAIN, -padded.sum(axis=1))


def _set(layer: nn.Module, weight: Array, bias: Array | float = 0.0) -> None:
    biases = np.full(len(weight), bias)
    layer.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(biases)})

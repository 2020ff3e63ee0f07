"""NVIDIA's implementation, from a checkout, behind the arguments of `Ardy.step`."""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np
import torch

from motion_gen.generate.ardy.config import Config


class Reference:
    """Eager torch in float32, as its demo runs without TensorRT."""

    def __init__(self, checkout: Path, checkpoint: Path, device: str, threads: int) -> None:
        sys.path.insert(0, str(checkout))
        from ardy.model.loading import instantiate_from_dict

        torch.set_num_threads(threads)
        config = Config.read(checkpoint / "config.yaml")
        sections = config.model_dump(mode="json", by_alias=True, exclude={"rotate_to_heading"})
        for key, file, target in (
            ("autoencoder", "tokenizer", "autoencoder.fsq.FSQVAETransformer"),
            ("denoiser", "denoiser", "auto_latent_twostage_denoiser.AutoLatentTwostageDenoiser"),
        ):
            section = sections[key]
            section.update(_target_=f"ardy.model.{target}", dropout=0.0, pe_dropout=0.0)
            section["ckpt_path"] = str(checkpoint / f"{file}.safetensors")
            section["motion_rep"]["_target_"] = "ardy.motion_rep.ArdyMotionRep"
            section["motion_rep"]["stats_path"] = f"{checkpoint}/stats/motion/"
        sections["autoencoder"].update(pose_root_mode="pose", num_fsq_levels=config.channels)
        del sections["denoiser"]["constrained_features"], sections["denoiser"]["num_root_layers"]
        sections.update(_target_="ardy.model.Ardy", text_encoder=None, device=device)
        self._model, self._device = instantiate_from_dict(sections).eval(), device
        self._config = config

    def noise(self) -> np.ndarray:
        """What `step` will draw."""
        torch.manual_seed(0)
        shape = self._config.generated_tokens, self._config.token_width
        return torch.randn(shape, device=self._device).cpu().numpy()

    @torch.no_grad()
    def step(
        self,
        text: np.ndarray,
        history: np.ndarray,
        observed: np.ndarray | None = None,
        mask: np.ndarray | None = None,
    ) -> np.ndarray:
        def batch(values: np.ndarray | None) -> torch.Tensor | None:
            return None if values is None else torch.tensor(values[None], device=self._device)

        torch.manual_seed(0)
        frames = self._model.autoregressive_step(
            num_frames=len(history) + self._config.horizon if mask is None else len(mask),
            num_denoising_steps=10,
            motion_mask=batch(mask),
            observed_motion=batch(observed),
            cfg_weight=(2.0, 2.0),
            text_feat=batch(text[None]),
            text_pad_mask=batch(np.ones(1, bool)),
            init_history_sequence=batch(history),
        )
        return frames[0, len(history) :].cpu().numpy()

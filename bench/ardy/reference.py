"""NVIDIA's implementation, from a checkout, behind the arguments of `Ardy.step`."""

from __future__ import annotations

import io
import sys
from pathlib import Path

import numpy as np
import onnxruntime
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

    def compile(self) -> None:
        """With its own use of `torch.compile`."""
        self._model.compile_denoiser()

    def move_to_onnx_runtime(self, threads: int) -> None:
        """Its denoiser's transformers, unchanged, to show how much of a ratio is the runtime's."""
        for block in list(self._model.denoiser.modules()):
            if hasattr(block, "embed_text"):
                block.seqTransEncoder = _OnOnnxRuntime(
                    block.seqTransEncoder, block.latent_dim, threads
                )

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
        steps: int = 10,
    ) -> np.ndarray:
        def batch(values: np.ndarray | None) -> torch.Tensor | None:
            return None if values is None else torch.tensor(values[None], device=self._device)

        torch.manual_seed(0)
        frames = self._model.autoregressive_step(
            num_frames=len(history) + self._config.horizon if mask is None else len(mask),
            num_denoising_steps=steps,
            motion_mask=batch(mask),
            observed_motion=batch(observed),
            cfg_weight=(2.0, 2.0),
            text_feat=batch(text[None]),
            text_pad_mask=batch(np.ones(1, bool)),
            init_history_sequence=batch(history),
        )
        return frames[0, len(history) :].cpu().numpy()


class _OnOnnxRuntime(torch.nn.Module):
    def __init__(self, stack: torch.nn.Module, width: int, threads: int) -> None:
        super().__init__()
        file, options = io.BytesIO(), onnxruntime.SessionOptions()
        torch.onnx.export(
            stack,
            (torch.zeros(3, 6, width), None, torch.zeros(3, 6, dtype=torch.bool)),
            file,  # type: ignore[arg-type]
            input_names=["tokens", "hidden"],
            dynamic_axes={name: {0: "passes", 1: "rows"} for name in ("tokens", "hidden")},
            dynamo=False,
        )
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(file.getvalue(), options)

    def forward(self, tokens: torch.Tensor, src_key_padding_mask: torch.Tensor) -> torch.Tensor:
        inputs = {"tokens": tokens.numpy(), "hidden": src_key_padding_mask.numpy()}
        return torch.from_numpy(self._session.run(None, inputs)[0])

"""ARDY's text encoder: Llama 3 8B without its causal mask, under two LoRA adapters.

It needs about 15 GB, so it belongs on a workstation. The robot gets its vectors from a bank.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import linear, scaled_dot_product_attention, silu

from motion_gen.core.errors import InputError, quoted

from ..hub import locate
from .bank import Vector

MAX_TOKENS = 400
_OPENING, _CLOSING = "<|start_header_id|>user<|end_header_id|>\n\n", "<|eot_id|>"
_SHARDS = (f"model-0000{shard}-of-00004.safetensors" for shard in range(1, 5))
_LLAMA_FILES = ("config.json", "tokenizer.json", *_SHARDS)
_ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")

LowRank = dict[str, tuple[Tensor, Tensor, float]]  # by layer: down, up and scale


class Llm2Vec:
    """Turns a prompt into the vector that ARDY is conditioned on. `EncoderSettings` loads it."""

    def __init__(
        self, name: str, llama: str, mntp: str, supervised: str, device: str, dtype: str
    ) -> None:
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "cpu"
        elif device == "cuda" and not torch.cuda.is_available():
            raise InputError("the encoder was asked to run on cuda, but torch finds no CUDA device")
        base = locate(llama, _LLAMA_FILES)
        first, second = (locate(adapter, _ADAPTER_FILES) for adapter in (mntp, supervised))
        self._device, self._dtype = device, getattr(torch, dtype)
        self.name = name
        try:
            self._config = json.loads((base / "config.json").read_bytes())
            tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
            # tokenizers 1.0 encodes only once compiled, and Python 3.10 gets an earlier one.
            self._tokenizer: Any = getattr(tokenizer, "compile", lambda: tokenizer)()
            self._weights = {
                key.removeprefix("model."): weight.to(device, self._dtype)
                for path in sorted(base.glob("model*.safetensors"))
                for key, weight in load_file(path).items()
                if not key.startswith("lm_head")
            }
            # As in the reference, the first adapter is merged and the second runs beside.
            for layer, (down, up, scale) in self._adapter(first).items():
                self._weights[f"{layer}.weight"] += (up @ down * scale).to(self._dtype)
            self._low_rank = self._adapter(second)
            self.encode("ready")
        except Exception as error:  # those of tokenizers have no narrower base
            raise InputError(f"cannot load the encoder from {base}: {error!r}") from error

    @torch.no_grad()
    def encode(self, text: str) -> Vector:
        """One prompt at a time, since batching would change the rounding."""
        count = len(self._tokenizer.encode(text.rstrip() + _CLOSING, add_special_tokens=False).ids)
        if count > MAX_TOKENS + 1:
            raise InputError(f"{quoted(text)} has {count - 1} tokens, limit {MAX_TOKENS}")
        ids = self._tokenizer.encode(_OPENING + text.rstrip() + _CLOSING).ids
        x = self._weights["embed_tokens.weight"][torch.tensor(ids, device=self._device)]
        for index in range(self._config["num_hidden_layers"]):
            layer = f"layers.{index}"
            x = x + self._attend(f"{layer}.self_attn", self._norm(f"{layer}.input_layernorm", x))
            normed = self._norm(f"{layer}.post_attention_layernorm", x)
            gate, up = (self._linear(f"{layer}.mlp.{name}_proj", normed) for name in ("gate", "up"))
            x = x + self._linear(f"{layer}.mlp.down_proj", silu(gate) * up)
        return self._norm("norm", x)[-count:].mean(dim=0).float().cpu().numpy()

    def _attend(self, layer: str, x: Tensor) -> Tensor:
        size = x.shape[1] // self._config["num_attention_heads"]
        q, k, v = (
            self._linear(f"{layer}.{name}_proj", x).reshape(1, len(x), -1, size).transpose(1, 2)
            for name in "qkv"
        )
        theta = self._config.get("rope_parameters", self._config)["rope_theta"]
        rates = 1 / theta ** (torch.arange(0, size, 2, device=x.device) / size)
        angles = torch.outer(torch.arange(len(x), device=x.device), rates).repeat(1, 2)
        cos, sin = angles.cos().to(x.dtype), angles.sin().to(x.dtype)
        q, k = (
            part * cos + torch.cat([-part[..., size // 2 :], part[..., : size // 2]], -1) * sin
            for part in (q, k)
        )
        mixed = scaled_dot_product_attention(q, k, v, enable_gqa=True)
        return self._linear(f"{layer}.o_proj", mixed.transpose(1, 2).reshape(len(x), -1))

    def _linear(self, layer: str, x: Tensor) -> Tensor:
        y = linear(x, self._weights[f"{layer}.weight"])
        if layer not in self._low_rank:
            return y
        down, up, scale = self._low_rank[layer]
        return (y + linear(linear(x.to(down.dtype), down), up) * scale).to(y.dtype)

    def _norm(self, layer: str, x: Tensor) -> Tensor:
        wide = x.float()
        wide = wide * torch.rsqrt(
            wide.square().mean(-1, keepdim=True) + self._config["rms_norm_eps"]
        )
        return self._weights[f"{layer}.weight"] * wide.to(x.dtype)

    def _adapter(self, folder: Path) -> LowRank:
        config = json.loads((folder / _ADAPTER_FILES[0]).read_bytes())
        stored = load_file(folder / _ADAPTER_FILES[1])
        found = {}
        for key in (key for key in stored if key.endswith(".lora_A.weight")):
            layer = key[key.index("layers.") :].removesuffix(".lora_A.weight")
            down, up = (
                stored[k].to(self._device).float() for k in (key, key.replace("_A.", "_B."))
            )
            found[layer] = down, up, config["lora_alpha"] / config["r"]
        if not found or any(f"{layer}.weight" not in self._weights for layer in found):
            raise ValueError(f"{folder} is not a LoRA adapter of this model")
        return found

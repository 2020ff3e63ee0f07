"""A checkpoint's `config.yaml`: every size of the network, and the modes that we implement."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from motion_gen.core.errors import InputError

from .features import LOCAL_ROOT_WIDTH, ROOT_WIDTH, WIDTH

TOKEN_FRAMES = 4
TOKEN_ROOT_WIDTH = TOKEN_FRAMES * ROOT_WIDTH
TOKEN_LOCAL_WIDTH = TOKEN_FRAMES * LOCAL_ROOT_WIDTH
WINDOW_FRAMES = 248  # history, horizon and future together, as trained
WINDOW_TOKENS = WINDOW_FRAMES // TOKEN_FRAMES

Size = Annotated[int, Field(gt=0, le=16384)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True)


class _Skeleton(_Section):
    name: Literal["ardy.skeleton.G1Skeleton34"] = Field(
        "ardy.skeleton.G1Skeleton34", alias="_target_"
    )


class _Representation(_Section):
    fps: Literal[25] = 25
    skeleton: _Skeleton = _Skeleton.model_validate({})


class Transformer(_Section):
    """What the tokenizer's and the denoiser's sections share."""

    latent_dim: Size  # the width
    ff_size: Size
    num_layers: int = Field(ge=0, le=64)
    num_heads: Size
    latent_embedding_dim: Size = 128  # channels of a body token
    num_frames_per_token: Literal[4] = 4
    activation: Literal["gelu"] = "gelu"
    norm_first: Literal[False] = False
    motion_rep: _Representation = _Representation()

    @model_validator(mode="after")
    def _divides(self) -> Transformer:
        if self.latent_dim % self.num_heads or self.latent_dim % 2:
            raise ValueError("latent_dim must be even, and a multiple of num_heads")
        return self


class TokenizerConfig(Transformer):
    """The autoencoder that packs four frames into a token. A `Literal` allows no other value."""

    fsq_level_list: int = Field(default=64, ge=2, le=65536)  # levels per channel
    encode_with_normalization: Literal[True] = True
    encode_with_quantization: Literal[True] = True
    causal_encoder: Literal[True] = True
    causal_decoder: Literal[True] = True
    feature_mode: tuple[Literal["body"], Literal["pose"], Literal["body"], Literal["root"]] = (
        "body", "pose", "body", "root",
    )  # fmt: skip


class DenoiserConfig(Transformer):
    """The diffusion transformer. A `Literal` allows no other value."""

    num_layers: int = Field(ge=1, le=64)
    llm_shape: tuple[Literal[1], Size] = (1, 4096)
    motion_mask_mode: Literal["concat"] = "concat"
    nframe_root_dim: Literal[20] = 20
    use_text_mask: Literal[False] = False
    input_first_heading_angle: Literal[True] = True
    positional_encoding_mode: Literal["learned_prefix_zero_at_first_generation"] = (
        "learned_prefix_zero_at_first_generation"
    )
    # Our extension: only this many leading features can be constrained, and have weights.
    constrained_features: int = Field(default=WIDTH, ge=ROOT_WIDTH, le=WIDTH)
    # Our extension: the root stage may have fewer layers than the body's `num_layers`.
    num_root_layers: int | None = Field(default=None, ge=1, le=64)


class Config(_Section):
    """The whole file. Keys are NVIDIA's, plus extensions whose defaults change nothing."""

    gen_horizon_len: int = Field(gt=0, lt=WINDOW_FRAMES, multiple_of=TOKEN_FRAMES)
    num_base_steps: int = Field(default=10, ge=2, le=1000)
    cfg_type: Literal["separated", "regular", "nocfg"] = "separated"
    autoencoder: TokenizerConfig
    denoiser: DenoiserConfig
    # Our extension: each window is turned so that its last history frame has heading zero.
    rotate_to_heading: bool = False

    @model_validator(mode="after")
    def _agrees(self) -> Config:
        if self.autoencoder.latent_embedding_dim != self.denoiser.latent_embedding_dim:
            raise ValueError("autoencoder and denoiser differ in latent_embedding_dim")
        return self

    @classmethod
    def read(cls, path: Path) -> Config:
        """`_target_` keys are labels: nothing that they name is imported."""
        try:
            return cls.model_validate(yaml.safe_load(path.read_bytes()))
        except ValidationError as error:
            fault = error.errors()[0]
            key = ".".join(map(str, fault["loc"])) or "the file"
            if "skeleton" in key:
                reason = f"it is for the skeleton {fault['input']}, not the G1's G1Skeleton34"
                raise InputError(f"cannot use {path}: {reason}") from error
            raise InputError(f"cannot use {path}: {key}: {fault['msg']}") from error
        except (OSError, yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path} is missing or damaged: {error}") from error

    def write(self, path: Path) -> None:
        path.write_text(yaml.safe_dump(self.model_dump(mode="json", by_alias=True)))

    def check_sizes(self, history_frames: int, steps: int) -> None:
        """Raises `InputError` for a history or a number of denoising steps that does not suit."""
        most = WINDOW_FRAMES - self.horizon
        if history_frames % TOKEN_FRAMES or history_frames > most:
            rule = f"a multiple of {TOKEN_FRAMES} frames, at most {most}"
            raise InputError(f"the history must be {rule}, not {history_frames}")
        if steps not in range(1, self.num_base_steps + 1):
            raise InputError(f"steps must be from 1 to {self.num_base_steps}, not {steps}")

    @property
    def horizon(self) -> int:
        """Frames generated per step."""
        return self.gen_horizon_len

    @property
    def generated_tokens(self) -> int:
        return self.gen_horizon_len // TOKEN_FRAMES

    @property
    def channels(self) -> int:
        """Of a body token."""
        return self.autoencoder.latent_embedding_dim

    @property
    def token_width(self) -> int:
        """Four frames of root, then the body token."""
        return TOKEN_ROOT_WIDTH + self.channels

    @property
    def constraint_width(self) -> int:
        """A token's constraints: four frames of values, and of their mask."""
        return 2 * TOKEN_FRAMES * self.denoiser.constrained_features

    @property
    def layer_weights(self) -> int:
        """How many weights the denoiser's layers have, all of which each iteration reads."""
        sizes = self.denoiser
        layers = sizes.num_layers + (sizes.num_root_layers or sizes.num_layers)
        return layers * sizes.latent_dim * (4 * sizes.latent_dim + 2 * sizes.ff_size)

    @property
    def text_width(self) -> int:
        return self.denoiser.llm_shape[1]

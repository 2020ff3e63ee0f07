"""The settings of an ARDY checkpoint. Importing them loads no network."""

from __future__ import annotations

from pydantic import Field, field_validator

from motion_gen.core.settings import Settings


class ArdySettings(Settings):
    """The parameters under `ardy.`: where the model runs, and how it is sampled."""

    device: str = Field(
        default="auto",
        description="auto, cpu, cuda (any GPU back end), onnx-cuda, torch-cuda or tensorrt",
    )
    precision: str = Field(default="auto", description="auto, float32, fp16, int8 or int4")
    threads: int = Field(default=0, ge=0, description="On a CPU; 0: half of the cores")
    bank: str = Field(default="", description="The prompt bank's folder; empty: the user's own")
    history_frames: int = Field(
        default=4, ge=4, multiple_of=4, description="Longer is smoother, but slower to obey"
    )
    steps: int = Field(default=4, ge=0, description="Denoising steps, from 2; 0: all, which is 10")
    text_guidance: float = Field(default=2.0, ge=0, le=20, description="The weight of the prompt")
    constraint_guidance: float = Field(
        default=2.0, ge=0, le=20, description="The weight of routes and constraints"
    )
    speed: float = Field(
        default=0.0, ge=0, le=3, description="Towards a goal, m/s; 0: 0.55 for builtin, or else 0.8"
    )

    @field_validator("steps")
    @classmethod
    def _not_one(cls, steps: int) -> int:
        if steps == 1:
            raise ValueError("one step leaves pure noise; use at least 2")
        return steps

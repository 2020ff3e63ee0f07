"""Where the text encoder's weights are, and how it runs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from motion_gen.core.errors import InputError
from motion_gen.core.settings import Settings

if TYPE_CHECKING:
    from .llm2vec import Llm2Vec

_ADAPTER = "McGill-NLP/LLM2Vec-Meta-Llama-3-8B-Instruct-mntp"


class EncoderSettings(Settings):
    """The parameters of the encoder node and of `motion-gen prompts`."""

    llama: str = Field(
        default="meta-llama/Meta-Llama-3-8B-Instruct", description="A Hugging Face id or a folder"
    )
    mntp: str = Field(default=_ADAPTER, description="The first adapter: an id or a folder")
    supervised: str = Field(default=f"{_ADAPTER}-supervised", description="The second adapter")
    device: Literal["auto", "cpu", "cuda"] = Field(default="auto", description="auto, cpu or cuda")
    dtype: Literal["bfloat16", "float32"] = Field(
        default="bfloat16", description="bfloat16, as ARDY's demo has it, or float32"
    )

    @property
    def name(self) -> str:
        """What a bank records of the encoder."""
        parts = (Path(part).name for part in (self.llama, self.mntp, self.supervised))
        return f"{' + '.join(parts)}, {self.dtype}"

    def load(self) -> Llm2Vec:
        try:
            from .llm2vec import Llm2Vec
        except ImportError as error:
            advice = "pip install 'motion_gen[llm2vec]'"
            raise InputError(f"the text encoder needs {error.name}: {advice}") from error
        return Llm2Vec(self.name, self.llama, self.mntp, self.supervised, self.device, self.dtype)

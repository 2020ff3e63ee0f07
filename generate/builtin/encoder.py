"""The open sentence encoder of the built-in model: all-MiniLM-L6-v2 on ONNX Runtime."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import huggingface_hub
import numpy as np
import onnxruntime
from huggingface_hub.errors import LocalEntryNotFoundError
from numpy.typing import NDArray
from tokenizers import Tokenizer

from motion_gen.core.errors import InputError

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ("onnx/model.onnx", "tokenizer.json")
ENCODER_FOLDER = "encoder"
# The encoder barely tells these apart, so each has a value of its own in a prompt's vector.
_FLAGS = (
    r"left\w*|counter-?clockwise|anticlockwise",
    r"right\w*|(?<!counter-)clockwise",
    r"forwards?|ahead|onwards?",
    r"backwards?|back|reverse|backpedal\w*|rear\w*",
    r"slow\w*",
    r"fast\w*|quick\w*|brisk\w*|rapid\w*",
    r"both|two",
    r"(while|as) \w* ?\w* ?walk\w*|walk\w* (forward )?(and|while)",
)


def fetch_encoder() -> list[Path]:
    """The encoder's ONNX file and vocabulary (91 MB), downloaded on the first call."""
    return [Path(_fetch(name)) for name in _FILES]


def _fetch(name: str) -> str:
    cached = huggingface_hub.try_to_load_from_cache(_REPOSITORY, name, revision=_REVISION)
    if isinstance(cached, str):
        return cached
    try:
        return huggingface_hub.hf_hub_download(_REPOSITORY, name, revision=_REVISION)
    except (OSError, LocalEntryNotFoundError) as error:
        raise InputError(
            f"the built-in model needs {_REPOSITORY} from Hugging Face, once: run `make setup` "
            f"while online, or use the model `gait` ({error})"
        ) from error


class SentenceEncoder:
    """Turns a text into one vector for each of its tokens (word pieces)."""

    def __init__(self, folder: Path | None = None) -> None:
        """From the copy in `folder` if it has one, as an exported bundle does."""
        if folder and folder.exists():
            network, vocabulary = (folder / Path(name).name for name in _FILES)
        else:
            network, vocabulary = fetch_encoder()
        unpadded = json.loads(vocabulary.read_bytes()) | {"padding": None}  # 128 pieces at most
        self._tokens = frozenset(unpadded["model"]["vocab"])
        tokenizer: Any = Tokenizer.from_str(json.dumps(unpadded))
        # From tokenizers 1.0, which needs Python 3.11, only a compiled one can encode.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(network), options, providers=["CPUExecutionProvider"]
        )

    def has_token(self, word: str) -> bool:
        return word in self._tokens

    def __call__(self, text: str) -> NDArray[np.float32]:
        """(pieces, 384)."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])

    def prompt_vector(self, prompt: str) -> NDArray[np.float32]:
        """(392,), as the network was trained: the mean token at length 16, and flags of 0 or 4."""
        text = prompt.lower().strip().rstrip(".")
        mean = self(text).mean(axis=0)
        flags = [4.0 * bool(re.search(rf"\b({words})\b", text)) for words in _FLAGS]
        return np.r_[16 * mean / np.linalg.norm(mean), flags].astype(np.float32)

"""The text head: a classifier on the sentence encoder, which picks the action for a text."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .encoder import SentenceEncoder

HEAD_FILE = "head.npz"
_ENDINGS = ("s", "es", "ed", "ing", "ly", "ily", "er", "y")
OTHER = "other"  # the class of everything that the robot cannot do


class TextHead:
    """A small network on the mean of a text's token vectors, and on their maximum activations.

    `motion_gen.train.text` trains it.
    """

    def __init__(self, folder: Path, encoder: SentenceEncoder) -> None:
        with np.load(folder / HEAD_FILE) as stored:
            self.classes: list[str] = stored["classes"].tolist()
            self._taught = frozenset(stored["words"].tolist())
            self._weights = {n: stored[n].astype(np.float32) for n in stored if "." in n}
        self._encoder = encoder

    def was_taught(self, word: str) -> bool:
        """Whether any training sentence had the word."""
        return word in self._taught

    def is_word(self, word: str) -> bool:
        """Whether it was taught, or the encoder has it or its stem: a test of being English."""
        if self.was_taught(word):
            return True
        stems = {word.removesuffix(ending) for ending in _ENDINGS}
        stems |= {form for stem in stems - {word} for form in (stem + "e", stem[:-1])}
        return any(self._encoder.has_token(stem) for stem in stems if stem == word or len(stem) > 3)

    def probabilities(self, text: str) -> dict[str, float]:
        """The probability of each class, likeliest first."""
        pieces, w = self._encoder(text), self._weights
        whole = np.maximum(w["whole.weight"] @ sentence_vector(pieces) + w["whole.bias"], 0)
        parts = np.maximum(pieces @ w["parts.weight"].T + w["parts.bias"], 0).max(axis=0)
        scores = w["verdict.weight"] @ np.r_[whole, parts] + w["verdict.bias"]
        odds = np.exp(scores - scores.max())
        return {self.classes[i]: float(odds[i] / odds.sum()) for i in np.argsort(-odds)}


def sentence_vector(pieces: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of a text's token vectors, scaled to about the length of one of them."""
    mean = pieces.mean(axis=0)
    return np.asarray(8 * mean / np.linalg.norm(mean))

"""Fits the text head to the phrasings: a minute on one core."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from motion_gen.core.files import atomic_path
from motion_gen.generate.builtin.encoder import SentenceEncoder
from motion_gen.generate.builtin.head import OTHER, sentence_vector
from motion_gen.generate.builtin.parser import SURE

from .phrasings import Sentence, sentences, validation_sentences

_EPOCHS, _BATCH = 10, 128
_EACH = 200  # sentences for an action


class HeadNetwork(nn.Module):
    """`generate.builtin.head.Head` runs these weights."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.whole, self.parts = nn.Linear(width, 384), nn.Linear(width, 256)
        self.verdict = nn.Linear(384 + 256, classes)
        self.dropout = nn.Dropout(0.3)

    def forward(self, whole: Tensor, pieces: Tensor) -> Tensor:
        if self.training:
            whole = whole + 0.2 * torch.randn_like(whole)
        hidden = torch.cat([self.whole(whole), self.parts(pieces).amax(dim=1)], dim=1)
        return self.verdict(self.dropout(hidden.relu()))


def encode(examples: list[Sentence]) -> tuple[Tensor, Tensor]:
    """Sentence vectors, and word pieces repeated up to one length, which leaves maxima alone."""
    encoder = SentenceEncoder()
    encoded = [encoder(example.text) for example in examples]
    longest = max(map(len, encoded))
    pieces = np.stack([p[np.arange(longest) % len(p)] for p in encoded])
    return torch.tensor(np.stack([sentence_vector(p) for p in encoded])), torch.from_numpy(pieces)


def fit(whole: Tensor, pieces: Tensor, labels: Tensor) -> HeadNetwork:
    network = HeadNetwork(whole.shape[1], int(labels.max()) + 1)
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.2)
    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(labels)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, len(batches), pct_start=0.1)
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16):
            scores = network(whole[batch], pieces[batch])
        optimiser.zero_grad()
        nn.functional.cross_entropy(scores.float(), labels[batch], label_smoothing=0.02).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def train_head(output: Path) -> None:
    network, classes = _trained(sentences(_EACH, seed=0) + 3 * validation_sentences())
    with atomic_path(output) as draft:
        halves = {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
        np.savez(draft, allow_pickle=False, classes=np.array(classes), **halves)


def validate() -> None:
    """Leaves the validation sentences out and tests on them, to choose settings by."""
    network, classes = _trained(sentences(_EACH, seed=0))
    examples, other = validation_sentences(), classes.index(OTHER)
    truth = torch.tensor([classes.index(example.action) for example in examples])
    chance, guess = network(*encode(examples)).softmax(dim=1).max(dim=1)
    for sure in sorted({0.0, SURE, 0.5, 0.7}):
        right = (torch.where(chance < sure, other, guess) == truth).float()
        print(
            f"sure at {sure:.2f}: {right[truth != other].mean():.1%} of actions right, "
            f"{right[truth == other].mean():.1%} of other requests refused"
        )


def _trained(examples: list[Sentence]) -> tuple[HeadNetwork, list[str]]:
    torch.manual_seed(0)
    classes = sorted({example.action for example in examples})
    print(f"{len(examples)} sentences in {len(classes)} classes", flush=True)
    labels = torch.tensor([classes.index(example.action) for example in examples])
    return fit(*encode(examples), labels), classes

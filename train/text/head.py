"""Fits the text head to the phrasings: two minutes on one core."""

from __future__ import annotations

import random
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from motion_gen.core.files import atomic_path
from motion_gen.generate.builtin.encoder import SentenceEncoder
from motion_gen.generate.builtin.head import OTHER, sentence_vector
from motion_gen.generate.builtin.library import SURE

from .phrasings import Sentence, sentences, written_sentences

_EPOCHS, _BATCH = 10, 128
_EACH = 130  # spun sentences for an action
_WRITTEN_WEIGHT = 3  # of a sentence that was written whole, against a spun one


class HeadNetwork(nn.Module):
    """`generate.builtin.head.TextHead` runs these weights."""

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


def batches(examples: list[Sentence], classes: list[str]) -> list[tuple[Tensor, Tensor, Tensor]]:
    """Sentence vectors, word pieces and labels. A batch has sentences of about one length."""
    encoder, result = cache(SentenceEncoder()), []
    encoded = [(encoder(each.text), classes.index(each.action)) for each in examples]
    random.Random(0).shuffle(encoded)
    encoded.sort(key=lambda each: len(each[0]))
    for first in range(0, len(encoded), _BATCH):
        tokens, labels = zip(*encoded[first : first + _BATCH], strict=True)
        whole = np.stack([sentence_vector(each) for each in tokens])
        # Repeating pieces up to one length leaves their maxima alone.
        pieces = np.stack([each[np.arange(len(tokens[-1])) % len(each)] for each in tokens])
        result.append((torch.from_numpy(whole), torch.from_numpy(pieces), torch.tensor(labels)))
    return result


def fit(data: list[tuple[Tensor, Tensor, Tensor]], classes: int) -> HeadNetwork:
    network = HeadNetwork(data[0][0].shape[1], classes)
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.2)
    order = [int(index) for _ in range(_EPOCHS) for index in torch.randperm(len(data))]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, len(order), pct_start=0.1)
    for whole, pieces, labels in (data[index] for index in order):
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(whole, pieces), labels, label_smoothing=0.02).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def train_head(output: Path) -> None:
    examples = sentences(_EACH, seed=0) + _WRITTEN_WEIGHT * written_sentences()
    network, classes = _trained(examples)
    words = np.array(sorted({word for example in examples for word in example.text.split()}))
    with atomic_path(output) as draft:
        halves = {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
        np.savez(draft, allow_pickle=False, classes=np.array(classes), words=words, **halves)


def validate() -> None:
    """Leaves a fifth of the written sentences out and tests on them, to choose settings by."""
    taught = written_sentences()
    left_out = taught[::5]
    del taught[::5]
    network, classes = _trained(sentences(_EACH, seed=0) + _WRITTEN_WEIGHT * taught)
    data, other = batches(left_out, classes), classes.index(OTHER)
    truth = torch.cat([labels for _, _, labels in data])
    scores = torch.cat([network(whole, pieces) for whole, pieces, _ in data])
    chance, guess = scores.softmax(dim=1).max(dim=1)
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
    return fit(batches(examples, classes), len(classes)), classes

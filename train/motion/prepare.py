"""Makes the training set from a corpus and `captions.yaml`. Mirror images are made in training."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import yaml

from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import unflipped
from motion_gen.generate.builtin.encoder import SentenceEncoder

from ..text.phrasings import described, worded
from .clip import Clip, runs
from .corpus import ClipProcessor
from .dataset import Dataset
from .labelling import Caption, Labeller

CAPTIONS = Path(__file__).with_name("captions.yaml")
_WHILE_WALKING = "{} while walking", "walk forward and {}", "walk and {}", "{} as you walk along"


def prepare(corpus: Path, captions: Path = CAPTIONS) -> Dataset:
    book, processor = yaml.safe_load(captions.read_text()), ClipProcessor(Robot.load())
    labeller = Labeller(processor, processor.read(corpus), book["plain"])
    wordings: dict[str, list[str]] = {}
    for name, caption in book["actions"].items():
        labeller.label(name.replace("SIDE", caption.get("side", "left")), caption)
        wordings.update(phrases_of(name, caption))
    return _dataset(labeller.labelled, wordings)


def phrases_of(name: str, caption: Caption) -> Iterator[tuple[str, list[str]]]:
    """Each action of a caption, with its phrases. Those with no side go to the right."""
    versions = {name: [phrase.strip() for phrase in caption["say"].split(";")]}
    if (arms := caption.get("walking", "only")) != "only":
        ways = [arms, f"{arms} with your SIDE hand"] if "SIDE" in name else [arms]
        versions[f"{name} walking"] = [form.format(way) for form in _WHILE_WALKING for way in ways]
    for version, phrases in versions.items():
        if "SIDE" in name:
            sided = [phrase.replace("SIDE", "left") for phrase in phrases if "SIDE" in phrase]
            yield version.replace("SIDE", "left"), sided
        yield version.replace("SIDE", "right"), [each.replace("SIDE", "right") for each in phrases]


def _dataset(clips: list[Clip], wordings: dict[str, list[str]]) -> Dataset:
    names, starts = [*wordings, "walking", "running"], np.cumsum([0, *map(len, clips)])
    shows, styles = (
        [
            (names.index(name), start + run.start, start + run.stop)
            for marks, start in zip(labels, starts, strict=False)
            for name, on in marks.items()
            for run in runs(on, 1)
        ]
        for labels in ([clip.shows for clip in clips], [clip.styles for clip in clips])
    )
    for qpos in (clip.motion.qpos for clip in clips):
        qpos[:, :2], qpos[:, 3:7] = qpos[:, :2] - qpos[0, :2], unflipped(qpos[:, 3:7])
    rng, encoder, texts = random.Random(0), SentenceEncoder(), []
    for action, phrases in enumerate(wordings.values()):
        *taught, held = phrases if len(phrases) > 1 else 2 * phrases
        for phrase in taught:
            forms = f"{described(phrase)}.", phrase, worded(phrase, rng), worded(phrase, rng)
            texts += [(text, action, False) for text in forms]
        texts.append((f"{described(held)}.", action, True))
    sentences, actions, is_held = zip(*texts, strict=True)
    return Dataset(
        Motion.join(*(clip.motion for clip in clips)),
        starts,
        np.vstack([clip.pace for clip in clips]),
        names,
        np.array(shows),
        np.array(styles),
        list(sentences),
        np.array(actions),
        np.array(is_held),
        np.array([encoder.prompt_vector(text) for text in sentences], dtype=float),
    )

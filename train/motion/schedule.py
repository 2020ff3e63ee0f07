"""The rounds of training, from the corpus to a model folder. Finished work is not done again."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from motion_gen.core.files import atomic_path
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.generate.ardy.config import Config, DenoiserConfig, TokenizerConfig
from motion_gen.generate.ardy.features import ROOT_WIDTH
from motion_gen.generate.ardy.network import Denoiser
from motion_gen.generate.ardy.statistics import Statistics
from motion_gen.generate.ardy.weights import load_networks, save_checkpoint
from motion_gen.generate.builtin.network import MotionNetwork
from motion_gen.retarget import Retargeter

from . import corpus
from .episodes import (
    LEAD_FRAMES,
    Episode,
    EpisodeSampler,
    SampledCommand,
    StudentPolicy,
    route_ahead,
)
from .fit import fit
from .loss import Loss
from .student import Student
from .teacher import Teacher
from .tokenizer import fit_tokenizer
from .windows import HORIZON_FRAMES, Windows, centred_features, cut

_CHANNELS = 128
CONFIG = Config(
    gen_horizon_len=HORIZON_FRAMES,
    cfg_type="nocfg",
    rotate_to_heading=True,
    autoencoder=TokenizerConfig(
        latent_dim=_CHANNELS, ff_size=1, num_layers=0, num_heads=1,
        latent_embedding_dim=_CHANNELS, fsq_level_list=65536,
    ),
    denoiser=DenoiserConfig(
        latent_dim=192, ff_size=384, num_layers=4, num_root_layers=2, num_heads=4,
        latent_embedding_dim=_CHANNELS, llm_shape=(1, 128), constrained_features=ROOT_WIDTH,
    ),
)  # fmt: skip
_TOKENIZER_FRAMES = 80_000


class Round(NamedTuple):
    """One round of training: new episodes are added to the earlier ones, and all are used."""

    taught_frames: int  # by the teacher alone
    corrected_frames: int  # by the teacher, from where the last round's network went
    steps: int
    rate: float


ROUNDS = (
    Round(280_000, 0, 5000, 3e-3),
    Round(80_000, 80_000, 4000, 1.8e-3),
    Round(60_000, 80_000, 4500, 1.2e-3),
)


class Trainer:
    """Trains the built-in network in rounds, and keeps the data and the models in `work`."""

    def __init__(self, corpus_folder: Path, work: Path, device: str) -> None:
        robot = Robot.load()
        self._work, self._device = work, device
        self._retargeter = Retargeter(robot, Limits.of(robot))
        self._teacher = Teacher(self._retargeter, corpus.dances(corpus_folder, self._retargeter))
        self._starts = corpus.walks(corpus_folder, self._retargeter)
        if not (work / "untrained").exists():
            self._make_tokenizer()
        self._tokenizer = load_networks(work / "untrained")[0]
        self._statistics = Statistics.read(work / "untrained", _CHANNELS)

    def train(self, rounds: tuple[Round, ...]) -> Path:
        """The last round's folder, with `model` and `checkpoint` in it."""
        torch.manual_seed(0)
        student = Student(CONFIG, self._statistics, self._teacher.moves)
        loss = Loss(self._tokenizer, self._statistics).to(self._device)
        for number, plan in enumerate(rounds):
            state = self._work / f"student-{number}.safetensors"
            if state.exists():
                student.load_state_dict(load_file(state))
            else:
                data = Windows.join(self._windows(n, rounds[n]) for n in range(number + 1))
                if number == 0:
                    student.adapt(data[torch.randperm(len(data))[:50_000]])
                print(f"round {number}: {len(data)} windows", flush=True)
                fit(student.to(self._device), loss, data.to(self._device), plan.steps, plan.rate)
                with atomic_path(state) as draft:
                    save_file(student.state_dict(), draft)
            if not self._folder(number).exists():
                self._publish(student, self._folder(number))
        return self._folder(len(rounds) - 1)

    def _folder(self, number: int) -> Path:
        return self._work / f"round-{number}"

    def _make_tokenizer(self) -> None:
        episodes = self._episodes(_TOKENIZER_FRAMES, seed=0)
        windows = np.concatenate([centred_features(episode)[::4] for episode in episodes])
        tokenizer, statistics = fit_tokenizer(windows, CONFIG)
        with atomic_path(self._work / "untrained") as draft:
            save_checkpoint(draft, CONFIG, statistics, tokenizer, Denoiser(CONFIG, statistics))

    def _windows(self, number: int, plan: Round) -> Windows:
        path = self._work / f"windows-{number}.safetensors"
        if not path.exists():
            batches = [self._episodes(plan.taught_frames, 2 * number + 1)]
            if plan.corrected_frames:
                student_policy = self._student_policy(self._folder(number - 1) / "model")
                batches.append(
                    self._episodes(plan.corrected_frames, 2 * number + 2, student_policy)
                )
            parts = (
                cut(episode, self._teacher.moves, self._tokenizer, self._statistics)
                for episodes in batches
                for episode in episodes
            )
            Windows.join(parts).write(path)
        return Windows.read(path)

    def _episodes(
        self, frames: int, seed: int, student_policy: StudentPolicy | None = None
    ) -> Iterator[Episode]:
        episodes = EpisodeSampler(self._teacher, self._starts, seed, student_policy).episodes()
        while frames > 0:
            episode = next(episodes)
            frames -= len(episode.motion) - LEAD_FRAMES
            yield episode

    def _student_policy(self, model: Path) -> StudentPolicy:
        network, rng = MotionNetwork(model), np.random.default_rng(0)

        def perform(history: Motion, command: SampledCommand, frames: int) -> Motion:
            motion, route = history, command.route
            for clock in command.clocks[:frames:HORIZON_FRAMES]:
                route = route and route_ahead(route, motion)
                poses = network.step(motion, command.move, clock, command.manner, route, rng)
                motion = Motion.join(motion, self._retargeter.extend(motion, poses))
            return motion[len(history) : len(history) + frames]

        return perform

    def _publish(self, student: Student, folder: Path) -> None:
        """As an ARDY checkpoint, and as a copy of it with the move codes."""
        denoiser, move_codes = student.finished()
        with atomic_path(folder) as draft:
            checkpoint = draft / "checkpoint"
            save_checkpoint(checkpoint, CONFIG, self._statistics, self._tokenizer, denoiser.half())
            shutil.copytree(checkpoint, draft / "model")
            move_codes.write(draft / "model")


def install(trained: Path, target: Path) -> None:
    """Replaces the model and the checkpoint in `target`."""
    for part in trained.iterdir():
        shutil.rmtree(target / part.name, ignore_errors=True)
        shutil.copytree(part, target / part.name)

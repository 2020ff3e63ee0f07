"""The training loop: Muon for the transformers' matrices, AdamW for the rest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from motion_gen.generate.ardy import sampling
from motion_gen.generate.ardy.config import TOKEN_FRAMES, Config
from motion_gen.train.ardy.network import Denoiser
from motion_gen.train.ardy.weights import save_checkpoint

from .action_sampler import ASKED
from .curves import YAW, uniform
from .kinematics import features_of
from .loss import Loss
from .rollouts import Rollouts
from .routes import Shown
from .student import Batch, Student
from .tokenizer import fit_tokenizer
from .windows import LONGEST_PAST, WindowMaker, Windows

_MIX = 20, 8, 3, 1  # of each 32 windows, in the order of `ASKED`
_SHORT, _LONG = (TOKEN_FRAMES, 5), (LONGEST_PAST, 14)  # frames of past, and constrained tokens
_LONG_EVERY, _ROLLOUTS_EVERY = 7, 100  # steps
_WARM_UP_STEPS, _AVERAGING = 200, 0.004


@dataclass(frozen=True)
class Schedule:
    """One run. The learning rate goes in a straight line from `rate` to zero."""

    steps: int
    rate: float
    batch: int  # windows, a multiple of 32
    rollouts_from: int = 0  # the step from which some pasts are the network's own


def write_untrained(maker: WindowMaker, config: Config, folder: Path, windows: int = 15000) -> None:
    """A fitted tokenizer, and a denoiser with random weights."""
    drawn = [maker.draw(asked, windows // 5, *_SHORT) for asked in (*ASKED[:1] * 4, ASKED[1])]
    features = np.vstack([features_of(each.window).cpu().numpy() for each in drawn])
    tokenizer, statistics = fit_tokenizer(np.random.default_rng(0).permutation(features), config)
    save_checkpoint(folder, config, statistics, tokenizer, Denoiser(config, statistics).half())


def fit(student: Student, maker: WindowMaker, schedule: Schedule) -> Iterator[Tensor]:
    """Yields each step's `loss.TERMS`. The student ends with a running average of its weights."""
    student.precondition(maker.draw("text", min(8 * schedule.batch, 1000), *_SHORT).window)
    loss = Loss(student.tokenizer.cpu(), student.statistics).to(maker.library.device)
    student.tokenizer.to(maker.library.device)
    named = dict(student.denoiser.named_parameters())
    inner = {name: each for name, each in named.items() if ".layers." in name and each.ndim == 2}
    outer = [each for name, each in named.items() if name not in inner]
    optimisers = (
        torch.optim.Muon(inner.values(), weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, betas=(0.9, 0.98), weight_decay=0),
    )
    average = [weight.detach().clone() for weight in named.values()]
    rollouts = Rollouts(maker, student, 3 * schedule.batch)
    for step in range(schedule.steps):
        if step >= schedule.rollouts_from and step % _ROLLOUTS_EVERY == 0:
            rollouts.advance()
        is_long = step % _LONG_EVERY == _LONG_EVERY - 1
        size, shape = (max(schedule.batch // 4, 32), _LONG) if is_long else (schedule.batch, _SHORT)
        terms = loss(denoising_error(student, maker, size, *shape)).mean(0)
        student.denoiser.zero_grad()
        terms.sum().backward()
        nn.utils.clip_grad_norm_(named.values(), 6.0)
        share = min((step + 1) / _WARM_UP_STEPS, 1) * (1 - step / schedule.steps)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.rate * share
            optimiser.step()
        for mean, weight in zip(average, named.values(), strict=True):
            mean.lerp_(weight.detach(), max(_AVERAGING, 2 / (step + 2)))
        yield terms.detach()
    for mean, weight in zip(average, named.values(), strict=True):
        weight.detach().copy_(mean)


def denoising_error(
    student: Student, maker: WindowMaker, size: int, known: int, slots: int
) -> Tensor:
    """The guided estimate less the teacher's answer, for `size` fresh windows at random noise."""
    counts = [size * share // 32 for share in _MIX]
    drawn = [maker.draw(asked, n, known, slots) for asked, n in zip(ASKED, counts, strict=True)]
    batch, clean = _batch(student, maker, drawn, known)
    base_steps = student.config.num_base_steps
    timestep = (uniform(clean, len(clean)) * (base_steps + 0.5)).long().clamp(max=base_steps - 1)
    signal = clean.new_tensor(sampling.signal_shares(base_steps))[timestep, None, None]
    noisy = signal.sqrt() * clean + (1 - signal).sqrt() * torch.randn_like(clean)
    return student.guided(batch, noisy, timestep) - clean


def _batch(
    student: Student, maker: WindowMaker, drawn: list[Windows], known: int
) -> tuple[Batch, Tensor]:
    """The windows with a random length of slightly noisy past, and their answers' tokens."""
    windows, ages = (
        torch.cat([each.window for each in drawn]),
        torch.cat([each.age for each in drawn]),
    )
    n, most = len(windows), known // TOKEN_FRAMES
    past, clean = student.tokens(windows).split([most, student.config.generated_tokens], dim=1)
    count = ((uniform(past, n) * most).long() + 1).minimum((ages // TOKEN_FRAMES).clamp(min=1))
    with_text, with_route, with_both, _ = drawn
    routes = zip(*filter(None, (with_route.shown, with_both.shown)), strict=True)
    return Batch(
        [len(each.window) for each in drawn],
        past + 0.004 * uniform(past, n, 1, 1) ** 2 * torch.randn_like(past),
        torch.arange(most, 0, -1).to(count) <= count[:, None],
        windows[..., YAW].gather(1, known - TOKEN_FRAMES * count[:, None])[:, 0],
        maker.sampler.text(torch.cat([with_text.action, with_both.action])),
        Shown(*(torch.cat(parts) for parts in routes)),
    ), clean

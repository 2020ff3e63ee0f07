"""One round of training."""

from __future__ import annotations

import time
from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from motion_gen.generate.ardy.config import TOKEN_ROOT_WIDTH
from motion_gen.generate.ardy.sampling import signal_shares, updates
from motion_gen.generate.builtin.move_codes import DENOISING_STEPS

from .loss import WEIGHTS, Loss
from .student import Student
from .windows import Windows

BATCH = 256
_BASE_STEPS = 10
_WARM_UP_STEPS, _REPORT_STEPS = 60, 250
_HISTORY_NOISE = 0.002  # of a latent: about the error of the tokenizer and the retargeter
_ROOT_NOISE = 0.006


def fit(student: Student, loss: Loss, data: Windows, steps: int, rate: float) -> None:
    """The rate falls linearly to zero."""
    optimisers = _optimisers(student, rate)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda n: min((n + 1) / _WARM_UP_STEPS, 1 - n / steps))
        for o in optimisers
    ]
    device = data.tokens.device
    signal = torch.tensor(signal_shares(_BASE_STEPS), dtype=torch.float32, device=device)
    draws = torch.multinomial(data.weight, steps * BATCH, replacement=True).view(steps, BATCH)
    sums: dict[str, float] = defaultdict(float)
    for step, rows in enumerate(draws, 1):
        batch, timestep = data[rows], _timesteps().to(device)
        clean, share = batch.tokens[:, 1:], signal[timestep, None, None]
        noisy = share.sqrt() * clean + (1 - share).sqrt() * torch.randn_like(clean)
        with torch.autocast(device.type, torch.bfloat16):
            predicted = student(batch, _disturbed(batch.tokens[:, :1]), noisy, timestep)
        terms = loss(predicted, clean)
        torch.stack([WEIGHTS[name] * term for name, term in terms.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0, foreach=True)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        for name, term in terms.items():
            sums[name] += term.item() / _REPORT_STEPS
        if step % _REPORT_STEPS == 0:
            report = ", ".join(f"{name} {value:.4f}" for name, value in sums.items())
            print(f"step {step} of {steps}, {time.process_time():.0f} s: {report}", flush=True)
            sums.clear()


def _optimisers(student: Student, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the transformers' matrices, and AdamW for the rest."""
    named = dict(student.named_parameters())
    codes = [named.pop("move_codes"), named.pop("moment_codes")]
    inner = [name for name, p in named.items() if "seqTransEncoder" in name and p.ndim == 2]
    matrices = [named.pop(name) for name in inner]
    groups: list[dict[str, Any]] = [
        {"params": [*named.values()]},
        {"params": codes, "lr": 4 * rate},
    ]
    return [
        torch.optim.Muon(matrices, rate, 0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0.0, fused=True),
    ]


def _timesteps() -> Tensor:
    """Mostly those that the runtime uses, and of those mostly the first, which decides the most."""
    chances = torch.full((_BASE_STEPS,), 0.1)
    chances[[update.timestep for update in updates(DENOISING_STEPS, _BASE_STEPS)]] = 1.0
    chances[-1] = 2.0
    return torch.multinomial(chances, BATCH, replacement=True)


def _disturbed(history: Tensor) -> Tensor:
    level = torch.full((history.shape[-1],), _HISTORY_NOISE, device=history.device)
    level[:TOKEN_ROOT_WIDTH] = _ROOT_NOISE
    return history + level * 2 * torch.rand_like(history[..., :1]) * torch.randn_like(history)

"""PPO from the distilled student, so that it puts its feet where the reference does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .actor_critic import ActorCritic
from .env import TWINS, BatchedEnv, Transition

_TICKS_PER_ROUND = 24
_CRITIC_ONLY_ROUNDS = 12
_BATCH = 512
_DISCOUNT, _TRACE = 0.975, 0.9
_CLIP = 0.2
_TARGET_KL = 0.015  # a round, at the start; it falls with the share of rounds left
_EXPLORATION_RAD = torch.tensor([0.09, 0.07, 0.06, 0.08, 0.14, 0.1] * 2 + [0.04] * 3)
_SMALL_M_S = 0.2  # a larger error of the estimator, as after a push, counts only linearly
_JERK_COST = 0.25  # for each rad² of change in the action from one tick to the next, at most 0.15


class ActorBatch(NamedTuple):
    """What the actor and the estimator learn from: one row for each robot and tick."""

    inputs: Tensor
    means: Tensor
    actions: Tensor
    advantages: Tensor
    slip_rates: Tensor


class CriticBatch(NamedTuple):
    """What the critic learns from."""

    observations: Tensor  # the actor's inputs and the privileged ones
    targets: Tensor  # the return, and how far from it the critic was


def refine(student: ActorCritic, env: BatchedEnv, rounds: int) -> Iterator[list[Transition]]:
    """Train until `rounds` are done in all, yielding what happened in each."""
    actor = torch.optim.Adam(student.actor.parameters(), 3e-5, fused=True)
    critic = torch.optim.Adam(student.critic.parameters(), 6e-4, fused=True)
    estimator = torch.optim.Adam(student.estimator.parameters(), 1e-4, fused=True)
    while student.refined < rounds:
        left = 1 - int(student.refined) / rounds
        spread = _EXPLORATION_RAD * (0.6 + 0.4 * left)
        actor_data, critic_data, transitions = _collect(student, env, spread)
        for rows in torch.randperm(len(critic_data.observations)).split(_BATCH):
            guess = student.critic(critic_data.observations[rows])
            _descend(critic, (guess - critic_data.targets[rows]).square().mean())
        if student.refined >= _CRITIC_ONLY_ROUNDS:
            for rows in torch.randperm(len(actor_data.inputs)).split(_BATCH):
                batch = ActorBatch(*(column[rows] for column in actor_data))
                means = student.act(batch.inputs)
                _descend(actor, _clipped_loss(batch, means, spread))
                error = student.slip_rate(batch.inputs) - batch.slip_rates
                _descend(estimator, (error.square() + _SMALL_M_S**2).sqrt().mean())
            divergence = ((means.detach() - batch.means) / spread).square().sum(dim=1).mean() / 2
            too_far = divergence > _TARGET_KL * min(1.0, 0.08 + 1.8 * left)
            settings = actor.param_groups[0]
            settings["lr"] = float(np.clip(settings["lr"] * (0.9 if too_far else 1.1), 3e-6, 1e-3))
        student.refined += 1
        yield transitions


@torch.no_grad()
def _collect(
    student: ActorCritic, env: BatchedEnv, spread: Tensor
) -> tuple[ActorBatch, CriticBatch, list[Transition]]:
    ticks, transitions = [], []
    for tick in range(_TICKS_PER_ROUND + 1):
        inputs = student.features(env.memory)
        observations = torch.cat(
            [inputs[:, 0], torch.from_numpy(env.privileged_observations())], dim=1
        )
        means = student.act(inputs)
        actions = means + spread * torch.randn_like(means)
        rates = torch.tensor(env.slip_rate)
        ticks.append((inputs, observations, means, actions, rates, *student.critic(observations).T))
        if tick < _TICKS_PER_ROUND:
            transitions.append(env.step(student.output(inputs, actions)))
    inputs, observations, means, actions, rates, values, uncertainties = map(
        torch.stack, zip(*ticks, strict=True)
    )
    gains = _advantages(transitions, means, values)
    # What twins have in common is owed to the motion and the pushes, not to their actions.
    twins = gains.unflatten(1, (-1, TWINS))
    own = (twins - twins.mean(dim=2, keepdim=True)).flatten(1)
    # Wild moments would otherwise drown all that there is to learn from calm ones.
    scaled = own / uncertainties.clamp(min=0.5 * float(own.abs().mean())).sqrt()
    scaled = (scaled / (1.5 * scaled.abs().mean())).clamp(-10, 10)
    targets = torch.stack([gains + values, own.abs()], dim=-1)
    *actor_data, observations, targets = (
        column[:-1].flatten(0, 1)
        for column in (inputs, means, actions, scaled, rates, observations, targets)
    )
    return ActorBatch(*actor_data), CriticBatch(observations, targets), transitions


def _advantages(transitions: list[Transition], means: Tensor, values: Tensor) -> Tensor:
    """Generalised advantage estimates. The last tick has a value but no outcome."""
    jerks = (_JERK_COST * means.diff(dim=0).square().sum(dim=2)).clamp(max=0.15)
    advantages = torch.zeros_like(values)
    for tick, transition in reversed(list(enumerate(transitions))):
        reward, fell, ended = (torch.from_numpy(column).float() for column in transition[:3])
        # Values are of order one, and zero is a steady reward of 0.7.
        gain = 0.2 * (reward - 0.7 - jerks[tick])
        td_error = gain + _DISCOUNT * values[tick + 1] - values[tick]
        going_on = td_error + _DISCOUNT * _TRACE * advantages[tick + 1]
        worthless = -0.2 * 0.7 / (1 - _DISCOUNT)
        advantages[tick] = (1 - ended) * going_on + fell * (worthless - values[tick])
    return advantages


def _clipped_loss(batch: ActorBatch, means: Tensor, spread: Tensor) -> Tensor:
    old, new = (((batch.actions - m) / spread).square().sum(dim=1) for m in (batch.means, means))
    ratio = ((old - new) / 2).clamp(max=2).exp()
    clipped = ratio.clamp(1 - _CLIP, 1 + _CLIP)
    return -torch.minimum(ratio * batch.advantages, clipped * batch.advantages).mean()


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()

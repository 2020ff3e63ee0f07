"""The teacher: from any past, it blends into the clip that the library matched.

Planted feet stay where they are, and step if the clip would leave them far from its stance.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from motion_gen.core.joints import FPS

from .curves import CONTACTS, HEIGHT, SOLES, YAW, bodies, moved, place, spun

_TRAVEL_PER_S = 3.8
# How fast each value of a curve forgets its offset from the clip.
_SPRINGS_PER_S = [_TRAVEL_PER_S] * 2 + [6, 5, 6, 6] + [14] * 12 + [8] * 12 + [5.5] * 17 + [99] * 2
_CALM_FRAMES = 7  # for which a foot must stay planted if the other is to step
_ON_FLOOR_M = 0.012


def alignment(past: Tensor, clip: Tensor) -> tuple[Tensor, Tensor]:
    """From where to where a clip is carried. Both are (N, 2, 49), about the same two moments.

    Its planted feet meet the past's, and then it is shifted as far as momentum will carry on.
    """
    shared = ((past[:, 1, CONTACTS] + 1) * clip[:, 1, CONTACTS].clamp(0, 1) + 0.1)[..., None]
    shared = shared / shared.sum(1, keepdim=True)
    old, new = (
        torch.cat([(each[:, 1:, :2] * shared).sum(1), each[..., YAW].mean(1, keepdim=True)], 1)
        for each in (bodies(clip[:, 1]), bodies(past[:, 1]))
    )
    excess = FPS * (place(past).diff(dim=1) - place(moved(clip, old, new)).diff(dim=1))[:, 0]
    travel, turn = excess[:, :2], excess[:, 2]
    new[:, :2] += travel * (1 - 0.2 / travel.norm(dim=1, keepdim=True)).clamp(min=0) / _TRAVEL_PER_S
    new[:, 2] += (turn - turn.clamp(-0.5, 0.5)) / 6
    return old, new


def faded(offsets: Tensor, frames: Tensor) -> Tensor:
    """What critically damped springs leave of (N, 2, 49) offsets after (N, T) frames."""
    decay = torch.exp(-offsets.new_tensor(_SPRINGS_PER_S) / FPS)
    before, now, frames = offsets[:, :1], offsets[:, 1:], frames[..., None]
    return (now + (now - before * decay) * frames) * decay**frames


def blended(past: Tensor, clip: Tensor) -> Tensor:
    """The frames after `past`. `clip` is aligned, and starts at the past's last two frames."""
    offsets, count = past[:, -2:] - clip[:, :2], clip.shape[1] - 2
    result = clip[:, 2:] + faded(offsets, torch.arange(1.0, count + 1, device=clip.device)[None])
    soles = bodies(clip)[:, :, 1:].transpose(0, 1)  # time comes first from here on
    planted = clip[..., CONTACTS].transpose(0, 1) > 0.5
    planted = torch.cat([planted, planted[-1:].expand(_CALM_FRAMES, -1, -1)])
    calm = planted.unfold(0, _CALM_FRAMES, 1).all(-1)
    before, now = bodies(offsets)[:, :, 1:].unbind(1)  # each sole's offset from the clip's
    stepping, sole = torch.zeros_like(planted[0]), soles[1] + now
    sway = swayed = torch.zeros_like(now[:, 0, :2])
    for k in range(2, count + 2):
        size = now[..., :2].norm(dim=-1) + 0.15 * now[..., YAW].abs()
        down = sole[..., HEIGHT] < _ON_FLOOR_M
        stepping = _stepping(stepping, size, down, calm[k], planted[k + 3])
        settling = -0.01 * (now[..., HEIGHT] > 0.003)
        lift = torch.where(stepping, (0.025 + 0.5 * size).clamp(max=0.065), settling)
        after = _sprung(now, before, 0.0, 12)
        after[..., :4] = torch.where((planted[k] & down)[..., None], now[..., :4], after[..., :4])
        raised = _sprung(now[..., HEIGHT], before[..., HEIGHT], lift, 17)
        after[..., HEIGHT] = raised.maximum(-soles[k, ..., HEIGHT])
        before, now, last, sole = now, after, sole, soles[k] + after

        frame = result[:, k - 2]
        resting = (sole[..., HEIGHT] < 0.004) & ((sole - last)[..., :2].norm(dim=-1) < 0.004)
        frame[:, CONTACTS] = ((planted[k] & (now[..., HEIGHT] < 0.008)) | resting) & ~stepping
        frame[:, SOLES] = sole.flatten(1)
        to_support = ((sole[..., :2] - frame[:, None, :2]) * stepping.flip(1)[..., None]).sum(1)
        sway, swayed = _sprung(sway, swayed, (0.45 * to_support).clamp(-0.06, 0.06), 10), sway
        frame[:, :2] += sway
    return result


def with_feet_planted(past: Tensor, new: Tensor) -> Tensor:
    """Roughly what the retargeter does to generated frames: feet in contact stay put."""
    curves = torch.cat([past[:, -1:], new], 1)
    soles, down = bodies(curves)[:, :, 1:], curves[..., CONTACTS] > 0.5
    pitch = soles[:, 1:, :, 5]
    pivot = torch.where(pitch > 0.03, 0.05, torch.where(pitch < -0.03, -0.12, 0.0))  # toe or heel
    early, late = (
        each[..., :2]
        + spun(torch.stack([pivot * each[..., 5].cos(), 0 * pivot], -1), each[..., YAW])
        for each in (soles[:, :-1], soles[:, 1:])
    )
    slide, offset = late - early, torch.zeros_like(late[:, 0])
    for k in range(new.shape[1]):
        locked = (down[:, k] & down[:, k + 1])[..., None]
        offset = torch.where(locked, offset - slide[:, k], 0.7 * offset)
        soles[:, k + 1, :, :2] += offset
    soles[..., HEIGHT] = soles[..., HEIGHT].clamp(min=0) * ~down
    return curves[:, 1:]


def _stepping(stepping: Tensor, size: Tensor, down: Tensor, calm: Tensor, lands: Tensor) -> Tensor:
    """(N, 2): whether each foot takes a step of its own, given how far off it is, m."""
    other_supports = (calm & down & ~stepping).flip(1)
    untied = size + torch.arange(2, device=size.device) * 1e-6
    is_worse = untied > untied.flip(1)
    needs_one = (~down & lands & (size > 0.04)) | (calm & is_worse & (size > 0.075))
    return (stepping | (other_supports & needs_one)) & (size > 0.025) & lands


def _sprung(now: Tensor, before: Tensor, goal: Tensor | float, per_s: float) -> Tensor:
    decay = math.exp(-per_s / FPS)
    return goal + 2 * decay * (now - goal) - decay**2 * (before - goal)

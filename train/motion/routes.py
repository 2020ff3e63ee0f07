"""The routes and constraints that training windows are shown, as the network takes them."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor

from motion_gen.core.joints import FPS
from motion_gen.generate.ardy.config import TOKEN_FRAMES
from motion_gen.generate.ardy.features import POSITIONS, ROOT_WIDTH
from motion_gen.generate.ardy.stepper import ROUTE_FRAMES
from motion_gen.generate.steering import ACCELERATION

from .curves import centred, place, spun, uniform, wrap
from .kinematics import features_of, root_features

HORIZON, CONSTRAINED = 8, POSITIONS.stop
# Straight, curved, backward, sideways, turning, three mixtures, and none; and how often each.
_PACE_SHAPES = [
    [1, 0, 0], [1, 0, 1], [-0.6, 0, 0], [0, 1, 0], [0, 0, 1], [0.7, 1, 1], [-0.5, 1, 1],
    [0.25, 0.4, 0.4], [0, 0, 0],
]  # fmt: skip
_PACE_SHARES = [3, 4, 1, 1.2, 1.8, 1.5, 0.6, 0.8, 1]
_LIMB_SHARES = {6: 0.2, 13: 0.2, 24: 0.5, 32: 0.5}  # how often each ankle and wrist is given


class Shown(NamedTuple):
    """Constraints on the horizon's two tokens and on some later ones."""

    positions: Tensor  # (N, slots): the later tokens' numbers
    values: Tensor  # (N, 4 (2 + slots), CONSTRAINED)
    mask: Tensor


class Goal(NamedTuple):
    """A lone waypoint for each window."""

    frame: Tensor
    place: Tensor  # x, y and yaw
    is_headed: Tensor  # whether the yaw counts
    pace: Tensor  # that leads there


def random_paces(running: Tensor) -> Tensor:
    """(N, 3) velocity commands, fast where `running`."""
    n, shapes = len(running), torch.tensor(_PACE_SHAPES, device=running.device)
    low, high = shapes.new_tensor([[0.12, -0.45, -1.2], [1.2, 0.45, 1.2]])
    chosen = shapes.new_tensor(_PACE_SHARES).multinomial(n, replacement=True)
    pace = shapes[chosen] * low.lerp(high, uniform(shapes, n, 3))
    pace[:, 0] = torch.where(running, uniform(shapes, n, low=1.2, high=2.0), pace[:, 0])
    return pace


def random_goals(like: Tensor, n: int) -> Goal:
    frame = (HORIZON + 192 * uniform(like, n) ** 2).long()
    seconds, bearing = (frame + 1) / FPS, 3 * uniform(like, n, low=-1) ** 3
    distance = seconds * uniform(like, n) ** 1.3 * 1.1 * (0.65 + 0.35 * bearing.cos())
    point = distance[:, None] * torch.stack([bearing.cos(), bearing.sin()], 1)
    is_near, is_headed = (distance < 0.7) | (seconds < 1.2), uniform(like, n) < 0.6
    yaw = torch.randn_like(bearing) * 0.35 * seconds.clamp(max=2.5) + ~is_near * bearing
    speed = distance / (seconds - bearing.abs()).maximum(seconds / 2)
    ahead = speed * bearing.cos().clamp(min=0) ** 2
    far = torch.stack([ahead, 0.3 * ahead * bearing.sin(), (1.6 * bearing).clamp(-1.1, 1.1)], 1)
    near = torch.cat([point, (yaw * is_headed)[:, None]], 1) / seconds[:, None]
    there = torch.cat([point, wrap(yaw)[:, None]], 1)
    return Goal(frame, there, is_headed, torch.where(is_near[:, None], near, far))


def steered(past: Tensor, pace: Tensor, later: Tensor, slots: int) -> Shown:
    """The waypoints that `steering.steer` gives for `pace`, which at some time becomes `later`."""
    recent = centred(past[:, -7:])
    velocity, velocities = -place(recent[:, 0]) * FPS / (recent.shape[1] - 1), []
    most, change = (
        past.new_tensor(ACCELERATION) / FPS,
        uniform(past, len(past), 1, low=15, high=120),
    )
    for frame in range(ROUTE_FRAMES[-1] + 1):
        wanted = torch.where(change < frame, later, pace)
        velocities.append(velocity := velocity + (wanted - velocity).clamp(-most, most))
    steps = torch.stack(velocities, 1) / FPS
    yaw = steps[..., 2:].cumsum(1)
    points = spun(steps[..., :2], yaw[..., 0] - steps[..., 2] / 2).cumsum(1)

    frames = torch.tensor(ROUTE_FRAMES, device=past.device)
    positions = frames.new_zeros(len(past), slots)
    positions[:, : len(frames)] = frames // TOKEN_FRAMES
    values, mask = past.new_zeros(2, len(past), HORIZON + TOKEN_FRAMES * slots, CONSTRAINED)
    rows = HORIZON + TOKEN_FRAMES * torch.arange(len(frames)).to(frames) + frames % TOKEN_FRAMES
    values[:, rows, :ROOT_WIDTH] = root_features(torch.cat([points, 0 * yaw, yaw], -1)[:, frames])
    mask[:, rows, :ROOT_WIDTH] = past.new_tensor([1, 0, 1, 1, 1])
    return Shown(positions, values, mask)


def points_shown(
    future: Tensor, pose: Tensor, is_on: Tensor, is_key: Tensor, is_headed: Tensor, is_posed: Tensor
) -> tuple[Tensor, Tensor]:
    """Values and mask: the root on the frames `is_on`, and on the key frame some of `pose`."""
    n, values = len(future), future.new_zeros(*future.shape[:2], CONSTRAINED)
    values[..., :ROOT_WIDTH] = root_features(future)
    values = torch.where(is_key[..., None], features_of(pose)[..., :CONSTRAINED], values)
    mask = torch.zeros_like(values)
    mask[..., 0] = mask[..., 2] = is_on
    mask[..., 3] = mask[..., 4] = is_on & is_headed[:, None]
    joints = future.new_zeros(n, (CONSTRAINED - ROOT_WIDTH) // 3)
    for joint, share in _LIMB_SHARES.items():
        joints[:, joint - 1 : joint + 1] = uniform(future, n, 1) < share
    joints[uniform(future, n) < 0.4] = 1
    columns = torch.cat([joints.new_ones(n, ROOT_WIDTH), joints.repeat_interleave(3, 1)], 1)
    return values, mask.maximum((is_key & is_posed[:, None])[..., None] * columns[:, None])

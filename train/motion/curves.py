"""*Curves*: frames of 49 values that can be blended, as torch tensors.

They hold the pelvis and each sole as x, y, z, yaw, roll and pitch, then the joint angles and the
contacts. A sole's x and y are those of its ball, and its z is that of its lowest corner.
"""

from __future__ import annotations

import torch
from torch import Tensor

SOLES, ANGLES, CONTACTS = slice(6, 18), slice(18, 47), slice(47, 49)
LEGS, UPPER = slice(18, 30), slice(30, 47)  # within the angles
HEIGHT, YAW = 2, 3  # within a body


def wrap(angle: Tensor) -> Tensor:
    return (angle + torch.pi) % (2 * torch.pi) - torch.pi


def spun(xy: Tensor, yaw: Tensor) -> Tensor:
    """(..., 2) vectors turned by (...) angles."""
    cos, sin, (x, y) = yaw.cos(), yaw.sin(), xy.unbind(-1)
    return torch.stack([cos * x - sin * y, sin * x + cos * y], -1)


def bodies(curves: Tensor) -> Tensor:
    """A view, (..., 3, 6), of the pelvis and the soles."""
    return curves[..., : SOLES.stop].unflatten(-1, (3, 6))


def place(frames: Tensor) -> Tensor:
    """(..., 3): the pelvis's x, y and yaw."""
    return frames[..., [0, 1, YAW]]


def moved(curves: Tensor, old: Tensor, new: Tensor) -> Tensor:
    """(N, T, 49), carried from one (N, 3) place on the floor to another."""
    curves, old, new = curves.clone(), old[:, None, None], new[:, None, None]
    parts, turn = bodies(curves), new[..., 2] - old[..., 2]
    parts[..., :2] = new[..., :2] + spun(parts[..., :2] - old[..., :2], turn)
    parts[..., YAW] += turn
    return curves


def centred(curves: Tensor, frame: int = -1) -> Tensor:
    """With that frame at the origin, facing +x."""
    at = place(curves[:, frame])
    return moved(curves, at, torch.zeros_like(at))


def uniform(like: Tensor, *shape: int, low: float = 0.0, high: float = 1.0) -> Tensor:
    """Random numbers on the device of `like`."""
    return low + (high - low) * torch.rand(*shape, device=like.device)

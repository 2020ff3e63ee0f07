"""Every training frame and its mirror image, searchable by likeness to a past."""

from __future__ import annotations

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_to_matrix
from motion_gen.generate.actions.spec import other_side

from .curves import ANGLES, CONTACTS, HEIGHT, UPPER, YAW, bodies, spun
from .dataset import Dataset, Integers
from .kinematics import curves_of, euler_of

ROOM = 14  # frames that a clip must have left
_UPPER_WEIGHTS = [0.2] * 3 + ([0.13] * 4 + [0.02] * 3) * 2
_PACE_WEIGHTS = 1.6, 2.2, 0.9
_MOST_CANDIDATES, _SHORTLIST = 24576, 32
_DULL_M2 = 0.06  # what a frame that leads nowhere costs, so that matching does not stall


class Library:
    """`shows` and `styles` have a tensor for each action: rows of a frame and its run's end."""

    def __init__(self, data: Dataset, robot: Robot, device: str) -> None:
        self.names, self.device, limits = data.names, device, Limits.of(robot)
        lengths = np.tile(np.diff(data.starts), 2)
        first = np.repeat(np.cumsum(lengths) - lengths, lengths)
        self.curves = self._curves(Motion.join(data.motion, data.motion.mirrored()), first)
        self.stand = self._curves(Motion.still(robot.stand(), 1), np.zeros(1, int))[0]
        self.first = torch.tensor(first, device=device)  # of each frame's clip
        self.last = self.first + torch.tensor(np.repeat(lengths - 1, lengths), device=device)
        self.pace = self.tensor(np.vstack([data.pace, data.pace * (1, -1, -1)]))
        self.bounds = self.tensor([limits.lower, limits.upper])
        frames = torch.arange(len(first), device=device)
        self._keys = self._key(self.curves[(frames - 2).maximum(self.first)], self.curves)
        ahead = self.curves[(frames + ROOM).minimum(self.last), ANGLES] - self.curves[:, ANGLES]
        self._dullness = _DULL_M2 * torch.exp(-ahead.norm(dim=1) / 0.6)
        self._usable = (frames >= self.first + 3) & (frames <= self.last - ROOM)
        self.shows = [self._without_pauses(rows) for rows in self._by_action(data.shows)]
        self.styles = self._by_action(data.styles)

    def tensor(self, values: ArrayLike) -> Tensor:
        return torch.tensor(np.asarray(values), dtype=torch.float32, device=self.device)

    def at(self, frame: Tensor, offsets: Tensor) -> Tensor:
        """(N, T, 49), at fractional (N, T) offsets from (N,) frames. A clip's ends are held."""
        whole = offsets.floor()
        t, index = (offsets - whole)[..., None], frame[:, None] + whole.long()
        low, high = self.first[frame, None], self.last[frame, None]
        a, b, c, d = (self.curves[(index + i).clamp(low, high)] for i in (-1, 0, 1, 2))
        return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))

    def match(
        self, lists: list[Tensor], action: Tensor, past: Tensor, heat: Tensor, pace: Tensor | None
    ) -> Tensor:
        """For each past, a row of its action's list. `heat` is how much chance has a say, m²."""
        keys = self._key(past[:, -3], past[:, -1])
        if pace is not None:
            keys = torch.cat([keys, self.tensor(_PACE_WEIGHTS) * pace], 1)
        found = action.new_zeros(len(action), 2)
        for number in action.unique().tolist():
            asking = action == number
            found[asking] = self._nearest(
                lists[number], keys[asking], heat[asking], pace is not None
            )
        return found

    def _nearest(self, rows: Tensor, keys: Tensor, heat: Tensor, is_paced: bool) -> Tensor:
        if len(rows) > _MOST_CANDIDATES:
            rows = rows[torch.randint(len(rows), (_MOST_CANDIDATES,), device=self.device)]
        frames, ends = rows.T
        known = self._keys[frames]
        if is_paced:
            known = torch.cat([known, self.tensor(_PACE_WEIGHTS) * self.pace[frames]], 1)
        costs = known.square().sum(1) - 2 * keys @ known.T
        if not is_paced:  # at the end of a run, go elsewhere
            costs += self._dullness[frames]
            left, best = ends - frames, costs.argmin(1, keepdim=True)
            costs += ((left < 9) | ((ends == ends[best]) & (left < 40))) & (left[best] < 9)
        costs, near = costs.topk(min(_SHORTLIST, len(rows)), largest=False, sorted=False)
        costs += heat[:, None] * torch.empty_like(costs).exponential_().log()
        return rows[near.gather(1, costs.argmin(1, keepdim=True))[:, 0]]

    def _by_action(self, runs: Integers) -> list[Tensor]:
        parts = [[np.zeros((0, 2), int)] for _ in self.names]
        for action, start, stop in runs.tolist():
            run = np.c_[np.arange(start, stop), np.full(stop - start, stop)]
            parts[action].append(run)
            mirrored = self.names.index(other_side(self.names[action]))
            parts[mirrored].append(run + len(self.curves) // 2)
        joined = (torch.tensor(np.vstack(each), device=self.device) for each in parts)
        return [rows[self._usable[rows[:, 0]]] for rows in joined]

    def _without_pauses(self, rows: Tensor) -> Tensor:
        """Four frames of history cannot tell when a pause in a moving action is over."""
        ahead = self.curves[rows[:, :1] + torch.tensor([0, 4, 8], device=self.device)]
        change = ahead[..., ANGLES].diff(dim=1).norm(dim=-1).sum(1)
        usual = change.quantile(0.8) if len(rows) else 0
        rows = rows[change > 0.4 * usual] if usual > 0.3 else rows
        _, run = rows[:, 1].unique(return_inverse=True)
        rows[:, 1] = torch.zeros_like(run).scatter_reduce(0, run, rows[:, 0] + 1, "amax")[run]
        return rows

    def _curves(self, motion: Motion, first: Integers) -> Tensor:
        euler = euler_of(torch.tensor(quat_to_matrix(motion.qpos[:, 3:7]))).numpy()
        yaw = np.unwrap(euler[:, 0])
        euler[:, 0] = yaw - yaw[first] + euler[first, 0]
        pelvis = np.c_[motion.qpos[:, :3], euler]
        return curves_of(*map(self.tensor, (pelvis, motion.joints, motion.contacts)))

    def _key(self, before: Tensor, now: Tensor) -> Tensor:
        """What is matched, in metres, of a frame and the one two before it."""
        yaw, parts, rates = now[:, YAW, None], bodies(now), (now - before) * FPS / 2
        speeds, upper = bodies(rates), self.tensor(_UPPER_WEIGHTS)
        terms = (
            spun(parts[:, 1:, :2] - parts[:, :1, :2], -yaw), 2 * parts[..., HEIGHT],
            0.15 * (parts[:, 1:, YAW] - yaw), 0.15 * parts[..., 4:], 0.12 * now[:, CONTACTS],
            0.3 * spun(speeds[:, 0, :2], -yaw[:, 0]), 0.12 * spun(speeds[:, 1:, :2], -yaw),
            0.25 * speeds[..., HEIGHT], 0.07 * speeds[:, 0, YAW:], upper * now[:, UPPER],
            0.2 * upper * rates[:, UPPER],
        )  # fmt: skip
        return torch.cat([term.flatten(1) for term in terms], 1)

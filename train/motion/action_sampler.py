"""What is asked in training: how often each action, from which frames, and in which words."""

from __future__ import annotations

from typing import Literal, get_args

import torch
from torch import Tensor

from .curves import uniform
from .dataset import Dataset
from .library import Library

Asked = Literal["text", "route", "both", "neither"]  # what a window is conditioned on
ASKED: tuple[Asked, ...] = get_args(Asked)
_SHARES = {
    "stand": 8, "walk": 5, "jog": 2.5, "walk backward": 2.5, "wave left": 1.5, "wave right": 1.5,
    "bow": 1.5,
}  # fmt: skip
# With a route, these texts draw on all plain walking or running; and how often each is drawn.
_PLAIN = {
    "walk": ("walking", 25), "walk slowly": ("walking", 3), "walk fast": ("walking", 3),
    "jog": ("running", 3), "run": ("running", 3),
}  # fmt: skip


class Lists:
    """A tensor of rows for each action, from which many can be picked at once."""

    def __init__(self, lists: list[Tensor]) -> None:
        self.lists, self._rows = lists, torch.cat(lists)
        self.counts = torch.tensor([len(rows) for rows in lists], device=self._rows.device)
        self._starts = self.counts.cumsum(0) - self.counts

    def pick(self, action: Tensor) -> Tensor:
        within = (uniform(action, len(action)) * 0.99999 * self.counts[action]).long()
        return self._rows[(self._starts[action] + within).clamp(max=len(self._rows) - 1)]


class ActionSampler:
    """Draws actions, their frames and their wordings."""

    def __init__(self, library: Library, data: Dataset) -> None:
        number = library.names.index
        self.walk, self.running, walking = map(number, ("walk", "running", "walking"))
        styles = list(library.styles)
        styles[walking] = torch.cat([styles[walking], library.shows[number("stand")].repeat(8, 1)])
        shown = Lists(library.shows)
        told = (shown.counts / 1200).pow(0.4).clamp(0.7, 2.5)
        both = library.tensor([len(rows) > 50 for rows in styles])
        both[[walking, self.running]] = 0
        for name in _SHARES.keys() & library.names:
            told[number(name)] = _SHARES[name]
        for name in _PLAIN.keys() & library.names:
            gait, both[number(name)] = _PLAIN[name]
            styles[number(name)] = styles[number(gait)]
        routed, styled = torch.zeros_like(told), Lists(styles)
        routed[walking], routed[self.running] = 0.93, 0.07
        self.frames = {"text": shown, "route": styled, "both": styled, "neither": shown}
        shares = {"text": told, "route": routed, "both": both, "neither": told}
        self._shares = {asked: shares[asked] * (self.frames[asked].counts > 10) for asked in ASKED}

        paces = [library.pace[rows[:, 0], 0].mean() for rows in library.shows]
        self.speeds = torch.stack(paces).nan_to_num()  # m/s, of each action
        self.speeds[self.running] = 1.5
        vectors, owners = data.text_vectors[~data.text_held], data.text_actions[~data.text_held]
        self._texts = Lists([library.tensor(vectors[owners == n]) for n in range(len(told))])

    def actions(self, asked: Asked, n: int) -> Tensor:
        return self._shares[asked].multinomial(n, replacement=True)

    def any_frames(self, asked: Asked, n: int) -> Tensor:
        """(n, 2) rows of any actions."""
        return self.frames[asked].pick(self.actions(asked, n))

    def text(self, action: Tensor) -> Tensor:
        """A wording of each, at times part of the way to another, with noise."""
        one, other = self._texts.pick(action), self._texts.pick(action)
        share, noise = uniform(action, 2, len(action), 1) ** 2
        return one.lerp(other, share) + 0.7 * noise * torch.randn_like(one)

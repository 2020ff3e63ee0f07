"""Episodes cut into what one step of the network sees, and what it should answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.torch import load_file, save_file
from torch import Tensor

from motion_gen.core.files import atomic_path
from motion_gen.core.intent import Route
from motion_gen.core.joints import Array
from motion_gen.core.planar import Pose2
from motion_gen.generate.ardy import features
from motion_gen.generate.ardy.network import Tokenizer
from motion_gen.generate.ardy.statistics import Statistics
from motion_gen.generate.builtin.move_codes import HISTORY_FRAMES, SHOWN_FRAMES, Move
from motion_gen.generate.builtin.network import shown_route

from .episodes import LEAD_FRAMES, Episode, route_ahead

HORIZON_FRAMES = 8
_EARLY_FRAMES = 10  # windows this soon after a command are drawn twice as often


@dataclass(frozen=True, eq=False)
class Windows:
    """Training examples, one a row: normalised, and relative to the last frame of history."""

    tokens: Tensor  # (N, 3, 20 + channels): one of history and two to generate
    route: Tensor  # (N, 12, 5): the root at the `SHOWN_FRAMES`, but for its height
    routed: Tensor  # (N,): whether there is a route
    move: Tensor  # (N,): its number
    place: Tensor  # (N,): the fractional row in the table of codes
    manner: Tensor  # (N, 3)
    weight: Tensor  # (N,): how often to draw it

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, rows: Tensor) -> Windows:
        return Windows(*(column[rows] for column in vars(self).values()))

    def to(self, device: str) -> Windows:
        return Windows(*(column.to(device) for column in vars(self).values()))

    @classmethod
    def join(cls, parts: Iterable[Windows]) -> Windows:
        return cls(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))

    @classmethod
    def read(cls, path: Path) -> Windows:
        return cls(**load_file(path))

    def write(self, path: Path) -> None:
        with atomic_path(path) as draft:
            save_file(vars(self), draft)


def centred_features(episode: Episode) -> Array:
    """(N, 12, 414): every window of an episode, as the engine presents it to the network."""
    motion = episode.motion[LEAD_FRAMES - HISTORY_FRAMES :]
    frames = features.from_qpos(motion.qpos, motion.contacts)
    windows = sliding_window_view(frames, HISTORY_FRAMES + HORIZON_FRAMES, axis=0).swapaxes(1, 2)
    return _centred(windows, windows[:, HISTORY_FRAMES - 1])


def cut(
    episode: Episode, moves: dict[str, Move], tokenizer: Tokenizer, statistics: Statistics
) -> Windows:
    """One training example for each frame of an episode."""
    command, centred = episode.command, centred_features(episode)
    count = len(centred)
    with torch.no_grad():
        tokens = tokenizer.encode(torch.from_numpy(statistics.features.normalise(centred)))
    route = np.zeros((count, len(SHOWN_FRAMES), features.ROOT_WIDTH), dtype=np.float32)
    if command.route is not None:
        route[:] = statistics.root.normalise(_routes(episode, command.route, count))
    early = (np.arange(count) < _EARLY_FRAMES) + 1.0
    return Windows(
        tokens,
        torch.from_numpy(route),
        torch.full((count,), command.route is not None),
        torch.full((count,), list(moves).index(command.move)),
        torch.tensor(moves[command.move].place(command.clocks[:count]), dtype=torch.float32),
        torch.tensor([command.manner], dtype=torch.float32).repeat(count, 1),
        torch.tensor(early, dtype=torch.float32),
    )


def _centred(windows: Array, last: Array) -> Array:
    shifted = windows.copy()
    shifted[..., [0, 2]] -= last[:, None, [0, 2]]
    return features.turned(shifted, -np.arctan2(last[:, 4], last[:, 3])[:, None, None])


def _routes(episode: Episode, route: Route, count: int) -> Array:
    """(N, 12, 5): the root that the runtime would ask for in each window."""
    shown = []
    for window in range(count):
        history = episode.motion[: LEAD_FRAMES + window]
        route = route_ahead(route, history)
        values = shown_route(history, route, episode.command.move).values
        centred = features.moved(values, Pose2.of(history.qpos[-1]).inverse())
        shown.append(centred[:, : features.ROOT_WIDTH])
    return np.array(shown)

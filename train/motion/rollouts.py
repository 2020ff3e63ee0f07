"""The network's own motion under random commands, whose states the teacher then answers."""

from __future__ import annotations

from collections import deque

import torch

from .action_sampler import ASKED
from .curves import HEIGHT, YAW, centred, uniform
from .kinematics import from_features, solved
from .routes import HORIZON, steered
from .student import Batch, Student
from .teacher import with_feet_planted
from .windows import LONGEST_PAST, Visited, WindowMaker

_EIGHTHS = 5, 2, 1, 0  # of the robots, in the order of `ASKED`
_TURNS_KEPT, _DENOISING_STEPS = 8, 4


class Rollouts:
    """A crowd of robots, each moved on by one horizon at every `advance`."""

    def __init__(self, maker: WindowMaker, student: Student, robots: int) -> None:
        self._maker, self._student = maker, student
        self._counts = [robots * eighths // 8 for eighths in _EIGHTHS]
        self._stand = maker.library.stand.expand(sum(self._counts), LONGEST_PAST, -1)
        action = self._random_actions()
        self._now = Visited(self._stand, action, maker.paces(action))
        self._kept: deque[Visited] = deque(maxlen=_TURNS_KEPT)

    def advance(self) -> None:
        """Puts the latest states in `WindowMaker.visited`."""
        past, action, pace = self._now
        switches, turns, restarts = uniform(past, 3, len(past))
        action = torch.where(switches < 0.07, self._random_actions(), action)
        is_new = (switches < 0.07) | (turns < 0.08)
        pace = torch.where(is_new[:, None], self._maker.paces(action), pace)
        past = self._moved_on(Visited(centred(past), action, pace))
        last = past[:, -1]
        is_fine = (
            (last[:, HEIGHT] > 0.25) & (last[:, HEIGHT] < 1.1) & (last[:, 4:6].abs() < 1.4).all(1)
        )
        is_fine &= past.isfinite().all(2).all(1)
        past = torch.where(is_fine[:, None, None], past, self._stand)
        self._kept.append(Visited(past, action, pace))
        self._now = Visited(
            torch.where(restarts[:, None, None] < 0.02, self._stand, past), action, pace
        )
        columns = [
            torch.stack(each, 1).split(self._counts) for each in zip(*self._kept, strict=True)
        ]
        for asked, *parts in zip(ASKED[:3], *columns, strict=False):
            self._maker.visited[asked] = Visited(*(part.flatten(0, 1) for part in parts))

    def _random_actions(self) -> torch.Tensor:
        wanted = zip(ASKED, self._counts, strict=True)
        return torch.cat([self._maker.sampler.actions(asked, n) for asked, n in wanted if n])

    def _moved_on(self, state: Visited) -> torch.Tensor:
        past, action, pace = state
        texts, _, both, _ = action.split(self._counts)
        routed = slice(len(texts), None)
        batch = Batch(
            self._counts,
            self._student.tokens(past[:, -4:]),
            past.new_ones(len(past), 1).bool(),
            past[:, -4, YAW],
            self._maker.sampler.text(torch.cat([texts, both])),
            steered(past[routed], pace[routed], pace[routed], 5),
        )
        new = from_features(self._student.generate(batch, _DENOISING_STEPS))
        repaired, _ = solved(with_feet_planted(past, new), self._maker.library.bounds)
        return torch.cat([past[:, HORIZON:], repaired], 1)

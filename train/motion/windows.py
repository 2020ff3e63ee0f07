"""Training windows, made afresh for each batch: a past, what is asked, and the teacher's answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from motion_gen.core.joints import FPS
from motion_gen.generate.ardy.config import TOKEN_FRAMES

from . import routes
from .action_sampler import ActionSampler, Asked
from .curves import ANGLES, HEIGHT, UPPER, centred, moved, place, uniform
from .kinematics import solved
from .library import ROOM, Library
from .routes import HORIZON, Goal, Shown
from .teacher import alignment, blended, faded

LONGEST_PAST, _LONGEST_BLEND = 40, 32  # frames


class Visited(NamedTuple):
    """Pasts that the network got into, and what it had been asked."""

    past: Tensor
    action: Tensor
    pace: Tensor


class Windows(NamedTuple):
    """Windows that are centred on their last past frame."""

    window: Tensor  # (N, known + HORIZON, 49)
    action: Tensor
    age: Tensor  # frames of real past
    shown: Shown | None


@dataclass
class _Questions:
    """One row for each window. The flags say how it came about."""

    action: Tensor
    pace: Tensor
    rate: Tensor  # (N, 1): at which clips are played
    entry: Tensor  # the row of the library at which the answer begins
    past: Tensor
    age: Tensor
    heat: Tensor
    is_own: Tensor  # the past is that of the answer's own clip
    has_goal: Tensor  # it is shown a lone waypoint
    is_exact: Tensor  # it is shown points of what does happen
    goal: Goal


class WindowMaker:
    """Draws windows. `Rollouts` keeps `visited` filled."""

    def __init__(self, library: Library, sampler: ActionSampler) -> None:
        self.library, self.sampler = library, sampler
        self.visited: dict[Asked, Visited] = {}

    def draw(self, asked: Asked, wanted: int, known: int, slots: int) -> Windows:
        """`wanted` windows with `known` past frames, and room for `slots` constrained tokens."""
        library, is_routed, kept = self.library, asked in ("route", "both"), max(known, 8)
        q = self._questions(asked, n := int(wanted * 1.15) + 16, kept)
        speed = (q.past[:, -1, :2] - q.past[:, -5, :2]).norm(dim=1) * FPS / 4
        # A run has to become a walk before it can become anything else.
        slows = (speed > 1.35) & (self.sampler.speeds[q.action] < 0.7) & ~q.is_own & (not is_routed)
        towards, lists = (
            torch.where(slows, self.sampler.walk, q.action),
            self.sampler.frames[asked],
        )
        found = library.match(lists.lists, towards, q.past, q.heat, q.pace if is_routed else None)
        frame, end = torch.where(q.is_own[:, None], q.entry, found).T
        room = (library.last[frame] - frame) / q.rate[:, 0]

        clip = library.at(frame, q.rate * torch.arange(-1, _LONGEST_BLEND + HORIZON + 1).to(q.rate))
        # A clip's own past is at times knocked aside, to teach the way back.
        knock = (q.is_own & (uniform(room, n) < 0.3))[:, None, None] * uniform(room, n, 1, 1) / 10
        q.past[..., UPPER] += knock * torch.randn_like(q.past[:, :1, UPPER])
        carried = alignment(q.past[:, -2:], clip[:, :2])
        clip = moved(clip, *carried)
        whole = torch.cat([q.past, blended(q.past, clip)], 1)

        # Most windows are taken part of the way through the blend.
        longest = (room - ROOM).minimum((end - frame) / q.rate[:, 0]).clamp(0, _LONGEST_BLEND)
        is_later = (uniform(room, n) < 0.6) & ~q.is_own & ~slows & ~q.has_goal
        elapsed = (uniform(room, n) ** 1.5 * (longest + 1)).long() * is_later
        rows = elapsed[:, None] + torch.arange(kept + HORIZON).to(elapsed)
        window = whole.gather(1, rows[..., None].expand(-1, -1, whole.shape[-1]))
        here = place(window[:, kept - 1])
        lead_in = moved(window, here, 0 * here)
        window, miss = solved(lead_in[:, kept - known :], library.bounds)

        shown = None
        if is_routed:
            tokens, is_dense = _constrained_tokens(q, slots)
            frames = (
                TOKEN_FRAMES * tokens[..., None] + torch.arange(TOKEN_FRAMES).to(tokens)
            ).flatten(1)
            after = (frames + 1 + elapsed[:, None]).float()
            future = moved(library.at(frame, after * q.rate), *carried)
            future = moved(future + faded(q.past[:, -2:] - clip[:, :2], after), here, 0 * here)
            future[:, :HORIZON] = window[:, known:]
            points = Shown(
                tokens[:, 2:], *self._points(q, future, after <= room[:, None], is_dense)
            )
            actual = library.pace[frame + (elapsed * q.rate[:, 0]).long()] * q.rate
            route = self._route(q, asked, lead_in[:, :kept], actual, slots)
            use = q.has_goal | q.is_exact
            shown = Shown(*(_where(use, a, b) for a, b in zip(points, route, strict=True)))

        is_sound = _is_sound(window[:, known - 2 :], miss)
        keep = is_sound.float().multinomial(wanted, replacement=int(is_sound.sum()) < wanted)
        shown = shown and Shown(*(part[keep] for part in shown))
        return Windows(window[keep], q.action[keep], (q.age + elapsed)[keep], shown)

    def paces(self, action: Tensor) -> Tensor:
        return routes.random_paces(action == self.sampler.running)

    def _questions(self, asked: Asked, n: int, kept: int) -> _Questions:
        """The past is the clip's own, another clip's, the stand, or one that the network made."""
        library, sampler, is_routed = self.library, self.sampler, asked in ("route", "both")
        action = sampler.actions(asked, n)
        luck, form, coin, heat = uniform(action, 4, n)
        rate, goal = uniform(action, n, 1, low=0.88, high=1.15), routes.random_goals(action, n)
        has_goal, is_exact = (
            (form > 0.62) & (form <= 0.8) & is_routed,
            (form > 0.8) & (asked == "route"),
        )
        is_own = (
            (luck < (0.2 if is_routed else 0.34))
            | (asked == "neither")
            | (is_exact & (luck < 0.55))
        )
        is_own &= ~has_goal
        pace = _where(has_goal, goal.pace, self.paces(action))

        entry = sampler.frames[asked].pick(action)
        entry = _where(is_exact & is_own & (coin < 0.5), sampler.any_frames("text", n), entry)
        is_walk = coin < (0.7 if is_routed else 0.12)
        other = _where(is_walk, sampler.any_frames("route", n), sampler.any_frames("text", n))
        source = _where(is_own, entry, other)[:, 0]
        past = library.at(source, rate * torch.arange(1 - kept, 1).to(rate))
        age = ((source - library.first[source]) / rate[:, 0]).long() + 1
        stands = ~is_own & (luck > 0.9)
        past[stands], age[stands] = library.stand, LONGEST_PAST
        q = _Questions(
            action, pace, rate, entry, past, age, 0.03 * heat**2, is_own, has_goal, is_exact, goal
        )
        if asked in self.visited:
            is_taken = ~is_own & ~stands & (luck > 0.52)
            self._revisit(q, self.visited[asked], is_taken, is_taken & (luck > 0.65) & ~has_goal)
        q.past = centred(q.past)
        return q

    def _revisit(self, q: _Questions, own: Visited, is_taken: Tensor, goes_on: Tensor) -> None:
        """Gives some windows a past of the network's, and some of those its command too."""
        n, kept, anything = len(q.past), q.past.shape[1], self.visited["text"].past
        index = torch.randint(len(own.past), (n,), device=q.past.device)
        q.past = _where(is_taken, anything[index % len(anything), -kept:], q.past)
        q.past = _where(goes_on, own.past[index, -kept:], q.past)
        q.action = _where(goes_on, own.action[index], q.action)
        q.pace = _where(goes_on & (uniform(q.past, n) < 0.7), own.pace[index], q.pace)
        q.heat[goes_on], q.age[is_taken] = 0.002, LONGEST_PAST

    def _route(
        self, q: _Questions, asked: Asked, past: Tensor, actual: Tensor, slots: int
    ) -> Shown:
        """A velocity's waypoints: those of the command, or of the pace that the answer has."""
        is_told, changes = uniform(past, 2, len(past))
        pace = _where(~q.is_own & (is_told < (0.5 if asked == "route" else 0.25)), q.pace, actual)
        return routes.steered(past, pace, self.paces(q.action) * (changes[:, None] < 0.5), slots)

    def _points(
        self, q: _Questions, future: Tensor, is_known: Tensor, is_dense: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A goal, or else sparse or dense points of what does happen."""
        n, frames = is_known.shape
        anywhere = (uniform(future, n, frames) * is_known).argmax(1)
        key = torch.where(q.has_goal, HORIZON + q.goal.frame % TOKEN_FRAMES, anywhere)
        is_key = torch.nn.functional.one_hot(key, frames).bool()
        is_picked = uniform(future, n, frames) < 0.15 * uniform(future, n, 1) ** 2
        is_on = is_key | (is_known & ~q.has_goal[:, None] & (is_dense[:, None] | is_picked))
        stray = self.library.curves[self.sampler.any_frames("text", n)[:, :1]]
        at_goal = moved(stray, place(stray[:, 0]), q.goal.place)
        pose = _where(q.has_goal, at_goal, future[is_key][:, None])
        may_pose = ~is_dense & (q.is_exact | ((q.goal.frame > 40) & q.goal.is_headed))
        is_posed = may_pose & (uniform(future, n) < 0.5)
        return routes.points_shown(future, pose, is_on, is_key, q.goal.is_headed, is_posed)


def _constrained_tokens(q: _Questions, slots: int) -> tuple[Tensor, Tensor]:
    """The numbers of the horizon's tokens and of later ones; and where those have no gaps."""
    n = len(q.past)
    is_dense = uniform(q.past, n) < 0.25
    gaps = 1 + (12 * uniform(q.past, n, slots) * uniform(q.past, n, 1)).long() * ~is_dense[:, None]
    tokens = torch.cat([torch.arange(2).to(gaps).expand(n, 2), 1 + gaps.cumsum(1)], 1)
    tokens[:, 2] = torch.where(q.has_goal, q.goal.frame // TOKEN_FRAMES, tokens[:, 2])
    return tokens, is_dense


def _is_sound(answer: Tensor, miss: Tensor) -> Tensor:
    """Whether the legs reach the soles, with no jolt of a joint or of the pelvis."""
    accelerations = answer.diff(n=2, dim=1).abs() * FPS**2
    jolts = (accelerations[..., ANGLES].amax((1, 2)) >= 320) | (
        accelerations[..., HEIGHT].amax(1) >= 22
    )
    return (miss.amax(1) < 0.025) & ~jolts & answer.isfinite().all(2).all(1)


def _where(flags: Tensor, yes: Tensor, no: Tensor) -> Tensor:
    """`torch.where` by rows."""
    return torch.where(flags.reshape(-1, *[1] * (yes.ndim - 1)), yes, no)

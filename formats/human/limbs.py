"""Finds the legs and arms of a skeleton from its bones alone, whatever they are called.

They are the two longest pairs of like branches, and the legs part nearer the root. In each, the
limb is the two bones of about equal length that make up most of it.
"""

from __future__ import annotations

from itertools import combinations, dropwhile, pairwise, permutations
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.skeleton import HumanMotion

_SAMPLED_FRAMES = 40
_MOST_BRANCHES, _MOST_CHAIN_JOINTS = 7, 24  # that are tried
_SAME_PLACE = 0.02  # of a branch's length
_UNLIKE = 0.2  # the share by which a pair's lengths may differ
_LEG_SHARE = 0.8  # hip to ankle, of the way from the pelvis to the tip of the toe
_ARM_SHARE = 0.62  # shoulder to wrist, of hip to ankle
_SHOULDERS = 0.25  # the least distance between them, of an arm's length
_STRAIGHT = 0.98  # a bone with twist joints in it spans this share of their lengths, or more
_WORST_FIT = 1.3


class Limb(NamedTuple):
    """Joint numbers: hip, knee, ankle and toe, or shoulder, elbow, wrist and what follows it."""

    root: int
    middle: int
    end: int
    tip: int  # the same as `end` if nothing lies beyond it


class Limbs(NamedTuple):
    """Each pair is in no particular order."""

    legs: tuple[Limb, Limb]
    arms: tuple[Limb, Limb]


class _Fit(NamedTuple):
    misfit: float
    limb: Limb


def find_limbs(human: HumanMotion) -> Limbs | None:
    """None unless the skeleton has a person's two legs and two arms."""
    tree = _Tree(human)
    pairs = [
        pair
        for pair in combinations(tree.longest_branch_tips(), 2)
        if min(lengths := tree.lengths_from_fork(pair)) > (1 - _UNLIKE) * max(lengths)
    ]
    found: list[tuple[float, Limbs]] = []
    for two in combinations(pairs, 2):
        leg_tips, arm_tips = sorted(two, key=lambda pair: tree.depths[tree.fork(pair)])
        if len({*leg_tips, *arm_tips}) < 4:
            continue
        legs = [tree.limb(tip, other, None) for tip, other in permutations(leg_tips)]
        if not (legs[0] and legs[1]):
            continue
        arm_m = _ARM_SHARE * tree.length(legs[0].limb)
        arms = [tree.limb(tip, other, arm_m) for tip, other in permutations(arm_tips)]
        if arms[0] and arms[1]:
            misfit = sum(fit.misfit for fit in (*legs, *arms) if fit)
            found.append(
                (misfit, Limbs((legs[0].limb, legs[1].limb), (arms[0].limb, arms[1].limb)))
            )
    return min(found)[1] if found else None


def fork_of(parents: tuple[int, ...], one: int, other: int) -> int:
    """The joint at which the ways from the root to two joints part."""
    while one != other:  # parents come first, so the later joint is never the fork
        one, other = min(one, other), parents[max(one, other)]
    return max(one, 0)


class _Tree:
    def __init__(self, human: HumanMotion) -> None:
        self._parents = human.parents
        self._points = human.positions[:: len(human) // _SAMPLED_FRAMES + 1]
        bones = self._points - self._points[:, np.maximum(human.parents, 0)]
        self.depths: Array = np.median(np.linalg.norm(bones, axis=-1), axis=0)  # from the root
        for joint, parent in enumerate(human.parents[1:], 1):
            self.depths[joint] += self.depths[parent]

    def longest_branch_tips(self) -> list[int]:
        """Each next is the tip farthest from the ways to those before, so fingers count once."""
        tips: list[int] = []
        gains = self.depths.copy()
        while len(tips) < _MOST_BRANCHES and gains.max() > 0.2 * self.depths.max():
            tips.append(tip := int(gains.argmax()))
            on_way = set(self._chain(0, tip))
            shared = self.depths.copy()
            for joint, parent in enumerate(self._parents):
                if joint not in on_way:
                    shared[joint] = shared[parent]
            gains = np.minimum(gains, self.depths - shared)
        return tips

    def fork(self, tips: tuple[int, int]) -> int:
        return fork_of(self._parents, *tips)

    def lengths_from_fork(self, tips: tuple[int, int]) -> Array:
        return self.depths[list(tips)] - self.depths[self.fork(tips)]

    def length(self, limb: Limb) -> float:
        return float(self.depths[limb.end] - self.depths[limb.root])

    def limb(self, tip: int, other_tip: int, arm_length: float | None) -> _Fit | None:
        """The best arm, or without `arm_length` leg, on the way to `tip`."""
        fork = self.fork((tip, other_tip))
        chain = self._distinct_joints(fork, tip)
        length = arm_length or _LEG_SHARE * (self.depths[tip] - self.depths[fork])
        if arm_length:  # collar bones can pass for upper arms, but they begin close together
            other = self._chain(fork, other_tip)
            chain = list(dropwhile(lambda j: self._gap(j, other) < _SHOULDERS * length, chain))
        bones = {
            (a, b): self.depths[chain[b]] - self.depths[chain[a]]
            for a, b in combinations(range(len(chain)), 2)
            if b == a + 1 or self._is_one_bone(chain[a : b + 1])
        }
        fits = [
            _Fit(
                abs(np.log(bones[a, b] / bones[b, c] / 1.05))
                + 2 * abs(np.log((bones[a, b] + bones[b, c]) / length))
                + 0.15 * (c - a - 2),
                Limb(chain[a], chain[b], chain[c], chain[min(c + 1, len(chain) - 1)]),
            )
            for a, b, c in combinations(range(len(chain)), 3)
            if (a, b) in bones and (b, c) in bones
        ]
        return min(fits) if fits and min(fits).misfit < _WORST_FIT else None

    def _distinct_joints(self, fork: int, tip: int) -> list[int]:
        """Those beyond the fork. Of several at one place, the last turns the next bone."""
        depths, near = self.depths, _SAME_PLACE * (self.depths[tip] - self.depths[fork])
        way = [joint for joint in self._chain(fork, tip) if depths[joint] > depths[fork] + near]
        joints = [a for a, b in pairwise(way) if depths[b] - depths[a] > near]
        joints += [joint for joint in way if depths[tip] - depths[joint] <= near][:1]
        return joints[:_MOST_CHAIN_JOINTS]

    def _gap(self, joint: int, other_chain: list[int]) -> float:
        """The distance from a joint to its counterpart on the other side."""
        twin = other_chain[np.abs(self.depths[other_chain] - self.depths[joint]).argmin()]
        return float(np.linalg.norm(self._points[:, joint] - self._points[:, twin], axis=-1).max())

    def _is_one_bone(self, joints: list[int]) -> bool:
        """Twist joints divide a bone about evenly, and never bend it."""
        parts = np.diff(self.depths[joints])
        span = np.linalg.norm(self._points[:, joints[-1]] - self._points[:, joints[0]], axis=-1)
        return bool(parts.max() < 2.2 * parts.min() and span.min() > _STRAIGHT * parts.sum())

    def _chain(self, top: int, joint: int) -> list[int]:
        chain = [joint]
        while chain[-1] != top:
            chain.append(self._parents[chain[-1]])
        return chain[::-1]

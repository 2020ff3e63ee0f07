"""Which of the trained actions a motion is most like, for those that have no kinematic test.

That shows obedience to the prompt. It does not show that a person would name the action.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from motion_gen.core.joints import Array, per_joint
from motion_gen.core.motion import Motion
from motion_gen.generate.actions.spec import other_side
from motion_gen.train.motion.dataset import Dataset

_WEIGHTS = per_joint([1, 1, 0.5, 0.7, 0.3, 0.3], [1, 1, 1], [1, 1, 0.6, 0.7, 0, 0, 0])
_OFFSETS = np.array([-4, 0, 4])  # frames that are compared together
_MOST_FRAMES = 2500  # of one action


class Likeness:
    """The training frames of each of `prompts`, each the first sentence of an action."""

    def __init__(self, data: Dataset, prompts: Iterable[str]) -> None:
        poses, runs = _poses(data.motion), np.vstack([data.shows, data.styles])
        self._known: dict[str, Array] = {}
        actions, firsts = np.unique(data.text_actions, return_index=True)
        names = {
            data.texts[i]: data.names[action] for action, i in zip(actions, firsts, strict=True)
        }
        for prompt in prompts:
            name = names[prompt]
            kin = {name, other_side(name), "walking" if name == "walk" else name}
            own = runs[np.isin(runs[:, 0], [data.names.index(each) for each in kin])]
            frames = np.unique(np.concatenate([np.arange(*run[1:]) for run in own]))
            self._known[prompt] = _keys(poses, frames[:: 1 + len(frames) // _MOST_FRAMES])
        self._squares = {prompt: (keys**2).sum(1) for prompt, keys in self._known.items()}

    def nearest(self, motion: Motion) -> str:
        """The prompt whose frames come nearest to the motion's, on either side."""
        frames = np.arange(0, len(motion), 5)
        keys = np.vstack([_keys(_poses(each), frames) for each in (motion, motion.mirrored())])

        def gap(prompt: str) -> float:
            known = self._known[prompt]
            squares = (self._squares[prompt] - 2 * keys @ known.T).min(1) + (keys**2).sum(1)
            return float(np.sqrt(squares.reshape(2, -1).min(0).clip(0)).mean())

        return min(self._known, key=gap)


def _poses(motion: Motion) -> Array:
    joints = (motion.joints * _WEIGHTS)[:, _WEIGHTS > 0]
    return np.c_[joints, 5 * motion.qpos[:, 2]].astype(np.float32)


def _keys(poses: Array, frames: np.ndarray) -> Array:
    return poses[np.clip(frames[:, None] + _OFFSETS, 0, len(poses) - 1)].reshape(len(frames), -1)

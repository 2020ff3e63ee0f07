"""Corrections of a model's upper body, which it does not get to see in its history."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.joints import ARMS, FPS, JOINTS, STAND, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

from ..actions.traits import Traits

_RIGHT_ARM = slice(7 + ARMS[1].start, 7 + ARMS[1].stop)
_ONSET_S, _SHAKE_HZ, _LOWERING_PER_S = 0.7, 1.8, 5.0
_KEPT_FRAMES = 256


class PoseCorrection:
    """Applies the `offsets`, `shake` and `one_arm` of an action's traits."""

    def __init__(self, traits: Traits, robot: Robot) -> None:
        self._robot, self._one_arm = robot, traits.one_arm
        self._offsets, self._shake = (
            np.array([angles.get(joint.removesuffix("_joint"), 0.0) for joint in JOINTS])
            for angles in (traits.offsets, traits.shake)
        )
        self._hidden: dict[int, Array] = {}  # the model's right arm, by frame

    def removed(self, qpos: Array, frames: Array) -> Array:
        """The rows as the model made them. `frames` count from the prompt's start."""
        qpos = np.c_[qpos[:, :7], qpos[:, 7:] - self._added(frames)]
        for row, frame in zip(qpos, frames, strict=True):
            row[_RIGHT_ARM] = self._hidden.get(round(frame), row[_RIGHT_ARM])
        return np.asarray(qpos)

    def applied(self, qpos: Array, contacts: Flags, history: Motion, elapsed: int) -> Poses:
        """The model's new rows, corrected. They follow `history`, which has been corrected."""
        frames = elapsed + np.arange(1, len(qpos) + 1)
        corrected = np.c_[qpos[:, :7], qpos[:, 7:] + self._added(frames)]
        if self._one_arm:
            self._hidden = {n: arm for n, arm in self._hidden.items() if n > elapsed - _KEPT_FRAMES}
            self._hidden.update(zip(frames.tolist(), qpos[:, _RIGHT_ARM], strict=True))
            left_over, rest = np.exp(-_LOWERING_PER_S * (frames - elapsed) / FPS), STAND[ARMS[1]]
            corrected[:, _RIGHT_ARM] = rest + np.outer(
                left_over, history.joints[-1, ARMS[1]] - rest
            )
        return Poses.of(Motion(corrected, contacts), self._robot)

    def _added(self, frames: np.ndarray) -> Array:
        seconds = frames[:, None] / FPS
        swing = ease(seconds / _ONSET_S - 1) * np.sin(math.tau * _SHAKE_HZ * seconds)
        return np.asarray(ease(seconds / _ONSET_S) * self._offsets + swing * self._shake)

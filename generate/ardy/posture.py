"""Corrections of a model's upper body, which it does not get to see in its history."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.joints import ARMS, FPS, JOINTS, STAND, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

_WAIST_PITCH = 7 + JOINTS.index("waist_pitch_joint")
_RIGHT_ARM = slice(7 + ARMS[1].start, 7 + ARMS[1].stop)
_KEPT_FRAMES = 256
_LOWERING_PER_S = 5.0


@dataclass
class Posture:
    """A stoop that comes on over the first second, and a right arm that hangs."""

    robot: Robot
    stoop: float  # rad
    one_arm: bool
    _hidden: dict[int, Array] = field(default_factory=dict)  # the model's right arm, by frame

    def removed(self, qpos: Array, frames: Array) -> Array:
        """The rows as the model would have made them. `frames` count from the prompt's start."""
        qpos = qpos.copy()
        qpos[:, _WAIST_PITCH] -= self.stoop * ease(frames / FPS)
        for row, frame in zip(qpos, frames, strict=True):
            row[_RIGHT_ARM] = self._hidden.get(round(frame), row[_RIGHT_ARM])
        return qpos

    def applied(self, qpos: Array, contacts: Flags, history: Motion, elapsed: int) -> Poses:
        """The model's new rows, corrected. They follow `history`, which has been corrected."""
        qpos, frames = qpos.copy(), np.arange(1, len(qpos) + 1)
        qpos[:, _WAIST_PITCH] += self.stoop * ease((elapsed + frames) / FPS)
        if self.one_arm:
            self._hidden = {n: arm for n, arm in self._hidden.items() if n > elapsed - _KEPT_FRAMES}
            self._hidden.update(
                zip((elapsed + frames).tolist(), qpos[:, _RIGHT_ARM].copy(), strict=True)
            )
            left_over = np.exp(-_LOWERING_PER_S * frames / FPS)[:, None]
            rest = STAND[ARMS[1]]
            qpos[:, _RIGHT_ARM] = rest + left_over * (history.qpos[-1, _RIGHT_ARM] - rest)
        return Poses.of(Motion(qpos, contacts), self.robot)

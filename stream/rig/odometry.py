"""Odometry of the simulated robot, as good or as bad as is asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from motion_gen.core.joints import FPS, Array
from motion_gen.core.planar import Pose2


@dataclass(frozen=True)
class SimulatedOdometry:
    """`distort` takes the pelvis's true position and quaternion, (7,), to the reported ones."""

    rate_hz: float = FPS
    delay_s: float = 0.0
    noise_m: float = 0.0
    noise_rad: float = 0.0
    distort: Callable[[Array], Array] = lambda pelvis: pelvis

    def is_due(self, frame: int) -> bool:
        return frame * self.rate_hz % FPS < self.rate_hz

    def read(self, qpos: Array, random: np.random.Generator) -> Array:
        pelvis = self.distort(qpos[:7])
        if not (self.noise_m or self.noise_rad):
            return pelvis
        noise = Pose2(*random.normal(size=3) * (self.noise_m, self.noise_m, self.noise_rad))
        pose = Pose2.of(pelvis)
        return (pose @ noise @ pose.inverse()).move_qpos(pelvis)

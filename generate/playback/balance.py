"""Moving the trunk over the feet, which a slowed clip needs: it no longer has its momentum."""

from __future__ import annotations

import numpy as np

from motion_gen.core.inertia import mass_distribution
from motion_gen.core.joints import FEET, FPS, Array
from motion_gen.core.motion import rates
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget.offsets import spread
from motion_gen.retarget.posture import shifted

from ..gait.footsteps import PENDULUM_RATE

_MID_SOLE = np.array([0.035, 0.0, 0.0])  # m, in the foot's frame
_FREE_M = 0.03  # the centre of pressure may be this far from the line between the soles
_TRUNK_GAIN = 1.2  # the legs lag, so the trunk must go further than the centre of mass
_FARTHEST_M = 0.12


def balanced(poses: Poses, weights: Array, robot: Robot) -> Poses:
    """With the trunk shifted so that the centre of pressure is on the planted feet.

    For a centre of mass c it is p = c − c̈ / ω². A shift d of the trunk moves it by d − d̈ / ω²,
    which is made equal to its miss, times `weights` (T,).
    """
    shares, levers = mass_distribution(robot)
    centre = shares @ (poses.positions + (poses.rotations @ levers[:, :, None])[..., 0])[..., :2]
    pressure = centre - rates(rates(centre, FPS), FPS) / PENDULUM_RATE**2
    soles = (poses.positions[:, FEET] + poses.rotations[:, FEET] @ _MID_SOLE)[..., :2]
    left, right = np.where(poses.contacts[..., None], soles, soles[:, ::-1]).swapaxes(0, 1)
    line = right - left
    along = ((pressure - left) * line).sum(axis=1) / ((line**2).sum(axis=1) + 1e-9)
    miss = left + along.clip(0, 1)[:, None] * line - pressure
    miss *= 1 - _FREE_M / np.maximum(np.linalg.norm(miss, axis=1, keepdims=True), _FREE_M)
    miss *= (weights * poses.contacts.any(axis=1))[:, None]
    shift = _TRUNK_GAIN * spread(np.full(miss.shape, (FPS / PENDULUM_RATE) ** 2), 0.0, 1.0, miss)
    shift = _FARTHEST_M * np.tanh(shift / _FARTHEST_M)
    return shifted(poses, np.c_[shift, np.zeros(len(shift))])

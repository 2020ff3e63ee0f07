"""Left and right swapped about the plane y = 0, as `Motion.mirrored` does for motion."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.intent import Route, Velocity
from motion_gen.core.joints import MIRROR_ORDER, MIRROR_SIGN
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses

_LINKS = np.r_[0, MIRROR_ORDER + 1]
_FLIP = np.array([1.0, -1.0, 1.0])


def mirrored_poses(poses: Poses) -> Poses:
    return Poses(
        poses.positions[:, _LINKS] * _FLIP,
        poses.rotations[:, _LINKS] * np.outer(_FLIP, _FLIP),
        poses.joints[:, MIRROR_ORDER] * MIRROR_SIGN,
        poses.contacts[:, ::-1],
    )


def mirrored_route(route: Route) -> Route:
    if isinstance(route, Velocity):
        return Velocity(route.forward, -route.left, -route.turn)
    x, y, yaw = route.goal
    return replace(route, goal=Pose2(x, -y, -yaw), via=route.via * _FLIP[:2])

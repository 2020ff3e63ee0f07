"""Left and right swapped about the plane y = 0, as `Motion.mirrored` does for motion."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import MIRROR_ORDER, MIRROR_SIGN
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

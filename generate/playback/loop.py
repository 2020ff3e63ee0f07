"""Loops. A *cycle* is a clip whose last frame is its first again, wherever on the floor that is."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from motion_gen.core.blend import ease
from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS, PELVIS, Array
from motion_gen.core.motion import rates
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.poses import Poses

from .frames import floor_path, orthonormal

_LEAST_FRAMES = 12
_TRIMMED_SHARE, _TRIMMED_FRAMES = 0.3, 2 * FPS  # the most that is cut from each end
_COST_PER_S = 0.15  # of cutting, against one radian of difference across the seam
_CONTACT_COST, _HEIGHT_COST, _RATE_COST = 1.0, 4.0, 3.0  # per foot, per m, and per rad a frame
_CLOSING_FRAMES = FPS
_STAYS_M, _STAYS_RAD = 0.25, 0.3  # a cycle that goes or turns less is brought back to its start


def closed(poses: Poses) -> tuple[int, Poses]:
    """The cycle between the two most alike frames near the ends, and the frame where it begins.

    What difference is left between them is spread over its last second.
    """
    if len(poses) <= _LEAST_FRAMES:
        raise Refused(f"a loop needs a clip of more than {_LEAST_FRAMES / FPS:g} s")
    state = np.c_[poses.joints, _HEIGHT_COST * poses.positions[:, PELVIS, 2]]
    state = np.c_[state, _RATE_COST * rates(state, 1.0), _CONTACT_COST * poses.contacts]
    reach = min(int(_TRIMMED_SHARE * len(poses)), _TRIMMED_FRAMES)
    cuts = _COST_PER_S * np.arange(reach) / FPS
    costs = cdist(state[:reach], state[::-1][:reach]) + cuts[:, None] + cuts
    first, cut = divmod(int(costs.argmin()), reach)
    cycle = poses[first : len(poses) - cut]

    start, end = _ends(cycle)
    gone = start.to(end)
    if gone.distance < _STAYS_M and abs(gone.yaw) < _STAYS_RAD:
        gone = ORIGIN
    elif abs(gone.yaw) < _STAYS_RAD:  # a walk that is nearly straight must not curl up
        gone = gone._replace(yaw=0.0)
    again = cycle[:1].moved(start @ gone @ start.inverse())
    closing = min(_CLOSING_FRAMES, len(cycle) - 1)
    share = ease((np.arange(len(cycle)) - len(cycle) + 1) / closing + 1)

    def joined(values: Array, wanted: Array) -> Array:
        return values + np.multiply.outer(share, wanted[0] - values[-1])

    return first, replace(
        cycle,
        positions=joined(cycle.positions, again.positions),
        rotations=orthonormal(joined(cycle.rotations, again.rotations)),
        joints=joined(cycle.joints, again.joints),
    )


def repeated(cycle: Poses, frames: int) -> Poses:
    """So many frames of a cycle, each round beginning where the last one ended."""
    start, end = _ends(cycle)
    onward, parts = end @ start.inverse(), [cycle[:-1]]
    for _ in range(math.ceil(frames / (len(cycle) - 1)) - 1):
        parts.append(parts[-1].moved(onward))
    return Poses.join(*parts)[:frames]


def _ends(cycle: Poses) -> list[Pose2]:
    """Where the first and the last frame stand."""
    return [Pose2(*floor_path(cycle[np.array([frame])])[0]) for frame in (0, -1)]

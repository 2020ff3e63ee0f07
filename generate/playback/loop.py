"""Loops. A *cycle* is a clip whose last frame is its first again, wherever on the floor that is."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from motion_gen.core.blend import ease
from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS, PELVIS, Array
from motion_gen.core.motion import Motion, rates
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.poses import Poses
from motion_gen.retarget import Retargeter

from .frames import floor_path, orthonormal

_LEAST_FRAMES = 12
_TRIMMED_SHARE, _TRIMMED_FRAMES = 0.3, 2 * FPS  # the most that is cut from each end
_COST_PER_S = 0.15  # of cutting, against one radian of difference across the seam
_CONTACT_COST, _HEIGHT_COST, _RATE_COST = 1.0, 4.0, 3.0  # per foot, per m, and per rad a frame
_CLOSING_FRAMES = FPS
_CLOSED_RAD, _CLOSED_M = 0.02, 0.005
_STAYS_M, _STAYS_RAD = 0.25, 0.3  # a cycle that goes or turns less is brought back to its start


class Seam(NamedTuple):
    """How a clip's last frame differs from its first: the most of any joint, and the pelvis."""

    joint_rad: float
    joint_rad_s: float
    height_m: float
    tilt_rad: float
    is_closed: bool


def seam_of(motion: Motion) -> Seam:
    """It is closed if the ends are alike, and the speed changes no more there than elsewhere."""
    first, last = np.array([Pose2.of(row).inverse().move_qpos(row) for row in motion.qpos[[0, -1]]])
    joint, height = np.abs(last - first)[7:].max(), abs(last[2] - first[2])
    tilt = 2 * np.arccos(min(abs(first[3:7] @ last[3:7]), 1.0))
    speeds = np.diff(motion.joints, axis=0) * motion.fps
    change = np.abs(speeds[-1:] - speeds[:1]).max(initial=0.0)
    usual = np.abs(np.diff(speeds, axis=0)).max(initial=0.0) + _CLOSED_RAD * motion.fps
    is_closed = max(joint, tilt) < _CLOSED_RAD and height < _CLOSED_M and change <= usual
    return Seam(float(joint), float(change), float(height), float(tilt), bool(is_closed))


def cycle_of(motion: Motion, retargeter: Retargeter) -> tuple[int, Motion]:
    """As `closed`, for a file: retargeted, with the feet as they are after a round or two."""
    robot = retargeter.robot
    first, cycle = closed(Poses.of(motion, robot))
    period = len(cycle) - 1
    rounds = repeated(cycle, 2 * period + 1 + _CLOSING_FRAMES)
    played = retargeter.extend(retargeter.begin(rounds), rounds[1:])[period - 1 : 2 * period]
    start, end = Pose2.of(played.qpos[0]), Pose2.of(played.qpos[-1])
    gone = ORIGIN if _stays(start.to(end)) else start.to(end)
    gap = (start @ gone @ start.inverse()).move_qpos(played.qpos[0]) - played.qpos[-1]
    if np.abs(gap[3:7]).max() > 0.5:  # the same rotation, with the other sign
        gap[3:7] = -gap[3:7] - 2 * played.qpos[-1, 3:7]
    qpos = played.qpos + np.linspace(0, 1, len(played))[:, None] * gap
    qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
    qpos[:, 7:] = qpos[:, 7:].clip(played.joints.min(axis=0), played.joints.max(axis=0))
    return first, Motion(qpos, played.contacts).moved(
        Pose2.of(motion.qpos[first]) @ start.inverse()
    )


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
    if _stays(gone):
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


def _stays(gone: Pose2) -> bool:
    return gone.distance < _STAYS_M and abs(gone.yaw) < _STAYS_RAD


def _ends(cycle: Poses) -> list[Pose2]:
    """Where the first and the last frame stand."""
    return [Pose2(*floor_path(cycle[np.array([frame])])[0]) for frame in (0, -1)]

"""Bringing a crouch, a lean and a hop within limits, with the arms left as they are on the trunk.

The solver keeps the same limits, but its hands would go on reaching for where they were wanted.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from motion_gen.core.joints import FEET, FPS, LINKS, PELVIS, TORSO, WAIST, Array, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.poses import Poses

from .feet import outlines
from .tasks import KNEES

HEIGHT_ROOM_M = 0.015  # above the lowest that the pelvis may go
NOTICED_M, NOTICED_RAD = 0.02, 0.05  # smaller changes go unsaid
_ON_THE_FLOOR_M = 0.18  # the height of a link
_LEVEL_RAD, _HEAD_DOWN_RAD = 1.2, 2.0  # of the torso
_TRUNK = [PELVIS, *range(WAIST.start + 1, len(LINKS))]  # with the arms
_LEGS = slice(1, WAIST.start + 1)


def tilts(poses: Poses, link: int = PELVIS) -> Array:
    """(T,): the angle between a link's z axis and the vertical, rad."""
    return np.arccos(poses.rotations[:, link, 2, 2].clip(-1, 1))


def sole_heights(poses: Poses) -> Array:
    """(T, 2): of each foot's lowest point, m."""
    return outlines(poses.positions, poses.rotations)[..., 2].min(axis=-1)


def is_off_its_feet(poses: Poses) -> Flags:
    """(T,): whether the body lies or sits on the floor, crawls, or is upside down."""
    heights, bend = poses.positions[..., 2], tilts(poses, TORSO)
    crawls = (heights[:, KNEES].max(axis=1) < _ON_THE_FLOOR_M) & (bend > _LEVEL_RAD)
    is_inverted = (heights[:, FEET].min(axis=1) > _ON_THE_FLOOR_M) & (bend > _HEAD_DOWN_RAD)
    return (heights[:, PELVIS] < _ON_THE_FLOOR_M) | crawls | is_inverted


def shifted(poses: Poses, by: Array) -> Poses:
    """With the trunk moved `by` (T, 3) m, the feet left where they are, and the knees between."""
    positions = poses.positions.copy()
    positions[:, _TRUNK] += by[:, None]
    positions[:, _LEGS] += by[:, None] / 2
    positions[:, FEET] = poses.positions[:, FEET]
    return replace(poses, positions=positions)


def raised(poses: Poses, rise: Array) -> Poses:
    """With the trunk higher by `rise` (T,) m."""
    return shifted(poses, rise[:, None] * (0.0, 0.0, 1.0))


def straightened(poses: Poses, angle: Array) -> Poses:
    """With the trunk turned about the pelvis towards upright, by `angle` (T,) rad."""
    axis = np.cross(poses.rotations[:, PELVIS, :, 2], (0.0, 0.0, 1.0))
    axis /= np.linalg.norm(axis, axis=1, keepdims=True) + 1e-9
    turn = Rotation.from_rotvec(axis * angle[:, None]).as_matrix()
    pelvis = poses.positions[:, [PELVIS]]
    positions, rotations = poses.positions.copy(), poses.rotations.copy()
    positions[:, _TRUNK] = pelvis + (positions[:, _TRUNK] - pelvis) @ turn.swapaxes(1, 2)
    rotations[:, _TRUNK] = turn[:, None] @ rotations[:, _TRUNK]
    return replace(poses, positions=positions, rotations=rotations)


def lifted(poses: Poses, lift: Array) -> Poses:
    """With each foot higher by `lift` (T, 2) m."""
    positions = poses.positions.copy()
    positions[:, FEET, 2] += lift
    return replace(poses, positions=positions)


def within_limits(poses: Poses, limits: Limits) -> tuple[Poses, list[str]]:
    """The next frames of a stream, and a note on each way in which the limits change them.

    `Retargeter.extend` then flattens the hops and shortens the strides that are noted here.
    """
    pelvis = poses.positions[:, PELVIS]
    rise = (limits.min_height + HEIGHT_ROOM_M - pelvis[:, 2]).clip(0)
    lean = (tilts(poses) - limits.tilt).clip(0)
    speed = np.linalg.norm(pelvis[-1, :2] - pelvis[0, :2]) * FPS / len(poses)
    changes = {
        "jumps are flattened, so the feet stay on the floor": sole_heights(poses).min(axis=1).max()
        > limits.flight_height + NOTICED_M,
        f"the crouch is raised to {limits.min_height:g} m": rise.max() > NOTICED_M,
        f"the lean is lessened to {limits.tilt:g} rad": lean.max() > NOTICED_RAD,
        f"the strides are shortened to keep within {limits.speed:g} m/s": speed > limits.speed,
    }
    if rise.any() or lean.any():
        poses = straightened(raised(poses, rise), lean)
    return poses, [note for note, applies in changes.items() if applies]

"""The G1's joints and links: names, orders and the standing pose.

A *qpos* row has 36 values: pelvis position (m; x forward, z up), pelvis quaternion (wxyz), and the
29 joint angles (rad) in `JOINTS` order, which is also Unitree's motor order.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]

FPS = 25
QPOS_WIDTH = 36

SIDES = ("left", "right")
_LEG = ("hip_pitch", "hip_roll", "hip_yaw", "knee", "ankle_pitch", "ankle_roll")
_WAIST = ("waist_yaw", "waist_roll", "waist_pitch")
_ARM = ("shoulder_pitch", "shoulder_roll", "shoulder_yaw", "elbow")
_WRIST = ("wrist_roll", "wrist_pitch", "wrist_yaw")
_STEMS = (
    *(f"{side}_{name}" for side in SIDES for name in _LEG),
    *_WAIST,
    *(f"{side}_{name}" for side in SIDES for name in _ARM + _WRIST),
)

JOINTS = tuple(f"{stem}_joint" for stem in _STEMS)
# Link 0 is the pelvis; link j + 1 is the child of joint j.
LINKS = ("pelvis", *("torso_link" if s == "waist_pitch" else f"{s}_link" for s in _STEMS))

LEGS = (slice(0, 6), slice(6, 12))
WAIST = slice(12, 15)
UPPER_BODY = range(WAIST.start, len(JOINTS))  # the waist and arms
ARMS = (slice(15, 22), slice(22, 29))

PELVIS = 0
PELVIS_FRAMES = ("", "pelvis", "base_link", "base_footprint", "base")  # what ROS users call it
TORSO = LINKS.index("torso_link")
FEET = [LINKS.index(f"{side}_ankle_roll_link") for side in SIDES]
HANDS = [LINKS.index(f"{side}_wrist_yaw_link") for side in SIDES]

# angles[..., TO_ISAACLAB] is in IsaacLab's breadth-first order; FROM_ISAACLAB undoes it.
TO_ISAACLAB = np.array([0, 6, 12, 1, 7, 13, 2, 8, 14, 3, 9, 15, 22, 4, 10, 16, 23, 5, 11,
                        17, 24, 18, 25, 19, 26, 20, 27, 21, 28])  # fmt: skip
FROM_ISAACLAB = np.argsort(TO_ISAACLAB)

# angles[..., MIRROR_ORDER] * MIRROR_SIGN swaps left and right.
MIRROR_ORDER = np.r_[6:12, 0:6, 12:15, 22:29, 15:22]
MIRROR_SIGN = np.array([-1.0 if s.endswith(("roll", "yaw")) else 1.0 for s in _STEMS])


def per_joint(leg: Sequence[float], waist: Sequence[float], arm: Sequence[float]) -> Array:
    """A value for each of the 29 joints, the same on both sides."""
    return np.array([*leg, *leg, *waist, *arm, *arm], dtype=float)


def symmetric_pose(leg: Sequence[float], waist: Sequence[float], arm: Sequence[float]) -> Array:
    """Joint angles from those of the left side, mirrored to the right."""
    right = np.array([stem.startswith("right") for stem in _STEMS])
    return per_joint(leg, waist, arm) * np.where(right, MIRROR_SIGN, 1.0)


STAND = symmetric_pose([-0.2, 0, 0, 0.4, -0.2, 0], [0, 0, 0], [0.2, 0.25, 0, 0.95, 0, 0, 0])

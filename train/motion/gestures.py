"""The authored gestures of `gestures.yaml`, as motions from the standing pose at the origin."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.interpolate import PchipInterpolator

from motion_gen.core.joints import ARMS, FEET, FPS, LEGS, MIRROR_SIGN, STAND, WAIST, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat

_PITCHES = np.array([0, 3, 4])  # hip pitch, knee and ankle pitch, within a leg
_SIZE_SPREAD = 0.1
_LIFTED_RAD = 0.02


@cache
def _authored() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("gestures.yaml").read_text()))


def upper_body_gestures() -> list[str]:
    return list(_authored()["upper_body"])


def whole_body_gestures() -> list[str]:
    return list(_authored()["whole_body"])


def gesture(robot: Robot, name: str, size: float = 0.0, poise: float = 0.0) -> Motion:
    """`size` makes it smaller or larger, and `poise` carries the trunk and arms differently.

    Both are from -1 to 1.
    """
    authored = _authored()
    keys = (authored["upper_body"] | authored["whole_body"])[name]
    if keys[0][0] > 0:
        keys = [[0.0, {}], *keys]
    if name in authored["exact"]:
        size = 0.0
    # Holding the ends for a moment makes the curve start and finish at rest.
    times = [-1.0, *(time for time, _ in keys), keys[-1][0] + 1]
    poses = np.array([_joints(key, size, poise) for _, key in [keys[0], *keys, keys[-1]]])
    joints = PchipInterpolator(times, poses)(np.arange(int(keys[-1][0] * FPS) + 2) / FPS)
    lifted = np.abs(joints[:, _PITCHES] - joints[:, LEGS[1].start + _PITCHES]).max(axis=1)
    contacts = np.c_[lifted < _LIFTED_RAD, np.ones(len(joints), dtype=bool)]
    return Motion(_on_right_foot(robot, joints), contacts)


def _joints(key: dict[str, Any], size: float, poise: float) -> Array:
    change = np.zeros_like(STAND)
    for arm, word in zip(ARMS, ("arm", "other"), strict=True):
        if name := key.get(word, key.get("arms")):
            angles = np.r_[_authored()["arm_poses"][name], 0, 0]
            change[arm] = angles * (MIRROR_SIGN[arm] if word == "other" else 1) - STAND[arm]
    change[WAIST] = key.get("waist", 0)
    for leg in LEGS:
        change[leg.start + _PITCHES] = key.get("legs", 0)
    change[_PITCHES] += key.get("leg", 0)
    change *= 1 + _SIZE_SPREAD * size
    for leg in LEGS:  # the sway that balances on one foot is the same at any size
        change[[leg.start + 1, leg.start + 5]] = np.multiply(key.get("sway", 0), (1, -1))
    if key:
        change[WAIST] += poise * np.array([0.12, 0.04, 0.0])
    return STAND + change


def _on_right_foot(robot: Robot, joints: Array) -> Array:
    """Rows whose pelvis moves so that the right foot stays where it is in the stand."""
    stand = robot.stand()
    floating = np.c_[np.tile(stand[:7], (len(joints), 1)), joints]
    positions, rotations = (part[:, FEET[1]] for part in robot.link_poses(floating))
    home = robot.link_poses(stand[None])[0][0, FEET[1]]
    turn = rotations.swapaxes(1, 2)
    pelvis = home + (turn @ (stand[:3] - positions)[..., None])[..., 0]
    return np.c_[pelvis, matrix_to_quat(turn), joints]

"""Turns a person upright when their file's up axis is not the one that its format suggests."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.skeleton import HumanMotion

from .limbs import find_limbs

_SAMPLED_FRAMES = 200
_UPRIGHT = 0.7  # the cosine of the body's lean
_ON_THE_FLOOR_M = (-0.1, 0.2)  # the height of the lowest joint
_LYING_HIPS_M = 0.03


def upright(human: HumanMotion, axes: Array) -> tuple[HumanMotion, list[str]]:
    """`human` has its file's positions `@ axes`. With a note if it had to be turned.

    Someone who is upright for a tenth of the time, or is on a floor at zero, is left as they are.
    """
    points = human.positions[:: len(human) // _SAMPLED_FRAMES + 1]
    if _has_floor(points[..., 2]) or not (limbs := find_limbs(human)):
        return human, []
    ankles, shoulders = [leg.end for leg in limbs.legs], [arm.root for arm in limbs.arms]
    body = points[:, shoulders].mean(axis=1) - points[:, ankles].mean(axis=1)
    body /= np.linalg.norm(body, axis=1, keepdims=True) + 1e-12
    axis = int(np.abs(mean := body.mean(axis=0)).argmax())
    up = np.eye(3)[axis] * np.sign(mean[axis])
    if np.quantile(body[:, 2], 0.9) > _UPRIGHT or mean @ up < _UPRIGHT:
        return human, []
    ahead = np.eye(3)[(axis + 1) % 3]
    turn = np.array([ahead, np.cross(up, ahead), up])
    turned = replace(human, positions=human.positions @ turn.T, rotations=turn @ human.rotations)
    in_file = axes @ up
    name = ("-" if in_file.sum() < 0 else "") + "xyz"[np.abs(in_file).argmax()]
    return turned, [f"its up axis is taken to be {name}, along which the person stands"]


def _has_floor(heights: Array) -> bool:
    """A root at zero is not on a floor: the file is centred on it."""
    lowest, root = np.median(heights.min(axis=1)), np.median(heights[:, 0])
    return bool(_ON_THE_FLOOR_M[0] < lowest < _ON_THE_FLOOR_M[1] and root > _LYING_HIPS_M)

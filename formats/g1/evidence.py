"""Measures of how well one reading of a file fits a G1. Smaller is better in each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FEET, LINKS, MIRROR_ORDER, MIRROR_SIGN, Array
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import tilt

_MOST_BODIES = 128  # compared; a G1 with hands and sensors has about 60


class Bodies(NamedTuple):
    """Positions (T, B, 3) that a file stores beside its joint angles, m."""

    positions: Array
    names: tuple[str, ...] = ()
    in_pelvis_frame: bool = False


def body_misfit(qpos: Array, bodies: Bodies, robot: Robot) -> float:
    """The mean distance of the stored bodies from where `qpos` puts the links, m."""
    if bodies.in_pelvis_frame:
        qpos = np.c_[np.tile([0, 0, 0, 1, 0, 0, 0], (len(qpos), 1)), qpos[:, 7:]]
    stored, links = bodies.positions[:, :_MOST_BODIES], robot.link_poses(qpos)[0]
    gaps = np.linalg.norm(stored[:, :, None] - links[:, None], axis=-1).mean(axis=0)
    names = [name.rpartition("/")[2] for name in bodies.names[:_MOST_BODIES]]
    if known := [gaps[body, LINKS.index(name)] for body, name in enumerate(names) if name in LINKS]:
        return float(np.mean(known))
    return float(gaps.min(axis=1).mean())


def stance_oddness(now: Array, before: Array, fps: float, robot: Robot) -> float:
    """About 0.05 for a robot that is upright, with one foot flat and at rest on a level floor.

    `now` holds qpos rows from all over the clip, and `before` the row before each.
    """
    positions, rotations = robot.link_poses(now)
    soles, earlier = sole_corners(positions, rotations), sole_corners(*robot.link_poses(before))
    lowest = soles[..., 2].min(axis=(1, 2))
    slide = fps * np.linalg.norm(soles - earlier, axis=-1).min(axis=(1, 2))
    slope = np.arccos(rotations[:, FEET, 2, 2].clip(-1, 1)).min(axis=1)
    leaning = tilt(now[:, 3:7])
    return float(np.mean(np.abs(lowest - np.median(lowest)) + 0.3 * (slide + slope + leaning)))


def posture_oddness(angles: Array, robot: Robot) -> float:
    """About 0.05 for angles that are in range and, over the whole clip, alike left and right."""
    excess = np.maximum(robot.lower - angles, angles - robot.upper).clip(0)
    mean = angles.mean(axis=0)
    lopsided = np.abs(mean - mean[MIRROR_ORDER] * MIRROR_SIGN)
    return float(excess.sum(axis=1).mean() + 0.5 * lopsided.mean())

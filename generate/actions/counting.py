"""Counting bows, claps and jumps by measuring the motion: a model does not say where one ends."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FEET, HANDS, PELVIS, TORSO, Array
from motion_gen.core.poses import Poses

from .traits import Stroke

_KICKING_HEIGHT_M = 0.2


class _Gauge(NamedTuple):
    """A value on each frame, which rises by `swing` and falls again in every stroke."""

    read: Callable[[Poses], Array]
    swing: float
    seconds: float  # that one usually takes


def _heights(poses: Poses, links: list[int]) -> Array:
    return poses.positions[:, links, 2]


def _ahead(poses: Poses, links: list[int]) -> Array:
    """(T, links): how far each is in front of the pelvis, m."""
    offsets = poses.positions[:, links] - poses.positions[:, [PELVIS]]
    return np.asarray((offsets @ poses.rotations[:, PELVIS])[..., 0])


def _kick(poses: Poses) -> Array:
    return np.asarray((_ahead(poses, FEET) * (_heights(poses, FEET) > _KICKING_HEIGHT_M)).max(1))


def _hand_gap(poses: Poses) -> Array:
    return np.asarray(np.linalg.norm(np.diff(poses.positions[:, HANDS], axis=1)[:, 0], axis=1))


_GAUGES: dict[Stroke, _Gauge] = {
    "bend": _Gauge(lambda poses: np.arccos(poses.rotations[:, TORSO, 2, 2].clip(-1, 1)), 0.4, 2.0),
    "dip": _Gauge(lambda poses: -poses.positions[:, PELVIS, 2], 0.15, 2.5),
    "jump": _Gauge(lambda poses: _heights(poses, FEET).min(axis=1), 0.05, 1.0),
    "knee": _Gauge(lambda poses: _heights(poses, FEET).max(axis=1), 0.12, 2.0),
    "kick": _Gauge(_kick, 0.25, 5.0),
    "reach": _Gauge(lambda poses: _ahead(poses, HANDS).max(axis=1), 0.12, 0.9),
    "clap": _Gauge(lambda poses: -_hand_gap(poses), 0.04, 0.55),
    "arms": _Gauge(lambda poses: _heights(poses, HANDS).min(axis=1), 0.17, 1.4),
}


def gauge(stroke: Stroke, poses: Poses) -> Array:
    """(T,): the value by which that stroke is counted, in m or rad."""
    return _GAUGES[stroke].read(poses)


def stroke_seconds(stroke: Stroke) -> float:
    return _GAUGES[stroke].seconds


def stroke_ends(stroke: Stroke, values: Array) -> list[int]:
    """The frames by which each stroke has gone out and turned back, given its `gauge`."""
    swing, ends = _GAUGES[stroke].swing, []
    low, high, is_out = np.inf, -np.inf, False
    for frame, value in enumerate(values.tolist()):
        low, high = min(low, value), max(high, value)
        if not is_out and value - low >= swing:
            high, is_out = value, True
        elif is_out and high - value >= swing:
            ends.append(frame)
            low, is_out = value, False
    return ends

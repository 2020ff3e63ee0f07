"""Where the parts of the robot are, frame by frame, and how they meet the floor."""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np
from scipy.ndimage import maximum_filter1d

from motion_gen.core.g1 import SOLE, SUPPORT_M, TOUCH_M
from motion_gen.core.inertia import mass_distribution
from motion_gen.core.joints import FEET, FPS, LINKS, SIDES, Array
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules, clearances, collision_pairs

FOOT_NAMES = tuple(f"{side} foot" for side in SIDES)

_CHUNK_FRAMES = 128  # keeps the work on all pairs of capsules in the cache
_GRAVITY = 9.81
_CORNERS = len(FEET) * len(SOLE)
_ANGLES = np.arange(16) * np.pi / 8
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


class BodyGeometry:
    """Floor contact, overlap and balance of (T, 36) qpos rows, each computed on first use."""

    def __init__(self, robot: Robot, qpos: Array, fps: float = FPS) -> None:
        self.robot, self.qpos, self.fps = robot, qpos, fps
        self.positions, self.rotations = robot.link_poses(qpos)

    @cached_property
    def undersides(self) -> Array:
        """(T, P, 3): the sole corners, then the lowest point of each end of the other capsules."""
        links, points, radii, _ = outline(self.robot)
        found = self._placed(links, points)
        found[..., 2] -= radii
        return found

    @cached_property
    def sole_heights(self) -> Array:
        """(T, 2): of each foot's lowest corner, m."""
        return self.undersides[:, :_CORNERS, 2].reshape(-1, len(FEET), len(SOLE)).min(axis=2)

    @cached_property
    def overlaps(self) -> Array:
        """(T, N): how deep each of the `collision_pairs` interpenetrates, m."""
        parts = (slice(i, i + _CHUNK_FRAMES) for i in range(0, len(self.qpos), _CHUNK_FRAMES))
        gaps = [clearances(self.robot, self.positions[p], self.rotations[p]) for p in parts]
        return -np.concatenate(gaps)

    @cached_property
    def skate(self) -> Array:
        """(T,): the speed of the slowest point that stays on the floor, m/s; NaN if none does."""
        low = self.undersides[..., 2] < TOUCH_M
        steps = np.diff(self.undersides[..., :2], axis=0)
        speeds = np.where(low[1:] & low[:-1], np.hypot(steps[..., 0], steps[..., 1]), np.nan)
        return np.r_[np.nan, np.fmin.reduce(speeds, axis=1) * self.fps]

    @cached_property
    def centre_of_mass(self) -> Array:
        """(T, 3), m."""
        shares, levers = mass_distribution(self.robot)
        return shares @ self._placed(np.arange(len(LINKS)), levers)

    def imbalance(self, seconds: float) -> Array:
        """(T,): how far outside the footprints the centre of pressure would have to be, m.

        For a centre of mass c, the floor must push with f = c̈ + g per kg, at the point

            p = mean(f_z c_xy − c_z f_xy) / mean(f_z)

        Over any span of `seconds`, p must lie among the points that touched the floor. That holds
        for a run as for a stand. The value at a frame is for the span that ends there, and zero
        where there is no such span.
        """
        span, centre = max(round(seconds * self.fps), 1), self.centre_of_mass
        result = np.zeros(len(centre))
        if len(centre) < span + 2:
            return result
        force = np.diff(centre, 2, axis=0) * self.fps**2 + (0, 0, _GRAVITY)
        moment = force[:, 2:] * centre[1:-1, :2] - centre[1:-1, 2:] * force[:, :2]
        weight = trailing_mean(force[:, 2:], span).clip(min=1.0)
        pressure = trailing_mean(moment, span) / weight
        reach = self.undersides[1:-1, :, :2] @ _DIRECTIONS
        reach[self.undersides[1:-1, :, 2] > SUPPORT_M] = -np.inf
        footprints = maximum_filter1d(reach.max(axis=1), span, axis=0, origin=(span - 1) // 2)
        outside = (pressure @ _DIRECTIONS - footprints).max(axis=1)[span - 1 :]
        result[span + 1 :] = np.nan_to_num(outside, posinf=0.0).clip(min=0)  # flight is not this
        return result

    def _placed(self, links: np.ndarray, points: Array) -> Array:
        return self.positions[:, links] + np.einsum(
            "tpij,pj->tpi", self.rotations[:, links], points
        )


def trailing_mean(values: Array, span: int) -> Array:
    """The mean of each row and the `span - 1` before it; rows before the first count as zero."""
    total = np.cumsum(values, axis=0)
    total[span:] = total[span:] - total[:-span]
    return total / span


@cache
def outline(robot: Robot) -> tuple[np.ndarray, Array, Array, tuple[str, ...]]:
    """The link, centre, radius and name of every ball that can meet the floor first."""
    balls = [(foot, corner, 0.0) for foot in FEET for corner in SOLE]
    for shape in capsules(robot):
        if shape.link not in FEET:
            balls += [(shape.link, end, shape.radius) for end in (shape.start, shape.end)]
    links, points, radii = (np.array(column) for column in zip(*balls, strict=True))
    names = dict(enumerate(LINKS)) | dict(zip(FEET, FOOT_NAMES, strict=True))
    return links, points, radii, tuple(names[link] for link in links)


@cache
def pair_names(robot: Robot) -> tuple[str, ...]:
    """A name for each of the `collision_pairs`."""
    names = [shape.name.rpartition("_")[0] for shape in capsules(robot)]
    return tuple(f"{names[b]} in {names[a]}" for a, b in collision_pairs(robot))

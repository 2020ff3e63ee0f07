"""The self-collision limit: linear constraints that keep the robot's capsules apart.

For two capsules whose axes are d apart along the unit normal n, with J the Jacobians of their
nearest points, a step Δ must keep

    d + nᵀ (J_b − J_a) Δ ≥ radius_a + radius_b + clearance
"""

from __future__ import annotations

from functools import cache

import numpy as np

from motion_gen.core.joints import WAIST, Array
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import TINY, capsules, collision_pairs, nearest_shares

from .kinematics import Kinematics, Markers, kinematics_of

_CLEARANCE_M = 0.01
_PASSING_M = 0.018  # between an arm and a leg, which swing past one another at speed
_NEAR_M = 0.06  # pairs further apart are left out of a step


# With a and b two capsules' axes and r = b's start − a's start, distances need a·b, a·r, b·r and
# r·r. One matrix product gives every dot product of (a, b, a's start, b's start); `_PRODUCTS` picks
# eight of them, and `_AB_AR_BR_RR` sums those into the four.
_PRODUCTS = np.array([(0, 1), (0, 3), (0, 2), (1, 3), (1, 2), (2, 2), (3, 3), (2, 3)])
_AB_AR_BR_RR = np.array(
    [
        [1, 0, 0, 0, 0, 0, 0, 0],
        [0, 1, -1, 0, 0, 0, 0, 0],
        [0, 0, 0, 1, -1, 0, 0, 0],
        [0, 0, 0, 0, 0, 1, 1, -2.0],
    ]
)


class SelfCollisionLimit:
    """Constrains the pairs that are near each other. With `may_touch` the clearance is zero."""

    def __init__(self, robot: Robot, kinematics: Kinematics, may_touch: bool = False) -> None:
        shapes, (a, b) = capsules(robot), collision_pairs(robot).T
        links, radii = np.array([s.link for s in shapes]), np.array([s.radius for s in shapes])
        local = np.array(
            [np.r_[0, s.end - s.start] for s in shapes] + [np.r_[1, s.start] for s in shapes]
        )
        self.pairs = len(a)
        self._markers = Markers(kinematics, [*links, *links], local)
        self._picks = np.array([a, b, a + len(shapes), b + len(shapes)])
        self._products = self._picks[_PRODUCTS[:, 0]] * len(local) + self._picks[_PRODUCTS[:, 1]]
        self._aa, self._bb = (local**2).sum(axis=1)[self._picks[:2]] + TINY
        part = np.digitize(links - 1, [0, WAIST.start, WAIST.stop])  # pelvis, legs, torso, arms
        passing = (part[a] % 2 == 1) & (part[b] % 2 == 1) & (part[a] != part[b])
        clearance = 0.0 if may_touch else np.where(passing, _PASSING_M, _CLEARANCE_M)
        self._least = radii[a] + radii[b] + clearance
        self._near = (self._least + _NEAR_M) ** 2
        self._moves = kinematics.moves[links[b]] - kinematics.moves[links[a]]

    def constraints(self, frames: Array, basis: Array) -> tuple[Array, Array]:
        """Rows (M, 35) and bounds (M,), m: `rows @ step >= bounds` keeps every pair apart."""
        world = self._markers.world(frames)
        dots = _AB_AR_BR_RR.dot(world.dot(world.T.copy()).take(self._products))
        ab, ar, br, rr = dots[0], dots[1], dots[2], dots[3]
        s, t = nearest_shares(self._aa, self._bb, ab, ar, br)
        across = br - s * ab
        squares = rr + s * (s * self._aa - ar - ar) + t * (t * self._bb + across + across)
        near = (squares < self._near).nonzero()[0]

        ends = world.T.take(self._picks.take(near, axis=1), axis=1)
        points = np.ones((4, len(near)))
        points[1:] = ends[:, 2] + s.take(near) * ends[:, 0]
        way = ends[:, 3] + t.take(near) * ends[:, 1] - points[1:]
        distances = np.sqrt(np.maximum(squares.take(near), TINY))
        # Both nearest points lie on the normal, so one of them serves for both links.
        rows = (points[:, None] * (way / distances)).reshape(12, -1).T.dot(basis)
        return rows * self._moves.take(near, axis=0), self._least.take(near) - distances


@cache
def self_collision_of(robot: Robot, may_touch: bool = False) -> SelfCollisionLimit:
    """Built once for each robot."""
    return SelfCollisionLimit(robot, kinematics_of(robot), may_touch)

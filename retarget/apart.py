"""Keeping limbs out of one another."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import WAIST, Array
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules, collision_pairs, nearest_approach

from .kinematics import Kinematics, Markers

_CLEARANCE_M = 0.01
_PASSING_M = 0.016  # between an arm and a leg, which swing past one another at speed
_NEAR_M = 0.06  # pairs further apart are left out of a step


class Apart:
    """Linear constraints on a step, for the pairs of capsules that are close."""

    def __init__(self, robot: Robot, kinematics: Kinematics) -> None:
        shapes, (a, b) = capsules(robot), collision_pairs(robot).T
        links, radii = np.array([s.link for s in shapes]), np.array([s.radius for s in shapes])
        local = [np.r_[1, s.start] for s in shapes] + [np.r_[0, s.end - s.start] for s in shapes]
        self._markers = Markers(kinematics, [*links, *links], np.array(local))
        picks = np.array([a + len(shapes), b + len(shapes), b, a])
        self._picks = 3 * picks[:, None] + np.arange(3)[:, None]
        self.pairs = len(a)
        part = np.digitize(links - 1, [0, WAIST.start, WAIST.stop])  # pelvis, legs, torso, arms
        passing = (part[a] % 2 == 1) & (part[b] % 2 == 1) & (part[a] != part[b])
        self._least = radii[a] + radii[b] + np.where(passing, _PASSING_M, _CLEARANCE_M)
        self._near = (self._least + _NEAR_M) ** 2
        self._moves = kinematics.moves[links[b]] - kinematics.moves[links[a]]

    def constraints(self, frames: Array, flow: Array) -> tuple[Array, Array]:
        """Rows (M, 35) and bounds (M,), m: `rows @ step >= bounds` keeps every pair apart."""
        vectors = self._markers.world(frames).take(self._picks)
        vectors[2] -= vectors[3]
        share, way = nearest_approach(vectors[:3])
        squares = np.einsum("xn,xn->n", way, way)
        near = (squares < self._near).nonzero()[0]
        distances = np.sqrt(squares.take(near)) + 1e-9
        points = np.ones((4, 1, len(near)))
        points[1:, 0] = (vectors[3] + share * vectors[0]).take(near, axis=1)
        # Both nearest points lie on the normal, so one of them serves for both links.
        rows = (points * (way.take(near, axis=1) / distances)).reshape(12, -1).T.dot(flow)
        return rows * self._moves.take(near, axis=0), self._least.take(near) - distances

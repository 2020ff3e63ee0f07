"""Poses on the floor."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from .joints import Array
from .rotations import euler_to_quat, heading, quat_multiply, wrap


class Pose2(NamedTuple):
    """A position (m) and heading (rad); also the rigid motion that takes the origin there."""

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @classmethod
    def of(cls, qpos: Array) -> Pose2:
        """The floor position and heading of a qpos row's pelvis."""
        return cls(float(qpos[0]), float(qpos[1]), float(heading(qpos[3:7])))

    @classmethod
    def at(cls, point: Array, yaw: float = 0.0) -> Pose2:
        """The pose with the x and y of a point, (2,) or (3,)."""
        return cls(float(point[0]), float(point[1]), float(yaw))

    def __matmul__(self, local: Pose2) -> Pose2:
        """`local`, given in this pose's frame, in the outer frame."""
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        x, y = self.x + c * local.x - s * local.y, self.y + s * local.x + c * local.y
        return Pose2(x, y, wrap(self.yaw + local.yaw))

    def inverse(self) -> Pose2:
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        return Pose2(-c * self.x - s * self.y, s * self.x - c * self.y, -self.yaw)

    def to(self, other: Pose2) -> Pose2:
        """`other` as seen from here."""
        return self.inverse() @ other

    @property
    def distance(self) -> float:
        """From the origin, m."""
        return math.hypot(self.x, self.y)

    @property
    def rotation(self) -> Array:
        """The turn about z, (3, 3)."""
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([[c, -s, 0.0], [s, c, 0.0], [0.0, 0.0, 1.0]])

    def move_points(self, points: Array) -> Array:
        """(..., 2) or (..., 3) points, from this pose's frame to the outer one."""
        size = points.shape[-1]
        return points @ self.rotation[:size, :size].T + (self.x, self.y, 0.0)[:size]

    def move_qpos(self, qpos: Array) -> Array:
        """(..., 36) rows, from this pose's frame to the outer one."""
        quat = quat_multiply(euler_to_quat(0, 0, self.yaw), qpos[..., 3:7])
        return np.concatenate([self.move_points(qpos[..., :3]), quat, qpos[..., 7:]], axis=-1)


ORIGIN = Pose2()

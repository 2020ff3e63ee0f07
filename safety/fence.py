"""The fence: a rectangle on the floor that the whole body stays inside, stop included."""

from __future__ import annotations

import numpy as np
from pydantic import Field

from motion_gen.core.errors import Violation
from motion_gen.core.joints import Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.settings import Settings

from .clearance import Boundary

_MARGIN_M = 0.05


class FenceSettings(Settings):
    """ROS parameters `fence.*`, measured from where the robot stood, and faced, when armed."""

    front: float = Field(default=2.0, gt=0, description="How far ahead any part of it may go, m")
    back: float = Field(default=2.0, gt=0, description="How far back, m")
    left: float = Field(default=2.0, gt=0, description="How far to the left, m")
    right: float = Field(default=2.0, gt=0, description="How far to the right, m")
    travel: float = Field(
        default=5.0, gt=0, description="How far it may go without odometry until the next reset, m"
    )

    def corners(self, start: Pose2) -> Array:
        """(4, 2), clockwise from the front left, for a robot that was armed at `start`."""
        front, back, left, right = self.front, -self.back, self.left, -self.right
        corners = [(front, left), (front, right), (back, right), (back, left)]
        return start.move_points(np.array(corners))

    def check_travel(self, trajectory: Trajectory, travelled_m: float) -> Violation | None:
        """For a robot that has already gone `travelled_m` without odometry."""
        moves = np.diff(trajectory.motion.qpos[:, :2], axis=0)
        needed_m = travelled_m + float(np.linalg.norm(moves, axis=1).sum())
        if needed_m <= self.travel:
            return None
        part = "travel without odometry (call reset to renew it)"
        return Violation("fence", trajectory.end - 1, part, needed_m, self.travel, "m")


def fence_boundary(corners: Array) -> Boundary:
    """From (4, 2) clockwise corners in odometry's frame."""
    sides = np.roll(corners, -1, axis=0) - corners
    inward = np.column_stack([sides[:, 1], -sides[:, 0]]) / np.hypot(*sides.T)[:, None]
    levels = (inward * corners).sum(axis=1)
    return Boundary("fence", lambda points: (points @ inward.T - levels).min(axis=-1), _MARGIN_M)

"""The floor area that the pelvis may use, stop included."""

from __future__ import annotations

import numpy as np
from pydantic import Field

from motion_gen.core.drift import Drift
from motion_gen.core.errors import Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.settings import Settings

_SWAY_M = 0.1  # a robot that has drifted out may sway this much further on its way back


class FenceSettings(Settings):
    """Distances are from where the robot stood, and faced, when it was armed."""

    front: float = Field(default=2.0, gt=0, description="How far ahead the pelvis may go, m")
    back: float = Field(default=2.0, gt=0, description="How far back, m")
    left: float = Field(default=2.0, gt=0, description="How far to the left, m")
    right: float = Field(default=2.0, gt=0, description="How far to the right, m")
    travel: float = Field(
        default=5.0, gt=0, description="How far it may go without odometry until the next reset, m"
    )


class Fence:
    """A rectangle fixed to the floor. Without odometry, also a budget of travel."""

    def __init__(self, settings: FenceSettings) -> None:
        self._settings = settings
        self._drift = Drift()
        self._origin = ORIGIN  # in odometry's frame
        self._travelled_m = 0.0

    def place(self, reference: Pose2) -> None:
        """Lay it out around the robot."""
        self._drift.forget()
        self._origin = reference
        self.renew()

    def corners(self) -> Array:
        """(4, 2) in odometry's frame."""
        fence = self._settings
        xs, ys = (fence.front, -fence.back), (fence.left, -fence.right)
        return self._origin.move_points(np.array([np.repeat(xs, 2), [*ys, *ys[::-1]]]).T)

    def renew(self) -> None:
        self._travelled_m = 0.0

    def locate(self, measured: Pose2, reference: Pose2, now: float) -> None:
        """Follow odometry. When that jumps, the floor has not, so the fence jumps with it."""
        if jump := self._drift.update(measured, reference, now / FPS):
            self._origin = jump @ self._origin

    def spend(self, played: Trajectory, now: float) -> None:
        if not self._drift.is_fresh(now / FPS):
            self._travelled_m += _path_length(played)

    def check(self, trajectory: Trajectory, held: Trajectory, now: float) -> Violation | None:
        """A robot that is already outside may move, but not end any further out."""
        beyond = self._beyond(trajectory.motion.qpos)
        already = max(self._beyond(held.motion.qpos[-1:])[0], 0.0)
        allowed = np.full(len(beyond), already + _SWAY_M if already else 0.0)
        allowed[-1] = already
        if (beyond > allowed).any():
            row = int((beyond > allowed).argmax())
            frame = trajectory.start + row
            return Violation("fence", frame, "the pelvis", beyond[row], allowed[row], "m outside")
        needed, budget = self._travelled_m + _path_length(trajectory), self._settings.travel
        if needed > budget and not self._drift.is_fresh(now / FPS):
            part = "travel without odometry (call reset to renew it)"
            return Violation("fence", trajectory.end - 1, part, needed, budget, "m")
        return None

    def _beyond(self, qpos: Array) -> Array:
        x, y = (self._origin.inverse() @ self._drift.offset).move_points(qpos[:, :2]).T
        fence = self._settings
        return np.max([x - fence.front, -x - fence.back, y - fence.left, -y - fence.right], axis=0)


def _path_length(trajectory: Trajectory) -> float:
    return float(np.linalg.norm(np.diff(trajectory.motion.qpos[:, :2], axis=0), axis=1).sum())

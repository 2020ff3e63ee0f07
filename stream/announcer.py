"""Publishing markers ahead of their time, and taking back those that a change of plan voids."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from motion_gen.core.joints import FPS
from motion_gen.core.markers import Marker, body_markers
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot

AHEAD_FRAMES = FPS  # at most
_LATE_FRAMES = 2  # a marker that is found this soon after its frame is still told


class Announcer:
    """`announce` is given each marker, the seconds until it, and whether it is being cancelled."""

    def __init__(self, robot: Robot, announce: Callable[[Marker, float, bool], None]) -> None:
        self._robot, self._announce = robot, announce
        self._told: set[Marker] = set()
        self._read: Trajectory | None = None
        self._of_body: list[Marker] = []

    def update(
        self, now: float, trajectory: Trajectory, planned_until: float, of_steps: Iterable[Marker]
    ) -> None:
        """From `planned_until` on, the trajectory is a stop that is not meant to be played."""
        if trajectory is not self._read:
            self._read = trajectory
            self._of_body = body_markers(trajectory.motion, self._robot, trajectory.start)
        coming = [*of_steps, *(each for each in self._of_body if each.frame < planned_until - 1)]
        for marker in sorted(self._told.difference(coming, self._of_body)):
            self._told.remove(marker)
            if marker.frame > now:
                self._announce(marker, (marker.frame - now) / FPS, True)
        for marker in sorted(coming, key=lambda each: each.frame):
            if marker not in self._told and -_LATE_FRAMES <= marker.frame - now <= AHEAD_FRAMES:
                self._told.add(marker)
                self._announce(marker, (marker.frame - now) / FPS, False)

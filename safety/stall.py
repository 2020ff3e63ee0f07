"""Whether the robot is measured to make any of the travel and the turns that are commanded.

Trackers fall short, but a robot that seems to go nowhere may have senses that lie.
"""

from __future__ import annotations

from motion_gen.core.planar import Pose2

_COMMANDED_M, _COMMANDED_RAD = 1.0, 1.5  # are judged at a time
_LEAST_SHARE = 0.15


class StallCheck:
    """Give it each commanded pose with the measured one. Their frames need not be the same."""

    def __init__(self) -> None:
        self._began: dict[str, tuple[Pose2, Pose2]] = {}  # the present stretch, and turn

    def restart(self) -> None:
        self._began.clear()

    def shortfall(self, commanded: Pose2, measured: Pose2) -> str:
        """What is wrong, or ""."""
        asked, seen = self._since("travel", commanded, measured)
        if asked.distance >= _COMMANDED_M:
            del self._began["travel"]
            if seen.distance < _LEAST_SHARE * asked.distance:
                return _described("go", seen.distance, asked.distance, "m")
        asked, seen = self._since("turn", commanded, measured)
        if abs(asked.yaw) >= _COMMANDED_RAD:
            del self._began["turn"]
            if abs(seen.yaw) < _LEAST_SHARE * abs(asked.yaw):
                return _described("turn", abs(seen.yaw), abs(asked.yaw), "rad")
        return ""

    def _since(self, what: str, commanded: Pose2, measured: Pose2) -> tuple[Pose2, Pose2]:
        first_commanded, first_measured = self._began.setdefault(what, (commanded, measured))
        return first_commanded.to(commanded), first_measured.to(measured)


def _described(verb: str, seen: float, asked: float, unit: str) -> str:
    return (
        f"the robot is measured to {verb} {seen:.2f} {unit} of a commanded {asked:.2f} {unit}: "
        "free it or mend its sensors, then call reset"
    )

"""Braking sooner than planned, for an obstacle that a new or newly placed map puts in the way."""

from __future__ import annotations

from contextlib import suppress

from motion_gen.core.errors import Refused
from motion_gen.core.planar import Pose2

from . import timing
from .context import PlanningContext


class ObstacleWatch:
    """A plan was checked against the map as it then was, and may have 0.4 s to go to its brake."""

    def __init__(self, context: PlanningContext) -> None:
        self._context = context
        self._seen: tuple[object, Pose2] | None = None  # the map, and where it lay

    def brake_if_blocked(self) -> int | None:
        """Sends the earliest stop that passes validation, and returns the frame of its brake."""
        context, link, timeline = self._context, self._context.link, self._context.timeline
        if context.map is None or link.held is None or not self._is_blocked_anew():
            return None
        due, nothing = context.due(), timeline.trajectory.motion[:0]
        seam = timing.earliest_seam(link.now(), context.cycle() + link.transit.usual)
        if seam >= link.last_brake or not timeline.can_continue_at(seam):
            return None
        with suppress(Refused):  # then the stop that the guard has is the better one
            plan = timeline.validate(due, seam, nothing, seam)
            link.send(plan)
            timeline.commit(plan)
            return seam
        return None

    def _is_blocked_anew(self) -> bool:
        context = self._context
        try:
            workspace = context.workspace()
        except Refused:
            return False
        assert workspace.occupancy
        seen, self._seen = self._seen, (context.map, workspace.occupancy.origin)
        if seen and seen[0] is context.map and seen[1] == workspace.occupancy.origin:
            return False
        ahead = context.timeline.trajectory.since(context.due())
        if context.link.last_brake <= context.due():
            return False
        return workspace.check(ahead, context.pipeline.robot, context.marks) is not None

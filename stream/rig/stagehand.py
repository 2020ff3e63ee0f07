"""What people and hardware do around a script, done for `simulate`: giving triggers, setting out
the box, and closing and opening the fingers on their markers.
"""

from __future__ import annotations

import math

from motion_gen.core.markers import MarkerKind
from motion_gen.core.step import BoxPlace

from ..segment import CheckedSegment
from .rig import Rig

PLACED_M = 0.05
_SAME_BOX_M = 0.2  # a box that lies this near to a pick-up is the one that is meant


class Stagehand:
    """Call `step` once a frame. `box_errors` says how far from its place each box came to lie."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._put_at: BoxPlace | None = None  # where the box is to lie, until that is measured
        self.box_errors: list[float] = []  # m
        self._missed_grasp = False

    @property
    def failure(self) -> str:
        if self._missed_grasp:
            return "the hands were not at the box when the fingers closed"
        worst = max(self.box_errors, default=0.0)
        return f"the box lies {worst:.3f} m from its place" if worst > PLACED_M else ""

    def step(self) -> None:
        rig, active = self._rig, self._rig.planner.machine.active
        if active and active.cursor.earliest_start() == math.inf and rig.guard.buffer.at_rest:
            rig.planner.trigger(active.cursor.current.step.trigger)
        if active and (segment := active.segment):
            self._prepare_scene(segment)
        due = [marker.kind for marker in rig.markers[-8:] if marker.frame == len(rig.measured)]
        for kind in due:
            self._missed_grasp |= bool(rig.simulated.box and not rig.simulated.box.obey(kind))
            if kind is MarkerKind.STEP_END and self._put_at:
                self.box_errors.append(self._distance_to(self._put_at))
                self._put_at = None

    def _prepare_scene(self, segment: CheckedSegment) -> None:
        """A box appears as its pick-up begins, and its next table once the robot stands at it."""
        step, simulated = segment.step, self._rig.simulated
        if step.pick_up and segment.opens_step and not self._put_at:
            if self._distance_to(step.pick_up) > _SAME_BOX_M:
                simulated.set_out(step.box, step.pick_up)
        elif step.put_down and segment.hands and simulated.box:
            self._put_at = step.put_down
            simulated.box.set_table(step.put_down)

    def _distance_to(self, place: BoxPlace) -> float:
        box = self._rig.simulated.box
        return math.dist(box.pose[:3], (*place.pose[:2], place.height)) if box else math.inf

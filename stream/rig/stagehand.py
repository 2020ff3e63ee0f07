"""What people and hardware do around a script, done for `simulate`: giving triggers, setting out
the box, and closing and opening the fingers on their markers.
"""

from __future__ import annotations

import math

from motion_gen.core.markers import MarkerKind
from motion_gen.core.step import BoxPlace, Step

from .rig import Rig

PLACED_M = 0.05
_SAME_BOX_M = 0.2  # a box that lies this near to a pick-up is the one that is meant


class Stagehand:
    """Call `step` once a frame. `box_errors` says how far from its place each box came to lie."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._step: Step | None = None  # that is being planned, in odometry's frame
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
        if active and active.sequence.earliest_start() == math.inf and rig.guard.buffer.at_rest:
            rig.planner.trigger(active.sequence.current.step.trigger)
        if active and active.segment:
            self._step = active.segment.step
            if self._step.pick_up and active.segment.opens_step:
                self._set_out(self._step, self._step.pick_up)
        due = {marker.kind for marker in rig.markers[-8:] if marker.frame == len(rig.measured)}
        if (box := rig.simulated.box) and self._step:
            if MarkerKind.GRASP in due:
                self._missed_grasp |= not box.grasp()
            if MarkerKind.RELEASE in due:
                self._put_at = self._step.put_down
                box.release(self._put_at and self._put_at.height)
            if MarkerKind.STEP_END in due and self._put_at:
                self.box_errors.append(self._distance_to(self._put_at))
                self._put_at = None

    def _set_out(self, step: Step, place: BoxPlace) -> None:
        if self._distance_to(place) > _SAME_BOX_M and not self._put_at:
            self._rig.simulated.set_out(step.box, place)

    def _distance_to(self, place: BoxPlace) -> float:
        box = self._rig.simulated.box
        return math.dist(box.pose[:3], (*place.pose[:2], place.height)) if box else math.inf

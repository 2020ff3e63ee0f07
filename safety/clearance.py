"""Keeping the whole body clear of a boundary: the fence, or what is on a map.

*Clearance* is the distance on the floor to the boundary, negative beyond it. The *base* is the
point midway between the feet, which unlike the pelvis does not sway. Two lines are fixed to the
boundary, so no allowance depends on where a command began or grows from one to the next:

    boundary ┃ margin ┆←── a walking body's reach ──→┆
             ┃                            hard line ┆ rest line     free floor

No part of the body enters the margin, and a plan leaves the base outside the rest line, so that
there is room to turn and walk away. A base that has drifted inside the rest line may still step
about, as far as the hard line. One that is found inside that, as after a push or on a new map, gets
a *mark* on the floor, which moves only towards the free floor. It may turn and shuffle there, and
go on from there as long as it gets no closer.

A robot can stray from its plan by more than the margin, as when it leans into a stop. So the robots
that followed the plan in simulation must keep clear too, by all but a sway's worth of the margin.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.joints import FEET, LINKS, Array
from motion_gen.core.localization import Localization
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules

from .bounds import Bound, first_violation

WALKING_REACH_M = 0.36  # from the base to the furthest fingertip, in an ordinary walk
_HARD_LINE_M = 0.06  # inside the rest line
_SHUFFLE_M = 0.04  # steps that are meant to go nowhere may still move the base this far
_TURNING_M = 0.12  # and a whole turn this far, which a robot beyond the boundary is allowed
_PROGRESS_M = 0.01
_FROM_MARK_M = 0.5  # beyond the boundary itself, it may go this far from its mark without progress
_CRAMPED_MARGIN_M, _SWAY_M = 0.07, 0.05  # from something solid

ClearanceMarks = dict[str, Array]  # (2,) points in odometry's frame, by the boundary's name


@dataclass(frozen=True, eq=False)
class Footprint:
    """A trajectory seen from above, in the frame that plans are made in."""

    start: int  # frame
    parts: list[str]
    centres: Array  # (T, parts, 2), m: the ends of the body's collision capsules
    radii: Array  # (parts,), m
    base: Array  # (T, 2), m
    simulated: Array | None = (
        None  # (any T, robots, parts, 2): the centres of robots that follow it
    )

    @classmethod
    def of(cls, trajectory: Trajectory, robot: Robot, simulated: Array | None = None) -> Footprint:
        """`simulated` is (any T, robots, 36) qpos."""
        parts, _, _, radii = _capsule_ends(robot)
        centres, base = _from_above(trajectory.motion.qpos, robot)
        if simulated is not None:
            followed, _ = _from_above(np.concatenate(simulated), robot)
            simulated = followed.reshape(*simulated.shape[:2], *followed.shape[1:])
        return cls(trajectory.start, parts, centres, radii, base, simulated)


@dataclass(frozen=True)
class Boundary:
    """`clearance` takes (..., 2) points in odometry's frame to their clearances, m."""

    name: str
    clearance: Callable[[Array], Array]
    margin_m: float  # for what the robot does differently from its plan
    is_solid: bool = False

    @property
    def rest_line_m(self) -> float:
        return self.margin_m + WALKING_REACH_M

    def check(
        self, footprint: Footprint, localization: Localization, marks: ClearanceMarks
    ) -> Violation | None:
        """The footprint's first frame is the present. It must pass wherever the robot may be.

        `marks` is kept by the caller from one plan to the next, and is updated here.
        """
        points = np.concatenate([footprint.centres, footprint.base[:, None]], axis=1)
        offsets = {"odometry": localization.offset, "legs": localization.leg_offset}
        placed = np.stack([offset.move_points(points) for offset in offsets.values()])
        clearances = self.clearance(placed) - localization.uncertainty_m
        for estimate, where, room in zip(offsets, placed, clearances, strict=True):
            body, base = room[:, :-1] - footprint.radii, room[:, -1:]
            if base[0, 0] >= self.rest_line_m - _HARD_LINE_M:
                marks.pop(f"{self.name} by {estimate}", None)
                lowest_m, at_rest_m = self._limits_when_clear(base[0, 0])
            else:
                mark = marks.setdefault(f"{self.name} by {estimate}", where[0, -1].copy())
                marked_m = self.clearance(mark[None])[0] - localization.uncertainty_m
                if base[0, 0] > marked_m + _PROGRESS_M:
                    mark[:], marked_m = where[0, -1], base[0, 0]
                strayed_m = float(np.linalg.norm(where[-1, -1] - mark))
                lowest_m, at_rest_m = self._limits_when_close(base[0, 0], marked_m, strayed_m)
            bounds = self._bounds(footprint.parts, body, base, lowest_m, at_rest_m)
            if violation := first_violation(bounds, footprint.start):
                return violation
            # Closer than the rest line, the simulated robots' straying could bar the way back.
            if footprint.simulated is not None and base[0, 0] >= self.rest_line_m:
                centres = offsets[estimate].move_points(footprint.simulated)
                if violation := self._check_simulated(footprint, centres, localization):
                    return violation
        return None

    def _check_simulated(
        self, footprint: Footprint, centres: Array, localization: Localization
    ) -> Violation | None:
        body = self.clearance(centres).min(axis=1) - localization.uncertainty_m - footprint.radii
        parts = [f"{part} in simulation" for part in footprint.parts]
        bound = Bound(self.name, parts, body, self.margin_m - _SWAY_M, math.inf, "m")
        return first_violation([bound], footprint.start)

    def _limits_when_clear(self, base_m: float) -> tuple[float, float]:
        """The least clearance of the base on its way, and at rest."""
        hard_line_m = self.rest_line_m - _HARD_LINE_M
        at_rest_m = float(np.clip(base_m - _SHUFFLE_M, hard_line_m, self.rest_line_m))
        return hard_line_m - _SHUFFLE_M, at_rest_m

    def _limits_when_close(
        self, base_m: float, marked_m: float, strayed_m: float
    ) -> tuple[float, float]:
        """The same inside the hard line. Whatever the mark says, it may go straight back."""
        shuffled_m = marked_m - (_SHUFFLE_M if marked_m > 0 else _TURNING_M)
        progress_m = base_m + _PROGRESS_M
        if base_m < 0 and strayed_m > _FROM_MARK_M:
            return min(shuffled_m, base_m), progress_m
        return min(shuffled_m, base_m), min(shuffled_m, progress_m)

    def _bounds(
        self, parts: list[str], body: Array, base: Array, lowest_m: float, at_rest_m: float
    ) -> Iterator[Bound]:
        yield Bound(self.name, ["the feet's clearance"], base, lowest_m, math.inf, "m")
        last, at_rest = len(base) - 1, ["the feet's clearance at rest"]
        yield Bound(self.name, at_rest, base[last:], at_rest_m, math.inf, "m", first_frame=last)
        # A base that is too close may take a walking body along, or it could never leave,
        margins = np.minimum(self.margin_m, base - WALKING_REACH_M)
        if self.is_solid and base[0, 0] > 0:  # but not into something that it is clear of
            now_m = body[0].min()
            swayed_m = min(now_m - _SWAY_M, _CRAMPED_MARGIN_M)  # 9 cm away now may become 4 cm
            margins = np.maximum(margins, max(swayed_m, min(now_m, 0.0)))
        yield Bound(self.name, parts, body, margins, math.inf, "m")


def _from_above(qpos: Array, robot: Robot) -> tuple[Array, Array]:
    """The (T, parts, 2) ends of the capsules, and the (T, 2) base."""
    _, links, points, _ = _capsule_ends(robot)
    positions, rotations = robot.link_poses(qpos)
    centres = positions[:, links, :2] + (rotations[:, links, :2] @ points[..., None])[..., 0]
    return centres, positions[:, FEET, :2].mean(axis=1)


@cache
def _capsule_ends(robot: Robot) -> tuple[list[str], list[int], Array, Array]:
    """For each end of each capsule: its name, its link, where it is on that, and its radius."""
    ends = [(capsule, end) for capsule in capsules(robot) for end in (capsule.start, capsule.end)]
    return (
        [f"the clearance of {LINKS[capsule.link]}" for capsule, _ in ends],
        [capsule.link for capsule, _ in ends],
        np.array([end for _, end in ends]),
        np.array([capsule.radius for capsule, _ in ends]),
    )

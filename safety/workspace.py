"""Where the robot may go: inside the fence, and clear of what is on the map."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from motion_gen.core.errors import Refused, Violation
from motion_gen.core.intent import Course
from motion_gen.core.joints import Array
from motion_gen.core.localization import Localization
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot

from .clearance import Boundary, ClearanceMarks, Footprint
from .fence import fence_boundary
from .occupancy import OccupancyMap

ARRIVAL_SLACK_M = 0.04  # a goal leaves this much more room than a plan must
_ROUNDING_M = 0.01


@dataclass(frozen=True, eq=False)
class Workspace:
    """One moment's knowledge of the world, in odometry's frame. Any thread may use it."""

    localization: Localization = field(default_factory=Localization)
    fence: Array | None = None  # (4, 2) corners
    occupancy: OccupancyMap | None = None

    @property
    def boundaries(self) -> list[Boundary]:
        fence = [] if self.fence is None else [fence_boundary(self.fence)]
        return fence + (self.occupancy.boundaries() if self.occupancy else [])

    def check(
        self,
        trajectory: Trajectory,
        robot: Robot,
        marks: ClearanceMarks,
        simulated: Array | None = None,
    ) -> Violation | None:
        """For a trajectory that starts at the present, in the frame that plans are made in.

        `marks` is the caller's, as `clearance` describes. `simulated` is (T, robots, 36) qpos, of
        robots that follow the trajectory from where the real one is.
        """
        if not (boundaries := self.boundaries):
            return None
        footprint = Footprint.of(trajectory, robot, simulated)
        violations = (
            boundary.check(footprint, self.localization, marks) for boundary in boundaries
        )
        return next(filter(None, violations), None)

    def check_course(self, course: Course, start: Array) -> None:
        """Raises `Refused` unless the robot could stand at the goal and stay inside the fence.

        `start` is where the robot is, (2,). Wherever that is, it may turn there, or leave.
        """
        goal, uncertainty_m = course.goal[:2], self.localization.uncertainty_m
        for boundary in self.boundaries:
            here_m, room_m = (boundary.clearance(np.array([at]))[0] for at in (start, goal))
            needed_m = boundary.rest_line_m + uncertainty_m + ARRIVAL_SLACK_M
            if room_m < min(needed_m, max(here_m, 0.0) - _ROUNDING_M):
                raise Refused(
                    f"{boundary.name}: the goal's clearance is {room_m:.2f} m, and the robot needs "
                    f"{needed_m:.2f} m to stand there"
                )
        if self.fence is not None and len(course.via):
            fence = fence_boundary(self.fence)
            least_m = min(
                fence.rest_line_m + uncertainty_m, fence.clearance(start) - ARRIVAL_SLACK_M
            )
            if (room_m := fence.clearance(course.via).min()) < least_m:
                raise Refused(
                    f"fence: the path's clearance is {room_m:.2f} m, limit {least_m:.2f} m"
                )

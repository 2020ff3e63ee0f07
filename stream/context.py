"""What the planner knows, and keeps from one command to the next."""

from __future__ import annotations

import math
import secrets
from dataclasses import dataclass, field, replace

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.localization import Localization
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.buffer import still
from motion_gen.safety.clearance import Marks
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace

from .clock import ForwardClock, RecentDurations
from .guard_link import GuardLink
from .pipeline import Pipeline
from .settings import PlannerSettings
from .timeline import Timeline
from .wiring import InlineExecutor, Wiring


@dataclass
class PlanningStatistics:
    """How planning has been going, for timing the next plan and for `status`."""

    generating: RecentDurations = field(default_factory=RecentDurations)
    validating: RecentDurations = field(default_factory=RecentDurations)
    rejections: int = 0
    latency_s: float = math.nan  # from the last command to the guard's taking its first plan
    joint_error: float = math.nan  # rad, in the last validation


class PlanningContext:
    """Whatever has to outlast a command belongs here. Only the planning thread touches it."""

    def __init__(
        self, settings: PlannerSettings, catalog: Catalog, pipeline: Pipeline, wiring: Wiring
    ) -> None:
        self.settings, self.catalog, self.pipeline = settings, catalog, pipeline
        self.wiring = replace(wiring, clock=ForwardClock(wiring.clock))
        self.clock = self.wiring.clock
        is_inline = isinstance(wiring.generator, InlineExecutor)
        self.generator_pipeline = pipeline if is_inline else pipeline.copy()
        self.link = GuardLink(secrets.token_hex(4), self.clock, wiring.send)
        self.timeline = Timeline(pipeline, still(0, pipeline.robot.stand()))
        self.statistics = PlanningStatistics()
        self.map: tuple[OccupancyMap, str] | None = None  # and the frame that it is in
        self.marks: Marks = {}

    @property
    def localization(self) -> Localization:
        return self.link.held.localization if self.link.held else Localization()

    @property
    def is_armed(self) -> bool:
        return self.link.held is not None and self.link.held.armed

    def due(self) -> int:
        """The frame that the guard is playing."""
        return math.floor(self.link.now())

    def reference(self) -> Pose2:
        """Where the pelvis is in the frame that plans are made in."""
        if self.link.held is None:
            return ORIGIN
        return Pose2.of(self.timeline.trajectory.row(round(self.link.now())))

    def pose(self) -> Pose2:
        """Where the pelvis is in odometry's frame."""
        return self.localization.offset @ self.reference()

    def workspace(self) -> Workspace:
        """With the map placed where its frame now is. Raises `Refused` while that is not known."""
        fence = self.link.held.fence if self.link.held else None
        if self.map is None:
            return Workspace(self.localization, fence)
        occupancy, frame = self.map
        try:
            placed = occupancy.moved(self.wiring.locate_frame(frame))
        except InputError as error:
            raise Refused(f"the map cannot be placed: {error}") from error
        return Workspace(self.localization, fence, placed)

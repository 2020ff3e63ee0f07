"""What the planner knows, and keeps from one command to the next."""

from __future__ import annotations

import math
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from motion_gen.core.errors import InputError, Refused, Violation
from motion_gen.core.joints import STAND
from motion_gen.core.limits import Limits
from motion_gen.core.localization import Localization
from motion_gen.core.markers import Marker
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.layers import Layer
from motion_gen.safety.buffer import still
from motion_gen.safety.clearance import ClearanceMarks
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace

from .announcer import Announcer
from .clock import ForwardClock, RecentDurations
from .cycle_time import CycleTime
from .guard_link import GuardLink
from .pipeline import Pipeline
from .settings import PlannerSettings
from .timeline import Timeline, ValidatedPlan
from .wiring import InlineExecutor, Wiring

_STANDING_RAD = 0.1
_FIRST_FIX_S = 1.0  # a localizer begins with a guess, and corrects it with its first scans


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
        self.clock = ForwardClock(wiring.clock)
        self.wiring = replace(wiring, clock=self.clock)
        is_inline = isinstance(wiring.generator, InlineExecutor)
        self.generator_pipeline = pipeline if is_inline else pipeline.copy()
        self.preparer_pipeline = pipeline if is_inline else pipeline.copy()
        self.link = GuardLink(secrets.token_hex(4), self.clock, wiring.send)
        self.timeline = Timeline(pipeline, still(0, pipeline.robot.stand()))
        self.cycle_time = CycleTime()
        self.statistics = PlanningStatistics()
        self.map: tuple[OccupancyMap, str] | None = None  # and the frame that it is in
        self._first_placed: tuple[str, float] | None = None  # that frame, and when, s
        self.marks: ClearanceMarks = {}
        self.layer: Layer | None = None  # a pose that is being held
        self._announcer = Announcer(pipeline.robot, wiring.announce)

    @property
    def localization(self) -> Localization:
        return self.link.held.localization if self.link.held else Localization()

    @property
    def is_armed(self) -> bool:
        return self.link.held is not None and self.link.held.armed

    def set_limits(self, limits: Limits) -> bool:
        """Plan within these from now on. Whether they differ from the last."""
        if all(map(np.array_equal, vars(limits).values(), vars(self.pipeline.limits).values())):
            return False
        self.catalog.set_limits(limits)
        self.pipeline.set_limits(limits)
        if self.generator_pipeline is not self.pipeline:
            self.generator_pipeline = self.pipeline.copy()
            self.preparer_pipeline = self.pipeline.copy()
        return True

    @property
    def too_slow(self) -> str:
        """Why this machine cannot keep the guard's controller moving, or "" if it can."""
        return self.cycle_time.concern(self.link.held.look_ahead) if self.link.held else ""

    def cycle(self) -> float:
        """Frames that a plan takes to validate: lately, or else as measured at start-up."""
        look_ahead = self.link.held.look_ahead if self.link.held else 0
        return self.statistics.validating.usual or self.cycle_time.frames(look_ahead)

    def due(self) -> int:
        """The frame that the guard is playing."""
        return math.floor(self.link.now())

    def planned_pose(self) -> Pose2:
        """Where the pelvis is in the frame that plans are made in."""
        if self.link.held is None:
            return ORIGIN
        return Pose2.of(self.timeline.trajectory.row(round(self.link.now())))

    def pose(self) -> Pose2:
        """Where the pelvis is in odometry's frame."""
        return self.localization.offset @ self.planned_pose()

    def stopping_pose(self) -> Pose2:
        """Where the pelvis will be in odometry's frame, if no more plans are sent."""
        return self.localization.offset @ Pose2.of(self.timeline.trajectory.motion.qpos[-1])

    def note_layer(self, layer: Layer | None) -> None:
        """Remember the layer of the frames that were sent, if it is a pose that is to be held."""
        self.layer = layer.after(layer.frames_left) if layer and layer.holds else None

    def leave_layer_as_it_is(self) -> None:
        """After a stop, the pose that is held is the one that the stop ends in, if any."""
        if self.layer:
            angles = self.timeline.trajectory.motion.joints[-1:, self.layer.joints]
            is_standing = np.allclose(angles, STAND[list(self.layer.joints)], atol=_STANDING_RAD)
            self.layer = None if is_standing else replace(self.layer, angles=angles)

    def announce(self, planned_until: float = math.inf, of_steps: Iterable[Marker] = ()) -> None:
        """Publish the markers that are coming up. `Announcer.update` explains the arguments."""
        self._announcer.update(self.link.now(), self.timeline.trajectory, planned_until, of_steps)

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
        if self._first_placed is None or self._first_placed[0] != frame:
            self._first_placed = frame, self.clock()
        is_new = self.clock() - self._first_placed[1] < _FIRST_FIX_S
        if is_new and frame not in ("", self.localization.frame_id):
            raise Refused("the map has only just been placed")
        return Workspace(self.localization, fence, placed)

    def check_surroundings(self, plan: ValidatedPlan) -> Violation | None:
        """The fence and the map, for the plan and for the robots that followed it in simulation."""
        workspace, due, robot = self.workspace(), self.due(), self.pipeline.robot
        if not workspace.boundaries:
            return None
        trajectories = filter(None, (plan.trajectory, plan.early_stop))
        for trajectory, paths in zip(trajectories, plan.simulated, strict=True):
            simulated = paths.ahead(trajectory, due) if self.pipeline.tracks_legs else None
            if violation := workspace.check(trajectory.since(due), robot, self.marks, simulated):
                return violation
        return None

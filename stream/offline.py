"""Validated motion for a list of steps, with no clock, guard or robot."""

from __future__ import annotations

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.intent import Intent
from motion_gen.core.localization import Localization
from motion_gen.core.planar import ORIGIN
from motion_gen.core.settings import parse
from motion_gen.core.step import Step, as_step
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace

from .checking import Checker
from .pipeline import Pipeline
from .reading import read_steps
from .settings import PlannerSettings
from .whole_sequence import GeneratedMotion, generate_sequence


class Studio:
    """The Python interface to what `motion-gen generate` does. Build it once, and use it often.

    `guard_settings` describe a deployment: its controller, profile and fence. They take the place
    of `profile`. The map's frame is the one in which the robot starts at the origin.
    """

    def __init__(
        self,
        settings: PlannerSettings | None = None,
        profile: str = "full",
        guard_settings: GuardSettings | None = None,
        occupancy: OccupancyMap | None = None,
    ) -> None:
        self.settings = settings = settings or PlannerSettings()
        simulated = {"controller": "sim", "urdf": settings.urdf, "limits": settings.limits}
        self.guard_settings = guard = guard_settings or parse(
            GuardSettings, simulated | {"profile": profile}
        )
        self.occupancy = occupancy
        robot, limits = settings.robot(), settings.limits_of(guard.chosen_profile)
        tracker = settings.validating_tracker
        self.pipeline = Pipeline(robot, limits, tracker, guard.controller_check())
        unitree = guard.unitree if guard.controller == "unitree" else None
        self.catalog = Catalog(settings, robot, limits, unitree=unitree)

    def generate(self, *steps: Step | Intent | str) -> GeneratedMotion:
        """It starts standing at the origin facing +x, flows from step to step, and ends standing.

        Raises `InputError` or `Refused`, unless the step expects a refusal.
        """
        guard, catalog, settings = self.guard_settings, self.catalog, self.settings
        segments = read_steps([as_step(step) for step in steps], ORIGIN, None, catalog, settings)
        fence = guard.fence.corners(ORIGIN) if guard.has_fence else None
        workspace = Workspace(Localization(uncertainty_m=guard.overshoot_m), fence, self.occupancy)
        checker = Checker(
            catalog, settings, self.pipeline, ORIGIN, None, is_live=False, workspace=workspace
        )
        return generate_sequence(segments, self.pipeline.robot.stand(), checker)

"""Validated motion for a list of steps, with no clock, guard or robot."""

from __future__ import annotations

import math
from dataclasses import dataclass

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import FPS, Array
from motion_gen.core.localization import Localization
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.settings import parse
from motion_gen.formats.script import Step
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import read
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace

from .admission import check_prompt
from .command import Command, OutcomeKind
from .generation import HISTORY_KEPT, FrameRequest, generate_whole
from .goal import ARRIVED_M, ARRIVED_RAD
from .pipeline import Pipeline
from .preparation import prepare
from .resolution import resolve
from .settings import PlannerSettings


@dataclass(frozen=True)
class StepReport:
    """What made one step, and how the validator found it."""

    label: str
    seed: int
    joint_error: float  # rad
    constraint_error: float  # m; NaN without constraints
    notes: list[str]


@dataclass(frozen=True, eq=False)
class GeneratedMotion:
    """The steps' motions joined, and a report on each."""

    motion: Motion
    steps: list[StepReport]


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
        self.catalog = Catalog(settings, robot, limits)

    def generate(self, *steps: Step | Intent | str) -> GeneratedMotion:
        """It starts standing at the origin facing +x, and each step ends standing.

        Raises `InputError` or `Refused`, unless the step expects a refusal.
        """
        parts = [Motion.still(self.pipeline.robot.stand(), 1)]
        reports: list[StepReport] = []
        for step in map(_as_step, steps):
            stand = parts[-1].qpos[-1]
            try:
                motion, report = self._generate_step(step.intent_at(Pose2.of(stand)), stand)
            except Refused:
                if step.is_met_by(OutcomeKind.REFUSED):
                    continue
                raise
            if step.expect == OutcomeKind.REFUSED:
                raise Refused(f"{report.label} was expected to be refused, and was not")
            parts.append(motion)
            reports.append(report)
        return GeneratedMotion(Motion.join(*parts), reports)

    def _generate_step(self, asked: Intent, stand: Array) -> tuple[Motion, StepReport]:
        """As a live preview is made."""
        at = Pose2.of(stand)
        intent = resolve(asked, at, self.settings, self.catalog.clips) or Intent(
            seconds=asked.seconds or 1.0, said=f"{{}}, {read(asked.text).stop}"
        )
        check_prompt(intent.text, self.settings)
        fence = self.guard_settings.fence.corners(ORIGIN) if self.guard_settings.has_fence else None
        workspace = Workspace(
            Localization(uncertainty_m=self.guard_settings.overshoot_m), fence, self.occupancy
        )
        command = Command(intent, received_s=0.0, preview=True)
        prepared = prepare(command, at, workspace, self.catalog, self.settings)
        history, route = Motion.still(stand, HISTORY_KEPT), prepared.course or intent.route
        request = FrameRequest(history, 0, route, prepared.most_frames)
        whole = generate_whole(self.pipeline, prepared, request, workspace)
        _check_arrival(intent, whole.with_stop)
        waiting = max(math.ceil((intent.seconds or 0) * FPS) - len(whole.with_stop), 0)
        motion = Motion.join(whole.with_stop, Motion.still(whole.with_stop.qpos[-1], waiting))
        label, seed = prepared.rollouts[whole.sample].label, prepared.seed + whole.sample
        errors = whole.joint_error, whole.constraint_error
        return motion, StepReport(label, seed, *errors, whole.notes)


def _as_step(given: Step | Intent | str) -> Step:
    if isinstance(given, Step):
        return given
    return Step(Intent(given) if isinstance(given, str) else given)


def _check_arrival(intent: Intent, motion: Motion) -> None:
    if isinstance(intent.route, Course):
        miss = Pose2.of(motion.qpos[-1]).to(intent.route.goal)
        if miss.distance > ARRIVED_M or abs(miss.yaw) > ARRIVED_RAD:
            where = f"{miss.distance:.2f} m and {math.degrees(abs(miss.yaw)):.0f}° away"
            raise Refused(f"the goal is still {where} after {motion.seconds:.1f} s")

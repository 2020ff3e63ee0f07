"""Validated motion for a list of steps, with no clock, guard or robot."""

from __future__ import annotations

import math
from dataclasses import dataclass

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats.script import Step
from motion_gen.generate.catalog import Catalog

from .casting import cast, resolve
from .production import HISTORY_KEPT, Job, rehearse
from .seeking import ARRIVED_M, ARRIVED_RAD
from .settings import PlannerSettings
from .stages import Stages


@dataclass(frozen=True)
class Made:
    """What made one step, and how the validator found it."""

    label: str
    seed: int
    joint_error: float  # rad
    constraint_error: float  # m; NaN without constraints
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Generated:
    motion: Motion
    steps: list[Made]


class Studio:
    """The Python interface to what `motion-gen generate` does. Build it once, and use it often."""

    def __init__(self, settings: PlannerSettings | None = None, profile: str = "full") -> None:
        self.settings = settings = settings or PlannerSettings()
        self.stages = Stages(
            settings.robot(), settings.limits_of(profile), settings.validating_tracker
        )
        self.catalog = Catalog(settings, self.stages.robot, self.stages.limits)

    def generate(self, *steps: Step | Intent | str) -> Generated:
        """It starts standing at the origin facing +x, and each step ends standing.

        Raises `InputError` or `Refused`, unless the step expects a refusal.
        """
        parts = [Motion.still(self.stages.robot.stand(), 1)]
        made: list[Made] = []
        for given in steps:
            step = (
                given
                if isinstance(given, Step)
                else Step(Intent(given) if isinstance(given, str) else given)
            )
            stand = parts[-1].qpos[-1]
            try:
                motion, how = self._make(step.intent_at(Pose2.of(stand)), stand)
            except Refused:
                if step.is_met_by("refused"):
                    continue
                raise
            if step.expect == "refused":
                raise Refused(f"{how.label} was expected to be refused, and was not")
            parts.append(motion)
            made.append(how)
        return Generated(Motion.join(*parts), made)

    def _make(self, asked: Intent, stand: Array) -> tuple[Motion, Made]:
        at = Pose2.of(stand)
        intent = resolve(asked, at, self.settings) or Intent(seconds=asked.seconds or 1.0)
        casting = cast(self.catalog, intent, at, self.settings, whole=True)
        history = Motion.still(stand, HISTORY_KEPT)
        job = Job(history, 0, intent.route, casting.limit, constraints=casting.constraints)
        product = rehearse(self.stages, casting.rollouts, job, casting.samples)
        assert product.stopped
        _check_arrival(intent, product.stopped)
        waiting = max(math.ceil((intent.seconds or 0) * FPS) - len(product.stopped), 0)
        motion = Motion.join(product.stopped, Motion.still(product.stopped.qpos[-1], waiting))
        label, seed = casting.rollouts[product.sample].label, casting.seed + product.sample
        return motion, Made(
            label, seed, product.joint_error, product.constraint_error, product.notes
        )


def _check_arrival(intent: Intent, motion: Motion) -> None:
    if isinstance(intent.route, Course):
        miss = Pose2.of(motion.qpos[-1]).to(intent.route.goal)
        if miss.distance > ARRIVED_M or abs(miss.yaw) > ARRIVED_RAD:
            where = f"{miss.distance:.2f} m and {math.degrees(abs(miss.yaw)):.0f}° away"
            raise Refused(f"the goal is still {where} after {motion.seconds:.1f} s")

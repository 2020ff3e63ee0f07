"""The slow part of starting a command, live or offline: finding its way and its source."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from motion_gen.core.intent import Constraint, Course, Intent
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.source import Rollout
from motion_gen.safety.workspace import Workspace

from .command import Command
from .goal import GoalApproach, distance_left
from .resolution import MAX_SECONDS
from .routing import route_round_obstacles
from .settings import PlannerSettings

_SPARE_SAMPLES = 3  # tried when those before them are refused
_WHOLE_SECONDS = 10.0  # of an action with no end of its own that is made before it starts
_SLOWEST_M_S, _TURNING_S = 0.1, 30.0  # give a goal its time limit


@dataclass(frozen=True, eq=False)
class PreparedCommand:
    """All that is needed to make a command's frames."""

    rollouts: list[Rollout]  # samples of the same thing; streaming uses the first
    whole: bool  # generate and validate all of it from a stand first, instead of streaming it
    most_frames: float
    seed: int  # of the first rollout
    samples: int  # how many must pass before the best is chosen
    course: Course | None  # with any detours, in odometry's frame
    constraints: tuple[Constraint, ...]  # in the plans' frame
    preview: bool


def prepare(
    command: Command, at: Pose2, workspace: Workspace, catalog: Catalog, settings: PlannerSettings
) -> PreparedCommand:
    """For a resolved command, and a robot `at` a pose in odometry's frame. Raises `Refused`."""
    intent, course = command.intent, None
    if isinstance(intent.route, Course):
        workspace.check_course(intent.route, np.array(at[:2]))
        course = route_round_obstacles(workspace, at, intent.route)
        intent = replace(intent, route=course)
    from_odometry = workspace.localization.offset.inverse()
    intent = intent.moved(from_odometry)

    seed = settings.seed if intent.seed is None else intent.seed
    seed = seed if seed >= 0 else int(np.random.default_rng().integers(2**31))
    whole = command.preview or catalog.must_generate_whole(intent) or intent.sampling.samples > 1
    samples = intent.sampling.samples or settings.samples
    count = samples + _SPARE_SAMPLES if whole and catalog.depends_on_seed(intent) else 1
    rollouts = _rollouts(catalog, intent, seed, count)

    seconds = math.inf
    if isinstance(intent.route, Course):
        seconds = distance_left(from_odometry @ at, intent.route) / _SLOWEST_M_S + _TURNING_S
    elif rollouts[0].lasting:
        seconds = min(settings.action_seconds, _WHOLE_SECONDS if whole else math.inf)
    seconds = min(intent.seconds or seconds, MAX_SECONDS)
    most_frames = math.inf if command.driven else math.ceil(seconds * FPS - 1e-6)
    return PreparedCommand(
        rollouts, whole, most_frames, seed, samples, course, intent.constraints, command.preview
    )


def _rollouts(catalog: Catalog, intent: Intent, seed: int, count: int) -> list[Rollout]:
    rollouts = [catalog.begin(intent, seed + sample) for sample in range(count)]
    if not isinstance(intent.route, Course):
        return rollouts
    walk = catalog.gait.begin(Intent(route=intent.route), seed)
    if intent.route.strafe and not intent.constraints:  # only the gait goes any way facing one
        rollouts = [catalog.gait.begin(intent, seed) if intent.said else walk]
    return [GoalApproach(each, walk, hands_over=not intent.constraints) for each in rollouts]

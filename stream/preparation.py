"""The slow part of starting a segment, live or offline: finding its way and its source."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.hold import ArmHold
from motion_gen.core.intent import Constraint, Course, Intent
from motion_gen.core.joints import FPS, UPPER_BODY
from motion_gen.core.planar import Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.layers import Layer, LayeredRollout
from motion_gen.generate.reaching import joints_for
from motion_gen.generate.source import Rollout
from motion_gen.safety.workspace import Workspace

from .goal import GoalApproach, distance_left
from .pipeline import Pipeline
from .resolution import MAX_SECONDS
from .routing import route_round_obstacles
from .segment import CheckedSegment, HandMove
from .settings import PlannerSettings

_SPARE_SAMPLES = 3  # tried when those before them are refused
_WHOLE_SECONDS = 10.0  # of an action with no end of its own that is made before it starts
_SLOWEST_M_S, _TURNING_S = 0.1, 30.0  # give a goal its time limit


@dataclass(frozen=True, eq=False)
class PreparedSegment:
    """All that is needed to make a segment's frames."""

    rollouts: list[Rollout]  # samples of the same thing; streaming uses the first
    whole: bool  # generate and validate all of it from a stand first, instead of streaming it
    most_frames: float
    seed: int  # of the first rollout
    samples: int  # how many must pass before the best is chosen
    course: Course | None  # with any detours, in odometry's frame
    constraints: tuple[Constraint, ...]  # in the plans' frame
    preview: bool
    least_frames: int = 0  # the robot stands for what its frames leave of these
    layer: Layer | None = None  # that the rollouts are under
    hold: ArmHold = ArmHold()  # noqa: RUF009 (it cannot change)


def prepare(
    segment: CheckedSegment,
    at: Pose2,
    workspace: Workspace,
    catalog: Catalog,
    settings: PlannerSettings,
    pipeline: Pipeline,
    driven: bool = False,
    preview: bool = False,
) -> PreparedSegment:
    """For a placed segment, and a robot `at` a pose in odometry's frame. Raises `Refused`."""
    if segment.refusal:
        raise Refused(segment.refusal)
    intent, course = segment.intent, None
    if isinstance(intent.route, Course):
        course = _way(intent.route, at, workspace)
        intent = replace(intent, route=course)
    from_odometry = workspace.localization.offset.inverse()
    intent = intent.moved(from_odometry)

    assert intent.seed is not None
    whole = preview or segment.starts_standing
    samples = intent.sampling.samples or settings.samples
    count = samples + _SPARE_SAMPLES if whole and catalog.depends_on_seed(intent) else 1
    rollouts = _rollouts(catalog, intent, intent.seed, count)
    if segment.prevalidated:
        rollouts = [segment.prevalidated]

    seconds = math.inf
    if isinstance(intent.route, Course):
        seconds = distance_left(from_odometry @ at, intent.route) / _SLOWEST_M_S + _TURNING_S
    elif rollouts[0].lasting:
        seconds = min(settings.action_seconds, _WHOLE_SECONDS if whole else math.inf)
    seconds = min(intent.seconds or seconds, MAX_SECONDS)
    frames = math.ceil(seconds * FPS - 1e-6)

    layer = _hands_layer(segment.hands, at, pipeline) if segment.hands else segment.layer
    hold = ArmHold(tuple(UPPER_BODY)) if segment.keeps_arms else layer.hold if layer else ArmHold()
    if layer:
        least = _least_frames(segment, layer)
        gait, robot = catalog.gait, pipeline.robot
        rollouts = [LayeredRollout(each, layer, least, gait, robot) for each in rollouts]
    return PreparedSegment(
        rollouts,
        whole,
        math.inf if driven else frames,
        intent.seed,
        samples,
        course,
        intent.constraints,
        preview,
        frames if intent.seconds and not (course or driven) else 0,
        layer,
        hold,
    )


def _way(course: Course, at: Pose2, workspace: Workspace) -> Course:
    if len(course.via):  # a path is joined where it begins
        course = replace(course, via=np.vstack([at[:2], course.via]))
    workspace.check_course(course, np.array(at[:2]))
    return route_round_obstacles(workspace, at, course)


def _hands_layer(hands: HandMove, at: Pose2, pipeline: Pipeline) -> Layer:
    """As near as the hands can get; whether that is near enough is measured afterwards."""
    joints, _ = joints_for(hands.targets, hands.stance or at, pipeline.robot, pipeline.limits)
    return Layer.of_pose(hands.label, joints, hands.box)


def _least_frames(segment: CheckedSegment, layer: Layer) -> float:
    """How long the layer keeps a robot standing that has nothing else to do."""
    if layer.repeats and segment.intent.seconds:
        return math.inf
    is_ended_by_legs = layer.repeats and not (segment.intent.is_blank and segment.layer_request)
    return 0 if is_ended_by_legs else layer.frames_left


def _rollouts(catalog: Catalog, intent: Intent, seed: int, count: int) -> list[Rollout]:
    rollouts = [catalog.begin(intent, seed + sample) for sample in range(count)]
    if not isinstance(intent.route, Course):
        return rollouts
    walk = catalog.gait.begin(Intent(route=intent.route, playback=intent.playback), seed)
    if intent.route.strafe and not intent.constraints:  # only the gait goes any way facing one
        rollouts = [catalog.gait.begin(intent, seed) if intent.said else walk]
    return [GoalApproach(each, walk, hands_over=not intent.constraints) for each in rollouts]

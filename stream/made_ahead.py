"""Motion that is made before a command begins, so that no step keeps the robot waiting."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from motion_gen.core.joints import FPS, STAND
from motion_gen.core.localization import Localization
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.layers import Layer
from motion_gen.generate.source import Rollout
from motion_gen.safety.workspace import Workspace

from .generation import HISTORY_KEPT, FrameRequest, generate_frames, generate_whole
from .pipeline import Pipeline
from .preparation import prepare
from .segment import CheckedSegment, LayerRequest
from .settings import PlannerSettings
from .summary import action_of

_LASTING_S = 4.0  # of a gesture with no end of its own, for a layer
_LONGEST_LAYER_S = 60.0


def make_layer(
    request: LayerRequest, catalog: Catalog, pipeline: Pipeline, cancelled: Callable[[], bool]
) -> Layer:
    """The action is generated on a robot that stands, and its upper body is kept."""
    intent = request.intent
    rollout = catalog.begin(intent, intent.seed or 0)
    seconds = intent.seconds or (_LASTING_S if rollout.lasting else _LONGEST_LAYER_S)
    wanted = _from_a_stand(pipeline, min(seconds, _LONGEST_LAYER_S) * FPS, cancelled)
    made = generate_frames(pipeline, rollout, wanted, math.inf).motion
    joints = np.vstack([STAND, made.joints])
    if request.holds:
        return Layer.of_peak(action_of(rollout), joints, pipeline.robot)
    return Layer.of_gesture(action_of(rollout), joints, request.repeats)


def prevalidate_clip(
    clip: CheckedSegment,
    catalog: Catalog,
    settings: PlannerSettings,
    pipeline: Pipeline,
    cancelled: Callable[[], bool],
) -> Rollout:
    """The clip's rollout, adapted until it has passed from a stand. Raises `Refused`."""
    anywhere = Workspace(Localization(), None)
    prepared = prepare(clip, ORIGIN, anywhere, catalog, settings, pipeline)
    wanted = _from_a_stand(pipeline, prepared.most_frames, cancelled)
    generate_whole(pipeline, prepared, wanted, anywhere)
    return prepared.rollouts[0]


def _from_a_stand(pipeline: Pipeline, frames: float, cancelled: Callable[[], bool]) -> FrameRequest:
    stand = Motion.still(pipeline.robot.stand(), HISTORY_KEPT)
    return FrameRequest(stand, 0, None, frames, cancelled)

"""The generator thread's two jobs: the next frames of a rollout, or a whole motion at once."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from motion_gen.core.errors import Refused, Unsafe
from motion_gen.core.intent import Route
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, Trajectory
from motion_gen.generate.source import Rollout
from motion_gen.safety.workspace import Workspace

from .pipeline import Pipeline
from .preparation import PreparedCommand
from .timeline import Timeline
from .timing import BRAKE_SHIFTS, PLAN_PERIOD_FRAMES

HISTORY_KEPT = 256  # frames; ARDY's longest window
_RETARGET_CHUNK = 250  # frames between looks at whether the request is still wanted


@dataclass(frozen=True, eq=False)
class FrameRequest:
    """Continue `history`, of which the last `elapsed` frames belong to the rollout."""

    history: Motion
    elapsed: int
    route: Route | None
    most_frames: float  # that the rollout may last in all
    cancelled: Callable[[], bool] = lambda: False


@dataclass(frozen=True, eq=False)
class GeneratedFrames:
    """Generated and retargeted, with no stop."""

    motion: Motion
    finished: bool  # the rollout has no more


@dataclass(frozen=True, eq=False)
class WholeMotion(GeneratedFrames):
    """All the frames of a command, which passed validation from a stand."""

    with_stop: Motion
    sample: int  # which of the rollouts it came from
    joint_error: float  # rad
    constraint_error: float  # m; NaN without constraints
    notes: list[str] = field(default_factory=list)


def generate_frames(
    pipeline: Pipeline, rollout: Rollout, request: FrameRequest, frames: float
) -> GeneratedFrames:
    """At least `frames` more frames, unless the rollout ends first."""
    history, parts, count = request.history, [request.history[:0]], 0
    while count < frames:
        elapsed = request.elapsed + count
        room = request.most_frames - elapsed
        poses = rollout.extend(history, elapsed, request.route) if room > 0 else None
        if poses is None or not len(poses):
            return GeneratedFrames(Motion.join(*parts), finished=True)
        poses = poses[: int(min(room, len(poses)))]
        for first in range(0, len(poses), _RETARGET_CHUNK):
            if request.cancelled():
                raise Refused("replaced by a newer command")
            chunk = poses[first : first + _RETARGET_CHUNK]
            parts.append(pipeline.retargeter.extend(history, chunk))
            history = Motion.join(history, parts[-1])[-HISTORY_KEPT:]
        count += len(poses)
    return GeneratedFrames(
        Motion.join(*parts), finished=request.elapsed + count >= request.most_frames
    )


def generate_whole(
    pipeline: Pipeline, prepared: PreparedCommand, request: FrameRequest, workspace: Workspace
) -> WholeMotion:
    """From a stand: of the first `samples` rollouts that pass, the one that is tracked best.

    Raises the first refusal if none passes.
    """
    timeline = Timeline(pipeline, Trajectory.of(-len(request.history), request.history))
    passed: list[WholeMotion] = []
    refusals: list[Refused] = []
    for sample, rollout in enumerate(prepared.rollouts):
        try:
            motion = generate_frames(pipeline, rollout, request, math.inf).motion
            plan = timeline.validate(0, 0, motion, len(motion), keep_snapshots=False)
            _check_workspace(workspace, plan.trajectory.since(0), pipeline)
            if prepared.preview and (workspace.boundaries or pipeline.controller_check):
                _check_stops_on_the_way(timeline, motion, workspace, pipeline)
            miss_m = _constraint_error(motion, prepared, pipeline)
            with_stop = plan.trajectory.since(0).motion
            passed.append(
                WholeMotion(motion, True, with_stop, sample, plan.joint_error, miss_m, plan.notes)
            )
        except Refused as refusal:
            refusals.append(refusal)
        if len(passed) == prepared.samples or request.cancelled():
            break
    if not passed:
        raise refusals[0]
    return min(passed, key=lambda whole: whole.joint_error)


def _check_workspace(workspace: Workspace, ahead: Trajectory, pipeline: Pipeline) -> None:
    if violation := workspace.check(ahead, pipeline.robot, marks={}):
        raise Unsafe(violation, FPS)


def _check_stops_on_the_way(
    timeline: Timeline, motion: Motion, workspace: Workspace, pipeline: Pipeline
) -> None:
    """Live, every plan ends in a stop of its own, which the controller and the room must allow."""
    for planned in range(BRAKE_WITHIN_FRAMES, len(motion), PLAN_PERIOD_FRAMES):
        due, refusals = planned - BRAKE_WITHIN_FRAMES, []
        for shift in BRAKE_SHIFTS:
            try:
                trajectory = timeline.stopped_at(due, 0, motion, planned + shift)
                break
            except Unsafe as refusal:
                refusals.append(refusal)
        else:
            raise Refused(f"it could not stop at {planned / FPS:.1f} s: {refusals[0]}")
        _check_workspace(workspace, trajectory.since(due), pipeline)


def _constraint_error(motion: Motion, prepared: PreparedCommand, pipeline: Pipeline) -> float:
    if not prepared.constraints:
        return math.nan
    from motion_gen.generate.constraints import largest_miss

    return largest_miss(motion, prepared.constraints, pipeline.robot)

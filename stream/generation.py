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
from motion_gen.generate.adaptable import Adaptable, constraints_of, notes_of
from motion_gen.generate.playback import ClipRollout
from motion_gen.generate.source import Rollout
from motion_gen.retarget.posture import within_limits
from motion_gen.safety.workspace import Workspace

from .dry_run import DryRun
from .pipeline import Pipeline
from .preparation import PreparedSegment
from .timeline import Timeline, ValidatedPlan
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
    notes: list[str]  # what was changed of it, or left out by the tracker
    took_s: float = field(default=0.0, kw_only=True)  # from the request until they were made


@dataclass(frozen=True, eq=False)
class WholeMotion(GeneratedFrames):
    """All the frames of a command, which passed validation from a stand."""

    with_stop: Motion
    sample: int  # which of the rollouts it came from
    joint_error: float  # rad
    constraint_error: float  # m; NaN without constraints
    plan: ValidatedPlan


def generate_frames(
    pipeline: Pipeline, rollout: Rollout, request: FrameRequest, frames: float
) -> GeneratedFrames:
    """At least `frames` more frames, unless the rollout ends first."""
    history, parts, count, is_over = request.history, [request.history[:0]], 0, False
    notes: list[str] = []
    while count < frames:
        elapsed = request.elapsed + count
        room = request.most_frames - elapsed
        poses = rollout.extend(history, elapsed, request.route) if room > 0 else None
        if poses is None or not len(poses):
            is_over = True
            break
        poses, changes = within_limits(poses[: int(min(room, len(poses)))], pipeline.limits)
        notes += changes
        for first in range(0, len(poses), _RETARGET_CHUNK):
            if request.cancelled():
                raise Refused("replaced by a newer command")
            chunk = poses[first : first + _RETARGET_CHUNK]
            parts.append(pipeline.retargeter.extend(history, chunk))
            history = Motion.join(history, parts[-1])[-HISTORY_KEPT:]
        count += len(poses)
    finished = is_over or request.elapsed + count >= request.most_frames
    notes = [*notes_of(rollout), *dict.fromkeys(notes)]
    return GeneratedFrames(Motion.join(*parts), finished, notes)


def generate_whole(
    pipeline: Pipeline,
    prepared: PreparedSegment,
    request: FrameRequest,
    workspace: Workspace,
    after: tuple[Timeline, int] | None = None,
    is_continued: bool = False,
) -> WholeMotion:
    """Of the first `samples` rollouts that pass, the one that is tracked best.

    It starts from a stand, or goes on from a timeline at the frame that `after` gives. Only if it
    `is_continued` can another go on from its plan. Raises the first refusal if none passes.
    """
    standing = Trajectory.of(-len(request.history), request.history)
    timeline, seam = after or (Timeline(pipeline, standing), 0)

    def attempt(sample: int, rollout: Rollout) -> WholeMotion:
        if isinstance(rollout, ClipRollout):
            dry_run = DryRun(pipeline, rollout, timeline, seam, request.elapsed)
            motion = dry_run.run(request.most_frames, request.cancelled)
            notes = rollout.notes
        else:
            frames = generate_frames(pipeline, rollout, request, math.inf)
            motion, notes = frames.motion, frames.notes
        plan = timeline.validate(seam, seam, motion, seam + len(motion), is_continued)
        ahead = plan.trajectory.since(seam)
        _check_workspace(workspace, ahead, pipeline)
        if prepared.preview and (workspace.boundaries or pipeline.controller_check):
            _check_stops_on_the_way(timeline, seam, motion, workspace, pipeline)
        errors = plan.joint_error, _constraint_error(motion, rollout, request.elapsed, pipeline)
        return WholeMotion(motion, True, notes + plan.notes, ahead.motion, sample, *errors, plan)

    passed: list[WholeMotion] = []
    refusals: list[Refused] = []
    for sample, rollout in enumerate(prepared.rollouts):
        while True:
            try:
                passed.append(attempt(sample, rollout))
                break
            except Refused as refusal:
                refusals.append(refusal)
                can_adapt = isinstance(rollout, Adaptable) and rollout.adapt(refusal)
                if not can_adapt or request.cancelled():
                    break
        if len(passed) == prepared.samples or request.cancelled():
            break
    if not passed:
        raise refusals[0]
    return min(passed, key=lambda whole: whole.joint_error)


def _check_workspace(workspace: Workspace, ahead: Trajectory, pipeline: Pipeline) -> None:
    if violation := workspace.check(ahead, pipeline.robot, marks={}):
        raise Unsafe(violation, FPS)


def _check_stops_on_the_way(
    timeline: Timeline, seam: int, motion: Motion, workspace: Workspace, pipeline: Pipeline
) -> None:
    """Live, every plan ends in a stop of its own, which the controller and the room must allow."""
    for planned in range(BRAKE_WITHIN_FRAMES, len(motion), PLAN_PERIOD_FRAMES):
        due, refusals = seam + planned - BRAKE_WITHIN_FRAMES, []
        for shift in BRAKE_SHIFTS:
            try:
                trajectory = timeline.stopped_at(due, seam, motion, seam + planned + shift)
                break
            except Unsafe as refusal:
                refusals.append(refusal)
        else:
            raise Refused(f"it could not stop at {planned / FPS:.1f} s: {refusals[0]}")
        _check_workspace(workspace, trajectory.since(due), pipeline)


def _constraint_error(motion: Motion, rollout: Rollout, elapsed: int, pipeline: Pipeline) -> float:
    if not (constraints := constraints_of(rollout)):
        return math.nan
    from motion_gen.generate.constraints import largest_miss

    return largest_miss(motion, constraints, pipeline.robot, elapsed)

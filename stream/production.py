"""The worker's two jobs: a rollout's next frames, and a whole motion judged before it starts."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from motion_gen.core.errors import Refused, Unsafe
from motion_gen.core.intent import Constraint, Route
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.generate.source import HISTORY_FRAMES, Rollout

from .stages import Stages

HISTORY_KEPT = 256  # frames; ARDY's longest window
_LEAD_IN_FRAMES = 2
_RETARGET_CHUNK = 250  # frames between looks at whether the job is still wanted


@dataclass(frozen=True, eq=False)
class Job:
    """Continue `history`, of which `elapsed` frames belong to the rollout."""

    history: Motion
    elapsed: int
    route: Route | None
    limit: float  # frames that the rollout may last in all
    cancelled: Callable[[], bool] = lambda: False
    constraints: tuple[Constraint, ...] = ()  # only to measure how well they were met


@dataclass(frozen=True, eq=False)
class Product:
    """Retargeted frames. Those of a whole motion come with their stop and their verdict."""

    motion: Motion
    finished: bool
    stopped: Motion | None = None
    joint_error: float = math.nan  # rad
    notes: list[str] = field(default_factory=list)
    constraint_error: float = math.nan  # m
    sample: int = 0  # which of the rollouts it came from


def produce(stages: Stages, rollout: Rollout, job: Job, frames: float) -> Product:
    """At least `frames` more frames, unless the rollout ends first."""
    history, parts, count = job.history, [job.history[:0]], 0
    while count < frames:
        room = job.limit - job.elapsed - count
        poses = rollout.extend(history, job.elapsed + count, job.route) if room > 0 else None
        if poses is None or not len(poses):
            return Product(Motion.join(*parts), finished=True)
        poses = poses[: int(min(room, len(poses)))]
        for first in range(0, len(poses), _RETARGET_CHUNK):
            if job.cancelled():
                raise Refused("replaced by a newer command")
            parts.append(stages.retargeter.extend(history, poses[first : first + _RETARGET_CHUNK]))
            history = Motion.join(history, parts[-1])[-HISTORY_KEPT:]
        count += len(poses)
    return Product(Motion.join(*parts), finished=job.elapsed + count >= job.limit)


def rehearse(stages: Stages, rollouts: Sequence[Rollout], job: Job, samples: int = 1) -> Product:
    """From a stand: of the first `samples` takes that pass, the one that is tracked best.

    Raises the first refusal if none passes.
    """
    passed: list[Product] = []
    refusals: list[Refused] = []
    for sample, rollout in enumerate(rollouts):
        try:
            passed.append(
                _judged(stages, produce(stages, rollout, job, math.inf).motion, job, sample)
            )
        except Refused as refusal:
            refusals.append(refusal)
        if len(passed) == samples or job.cancelled():
            break
    if not passed:
        raise refusals[0]
    return min(passed, key=lambda product: product.joint_error)


def _judged(stages: Stages, motion: Motion, job: Job, sample: int) -> Product:
    before = job.history[-HISTORY_FRAMES:]
    whole = stages.stopped(Motion.join(before, motion))[len(before) - _LEAD_IN_FRAMES :]
    if violation := stages.gate.check_trajectory(Trajectory.of(-_LEAD_IN_FRAMES, whole)):
        raise Unsafe(violation, FPS)
    verdict = stages.validator.follow(stages.validator.standing(whole.qpos[0]), whole)
    if verdict.violation:
        raise Unsafe(verdict.violation.later(-_LEAD_IN_FRAMES), FPS)
    miss = math.nan
    if job.constraints:
        from motion_gen.generate.constraints import largest_miss

        miss = largest_miss(motion, job.constraints, stages.robot)
    stopped = whole[_LEAD_IN_FRAMES:]
    return Product(motion, True, stopped, verdict.joint_error, verdict.notes, miss, sample)

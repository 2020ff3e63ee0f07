"""The slow work that a command hands to another thread, so that the planning cycle goes on."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from motion_gen.core.joints import Array

from .checking import Checker
from .command import Outcome, OutcomeKind
from .context import PlanningContext
from .execution import Execution
from .preparation import prepare
from .segment import Segment
from .whole_sequence import generate_sequence


def check(execution: Execution, context: PlanningContext) -> Future[Any]:
    """It gives the checked segments; or, of a preview, its `Outcome`."""
    command, pipeline = execution.command, context.preparer_pipeline
    checker = Checker(
        context.catalog,
        context.settings,
        pipeline,
        context.pose(),
        context.layer,
        execution.has_ended.is_set,
        is_live=not command.preview,
        workspace=context.workspace(),
    )
    if not command.preview:
        return _submit(context, checker.check, command.segments)
    stand = context.timeline.trajectory.motion.qpos[-1]
    return _submit(context, _preview, command.segments, stand, checker)


def prepare_segment(execution: Execution, context: PlanningContext) -> Future[Any]:
    """It gives the `PreparedSegment` of the segment in hand, as that has been steered and aimed."""
    segment = execution.segment
    assert segment
    segment = replace(segment, intent=replace(segment.intent, route=execution.route))
    at = context.stopping_pose() if execution.is_active else context.pose()
    if segment.hands:
        segment = replace(segment, hands=execution.hands.aim(segment.hands))
    parts = context.catalog, context.settings, context.preparer_pipeline
    driven = execution.command.driven
    return _submit(context, prepare, segment, at, context.workspace(), *parts, driven)


def _preview(segments: list[Segment], stand: Array, checker: Checker) -> Outcome:
    made = generate_sequence(segments, stand, checker)
    return replace(
        made.outcome,
        kind=OutcomeKind.DONE,
        message="previewed; the robot has not moved",
        motion=made.motion.moved(checker.workspace.localization.offset),
        markers=tuple(made.markers),
    )


def _submit(context: PlanningContext, job: Callable[..., Any], *arguments: Any) -> Future[Any]:
    future = context.wiring.preparer.submit(job, *arguments)
    future.add_done_callback(lambda _: context.wiring.wake())
    return future

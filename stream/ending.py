"""When a live segment is over, and how it went. The state machine acts on what this finds."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from motion_gen.core.planar import Pose2
from motion_gen.generate.layers import Layer

from .command import Outcome, OutcomeKind
from .context import PlanningContext
from .execution import Execution
from .streamer import PlanStreamer

_SETTLE_FRAMES = 15  # for the robot to settle, and the smoothed odometry to catch up
_MOST_NOTES = 10
_DONE = Outcome(OutcomeKind.DONE)


class SegmentEnd(NamedTuple):
    outcome: Outcome
    frame: int  # after its last
    layer: Layer | None  # that it was under, as far as that was played
    last_brake: int | None = None  # of its last plan, if the next segment's plans continue that
    passed_goal: Pose2 | None = None  # which the next step's places are then taken from


def without_a_stand(
    execution: Execution, streamer: PlanStreamer, context: PlanningContext
) -> SegmentEnd | None:
    """The segment's end, if the next can be planned already, to follow it with no stop."""
    cursor, seeker = execution.cursor, execution.seeker
    if cursor.is_cut_short():
        return _end(_DONE, context.due() + 1, streamer)
    following = cursor.following
    if following is None or execution.measures_hands or not streamer.has_sent_all:
        return None
    goal = None
    if seeker:
        stand = Pose2.of(context.timeline.trajectory.motion.qpos[-1])
        if not (cursor.may_pass_goal() and seeker.may_pass(stand)):
            return None
        goal = seeker.course.goal
    end = _end(_DONE, streamer.end_frame, streamer)._replace(passed_goal=goal)
    if not (following.starts_standing or following.has_cue or end.frame != streamer.sent_until):
        end = end._replace(last_brake=streamer.last_brake)
    elif not streamer.is_finished:  # a controller that reads ahead has yet to be given its stop
        return None
    if seeker:
        execution.passed.append((cursor.started, seeker))
    return end


def aims_again(execution: Execution, streamer: PlanStreamer, context: PlanningContext) -> bool:
    """Whether a goal that would be missed in passing gets a few more steps, with no stand first."""
    seeker, stand = execution.seeker, Pose2.of(context.timeline.trajectory.motion.qpos[-1])
    if not (seeker and streamer.has_sent_all and execution.cursor.may_pass_goal()):
        return False
    return streamer.has_time_left and not seeker.may_pass(stand) and seeker.aim_again()


def has_settled(execution: Execution, streamer: PlanStreamer, context: PlanningContext) -> bool:
    """Whether the robot has stood long enough to be judged."""
    seeker, due = execution.seeker, context.due()
    is_measured = execution.measures_hands or (seeker is not None and seeker.measured)
    is_at_rest = context.timeline.trajectory.at_rest(due - _SETTLE_FRAMES if is_measured else due)
    return is_at_rest and (seeker is not None or due >= streamer.end_frame)


def at_a_stand(
    execution: Execution, streamer: PlanStreamer, context: PlanningContext
) -> SegmentEnd | None:
    """The segment's end once the robot stands, or None if a miss is worth correcting."""
    segment = execution.segment
    if execution.seeker:
        outcome = execution.seeker.conclude(context.planned_pose(), streamer.has_time_left)
    elif segment and segment.hands and segment.hands.measured:
        outcome = execution.hands.conclude(segment.hands.targets, context)
    else:
        return _end(_DONE, streamer.end_frame, streamer)
    return _end(outcome, context.due(), streamer) if outcome else None


def refused(execution: Execution, outcome: Outcome, context: PlanningContext) -> SegmentEnd:
    """The end of a refused segment, which comes after any of its frames that were sent."""
    streamer, cursor = execution.streamer, execution.cursor
    if streamer and streamer.sent_until is not None:
        return _end(outcome, streamer.sent_until, streamer)
    frame = max(context.due(), cursor.free_from)
    return SegmentEnd(outcome, int(frame), cursor.layer, execution.last_brake)


def judge_what_passes(execution: Execution, context: PlanningContext) -> Outcome | None:
    """Measure the goals and hand targets that are due. Returns a miss that ends the command."""
    for miss in execution.hands.misses_in_passing(context):
        if len(execution.notes) < _MOST_NOTES:
            execution.notes[miss] = None
    while execution.passed and execution.passed[0][0].end_frame <= context.due():
        played, seeker = execution.passed.pop(0)
        why = seeker.update(context.localization)
        played.outcome = (
            Outcome(OutcomeKind.STOPPED, why)
            if why
            else seeker.judge_passing(context.planned_pose())
        )
        if not (played.outcome.succeeded or played.segment.step.is_met_by(played.outcome.kind)):
            return played.outcome
    return None


def with_details(outcome: Outcome, execution: Execution, context: PlanningContext) -> Outcome:
    """The outcome of a whole command, as its sender is told it."""
    if execution.is_checked:
        steps, notes = execution.cursor.results(outcome), tuple(execution.notes)
        outcome = replace(outcome, steps=steps, notes=notes, seed=execution.seed)
        outcome = replace(outcome, constraint_error=execution.constraint_error)
    if not outcome.succeeded:
        return outcome
    remarks = [outcome.message, *outcome.notes]
    if not (context.is_armed or execution.command.preview):
        remarks.insert(0, "the robot is disarmed, and did not move")
    return replace(outcome, message="; ".join(filter(None, remarks)))


def _end(outcome: Outcome, frame: int, streamer: PlanStreamer) -> SegmentEnd:
    layer = streamer.prepared.layer
    return SegmentEnd(outcome, frame, layer and layer.after(streamer.frames_played))

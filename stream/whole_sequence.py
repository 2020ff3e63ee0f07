"""A command's whole motion at once, with no clock, guard or robot: for `generate` and previews."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Course
from motion_gen.core.joints import Array
from motion_gen.core.markers import Marker, body_markers
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2

from .checking import Checker
from .command import Outcome, OutcomeKind
from .cursor import SegmentCursor
from .generation import HISTORY_KEPT, FrameRequest, WholeMotion, generate_whole
from .goal import ARRIVED_M, ARRIVED_RAD
from .preparation import PreparedSegment, prepare
from .segment import CheckedSegment, Segment
from .timeline import Timeline


@dataclass(frozen=True)
class StepReport:
    """What made one step, or one part of it, and how the validator found it."""

    label: str
    seed: int
    joint_error: float  # rad
    constraint_error: float  # m; NaN without constraints
    notes: list[str]


@dataclass(frozen=True, eq=False)
class GeneratedMotion:
    """The steps' motion, from a stand to a stand, and a report on each."""

    motion: Motion
    steps: list[StepReport]
    markers: list[Marker]
    outcome: Outcome  # as a preview gives it


def generate_sequence(segments: list[Segment], stand: Array, checker: Checker) -> GeneratedMotion:
    """In the plans' frame, with the qpos row `stand` as frame 0. A trigger is taken to come as soon
    as the robot stands waiting for it.

    Raises `InputError` or `Refused`, unless the step expects a refusal.
    """
    cursor = SegmentCursor(checker.check(segments), checker.first_layer)
    writer = _Writer(stand, checker)
    ended = None
    while ended is None:
        if cursor.current.has_cue and cursor.hear(cursor.current.step.trigger):
            writer.stand_until(writer.rest_frame)
        writer.stand_until(cursor.earliest_start())
        try:
            ended = writer.add(cursor)
        except MotionGenError as error:
            if len(segments) == 1 and not cursor.current.step.is_met_by("refused"):
                raise
            refusal = Outcome(OutcomeKind.REFUSED, str(error))
            ended = cursor.finish(refusal, writer.seam, cursor.layer, None)
    if not ended.succeeded:
        raise Refused(ended.message)
    writer.stand_until(writer.rest_frame)
    motion, reports = Motion.join(*writer.parts), writer.reports
    markers = [*cursor.markers(), *body_markers(motion, checker.pipeline.robot)]
    markers = [each._replace(frame=min(each.frame, len(motion) - 1)) for each in markers]
    notes = tuple(dict.fromkeys(note for report in reports for note in report.notes))
    outcome = replace(ended, steps=cursor.results(ended), notes=notes)
    return GeneratedMotion(motion, reports, sorted(markers, key=lambda each: each.frame), outcome)


class _Writer:
    """Adds segments to one timeline. `parts` hold its frames before `seam`."""

    def __init__(self, stand: Array, checker: Checker) -> None:
        self._workspace, self._checker = checker.workspace, checker
        self.parts, self.seam = [Motion.still(stand, 1)], 1
        self._timeline = Timeline(checker.pipeline, Trajectory.of(0, self.parts[0]))
        self.reports: list[StepReport] = []

    @property
    def rest_frame(self) -> int:
        """The one after the stop that would follow."""
        return self._timeline.trajectory.end

    def stand_until(self, frame: float) -> None:
        """Let the timeline play, into its stop and its stand."""
        if frame > self.seam:
            self.parts.append(self._timeline.trajectory.window(self.seam, int(frame)).motion)
            self.seam = int(frame)

    def add(self, cursor: SegmentCursor) -> Outcome | None:
        """The current segment. Returns what `SegmentCursor.finish` does."""
        checker, workspace = self._checker, self._workspace
        if cursor.current.starts_standing:
            self.stand_until(self.rest_frame)
        at = workspace.localization.offset @ Pose2.of(self._timeline.trajectory.motion.qpos[-1])
        segment, first = cursor.begin(at), self.seam
        parts = checker.catalog, checker.settings, checker.pipeline
        prepared = prepare(segment, at, workspace, *parts, preview=True)
        whole = self._generate(segment, prepared, is_continued=cursor.following is not None)
        cursor.note_start(first)
        self.parts.append(whole.motion)
        self.seam += len(whole.motion)
        self.stand_until(first + prepared.least_frames)
        if prepared.course and not cursor.may_pass_goal():
            self.stand_until(self.rest_frame)

        label, seed = prepared.rollouts[whole.sample].label, prepared.seed + whole.sample
        miss_m = whole.constraint_error
        self.reports.append(StepReport(label, seed, whole.joint_error, miss_m, whole.notes))
        arrives = prepared.course or (segment.hands and segment.hands.measured)
        kind = OutcomeKind.ARRIVED if arrives else OutcomeKind.DONE
        layer = prepared.layer and prepared.layer.after(len(whole.motion))
        goal = prepared.course.goal if prepared.course else None
        outcome = Outcome(kind, constraint_error=miss_m, seed=seed)
        return cursor.finish(outcome, self.seam, layer, goal)

    def _generate(
        self, segment: CheckedSegment, prepared: PreparedSegment, is_continued: bool
    ) -> WholeMotion:
        checker, to_plans = self._checker, self._workspace.localization.offset.inverse()
        route = prepared.course.moved(to_plans) if prepared.course else segment.intent.route
        history = self._timeline.history(self.seam, HISTORY_KEPT)
        request = FrameRequest(history, 0, route, prepared.most_frames, checker.cancelled)
        self._timeline.hold, after = prepared.hold, (self._timeline, self.seam)
        whole = generate_whole(
            checker.pipeline, prepared, request, self._workspace, after, is_continued
        )
        if isinstance(route, Course):
            _check_arrival(route, whole.with_stop)
        self._timeline.commit(whole.plan)
        return whole


def _check_arrival(course: Course, motion: Motion) -> None:
    miss = Pose2.of(motion.qpos[-1]).to(course.goal)
    if miss.distance > ARRIVED_M or abs(miss.yaw) > ARRIVED_RAD:
        where = f"{miss.distance:.2f} m and {math.degrees(abs(miss.yaw)):.0f}° away"
        raise Refused(f"the goal is still {where} after {motion.seconds:.1f} s")

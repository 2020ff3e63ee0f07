"""Going through a whole command before it begins, to refuse at once what can be foreseen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from motion_gen.core.errors import MotionGenError, Refused, quoted
from motion_gen.core.intent import Course, Intent, Waypoint
from motion_gen.core.joints import STAND
from motion_gen.core.planar import Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.layers import Layer
from motion_gen.generate.playback import ClipRollout
from motion_gen.generate.reaching import check_reach, stance_for
from motion_gen.generate.source import ActionInfo
from motion_gen.safety.workspace import Workspace

from .handling import with_exact_end
from .made_ahead import make_layer, prevalidate_clip
from .pipeline import Pipeline
from .reading import in_step
from .segment import CheckedSegment, LayerRequest, Segment
from .sentences import TRAVELLING_KINDS, SentenceReader
from .settings import PlannerSettings
from .summary import label_of, seconds_of


@dataclass
class Checker:
    """For one command. `at` is where the robot is, and `first_layer` what its arms hold."""

    catalog: Catalog
    settings: PlannerSettings
    pipeline: Pipeline
    at: Pose2
    first_layer: Layer | None
    cancelled: Callable[[], bool] = lambda: False
    is_live: bool = True  # False if the motion will be made whole, with no robot to measure
    workspace: Workspace = field(default_factory=Workspace)

    def __post_init__(self) -> None:
        fresh = int(np.random.default_rng().integers(2**31))
        self._seed = self.settings.seed if self.settings.seed >= 0 else fresh
        self._step_origin, self._arms = self.at, self.first_layer
        self._knows_place = True  # until a step that goes no stated way

    def check(self, segments: Sequence[Segment]) -> list[CheckedSegment]:
        """Raises `Refused` or `InputError` for the first bad step, unless it expects a refusal."""
        checked: list[CheckedSegment] = []
        for number, group in groupby(segments, lambda segment: segment.number):
            own = list(group)
            try:
                if self.is_live:
                    own[-1:] = with_exact_end(own[-1], self.pipeline)
                checked += [self._check(each, each is segments[0]) for each in own]
            except MotionGenError as error:
                step = own[0].step
                if not step.is_met_by("refused"):
                    raise in_step(error, number, segments[-1].number) from error
                refused = CheckedSegment(step, Intent(), number, refusal=str(error))
                checked.append(replace(refused, label=step.intent.text, seconds=0.0))
        return checked

    def _check(self, given: Segment, is_first: bool) -> CheckedSegment:
        if given.refusal or self.cancelled():
            raise Refused(given.refusal or "replaced by a newer command")
        catalog, intent = self.catalog, self._seeded(given.intent)
        rollout, info = catalog.begin(intent, intent.seed or 0), self._describe(intent)
        has_end = bool(intent.seconds) or isinstance(intent.route, Course)
        # A controller that takes its own steps lags too much for a goal to be judged in passing.
        must_arrive = given.must_arrive or not self.pipeline.tracks_legs
        segment = CheckedSegment(
            **vars(replace(given, intent=intent, must_arrive=must_arrive)),
            is_open_ended=rollout.lasting and not has_end,
            takes_arms=_takes_arms(intent, info),
            starts_standing=catalog.must_generate_whole(intent) or intent.sampling.samples > 1,
            layer=self._layer(given.layer_request) if given.layer_request else None,
        )
        if segment.takes_arms and (segment.layer or segment.hands):
            raise Refused(f"{quoted(intent.text)} needs the arms, so nothing can be laid over it")
        if isinstance(rollout, ClipRollout) and self.is_live and not is_first:
            rollout = prevalidate_clip(
                segment, catalog, self.settings, self.pipeline, self.cancelled
            )
            segment = replace(segment, prevalidated=rollout, starts_standing=False)
        start = self.at
        course = self._follow(segment)
        self._check_fence(segment, course, start, stays=bool(info and info.upper_body))
        seconds = seconds_of(segment, rollout, info, start, course, self.settings.action_seconds)
        return replace(segment, label=label_of(segment, rollout), seconds=seconds)

    def _seeded(self, intent: Intent) -> Intent:
        return replace(intent, seed=self._seed) if intent.seed is None else intent

    def _describe(self, intent: Intent) -> ActionInfo | None:
        is_worded = intent.text and not (intent.is_clip or self.catalog.clips.knows(intent.text))
        return SentenceReader(self.catalog).describe(intent.text) if is_worded else None

    def _layer(self, request: LayerRequest) -> Layer:
        intent = self._seeded(request.intent)
        info = self._describe(intent)
        if intent.route or intent.turn or (info and not info.upper_body):
            raise Refused(f"{quoted(intent.text or 'that')} needs the legs, so it is no layer")
        request = request._replace(intent=intent)
        return make_layer(request, self.catalog, self.pipeline, self.cancelled)

    def _check_fence(
        self, segment: CheckedSegment, course: Course | None, start: Pose2, stays: bool
    ) -> None:
        """A map is left until the step's turn, since more of it may be known by then."""
        intent = segment.intent
        if course is None:
            moves = intent.text or intent.route or intent.turn or intent.constraints
            self._knows_place &= stays or not moves
            return
        self._knows_place |= not (segment.step.relative or segment.route_is_relative)
        if self._knows_place:
            replace(self.workspace, occupancy=None).check_course(course, np.array(start[:2]))

    def _follow(self, segment: CheckedSegment) -> Course | None:
        """Note where it leaves the robot and its arms. Raises `Refused` if they cannot do it."""
        if segment.opens_step:
            self._step_origin = self.at
        segment = segment.placed(self._step_origin)
        course = segment.intent.route if isinstance(segment.intent.route, Course) else None
        if segment.walks_to_reach:
            course = Course(stance_for(segment.walks_to_reach, self.at))
        self.at = course.goal if course else self.at
        self._arms = segment.layer_after(self._arms)
        if hands := segment.hands:
            robot, limits = self.pipeline.robot, self.pipeline.limits
            check_reach(hands.targets, hands.stance or self.at, robot, limits)
            self._arms = Layer.of_pose(hands.label, STAND, hands.box)
        return course


def _takes_arms(intent: Intent, info: ActionInfo | None) -> bool:
    if intent.constraints:
        return any(not isinstance(constraint, Waypoint) for constraint in intent.constraints)
    if not intent.text or intent.route is not None:
        return False
    return info is None or info.kind not in TRAVELLING_KINDS

"""Going through a whole command before it begins, so that it is not refused half way.

What is slow is done here too, so that no step keeps the robot waiting: clips are rehearsed, and
layers are generated.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from motion_gen.core.errors import MotionGenError, Refused, quoted
from motion_gen.core.intent import Course, Intent, LimbTarget, Waypoint
from motion_gen.core.joints import FPS, STAND
from motion_gen.core.localization import Localization
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.layers import Layer
from motion_gen.generate.playback import ClipRollout
from motion_gen.generate.reaching import check_reach, stance_for
from motion_gen.generate.source import Rollout
from motion_gen.safety.workspace import Workspace

from . import handling
from .generation import HISTORY_KEPT, FrameRequest, generate_frames, generate_whole
from .goal import distance_left
from .pipeline import Pipeline
from .preparation import prepare
from .reading import in_step
from .segment import CheckedSegment, LayerRequest, Segment
from .sentences import TRAVELLING_KINDS, SentenceReader
from .settings import PlannerSettings

_RISE_S, _LONGEST_LAYER_S = 4.0, 60.0  # of a lasting gesture; and of any, that is made for a layer
# For estimates of how long a segment takes.
_WALK_M_S, _TURN_RAD_S, _ARRIVING_S, _HANDS_S = 0.5, 0.7, 1.5, 1.5


@dataclass
class Checker:
    """For one command. `at` is where the robot is, and `first_layer` what its arms hold."""

    catalog: Catalog
    settings: PlannerSettings
    pipeline: Pipeline
    at: Pose2
    first_layer: Layer | None
    cancelled: Callable[[], bool] = lambda: False
    streams: bool = True  # False if every segment is going to be made whole anyway

    def __post_init__(self) -> None:
        fresh = int(np.random.default_rng().integers(2**31))
        self._seed = self.settings.seed if self.settings.seed >= 0 else fresh
        self._origin, self._arms = self.at, self.first_layer

    def check(self, segments: Sequence[Segment]) -> list[CheckedSegment]:
        """Raises `Refused` or `InputError` for the first step that does not expect to be."""
        checked: list[CheckedSegment] = []
        for number, group in groupby(segments, lambda segment: segment.number):
            first, *others = group
            try:
                checked += [
                    self._check(each, is_first=each is segments[0]) for each in (first, *others)
                ]
            except MotionGenError as error:
                if not first.step.is_met_by("refused"):
                    raise in_step(error, number, segments[-1].number) from error
                label = first.step.intent.text
                refused = CheckedSegment(first.step, Intent(), number, refusal=str(error))
                checked.append(replace(refused, label=label, seconds=0.0))
        return [each for segment in checked for each in self._with_exact_end(segment)]

    def _with_exact_end(self, segment: CheckedSegment) -> list[CheckedSegment]:
        """Constraints that end on hand targets go on to put the measured hands there too."""
        intent, pipeline = segment.intent, self.pipeline
        last_s = max((each.time_s for each in intent.constraints), default=0.0)
        last = [each for each in intent.constraints if each.time_s == last_s]
        hands = tuple(t for t in last if isinstance(t, LimbTarget) and t.limb.endswith("hand"))
        goes_on = intent.route or intent.text or (intent.seconds or 0) > last_s
        if goes_on or not (self.streams and hands and len(hands) == len(last)):
            return [segment]
        try:
            check_reach(hands, stance_for(hands, ORIGIN), pipeline.robot, pipeline.limits)
        except Refused:  # it takes a crouch, which no stop can keep
            return [segment]
        added = [
            *handling.reach(segment.step, hands),
            Segment(segment.step, Intent(), releases=True),
        ]
        facts = {"number": segment.number, "opens_step": False, "intent": self._seeded(Intent())}
        walk, *rest = (CheckedSegment(**vars(each) | facts, seconds=_HANDS_S) for each in added)
        return [replace(segment, keeps_arms=True), walk, *rest]

    def _check(self, given: Segment, is_first: bool) -> CheckedSegment:
        if given.refusal or self.cancelled():
            raise Refused(given.refusal or "replaced by a newer command")
        catalog, intent = self.catalog, self._seeded(given.intent)
        rollout = catalog.begin(intent, intent.seed or 0)
        segment = replace(
            CheckedSegment(**vars(given)),
            intent=intent,
            is_open_ended=rollout.lasting
            and not (intent.seconds or isinstance(intent.route, Course)),
            takes_arms=self._takes_arms(intent),
            starts_standing=catalog.must_generate_whole(intent) or intent.sampling.samples > 1,
            layer=given.layer_request and self._layer(given.layer_request),
        )
        if segment.takes_arms and (segment.layer or segment.hands):
            raise Refused(f"{quoted(intent.text)} needs the arms, so nothing can be laid over it")
        if isinstance(rollout, ClipRollout) and self.streams and not is_first:
            segment = replace(segment, rehearsed=self._rehearse(segment), starts_standing=False)
        self._follow_arms(segment)
        seconds = self._follow_legs(segment, rollout)
        return replace(segment, label=_label(segment, rollout), seconds=seconds)

    def _seeded(self, intent: Intent) -> Intent:
        return replace(intent, seed=self._seed) if intent.seed is None else intent

    def _takes_arms(self, intent: Intent) -> bool:
        if any(not isinstance(constraint, Waypoint) for constraint in intent.constraints):
            return True
        if not intent.text or intent.route is not None or intent.constraints:
            return False
        info = None if intent.is_clip else SentenceReader(self.catalog).describe(intent.text)
        return info is None or info.kind not in TRAVELLING_KINDS

    def _layer(self, request: LayerRequest) -> Layer:
        """The action is generated on a robot that stands, and its upper body is kept."""
        intent, robot = self._seeded(request.intent), self.pipeline.robot
        info = None if intent.is_clip else SentenceReader(self.catalog).describe(intent.text)
        if intent.route or intent.turn or (info and not info.upper_body and info.kind != "clip"):
            raise Refused(f"{quoted(intent.text or 'that')} needs the legs, so it is no layer")
        rollout = self.catalog.begin(intent, intent.seed or 0)
        seconds = intent.seconds or (_RISE_S if rollout.lasting else _LONGEST_LAYER_S)
        wanted = self._from_a_stand(min(seconds, _LONGEST_LAYER_S) * FPS)
        made = generate_frames(self.pipeline, rollout, wanted, math.inf).motion
        joints, label = np.vstack([STAND, made.joints]), _action(rollout.label)
        if request.holds:
            return Layer.of_peak(label, joints, robot)
        return Layer.of_gesture(label, joints, request.repeats)

    def _rehearse(self, segment: CheckedSegment) -> Rollout:
        anywhere = Workspace(Localization(), None)
        prepared = prepare(segment, ORIGIN, anywhere, self.catalog, self.settings, self.pipeline)
        generate_whole(self.pipeline, prepared, self._from_a_stand(prepared.most_frames), anywhere)
        return prepared.rollouts[0]

    def _from_a_stand(self, most_frames: float) -> FrameRequest:
        stand = Motion.still(self.pipeline.robot.stand(), HISTORY_KEPT)
        return FrameRequest(stand, 0, None, most_frames, self.cancelled)

    def _follow_arms(self, segment: CheckedSegment) -> None:
        """Raises `Refused` if it would drop a box."""
        self._arms = segment.layer_after(self._arms)
        if segment.hands:
            self._arms = Layer.of_pose(segment.hands.label, STAND, segment.hands.box)

    def _follow_legs(self, segment: CheckedSegment, rollout: Rollout) -> float:
        """Note where it leaves the robot, and check its reach. About how long it takes, s."""
        if segment.opens_step:
            self._origin = self.at
        segment, start = segment.placed(self._origin), self.at
        intent, route = segment.intent, segment.intent.route
        if segment.walks_to_reach:
            route = Course(stance_for(segment.walks_to_reach, start))
        if isinstance(route, Course):
            self.at = route.goal
        if hands := segment.hands:
            pipeline = self.pipeline
            check_reach(hands.targets, hands.stance or self.at, pipeline.robot, pipeline.limits)
        if isinstance(route, Course):
            turning_s = abs(start.to(route.goal).yaw) / _TURN_RAD_S
            return distance_left(start, route) / _WALK_M_S + turning_s + _ARRIVING_S
        if intent.seconds or intent.constraints:
            return intent.seconds or max(each.time_s for each in intent.constraints)
        if intent.turn:
            return abs(intent.turn) / _TURN_RAD_S + _ARRIVING_S
        if rollout.lasting:
            return self.settings.action_seconds
        if not intent.text:
            return len(segment.layer.angles) / FPS if segment.layer else _HANDS_S
        if isinstance(rollout, ClipRollout):
            return rollout.seconds
        info = SentenceReader(self.catalog).describe(intent.text)
        return info.seconds if info else math.nan


def _label(segment: CheckedSegment, rollout: Rollout) -> str:
    """What was understood: "wave left hand while walk forward 1 m"."""
    if segment.walks_to_reach:
        return "reach"
    arms = segment.hands or segment.layer
    if segment.intent.is_blank:
        return arms.label if arms else "release"
    if segment.step.pick_up or segment.step.put_down or not arms:
        return arms.label if arms else _action(rollout.label)
    return f"{_action(rollout.label)} and {arms.label}"


def _action(label: str) -> str:
    """A rollout's label, less its maker."""
    return label.rpartition(" (")[0]

"""Reading a command's steps into segments. It is quick, and makes no motion."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from motion_gen.core.errors import InputError, MotionGenError, Refused, quoted
from motion_gen.core.intent import Course, Intent
from motion_gen.core.markers import MarkerKind
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.step import MAX_STEPS, Box, Step
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import read

from . import handling
from .resolution import check_step, named_clip, resolve, why_stop
from .segment import CARRYING_A_BOX, LayerRequest, Segment
from .sentences import SentenceReader, Wording
from .settings import PlannerSettings

_STAND_S = 1.0  # of a step that says stop


def read_steps(
    steps: Sequence[Step], at: Pose2, box: Box | None, catalog: Catalog, settings: PlannerSettings
) -> list[Segment]:
    """For a robot `at` a pose in odometry's frame, which may be carrying a `box`.

    Raises `InputError` or `Refused` for the first step that is unusable and does not expect to be.
    """
    if not 0 < len(steps) <= MAX_STEPS:
        raise InputError(f"there are {len(steps)} steps; there must be 1 to {MAX_STEPS}")
    if steps[0].at_s:
        raise InputError("the first step starts the clock, so it takes no `at`; begin with a wait")
    reader, segments = _StepReader(catalog, settings, at, box), []
    for number, step in enumerate(steps, 1):
        try:
            own = reader.segments(step)
        except MotionGenError as error:
            if not step.is_met_by("refused"):
                raise in_step(error, number, len(steps)) from error
            own = [Segment(step, Intent(), refusal=str(error))]
        segments += [replace(segment, number=number) for segment in own]
    return segments


def in_step(error: MotionGenError, number: int, count: int) -> MotionGenError:
    """The error, naming the step if there are several."""
    kind = InputError if isinstance(error, InputError) else Refused
    return kind(f"step {number}: {error}" if count > 1 else str(error))


class _StepReader:
    """Keeps track of the last goal and the box, which decide what a later step may ask."""

    def __init__(
        self, catalog: Catalog, settings: PlannerSettings, at: Pose2, box: Box | None
    ) -> None:
        self._catalog, self._settings, self._at, self._box = catalog, settings, at, box
        self._sentences = SentenceReader(catalog)

    def segments(self, step: Step) -> list[Segment]:
        check_step(step)
        if step.reach:
            return handling.reach(step, step.reach)
        if step.pick_up:
            if self._box:
                raise Refused("it is carrying a box already")
            self._box = step.box
            return handling.pick_up(step, step.pick_up)
        if step.put_down:
            box, self._box = self._box, None
            if box is None:
                raise Refused("it has picked up no box to put down")
            return handling.put_down(step, step.put_down, box)
        first, *others = self._actions(step)
        if step.layer or step.hold:
            if first.layer_request or first.hands:
                raise Refused("the text gives the arms one thing to do, and layer or hold another")
            first = self._with_arms(first, self._keyed_arms(step), lasts=True)
        segments = [replace(first, releases=first.releases or step.release), *others]
        if self._box and any(segment.releases for segment in segments):
            if not (step.release or read(step.intent.text).clauses[0].words == ("release",)):
                raise Refused(CARRYING_A_BOX)
            self._box, segments[0] = None, replace(segments[0], marker=MarkerKind.RELEASE)
        return [*segments[:-1], replace(segments[-1], must_arrive=step.expect == "arrived")]

    def _actions(self, step: Step) -> list[Segment]:
        intent = named_clip(step.intent)
        if reason := why_stop(intent):
            stand = Intent(seconds=intent.seconds or _STAND_S, said=f"{{}}, {reason}")
            return [Segment(step, stand)]
        if intent.is_clip or not intent.text:
            is_for_arms = bool(step.layer or step.hold or step.release)
            return [self._resolved(step, intent, may_be_blank=is_for_arms)]
        wordings = self._sentences.actions(intent.text, has_route=intent.route is not None)
        if len(wordings) > 1 and (intent.route or intent.constraints or intent.seconds):
            raise Refused("a goal, a duration or constraints need one action, not several")
        later = replace(step, name="", at_s=None, trigger="", markers=())
        return [s for i, w in enumerate(wordings) for s in self._worded(later if i else step, w)]

    def _worded(self, step: Step, wording: Wording) -> list[Segment]:
        """A pose that the words give a duration is released after that."""
        segment = self._resolved(step, replace(step.intent, text=wording.legs), may_be_blank=True)
        segment = self._with_arms(segment, wording, lasts=bool(wording.hold))
        self._check_allowed("release" if wording.releases else "")
        is_timed = segment.intent.seconds and not (step.intent.seconds or wording.is_passing)
        if (wording.hold or wording.carry) and is_timed:
            return [segment, Segment(step, Intent(), opens_step=False, releases=True)]
        return [replace(segment, releases=wording.releases)]

    def _resolved(self, step: Step, intent: Intent, may_be_blank: bool) -> Segment:
        if may_be_blank and intent.is_blank:
            return Segment(step, intent)
        is_relative = step.relative or intent.route is None
        at = ORIGIN if is_relative else self._at
        resolved = resolve(intent, at, self._settings, self._catalog.clips)
        self._check_allowed(resolved.text)
        if isinstance(resolved.route, Course):
            self._at = self._at @ resolved.route.goal if is_relative else resolved.route.goal
        return Segment(step, resolved, route_is_relative=is_relative)

    def _keyed_arms(self, step: Step) -> Wording:
        """What the step's `layer` or `hold` asks for."""
        text = step.layer or step.hold
        if carry := self._sentences.carried(text):
            return Wording(carry=carry)
        return Wording(hold=text) if step.hold else Wording(gesture=text)

    def _with_arms(self, segment: Segment, wording: Wording, lasts: bool) -> Segment:
        if wording.carry:
            self._check_allowed(f"carry {wording.carry}")
            return replace(segment, hands=handling.carrying(f"carry {wording.carry}"))
        if not (text := wording.hold or wording.gesture):
            return segment
        given = Intent(text, seed=segment.intent.seed)
        intent = resolve(given, ORIGIN, self._settings, self._catalog.clips)
        self._check_allowed(intent.text)
        is_counted = not intent.is_clip and read(text).only().count is not None
        request = LayerRequest(intent, bool(wording.hold), not is_counted, lasts)
        return replace(segment, layer_request=request)

    def _check_allowed(self, text: str) -> None:
        """Raises `Refused` if the operator has listed the prompts to allow, and this is not one."""
        allowed = [prompt.casefold().strip() for prompt in self._settings.allowed_prompts]
        if allowed and text and text.casefold().strip(" .!") not in allowed:
            raise Refused(f"{quoted(text)} is not one of the allowed prompts")

"""A *segment* is what the planner makes with one rollout. A step is one segment, or several:
picking a box up is a walk, two reaches, a grasp and a lift.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, LimbTarget
from motion_gen.core.markers import MarkerKind
from motion_gen.core.planar import Pose2
from motion_gen.core.step import Box, Step
from motion_gen.generate.layers import Layer
from motion_gen.generate.source import Rollout

CARRYING_A_BOX = "its hands are carrying a box; put it down, or say release to let it go"


class LayerRequest(NamedTuple):
    """An upper-body action that is to be laid over the legs."""

    intent: Intent
    holds: bool = False  # its peak pose is kept
    repeats: bool = False
    lasts: bool = False  # beyond its own segment, until it is released


@dataclass(frozen=True, eq=False)
class HandMove:
    """Put the wrists on some targets, and keep them there."""

    targets: tuple[LimbTarget, ...]
    label: str
    stance: Pose2 | None = None  # they go with the body, lying as they would from this stance
    measured: bool = False  # it ends only when the measured hands are on them
    box: Box | None = None  # that they hold meanwhile

    def moved(self, by: Pose2) -> HandMove:
        targets = tuple(target.moved(by) for target in self.targets)
        return replace(self, targets=targets, stance=self.stance and by @ self.stance)


@dataclass(frozen=True, eq=False)
class Segment:
    """Its intent is resolved: what the words said of time and place is in the fields."""

    step: Step  # for its name, cue, markers and expectation
    intent: Intent
    number: int = 1  # of the step in its script; the actions of one sentence share it
    opens_step: bool = True
    route_is_relative: bool = False  # as one from words always is
    must_arrive: bool = False  # stand at the goal, and correct what is missed
    layer_request: LayerRequest | None = None
    releases: bool = False  # the layer that it finds
    hands: HandMove | None = None
    walks_to_reach: tuple[LimbTarget, ...] = ()  # its goal is wherever these are best met from
    keeps_arms: bool = False  # the stop after it leaves them where they are, for the next
    marker: MarkerKind | None = None  # at its start
    refusal: str = ""  # why it cannot be done, for a step that expects that


@dataclass(frozen=True, eq=False)
class CheckedSegment(Segment):
    """With what was found out about it, and made for it, before the command began."""

    label: str = ""
    seconds: float = math.nan  # about how long it takes
    is_open_ended: bool = False  # a lasting action with no duration
    takes_arms: bool = False  # its own action needs them, which ends any layer
    starts_standing: bool = False  # it is generated and validated whole
    prevalidated: Rollout | None = None  # a clip that has passed from a stand, ready to be streamed
    layer: Layer | None = None  # its own; once it has begun, whichever it is under

    @property
    def name(self) -> str:
        """Of the step that it opens."""
        return self.step.name or self.label

    @property
    def has_cue(self) -> bool:
        return self.opens_step and self.step.has_cue

    @property
    def leaves_layer(self) -> bool:
        """Whether the layer that it is under goes on after it."""
        return not self.releases and (self.layer_request is None or self.layer_request.lasts)

    def placed(self, origin: Pose2) -> CheckedSegment:
        """With every place in odometry's frame, for a step that begins at `origin`."""
        if self.step.relative:
            return replace(
                self,
                step=self.step.moved(origin),
                intent=self.intent.moved(origin),
                hands=self.hands and self.hands.moved(origin),
                walks_to_reach=tuple(target.moved(origin) for target in self.walks_to_reach),
            )
        if self.route_is_relative and isinstance(self.intent.route, Course):
            return replace(self, intent=replace(self.intent, route=self.intent.route.moved(origin)))
        return self

    def layer_after(self, before: Layer | None) -> Layer | None:
        """The layer that it is under, if it finds the arms in `before`. Raises `Refused`."""
        if before is None:
            return self.layer
        if self.releases:
            return None if self.takes_arms else Layer.lowering()
        drops_box = self.layer or self.takes_arms or (self.hands and not self.hands.box)
        if before.box and drops_box and not self.step.put_down:
            raise Refused(CARRYING_A_BOX)
        return self.layer or (None if self.takes_arms else before)

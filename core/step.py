"""One step of a script or a sentence: an intent, when it starts, and what the arms do meanwhile."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from .intent import Intent, LimbTarget
from .planar import Pose2

MAX_STEPS = 1000
Expectation = Literal["done", "arrived", "refused", "any"]


class BoxPlace(NamedTuple):
    """Where the middle of a box is. The robot handles it facing the way of `pose`."""

    pose: Pose2
    height: float  # m

    def moved(self, by: Pose2) -> BoxPlace:
        return self._replace(pose=by @ self.pose)


class Box(NamedTuple):
    """Something to carry between the two hands."""

    size: tuple[float, float, float] = (0.2, 0.3, 0.2)  # depth, width and height, m
    mass_kg: float = 1.0


@dataclass(frozen=True, eq=False)
class Step:
    """`docs/scripts.md` describes each field's key."""

    intent: Intent
    relative: bool = False  # its places are from where the step before it ends
    expect: Expectation = "done"  # "done" is met by arriving too
    name: str = ""
    at_s: float | None = None  # it starts this long after the first step did
    trigger: str = ""  # it starts when this is heard
    markers: tuple[tuple[str, float], ...] = ()  # names, and times after it starts, s
    layer: str = ""  # an upper-body action, repeated over this step and later ones
    hold: str = ""  # one whose peak pose is kept over this step and later ones
    release: bool = False  # ends a layer or a hold
    reach: tuple[LimbTarget, ...] = ()  # for the hands to meet and hold; their times are unused
    pick_up: BoxPlace | None = None
    put_down: BoxPlace | None = None
    box: Box = Box()  # noqa: RUF009 (it cannot change)

    @property
    def has_cue(self) -> bool:
        return self.at_s is not None or bool(self.trigger)

    def is_met_by(self, outcome: str) -> bool:
        return self.expect in ("any", outcome) or (self.expect, outcome) == ("done", "arrived")

    def moved(self, by: Pose2) -> Step:
        """The same step, with all its places transformed by `by`."""
        return replace(
            self,
            intent=self.intent.moved(by),
            reach=tuple(target.moved(by) for target in self.reach),
            pick_up=self.pick_up and self.pick_up.moved(by),
            put_down=self.put_down and self.put_down.moved(by),
        )


def as_step(given: Step | Intent | str) -> Step:
    if isinstance(given, Step):
        return given
    return Step(Intent(given) if isinstance(given, str) else given)

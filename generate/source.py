"""The interface of every source of motion.

A `Source` turns an intent into a `Rollout`, which is then asked for frames until it ends. To add a
source, implement both and give it a place in `Catalog`.
"""

from __future__ import annotations

import math
from typing import NamedTuple, Protocol

from motion_gen.core.intent import Intent, Route
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses

HISTORY_FRAMES = 32  # the least that `extend` is given


class ActionInfo(NamedTuple):
    """What a planner or a menu needs to know of an action before it is generated."""

    name: str
    kind: str  # a heading for people, such as "walk", "gesture", "dance" or "clip"
    upper_body: bool = False  # it moves only the waist and arms, so it can be laid over a walk
    lasting: bool = False  # it has no end of its own
    repeats: bool = False  # it takes a count
    holds: bool = False  # it is a pose that can be kept
    seconds: float = math.nan  # about how long it takes as worded; inf if lasting, NaN if unknown


class Rollout(Protocol):
    """One sampled run of a source for one intent. Another seed gives another rollout."""

    @property
    def label(self) -> str:
        """What is being done and by what, for status: "wave left hand (builtin)"."""

    @property
    def lasting(self) -> bool:
        """Whether it goes on until it is replaced, as walking does and a bow does not."""

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        """The next few frames after `history`, or None once the action is over.

        `history` is retargeted motion, and its last `elapsed` frames belong to this rollout. It may
        end anywhere, even in a stop that began because a plan was late, so a rollout must work from
        it, not from what it returned before. A repeated call may give another sample. `route` is
        the latest one, in the frame of `history`. The caller adds the stop.
        """


class Source(Protocol):
    """A generator of motion: a model, the gait or a folder of clips."""

    def actions(self) -> list[str]:
        """Example prompts that it knows."""

    def begin(self, intent: Intent, seed: int) -> Rollout:
        """Starts a rollout. Raises `Refused`, with suggestions, if it cannot do what is asked.

        The text is free of stop words, negation, durations and how far to go; `language.read`
        gives the rest of it. It is empty if the operator gave only a route or constraints.
        Positions are in the frame of the history that `extend` will get.
        """

"""The one interface behind which the ARDY engine, the gait and clips all sit."""

from __future__ import annotations

from typing import Protocol

from motion_gen.core.intent import Intent, Route
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses

HISTORY_FRAMES = 32  # the least that `extend` is given


class Rollout(Protocol):
    """One attempt at an intent."""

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
    """Something that makes motion."""

    def actions(self) -> list[str]:
        """Example prompts that it knows."""

    def begin(self, intent: Intent, seed: int) -> Rollout:
        """Raises `Refused`, with suggestions, if it cannot do that.

        The text is free of stop words, negation and durations. It is empty if the operator gave
        only a route or constraints, and places are in the frame of the history to come.
        """

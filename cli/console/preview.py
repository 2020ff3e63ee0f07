"""A command that waits for the operator to run it, with the motion that it would make."""

from __future__ import annotations

import itertools
import time
from dataclasses import dataclass, field, replace
from enum import Enum

from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.generate.language import Modifier, read
from motion_gen.node.client import Client
from motion_gen.stream.command import Outcome

from ..teleop.refusal_text import explain, plain

_LONG_S = 10.0  # the planner previews no more than this of an action that goes on and on
_PAUSE_FRAMES = 15  # between two showings
_MOVED_M, _MOVED_RAD = 0.25, 0.35


class PreviewPhase(Enum):
    WAITING = "waiting"  # for the robot to be idle
    PLANNING = "planning"
    READY = "ready"
    REFUSED = "refused"


@dataclass(eq=False)
class Preview:
    """`label` describes the command, and `detail` the result so far. `number` is unique."""

    intent: Intent
    label: str
    phase: PreviewPhase = PreviewPhase.WAITING
    detail: str = "A preview needs the robot to be idle."
    understood: str = ""  # once it is ready
    motion: Motion | None = None
    number: int = field(default_factory=itertools.count().__next__)
    _ready_s: float = 0.0

    def plan(self, client: Client) -> None:
        """Wait for the planner's motion, and give `intent` the seed and duration of that."""
        self.phase, self.detail = PreviewPhase.PLANNING, "Planning and simulating…"
        try:
            outcome = client.perform(self.intent, preview=True)
            if timed := self._with_an_end(outcome):
                self.intent = timed
                outcome = client.perform(self.intent, preview=True)
        except MotionGenError as error:
            self.detail, self.phase = explain(str(error)), PreviewPhase.REFUSED
            return
        if outcome.motion is None:
            self.detail, self.phase = explain(outcome.message), PreviewPhase.REFUSED
            return
        self.intent, self._ready_s = replace(self.intent, seed=outcome.seed), time.monotonic()
        self.understood = plain(", then ".join(step.name for step in outcome.steps))
        verdict = f"{outcome.motion.seconds:.1f} s, passed in simulation"
        self.detail = plain("; ".join([verdict, *outcome.notes]))
        self.motion, self.phase = outcome.motion, PreviewPhase.READY

    def is_outdated(self, qpos: Array) -> bool:
        """Whether the robot has left the place that the preview starts from."""
        if self.motion is None:
            return False
        moved = Pose2.of(self.motion.qpos[0]).to(Pose2.of(qpos))
        return moved.distance > _MOVED_M or abs(moved.yaw) > _MOVED_RAD

    def current_qpos(self) -> Array | None:
        """The qpos to show now; the preview plays over and over."""
        if self.motion is None:
            return None
        frame = int((time.monotonic() - self._ready_s) * FPS) % (len(self.motion) + _PAUSE_FRAMES)
        return self.motion.qpos[min(frame, len(self.motion) - 1)]

    def _with_an_end(self, shown: Outcome) -> Intent | None:
        """If its last action would go on and on: the same, lasting as long as was shown."""
        text = self.intent.text
        if not (text and shown.motion and shown.steps):
            return None
        seconds = shown.motion.seconds - shown.steps[-1].start_s
        ends = Modifier.DURATION, Modifier.DISTANCE, Modifier.ANGLE, Modifier.SLIGHT, Modifier.COUNT
        if seconds < _LONG_S or any(clause.has(*ends) for clause in read(text).clauses[-1:]):
            return None
        if len(shown.steps) == 1:
            return replace(self.intent, seconds=round(seconds))
        return replace(self.intent, text=f"{text.rstrip('.! ')} for {round(seconds)} seconds")

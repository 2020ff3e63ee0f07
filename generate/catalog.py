"""Chooses the source for an intent: a clip of that name, or the model."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot

from .builtin.source import Builtin, is_bundle
from .clip import Clips
from .gait import Gait
from .settings import SourceSettings
from .source import Rollout, Source

if TYPE_CHECKING:
    from .ardy.source import ArdySource
    from .text.prompts import Encoder

_REAL_TIME_SHARE = 0.85  # of a step's duration that making it may take


class Catalog:
    """`encoder` makes what turns new prompts into vectors; only NVIDIA's models call for one."""

    def __init__(
        self,
        settings: SourceSettings,
        robot: Robot,
        limits: Limits,
        encoder: Callable[[], Encoder] | None = None,
    ) -> None:
        self._settings, self._robot = settings, robot
        self.description = settings.model
        self._ardy: ArdySource | None = None
        self._is_slow = False
        if settings.model not in ("builtin", "gait") and not is_bundle(settings.model):
            from .ardy.source import ArdySource

            self._ardy = ArdySource.load(settings.model, settings.ardy, encoder and encoder())
            self.description = self._ardy.name
        self.set_limits(limits)

    def set_limits(self, limits: Limits) -> None:
        """NVIDIA's models know nothing of limits, so they are not loaded again."""
        settings, robot, self._limits = self._settings, self._robot, limits
        self.gait = Gait(robot, limits)
        self.clips = Clips(settings.clips, settings.clip_format, robot, limits)
        self.model: Source = self._ardy or self.gait
        if settings.model == "builtin":
            self.model = Builtin(robot, limits)
        elif settings.model != "gait" and not self._ardy:
            self.model = Builtin(robot, limits, Path(settings.model).expanduser())

    def time_model(self) -> None:
        """Before live use: a model slower than real time makes each motion whole first."""
        if ardy := self._ardy:
            self._is_slow = ardy.step_seconds > _REAL_TIME_SHARE * ardy.step_frames / FPS
            self.description += ", slower than real time" * self._is_slow

    def actions(self) -> list[str]:
        return self.model.actions() + self.clips.actions()

    def is_waiting_for(self, text: str) -> bool:
        """Whether an encoder elsewhere has yet to answer. It never blocks."""
        return bool(self._ardy and not self.clips.find(text) and self._ardy.is_waiting_for(text))

    def begin(self, intent: Intent, seed: int) -> Rollout:
        source = self._source(intent)
        if intent.constraints and source is not self.clips:
            from .constraints import begin_constrained

            return begin_constrained(source, intent, seed, self._robot, self._limits)
        return source.begin(intent, seed)

    def must_generate_whole(self, intent: Intent) -> bool:
        """Whether it must be made and judged whole before it starts."""
        source = self._source(intent)
        slow = source is self._ardy and self._is_slow
        return source is self.clips or slow or bool(intent.constraints)

    def depends_on_seed(self, intent: Intent) -> bool:
        """Whether another seed gives another motion."""
        return self._source(intent) not in (self.gait, self.clips)

    def is_steerable(self, text: str) -> bool:
        """Whether the text is a lasting action, which a route can steer."""
        if self.clips.find(text) or self._is_slow:
            return False
        try:
            return bool(self._ardy) or self.model.begin(Intent(text), 0).lasting
        except MotionGenError:
            return False

    def _source(self, intent: Intent) -> Source:
        if intent.text:
            return self.clips if self.clips.find(intent.text) else self.model
        steered = intent.route is not None and self._ardy and not self._is_slow
        return self.model if steered or intent.constraints else self.gait

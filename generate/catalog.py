"""Chooses which source of motion serves an intent: a clip of that name, the model or the gait."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from motion_gen.core.errors import InputError, MotionGenError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot
from motion_gen.safety.unitree_limits import UnitreeLimits

from .ardy.source import ArdySource
from .builtin.source import SHIPPED, is_bundle, load_builtin
from .clip import Clips
from .clip_folder import ClipFolder
from .gait import Gait
from .playback.unitree_rollout import UnitreeRollout
from .settings import SourceSettings
from .source import ActionInfo, Rollout, Source

if TYPE_CHECKING:
    from .text.prompts import Encoder

_REAL_TIME_SHARE = 0.85  # of a step's duration that making it may take
_ACTIONS_KEPT_S = 1.0


class Catalog:
    """All the sources that the settings ask for, behind one `begin`.

    `encoder` builds the text encoder for prompts that are in no bank. It is called only for
    NVIDIA's models. `unitree` is given if Unitree's controller is to play the motion.
    """

    def __init__(
        self,
        settings: SourceSettings,
        robot: Robot,
        limits: Limits,
        encoder: Callable[[], Encoder] | None = None,
        unitree: UnitreeLimits | None = None,
    ) -> None:
        self._settings, self._robot, name = settings, robot, settings.model
        self.description, self._unitree = name, unitree
        self._ardy: ArdySource | None = None
        self._is_slow = False
        self._clip_folder = ClipFolder(settings.clips)
        self._kinds: dict[str, list[str]] = {}
        # Whether the model reads any sentence, for which it may have to ask a text encoder.
        self.takes_free_prompts = name not in ("builtin", "gait") and not is_bundle(name)
        if self.takes_free_prompts:
            self._ardy = ArdySource.load(name, settings.ardy, encoder and encoder())
            self.description = self._ardy.name
        elif name != "gait":
            folder = SHIPPED if name == "builtin" else Path(name).expanduser()
            self._ardy = load_builtin(settings.ardy, folder)
        self.set_limits(limits)

    def set_limits(self, limits: Limits) -> None:
        """Has every source plan within them from now on. It loads nothing."""
        settings, robot, self._limits = self._settings, self._robot, limits
        self._listed_at_s = -math.inf
        self.gait = Gait(robot, limits)
        self.clips = Clips(self._clip_folder, settings.clip_format, robot, limits, self._unitree)
        self._ardy = self._ardy and self._ardy.within(robot, limits)
        self.model: Source = self._ardy or self.gait

    def time_model(self) -> None:
        """Times one step, before live use. A model slower than real time is not streamed."""
        if (ardy := self._ardy) and self.takes_free_prompts:  # the built-in one is far quicker
            self._is_slow = ardy.step_seconds() > _REAL_TIME_SHARE * ardy.step_frames / FPS
            if self._is_slow:
                self.description += ", slower than real time"

    def actions(self) -> list[str]:
        """Prompts and clip names to offer, at most a second old. It is quick, and never raises."""
        return [name for names in self.actions_by_kind().values() for name in names]

    def actions_by_kind(self) -> dict[str, list[str]]:
        """`actions` under their headings, in the order in which to show them."""
        if time.monotonic() - self._listed_at_s >= _ACTIONS_KEPT_S:
            self._listed_at_s = time.monotonic()
            with suppress(InputError, OSError):  # a damaged prompt bank is reported on its use
                own = self._ardy.actions_by_kind() if self._ardy else {"walk": self.gait.actions()}
                clips = self.clips.actions()
                self._kinds = own | ({"clip": clips} if clips else {})
        return self._kinds

    def describe(self, text: str) -> ActionInfo:
        """What a text asks for. Raises `Refused` as `begin` does."""
        if self.clips.knows(text):
            return ActionInfo(text, "clip")
        if self._ardy:
            return self._ardy.describe(text)
        return ActionInfo(text, "walk", lasting=self.gait.begin(Intent(text), 0).lasting)

    def is_waiting_for(self, text: str) -> bool:
        """Whether a remote text encoder has yet to answer for this prompt. It never blocks."""
        return bool(self._ardy and not self.clips.knows(text) and self._ardy.is_waiting_for(text))

    def begin(self, intent: Intent, seed: int) -> Rollout:
        """Starts the intent on its source. Raises `Refused` if that cannot do it."""
        source = self._source(intent)
        if intent.constraints and source is not self.clips:
            from .constraints import begin_constrained

            return begin_constrained(source, intent, seed, self._robot, self._limits)
        rollout = source.begin(intent, seed)
        if self._unitree and source is self._ardy:
            return UnitreeRollout(rollout, self._robot, self._limits, self._unitree)
        return rollout

    def must_generate_whole(self, intent: Intent) -> bool:
        """Whether all its motion must be generated and validated before the robot starts."""
        source = self._source(intent)
        slow = source is self._ardy and self._is_slow
        return source is self.clips or slow or bool(intent.constraints)

    def depends_on_seed(self, intent: Intent) -> bool:
        """Whether another seed gives another motion."""
        return self._source(intent) not in (self.gait, self.clips)

    def is_steerable(self, text: str) -> bool:
        """Whether the text is a lasting walk or a free prompt, which a route can steer."""
        try:
            action = self.describe(text)
        except MotionGenError:
            return False
        travels = action.kind in ("walk", "style", "turn", "prompt")
        return travels and action.lasting and not self._is_slow

    def _source(self, intent: Intent) -> Source:
        if intent.is_clip:
            return self.clips
        if intent.text:
            return self.clips if self.clips.knows(intent.text) else self.model
        strafes = isinstance(intent.route, Course) and intent.route.strafe
        steered = intent.route is not None and not (strafes or self._is_slow or self._unitree)
        return self.model if steered or intent.constraints else self.gait

"""An ARDY checkpoint with a prompt bank, as a source of motion."""

from __future__ import annotations

import time
from functools import cached_property
from pathlib import Path

import numpy as np

from motion_gen.core.intent import Intent, Sampling, Velocity
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.settings import parse

from .. import bundle
from ..source import HISTORY_FRAMES
from ..text.bank import PromptBank
from ..text.prompts import Encoder, PromptLookup
from .engine import Ardy
from .rollout import ArdyRollout
from .settings import ArdySettings


class ArdySource:
    """The `Source` for an ARDY checkpoint. With no text it follows the route or constraints."""

    def __init__(
        self, model: Ardy, prompts: PromptLookup, settings: ArdySettings, name: str
    ) -> None:
        self.model, self.prompts, self.settings, self.name = model, prompts, settings, name
        self.begin(Intent(), 0)  # settings that do not suit the model are reported now

    @classmethod
    def load(
        cls, model: str | Path, settings: ArdySettings | None = None, encoder: Encoder | None = None
    ) -> ArdySource:
        """From a folder or a Hugging Face id. It exports and builds engines: do it disarmed."""
        given = settings or ArdySettings()
        own = PromptBank.of(given.bank)
        engine = Ardy.load(
            model, given.precision, given.device, given.threads or None, given.history_frames
        )
        banks = [own, PromptBank(engine.folder / bundle.BANK)]
        prompts = PromptLookup(banks, engine.config.text_width, encoder)
        return cls(engine, prompts, given, f"{Path(model).name or 'ardy'} on {engine.runs_on}")

    def actions(self) -> list[str]:
        return self.prompts.names()

    def is_waiting_for(self, text: str) -> bool:
        """Whether `begin` must wait for an encoder, which this asks if need be. It never blocks."""
        return bool(text) and self.prompts.is_waiting_for(text)

    def begin(self, intent: Intent, seed: int) -> ArdyRollout:
        blank = np.zeros(self.model.config.text_width, np.float32)
        vector = self.prompts.vector(intent.text) if intent.text else blank
        label = intent.label(intent.text or "move", self.name)
        return ArdyRollout(
            self.model, self._settings_of(intent), vector, seed, label, intent.constraints
        )

    @property
    def step_frames(self) -> int:
        """How many frames each call of a rollout gives."""
        return self.model.config.horizon

    @cached_property
    def step_seconds(self) -> float:
        """How long a call with text and a route takes, measured once on the wall clock."""
        rollout = ArdyRollout(
            self.model, self.settings, np.ones(self.model.config.text_width, np.float32), 0
        )
        frames = max(HISTORY_FRAMES, self.settings.history_frames)
        history = Motion.still(Robot.load().stand(), frames)
        began = time.perf_counter()
        rollout.extend(history, 0, Velocity(0.5))
        return time.perf_counter() - began

    def _settings_of(self, intent: Intent) -> ArdySettings:
        """The settings, overridden by those in `intent.sampling`."""
        usual = Sampling()._asdict()
        given = {
            name: value for name, value in intent.sampling._asdict().items() if value != usual[name]
        }
        given.pop("samples", None)  # the planner's
        return parse(ArdySettings, dict(self.settings) | given)

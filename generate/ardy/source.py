"""An ARDY checkpoint with a prompt bank, as a source of motion."""

from __future__ import annotations

import time
from functools import cached_property
from pathlib import Path

import numpy as np

from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from .. import bundle
from ..source import HISTORY_FRAMES
from ..text.bank import PromptBank
from ..text.prompts import Encoder, Prompts
from .engine import Ardy
from .settings import ArdySettings
from .take import ArdyTake, Tuning


class ArdySource:
    """A `Source`. Without text, the model follows the route or constraints unprompted."""

    def __init__(self, model: Ardy, prompts: Prompts, tuning: Tuning, name: str = "ardy") -> None:
        model.check_sizes(tuning.history_frames, tuning.steps)
        self.model, self.prompts, self.tuning, self.name = model, prompts, tuning, name

    @classmethod
    def load(
        cls, model: str | Path, settings: ArdySettings | None = None, encoder: Encoder | None = None
    ) -> ArdySource:
        """From a folder or a Hugging Face id. It exports and builds engines: do it disarmed."""
        given = settings or ArdySettings()
        engine = Ardy.load(
            model, given.precision, given.device, given.threads or None, given.history_frames
        )
        banks = [PromptBank.of(given.bank), PromptBank(engine.folder / bundle.BANK)]
        prompts = Prompts(banks, engine.config.text_width, encoder)
        guidance = given.text_guidance, given.constraint_guidance
        steps = given.steps or engine.config.num_base_steps
        tuning = Tuning(given.history_frames, steps, guidance, given.speed)
        return cls(engine, prompts, tuning, f"{Path(model).name or 'ardy'} on {engine.runs_on}")

    def actions(self) -> list[str]:
        return self.prompts.names()

    def is_waiting_for(self, text: str) -> bool:
        """Whether `begin` must wait for an encoder, which this asks if need be. It never blocks."""
        return bool(text) and self.prompts.is_waiting_for(text)

    def begin(self, intent: Intent, seed: int) -> ArdyTake:
        blank = np.zeros(self.model.config.text_width, np.float32)
        vector = self.prompts.vector(intent.text) if intent.text else blank
        label = f"{intent.text or 'move'} ({self.name})"
        return ArdyTake(
            self.model, self.tuning, lambda _: vector, seed, label, constraints=intent.constraints
        )

    @property
    def step_frames(self) -> int:
        """How many frames each call of a take gives."""
        return self.model.config.horizon

    @cached_property
    def step_seconds(self) -> float:
        """How long a call with text and a route takes, measured once on the wall clock."""
        vector = np.ones(self.model.config.text_width, np.float32)
        take = ArdyTake(self.model, self.tuning, lambda _: vector, 0, "")
        frames = max(HISTORY_FRAMES, self.tuning.history_frames)
        history = Motion.still(Robot.load().stand(), frames)
        began = time.perf_counter()
        take.extend(history, 0, Velocity(0.5))
        return time.perf_counter() - began

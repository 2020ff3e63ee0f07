"""The built-in model in closed loop with the retargeter, for its benchmark and its tests."""

from __future__ import annotations

import math
from pathlib import Path

from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.generate.builtin.source import SHIPPED, load_builtin
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.stream.generation import FrameRequest, generate_frames
from motion_gen.stream.pipeline import Pipeline


class Runner:
    """Runs single actions from any history, with no planner around them."""

    def __init__(self, profile: str = "full", model: Path = SHIPPED) -> None:
        self.robot = robot = Robot.load()
        self.pipeline = Pipeline(robot, Limits.of(robot, profile))
        self.source = load_builtin(folder=model).within(robot, self.pipeline.limits)
        self.stand = Motion.still(robot.stand(), HISTORY_FRAMES)

    def run(
        self,
        asked: str | Intent,
        seed: int = 0,
        history: Motion | None = None,
        seconds: float | None = None,
    ) -> Motion:
        """The rollout's own frames, unchecked. A lasting one gets 5 s unless `seconds` is given."""
        intent = Intent(asked) if isinstance(asked, str) else asked
        rollout = self.source.begin(intent, seed)
        limit = round(FPS * (seconds or intent.seconds or (5 if rollout.lasting else 30)))
        request = FrameRequest(history or self.stand, 0, intent.route, limit)
        return generate_frames(self.pipeline, rollout, request, math.inf).motion

    def whole(self, history: Motion, motion: Motion) -> Motion:
        """With what came before, and the stop."""
        return self.pipeline.add_stop(Motion.join(history, motion))

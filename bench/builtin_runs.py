"""The built-in model in closed loop with the retargeter, for its benchmark and its tests."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from motion_gen.core.intent import Intent, Route
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.generate.builtin.source import SHIPPED, BuiltinSource
from motion_gen.generate.source import HISTORY_FRAMES, Rollout
from motion_gen.stream.generation import FrameRequest, generate_frames
from motion_gen.stream.pipeline import Pipeline

_TRIES = 3


class Runner:
    def __init__(self, profile: str = "full", model: Path = SHIPPED, tracker: str = "") -> None:
        self.robot = robot = Robot.load()
        self.pipeline = Pipeline(robot, Limits.of(robot, profile), tracker)
        self.source = BuiltinSource(robot, self.pipeline.limits, model)
        self.stand = Motion.still(robot.stand(), HISTORY_FRAMES)

    def run(
        self,
        text: str,
        seed: int = 0,
        history: Motion | None = None,
        seconds: float | None = None,
        route: Route | None = None,
    ) -> Motion:
        """The rollout's own frames, unchecked. A lasting one gets 7 s unless `seconds` is given."""
        rollout = self.source.begin(Intent(text, route), seed)
        limit = round(FPS * (seconds or (7 if rollout.lasting else 30)))
        return generate_frames(
            self.pipeline, rollout, FrameRequest(history or self.stand, 0, route, limit), math.inf
        ).motion

    def midway(self, text: str, rng: np.random.Generator) -> Motion:
        """A history that ends at a random moment of that action."""
        motion = self.run(text, int(rng.integers(2**31)), seconds=rng.uniform(0.6, 2.4))
        return Motion.join(self.stand, motion)

    def whole(self, history: Motion, motion: Motion) -> Motion:
        """With what came before, and the stop."""
        return self.pipeline.add_stop(Motion.join(history, motion))


@dataclass
class SwitchingRun:
    """Like the planner: each step is a proposal that, with its stop, faces the gate and physics."""

    runner: Runner
    proposals: int = 0
    rejections: list[str] = field(default_factory=list)  # of first tries
    given_up: int = 0  # rollouts that were stopped because every try failed
    switches: list[int] = field(default_factory=list)  # the first frame of each rollout
    seams: list[int] = field(default_factory=list)  # and of each step

    def __post_init__(self) -> None:
        self._parts, self._history = [self.runner.stand], self.runner.stand
        self._frames = len(self._history)
        self._snapshot = self.runner.pipeline.validator.standing(self._history.qpos[-1])
        self._stop = self._history[:0]  # the validated way out of the last accepted step
        self._stopped = self._snapshot

    @property
    def motion(self) -> Motion:
        return Motion.join(*self._parts, self._stop)

    def play(self, rollout: Rollout, frames: int) -> None:
        self.switches.append(self._frames)
        began = self._frames
        while (elapsed := self._frames - began) < frames:
            for attempt in range(_TRIES):
                poses = rollout.extend(self._history, elapsed, None)
                if poses is None:
                    return
                new = self.runner.pipeline.retargeter.extend(
                    self._history, poses[: frames - elapsed]
                )
                objection = self._offer(new)
                self.proposals += attempt == 0
                if objection is None:
                    break
                self.rejections += [f"{rollout.label}: {objection}"] * (attempt == 0)
            else:
                self.given_up += 1
                self._append(self._stop)
                self._stop, self._snapshot = self._stop[:0], self._stopped
                return

    def _offer(self, new: Motion) -> str | None:
        """Accepts the frames, or says why not."""
        pipeline = self.runner.pipeline
        whole = self.runner.whole(self._history, new)[len(self._history) - 3 :]
        if violation := pipeline.gate.check_trajectory(Trajectory.of(0, whole)):
            return violation.describe()
        verdict = pipeline.validator.follow(self._snapshot, whole[2:], keep=len(whole) - 2)
        if verdict.violation:
            return verdict.violation.describe()
        self._snapshot, self._stopped = verdict.snapshots[len(new)], verdict.snapshots[-1]
        self._stop = whole[3 + len(new) :]
        self.seams.append(self._frames)
        self._append(new)
        return None

    def _append(self, motion: Motion) -> None:
        self._parts.append(motion)
        self._history = Motion.join(self._history, motion)[-HISTORY_FRAMES:]
        self._frames += len(motion)

"""Training data: the teacher under random commands, so that every move follows every other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from motion_gen.core.intent import STEP_IN_PLACE, Course, Route, Velocity
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.generate.builtin.actions import GAITS, within_reach
from motion_gen.generate.builtin.move_codes import Manner, is_planted
from motion_gen.generate.steering import remaining_path

from .teacher import Teacher

LEAD_FRAMES = 8  # of history, kept before each episode
_KEPT_FRAMES = 32
_SHARES = {"stand": 5.0, "walk": 14.0, "jog": 4.0, "kick": 2.5, "lift_knee": 2.0, "squat": 1.5}


@dataclass(frozen=True, eq=False)
class SampledCommand:
    """A random move, with its timing, manner and route."""

    move: str
    clocks: Array  # the move's own, from the last frame of history on
    manner: Manner
    route: Route | None

    def after(self, frames: int) -> SampledCommand:
        return SampledCommand(self.move, self.clocks[frames:], self.manner, self.route)


@dataclass(frozen=True, eq=False)
class Episode:
    """A command, and the motion with which the teacher answered it."""

    command: SampledCommand
    motion: Motion  # `LEAD_FRAMES` of history, then the teacher's answer


# Does the first frames of a command in the teacher's place.
StudentPolicy = Callable[[Motion, SampledCommand, int], Motion]


class EpisodeSampler:
    """Samples episodes, each starting where the last one ended.

    With a `student_policy`, most show how to recover from where the student's mistakes led
    (DAgger).
    """

    def __init__(
        self,
        teacher: Teacher,
        starts: list[Motion],
        seed: int,
        student_policy: StudentPolicy | None = None,
    ) -> None:
        self._teacher, self._starts, self._student_policy = teacher, starts, student_policy
        self._rng = np.random.default_rng(seed)
        self._names = list(teacher.moves)
        shares = np.array(
            [_SHARES.get(name, 1.8 if name in GAITS else 1.0) for name in self._names]
        )
        self._shares = shares / shares.sum()

    def episodes(self) -> Iterator[Episode]:
        """An endless sequence of episodes."""
        rng, robot = self._rng, self._teacher.robot
        history = stand = Motion.still(robot.stand(), _KEPT_FRAMES)
        move = "stand"
        while True:
            if (luck := rng.random()) < 0.1:
                history = stand
            elif luck < 0.13 and self._starts:
                clip = self._starts[rng.integers(len(self._starts))]
                history = clip[: rng.integers(_KEPT_FRAMES, len(clip))]
            if rng.random() < 0.3:  # the runtime mirrors history for a move on the right side
                history = history.mirrored()
            if move not in GAITS or rng.random() < 0.7:  # otherwise only the route changes
                move = self._names[rng.choice(len(self._names), p=self._shares)]
            if self._teacher.moves[move].kind == "whole body" and not is_planted(history, robot):
                episode, history = self._teach(
                    history, self._command(history, "stand"), settle=True
                )
                yield episode
                if not is_planted(history, robot):
                    continue
            episode, history = self._teach(history, self._command(history, move))
            yield episode

    def _teach(
        self, history: Motion, command: SampledCommand, settle: bool = False
    ) -> tuple[Episode, Motion]:
        """An episode, and the history that the next one starts from."""
        rng, frames = self._rng, len(command.clocks) - 1
        if self._student_policy and frames > 20:
            taken = int(rng.integers(2, frames - 12))
            history = Motion.join(history, self._student_policy(history, command, taken))
            command = command.after(taken)
            if not settle:
                command = SampledCommand(
                    command.move, command.clocks[:21], command.manner, command.route
                )
        answer = self._teacher.perform(
            history, command.move, command.clocks, command.manner, command.route
        )
        whole = Motion.join(history[-_KEPT_FRAMES:], answer)
        episode = Episode(command, whole[_KEPT_FRAMES - LEAD_FRAMES :])
        if settle:
            ends = range(_KEPT_FRAMES + 8, len(whole) + 1, 4)
            end = next((e for e in ends if is_planted(whole[:e], self._teacher.robot)), len(whole))
        else:  # commands also come in the middle of a move
            end = len(whole) - int(rng.integers(len(answer))) * (rng.random() < 0.5)
        return episode, whole[end - _KEPT_FRAMES : end]

    def _command(self, history: Motion, name: str) -> SampledCommand:
        rng, move = self._rng, self._teacher.moves[name]
        size, poise = rng.uniform(-1, 1, 2)
        if move.kind == "gait":
            manner = Manner(size, float(rng.integers(-1, 2)), poise)
            route = None if name == "stand" else self._route(history, name)
            return SampledCommand(
                name, np.zeros(rng.integers(45, 60 if route is None else 90)), manner, route
            )
        manner = Manner(size, max(rng.uniform(-1, 1, 2)) if rng.random() < 0.9 else -1.0, poise)
        first, last, route = 0.0, move.frames + 8.0, None
        if move.kind == "upper body" and rng.random() < 0.22:
            route = self._route(history, "walk")
        if rng.random() < 0.12 and self._teacher.keeps_feet(name):
            first = rng.uniform(0, move.frames - 12)  # as when a late plan's stop has cut in
        if rng.random() < 0.35:  # more beginnings, where the past matters most
            last = min(last, first + 32)
        return SampledCommand(name, np.arange(first, last, manner.rate), manner, route)

    def _route(self, history: Motion, gait: str) -> Route:
        rng, speed = self._rng, GAITS[gait]
        forward = speed * rng.uniform(0.4, 1.7 if gait == "walk" else 1.3)
        left, turn = rng.uniform(-0.28, 0.28), rng.uniform(-1, 1)
        if rng.random() < 0.15:
            headings = rng.normal(0, 0.8) + np.cumsum(np.repeat(rng.normal(0, 0.12, 8), 8))
            points = np.cumsum(0.1 * np.c_[np.cos(headings), np.sin(headings)], axis=0)
            course = Course(Pose2.at(points[-1], headings[-1]), points[:-1])
            return course.moved(Pose2.of(history.qpos[-1]))
        choices = {
            Velocity(forward): 3, Velocity(forward, 0, 0.8 * turn): 3, Velocity(-0.6 * forward): 1,
            Velocity(left=left): 1.3, Velocity(turn=np.copysign(abs(turn) ** 0.4, turn)): 1.3,
            Velocity(forward * rng.uniform(-0.6, 1), left, turn): 2, STEP_IN_PLACE: 0.5,
            Velocity(*rng.normal(0, (0.1, 0.06, 0.2))): 0.8,
        }  # fmt: skip
        shares = np.array(list(choices.values()))
        return within_reach(list(choices)[rng.choice(len(shares), p=shares / shares.sum())], gait)


def route_ahead(route: Route, history: Motion) -> Route:
    """A course without the part that has been walked, as the planner hands it over."""
    if isinstance(route, Velocity):
        return route
    return Course(route.goal, remaining_path(Pose2.of(history.qpos[-1]), route)[:-1], route.strafe)

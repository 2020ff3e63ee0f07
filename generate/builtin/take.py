"""One attempt at a request: which move the network does in each step, and when it is over."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from motion_gen.core.intent import Course, Route, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap

from ..gait import STYLES, Gait
from ..source import HISTORY_FRAMES
from .cues import Manner, is_planted
from .mirror import mirrored_poses, mirrored_route
from .performer import Performer
from .reading import Request
from .repertoire import GAITS, REPEATING, within_reach

_LONGEST_WAIT_FRAMES = 3 * FPS  # for the feet to be planted
_LAST_STEPS_RAD = 0.45  # of a turn, which the gait takes so that it ends square


@dataclass(frozen=True)
class Stage:
    """What every take of one source shares."""

    performer: Performer
    robot: Robot
    gait: Gait
    top_speed: float  # m/s
    top_turn_rate: float  # rad/s
    gentle: bool


class BuiltinTake:
    """A `Take`. Besides its random numbers, it remembers only when and where things began."""

    def __init__(self, stage: Stage, request: Request, route: Route | None, seed: int) -> None:
        self._stage, self._request = stage, request
        self._rng = rng = np.random.default_rng(seed)
        self._left = bool(rng.integers(2)) if request.left is None else request.left
        self._size, self._poise = rng.uniform(-1, 1, 2)
        self._cadence = float(request.pace or rng.integers(-1, 2))
        self._tempo = {-1: -0.6, 0: rng.uniform(0.1, 0.9), 1: 1.0}[request.pace]
        if stage.gentle:
            self._size, self._cadence, self._tempo = min(self._size, 0.0), -1.0, -1.0
        moves = stage.performer.cues.moves
        self._gestures = [
            name
            for name, move in moves.items()
            if move.kind != "gait" and name.partition(":")[0] == request.move
        ]
        rng.shuffle(self._gestures)
        self._starts: list[int] = []  # the frame at which each gesture so far began
        self._origin: Pose2 | None = None
        self._walk = request.move if request.move in GAITS else "walk"
        self.label = f"{request.label} (builtin)"
        travels = request.velocity is not None and not self._gestures and request.turn is None
        self.lasting = travels or request.move in REPEATING
        if isinstance(route, Velocity) and any(route):
            self.lasting = True

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        history, request = history[-HISTORY_FRAMES:], self._request
        if request.turn is not None and route is None and (goal := self._near_goal(history)):
            return self._stage.gait.step(history, Course(goal), STYLES["walk"])
        told = route
        route = self._reachable(request.velocity if told is None else told)
        if gesture := self._gesture(history, elapsed, route):
            return self._step(history, *gesture)
        if route is not None and (told is not None or not self._gestures):
            manner = Manner(self._size, self._cadence, self._poise)
            return self._step(history, self._walk, 0.0, manner, route)
        if self._gestures or (elapsed and self._is_settled(history, elapsed)):
            return None
        return self._step(history, "stand", 0.0, Manner(), None)

    def _gesture(
        self, history: Motion, elapsed: int, route: Route | None
    ) -> tuple[str, float, Manner, Route | None] | None:
        """The move, its clock, its manner and its route; None when no gesture is left to do."""
        if not self._gestures:
            return None
        moves, manner = (
            self._stage.performer.cues.moves,
            Manner(self._size, self._tempo, self._poise),
        )
        in_place = moves[self._gestures[0]].kind == "whole body"
        starts = self._starts = [start for start in self._starts if start < elapsed]
        free = 0.0  # the frame at which the last gesture ended
        if starts:
            name = self._gestures[(len(starts) - 1) % len(self._gestures)]
            free = starts[-1] + moves[name].frames / manner.rate
            if elapsed < free:
                return (
                    name,
                    (elapsed - starts[-1]) * manner.rate,
                    manner,
                    None if in_place else route,
                )
        repeats = self._request.move in REPEATING
        if len(starts) >= (math.inf if repeats else self._request.times):
            return None
        if in_place and repeats and route is not None:
            self.label = f"walk, since it cannot {self._request.label} on the way (builtin)"
            return "walk", 0.0, Manner(self._size, self._cadence, self._poise), route
        if in_place and not self._is_settled(history, elapsed - free):
            return "stand", 0.0, Manner(), None
        starts.append(elapsed)
        name = self._gestures[(len(starts) - 1) % len(self._gestures)]
        return name, 0.0, manner, None if in_place else route

    def _step(
        self, history: Motion, move: str, clock: float, manner: Manner, route: Route | None
    ) -> Poses:
        """The network knows each move on the left. For the right, the world is mirrored."""
        usual = self._request.velocity
        speed = usual.forward if usual and usual.forward > 0 else GAITS[self._walk]
        speed = min(speed, self._stage.top_speed)
        if not self._left:
            history, route = history.mirrored(), route and mirrored_route(route)
        poses = self._stage.performer.step(history, move, clock, manner, route, self._rng, speed)
        return poses if self._left else mirrored_poses(poses)

    def _reachable(self, route: Route | None) -> Route | None:
        """A zero velocity is no route at all."""
        if not isinstance(route, Velocity):
            return route
        if not any(route):
            return None
        stage = self._stage
        return within_reach(route, self._walk, stage.top_speed, stage.top_turn_rate)

    def _is_settled(self, history: Motion, waited: float) -> bool:
        return waited > _LONGEST_WAIT_FRAMES or is_planted(history, self._stage.robot)

    def _near_goal(self, history: Motion) -> Pose2 | None:
        """Where a turn on the spot is to end, once it is nearly there."""
        assert self._request.turn is not None
        here, angle = Pose2.of(history.qpos[-1]), self._request.turn
        self._origin = origin = self._origin or here
        left_rad = angle / 2 - wrap(here.yaw - origin.yaw - angle / 2)
        near = left_rad * math.copysign(1, angle) < _LAST_STEPS_RAD
        return origin @ Pose2(yaw=angle) if near else None

"""A rollout of the built-in model: which move the network does in each step, and when it ends."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Route, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap

from ..gait import STYLES, Gait
from ..language.request import cannot_see
from ..source import HISTORY_FRAMES
from .actions import GAITS, REPEATING, within_reach
from .gesture_sequence import GestureSequence, MovePhase
from .mirror import mirrored_poses, mirrored_route
from .move_codes import Manner, is_planted
from .network import MotionNetwork
from .parser import ParsedPrompt

_LONGEST_WAIT_FRAMES = 3 * FPS  # for the feet to be planted
_CLAPS_S = 0.83, 1.39, 1.95, 2.51  # when the hands meet in one gesture, as it was trained
_LAST_STEPS_RAD = 0.45  # of a turn, which the gait takes so that it ends square


@dataclass(frozen=True)
class RolloutContext:
    """The network, robot and limits that every rollout of one source shares."""

    network: MotionNetwork
    robot: Robot
    gait: Gait
    top_speed: float  # m/s
    top_turn_rate: float  # rad/s
    gentle: bool


class BuiltinRollout:
    """Generates one parsed prompt, eight frames a call.

    Its only state is its random numbers, and when and where its gestures and turns began.
    """

    def __init__(
        self, context: RolloutContext, request: ParsedPrompt, intent: Intent, seed: int
    ) -> None:
        route = intent.route
        self._context, self._request = context, request
        self._rng = rng = np.random.default_rng(seed)
        self._left = bool(rng.integers(2)) if request.left is None else request.left
        self._gait = request.move if request.move in GAITS else "walk"
        self._walking, self._gesturing = _manners(rng, request.pace, context.gentle)
        versions = context.network.move_codes.gestures(request.move)
        rng.shuffle(versions)
        count = math.inf if request.move in REPEATING or intent.said_seconds else request.times
        last_frames = math.inf
        if request.move == "clap" and request.is_counted:
            count, last_frames = _claps(request.times)
        self._gestures = GestureSequence(versions, count, self._gesturing.rate, last_frames)
        self._turned_from: float | None = None  # rad
        self._turned_to: Pose2 | None = None
        if self._gestures.needs_both_legs and request.velocity is not None:
            raise Refused(f"it needs both legs to {request.label.removesuffix(', walking')}")
        if request.place and route is None:
            raise Refused(cannot_see(request.place))
        maker = "builtin" if request.turn is None else "builtin, last steps by gait"
        self.label = intent.label(request.label, maker)
        self.lasting = request.lasting or (isinstance(route, Velocity) and any(route))

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        history, request, gestures = history[-HISTORY_FRAMES:], self._request, self._gestures
        if route is None and request.turn is not None and (goal := self._end_of_turn(history)):
            return self._context.gait.step(history, Course(goal), STYLES["walk"])
        if route is None and elapsed >= request.seconds * FPS:
            return None
        way = self._reachable(request.velocity if route is None else route)

        in_place = gestures.needs_both_legs
        phase = gestures.playing(elapsed)
        if phase is None and gestures.has_more:
            if in_place and way is not None and request.lasting:
                self.label = f"walk, since it cannot {request.label} on the way (builtin)"
                return self._walk(history, way)
            if in_place and not self._is_settled(history, elapsed - gestures.free_from):
                return self._stand(history)
            phase = gestures.start_next(elapsed)
        if phase is not None:
            return self._step(history, phase, self._gesturing, None if in_place else way)

        if gestures.moves:  # they are done, and only the operator's route goes on
            return None if route is None or way is None else self._walk(history, way)
        if way is not None:
            return self._walk(history, way)
        return None if elapsed and self._is_settled(history, elapsed) else self._stand(history)

    def _walk(self, history: Motion, route: Route) -> Poses:
        return self._step(history, MovePhase(self._gait, 0.0), self._walking, route)

    def _stand(self, history: Motion) -> Poses:
        return self._step(history, MovePhase("stand", 0.0), Manner(), None)

    def _step(
        self, history: Motion, phase: MovePhase, manner: Manner, route: Route | None
    ) -> Poses:
        """The network knows each move on the left. For the right, the world is mirrored."""
        usual = self._request.velocity
        speed = usual.forward if usual and usual.forward > 0 else GAITS[self._gait]
        speed = min(speed, self._context.top_speed)
        if not self._left:
            history, route = history.mirrored(), route and mirrored_route(route)
        poses = self._context.network.step(history, *phase, manner, route, self._rng, speed)
        return poses if self._left else mirrored_poses(poses)

    def _reachable(self, route: Route | None) -> Route | None:
        """The route, slowed to what the network can follow; None for a zero velocity."""
        if not isinstance(route, Velocity):
            return route
        if not any(route):
            return None
        return within_reach(route, self._gait, self._context.top_speed, self._context.top_turn_rate)

    def _is_settled(self, history: Motion, waited: float) -> bool:
        return waited > _LONGEST_WAIT_FRAMES or is_planted(history, self._context.robot)

    def _end_of_turn(self, history: Motion) -> Pose2 | None:
        """Where a turn on the spot is to end, once it is nearly there."""
        here, angle = Pose2.of(history.qpos[-1]), self._request.turn or 0.0
        if self._turned_from is None:
            self._turned_from = here.yaw
        to_go = angle / 2 - wrap(here.yaw - self._turned_from - angle / 2)
        if self._turned_to is None and to_go * math.copysign(1, angle) < _LAST_STEPS_RAD:
            self._turned_to = here._replace(yaw=wrap(self._turned_from + angle))
        return self._turned_to


def _claps(times: int) -> tuple[int, float]:
    """The gestures that hold so many claps, and the frames of the last one that are played."""
    whole, rest = divmod(times, len(_CLAPS_S))
    return (whole + 1, _CLAPS_S[rest - 1] * FPS) if rest else (whole, math.inf)


def _manners(rng: np.random.Generator, pace: int, gentle: bool) -> tuple[Manner, Manner]:
    """The `Manner` of walking and that of gesturing. This is most of what a seed changes."""
    size, poise = rng.uniform(-1, 1, 2)
    if gentle:
        return Manner(min(size, 0.0), -1.0, poise), Manner(min(size, 0.0), -1.0, poise)
    cadence = float(pace or rng.integers(-1, 2))
    tempo = {-1: -0.6, 0: rng.uniform(0.1, 0.9), 1: 1.0}[pace]
    return Manner(size, cadence, poise), Manner(size, tempo, poise)

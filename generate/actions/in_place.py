"""The rollout of an action that stays in one place: a gesture, an exercise or a dance."""

from __future__ import annotations

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Route
from motion_gen.core.joints import ARMS, FEET, FPS, STAND, WAIST
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

from ..ardy.stepper import Stepper
from ..gait import Gait, Style
from .counting import gauge, stroke_ends
from .spec import ActionSpec

_LONGEST_HALT_S, _LONGEST_RELAXING_S, _LONGEST_STROKE_S = 4.0, 2.0, 8.0
_HOME_M = 0.3  # from further away than this, it walks back when it is done
_AFTER_LANDING_FRAMES = 5
_SHOWY_JOINTS = [*range(WAIST.start, WAIST.stop), *(a.start + i for a in ARMS for i in (0, 1, 3))]
_RELAXED_RAD, _RELAXED_HEIGHT_M = 0.25, 0.75


class Stage(Enum):
    """What an action in one place goes through."""

    HALTING = auto()  # the gait brings the feet together
    PLAYING = auto()  # the model is given the prompt
    RELAXING = auto()  # the model returns to the stand
    RETURNING = auto()  # the gait walks back to where the action began
    OVER = auto()


class _Phase(NamedTuple):
    stage: Stage
    since: int  # the frame of the rollout at which it began
    done: int = 0  # repetitions before it


class InPlaceRollout:
    """Halts, plays the prompt until it has been done often enough, and returns to the stand.

    A model that is prompted in mid-stride may walk on, so it is prompted only from planted feet,
    and taken off whenever the pelvis strays beyond the action's room.
    """

    def __init__(
        self,
        spec: ActionSpec,
        label: str,
        playing: Stepper,
        relaxing: Stepper | None,
        gait: Gait,
        robot: Robot,
    ) -> None:
        """`relaxing` is the prompt to stand. Without one, the gait's stop does that."""
        self.label, self.lasting = label, spec.lasting
        self._spec, self._traits = spec, spec.action.traits
        self._playing, self._relaxing, self._gait, self._robot = playing, relaxing, gait, robot
        self._phases = [_Phase(Stage.HALTING, 0)]
        self._home = Pose2()
        self._gauged = np.zeros(0)  # the stroke's gauge on each frame of the rollout

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        while self._phases[-1].since > elapsed:  # the planner has gone back to an earlier frame
            self._phases.pop()
        acts = {
            Stage.HALTING: self._halt,
            Stage.PLAYING: self._play,
            Stage.RELAXING: self._relax,
            Stage.RETURNING: self._return,
        }
        while (phase := self._phases[-1]).stage is not Stage.OVER:
            result = acts[phase.stage](history, elapsed, phase)
            if isinstance(result, Poses):
                return result
            self._phases.append(result)
        return None

    def tone_down(self) -> bool:
        """Not a gesture, which the legs have no part in, nor a stroke, which might not count."""
        may_shrink = self._traits.kind != "gesture" and self._traits.stroke is None
        is_playing = self._phases[-1].stage is Stage.PLAYING
        return may_shrink and is_playing and self._playing.tone_down()

    def _halt(self, history: Motion, elapsed: int, phase: _Phase) -> Poses | _Phase:
        if not _is_planted(history, self._robot) and elapsed < phase.since + _LONGEST_HALT_S * FPS:
            stop = self._gait.stop(history)
            aloft = np.flatnonzero(~stop.contacts.all(axis=1))
            return stop[: aloft.max(initial=0) + _AFTER_LANDING_FRAMES]
        if len(self._phases) == 1:
            self._home = Pose2.of(history.qpos[-1])
        stage = Stage.PLAYING if phase.done < self._spec.times else Stage.RELAXING
        return _Phase(stage, elapsed, phase.done)

    def _play(self, history: Motion, elapsed: int, phase: _Phase) -> Poses | _Phase:
        spec, traits, played = self._spec, self._traits, elapsed - phase.since
        ends = [] if self.lasting else self._stroke_ends(phase.since, elapsed)
        done, is_down = phase.done + len(ends), history.contacts[-1]
        if done >= spec.times and is_down.any():
            return _Phase(Stage.RELAXING, elapsed, done)
        if played and self._strayed_m(history) > traits.room_m * (1 if is_down.all() else 1.5):
            return _Phase(Stage.RETURNING, elapsed, done + (not traits.stroke))
        if self.lasting:
            return self._playing.step(history, played)
        if traits.stroke is None:
            left = round(traits.seconds / spec.tempo * FPS) - played
            if left <= 0:
                return _Phase(Stage.RELAXING, elapsed, done + 1)
            return self._playing.step(history, played)[:left]

        if (played - max(ends, default=0)) * spec.tempo > _LONGEST_STROKE_S * FPS:
            raise Refused(f"the model stalled in {spec.label}, after {done} of them")
        poses = self._playing.step(history, played)
        self._gauged = np.r_[self._gauged_until(elapsed), gauge(traits.stroke, poses)]
        last = self._stroke_ends(phase.since, len(self._gauged))[len(ends) :]
        last = last[int(spec.times) - done - 1 :] if done < spec.times else []
        return poses[: last[0] + 1 - played] if last else poses

    def _relax(self, history: Motion, elapsed: int, phase: _Phase) -> Poses | _Phase:
        seconds = (elapsed - phase.since) * self._spec.tempo / FPS
        if not seconds or (seconds < _LONGEST_RELAXING_S and not _is_relaxed(history)):
            return self._relaxing.step(history) if self._relaxing else self._gait.stop(history)
        if self._strayed_m(history) > _HOME_M and self._traits.room is None:
            return _Phase(Stage.RETURNING, elapsed, phase.done)
        return self._next(elapsed, phase.done)

    def _return(self, history: Motion, elapsed: int, phase: _Phase) -> Poses | _Phase:
        step = self._gait.step(history, Course(self._home, strafe=True), Style())
        return step or self._next(elapsed, phase.done)

    def _next(self, elapsed: int, done: int) -> _Phase:
        return _Phase(Stage.HALTING if done < self._spec.times else Stage.OVER, elapsed, done)

    def _strayed_m(self, history: Motion) -> float:
        return math.dist(history.qpos[-1, :2], self._home[:2])

    def _stroke_ends(self, since: int, until: int) -> list[int]:
        stroke = self._traits.stroke
        return stroke_ends(stroke, self._gauged_until(until)[since:]) if stroke else []

    def _gauged_until(self, frame: int) -> np.ndarray:
        """Frames that were not gauged, because the gait made them, are NaN and count nothing."""
        return np.r_[self._gauged[:frame], np.full(max(frame - len(self._gauged), 0), np.nan)]


def _is_planted(history: Motion, robot: Robot) -> bool:
    """Whether both feet are down, roughly side by side, and the pelvis is slow."""
    if not history.contacts[-2:].all():
        return False
    left, right = robot.link_poses(history.qpos[-1:])[0][0, FEET, :2]
    ahead, apart = Pose2(yaw=-Pose2.of(history.qpos[-1]).yaw).move_points(left - right)
    speed = FPS * math.dist(history.qpos[-1, :2], history.qpos[-2, :2])
    return bool(abs(ahead) < 0.1 and 0.16 < apart < 0.33 and speed < 0.2)


def _is_relaxed(history: Motion) -> bool:
    is_upright = history.contacts[-1].all() and history.qpos[-1, 2] > _RELAXED_HEIGHT_M
    bent = np.abs(history.joints[-1] - STAND)[[0, *_SHOWY_JOINTS]].max()
    return bool(is_upright and bent < _RELAXED_RAD)

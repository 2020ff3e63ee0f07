"""Turning a fitted clip into motion, a piece at a time, from whatever the robot is doing."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.joints import UPPER_BODY
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.poses import Poses
from motion_gen.retarget import Retargeter
from motion_gen.retarget.cleaning import smoothed

from ..source import HISTORY_FRAMES
from . import entry
from .fitting import Fitted
from .frames import blended
from .plain_steps import AHEAD_FRAMES, PlainSteps, frames_to_reach, velocity_along

_PIECE_FRAMES, _FORESEEN_FRAMES = 30, 8  # the retargeter is shown a little more than is kept
_BLEND_FRAMES = 10
_READY_FRAMES = 10  # arms that can reach the clip's this soon need not be waited for


class Piece(NamedTuple):
    """About a second of motion."""

    motion: Motion
    wanted: Poses
    frames: NDArray[np.int64]  # of the fitted clip, for each of the motion's
    placement: Pose2 | None = None  # of the clip on the floor; None on plain steps

    def part(self, rows: slice) -> Piece:
        return Piece(self.motion[rows], self.wanted[rows], self.frames[rows], self.placement)

    def then(self, later: Piece) -> Piece:
        motion, wanted = (
            Motion.join(self.motion, later.motion),
            Poses.join(self.wanted, later.wanted),
        )
        return Piece(motion, wanted, np.r_[self.frames, later.frames], later.placement)


class Player:
    """It keeps no state: each piece follows from the history, and from the piece before."""

    def __init__(self, fitted: Fitted, retargeter: Retargeter, steps: PlainSteps) -> None:
        self.fitted, self._retargeter, self._steps = fitted, retargeter, steps
        self._robot, self._upper = retargeter.robot, steps.upper_body(fitted.poses, fitted.path)

    def opening(self) -> Piece:
        """The clip's first frame in its own place, after a history that arrives there."""
        poses = self.fitted.poses
        if not self.fitted.plain[:_FORESEEN_FRAMES].any():
            start, placement = self._retargeter.begin(poses), ORIGIN
        else:
            stand = self._robot.stand(Pose2(*self.fitted.path[0]))
            stand[7:][UPPER_BODY] = self._upper[0]
            start = self._retargeter.begin(Poses.of(Motion.still(stand, 1), self._robot))
            start, placement = Motion.still(start.qpos[-1], HISTORY_FRAMES), None
        return Piece(start, Poses.of(start, self._robot), np.zeros(len(start), int), placement)

    def after(self, history: Motion, piece: Piece) -> Piece | None:
        """The piece that follows one with which `history` ends; None at the clip's end."""
        frame = int(piece.frames[-1])
        if frame + 1 >= len(self.fitted):
            return None
        if piece.placement is not None and not self.fitted.plain[frame + 1]:
            return self._own(history, frame, piece.placement)
        return self._off_plain_steps(history, frame)

    def entering(self, history: Motion, frame: int) -> Piece:
        """The piece that takes up the clip at `frame`, after a history that is not the clip's."""
        way_in, upper = entry.way_in(self.fitted, frame), self._upper[frame : frame + 1]
        if way_in and way_in.landing is None:  # that entry brings the arms as well
            return self._joining(history, frame, way_in)
        piece = self._piece(history, self.fitted.poses[:0], frame)
        waiting = frames_to_reach(history, upper[0]) - _READY_FRAMES
        while len(piece.motion) < waiting and history.contacts[-_BLEND_FRAMES:].all():
            past = Motion.join(history, piece.motion)
            piece = piece.then(self._piece(past, self._steps.step(past, None, upper), frame))
        return piece.then(self._off_plain_steps(Motion.join(history, piece.motion), frame))

    def _off_plain_steps(self, history: Motion, frame: int) -> Piece:
        """Onto the clip's own legs if there is a way in, or else one more plain step."""
        way_in = entry.way_in(self.fitted, frame)
        return self._joining(history, frame, way_in) if way_in else self._plain(history, frame)

    def _own(self, history: Motion, frame: int, placement: Pose2, blend: bool = False) -> Piece:
        """On the clip's own legs, from the frame after `frame` to where plain steps begin."""
        last = len(self.fitted) - 1
        plain = self.fitted.plain[frame + 1 : frame + 1 + _PIECE_FRAMES]
        count = max(int(np.r_[plain, True].argmax()), 1)
        frames = (frame + np.arange(count + _FORESEEN_FRAMES + 1)).clip(max=last)
        poses = self.fitted.poses[frames].moved(placement)
        past = Poses.of(history[-2:], self._robot) if blend else None
        poses = blended(past, poses, _BLEND_FRAMES) if past else poses[1:]
        motion = self._retargeter.extend(history, poses)[:count]
        return Piece(motion, poses[:count], frames[1 : count + 1], placement)

    def _plain(self, history: Motion, frame: int) -> Piece:
        route = velocity_along(self.fitted.path[frame:])
        poses = self._steps.step(history, route, self._upper[frame : frame + AHEAD_FRAMES + 1])
        poses = poses[: max(len(self.fitted) - 1 - frame, 1)]
        frames = (frame + 1 + np.arange(len(poses))).clip(max=len(self.fitted) - 1)
        return Piece(self._retargeter.extend(history, poses), poses, frames)

    def _joining(self, history: Motion, frame: int, way_in: entry.WayIn) -> Piece:
        if way_in.landing is None:
            lead_in = self._to_a_stand(history, frame, way_in.frame)
        else:
            lead_in = self._running_up(history, frame, way_in.frame, way_in.landing)
        assert lead_in.placement is not None
        past = Motion.join(history, lead_in.motion)
        return lead_in.then(self._own(past, way_in.frame, lead_in.placement, blend=True))

    def _to_a_stand(self, history: Motion, frame: int, way_in: int) -> Piece:
        piece = self._piece(history, self.fitted.poses[:0], frame)
        if legs := entry.stepping_to_a_stand(self._steps.gait, history):
            poses = self._steps.carrying(legs, history, self._upper[frame : way_in + 1])
            piece = self._piece(history, poses, frame)
        past = Motion.join(history, piece.motion)
        first = self._retargeter.begin(self.fitted.poses[way_in : way_in + 1])[1:]
        poses, placement = entry.from_stand(self._robot, past.qpos[-1], first)
        last_two = Poses.of(past[-2:], self._robot)
        poses = blended(last_two, Poses.join(last_two[1:], poses), _BLEND_FRAMES)
        return piece.then(self._piece(past, poses, frame))._replace(placement=placement)

    def _running_up(self, history: Motion, frame: int, way_in: int, side: int) -> Piece:
        path = self.fitted.path[way_in:]
        legs = entry.run_up(self._steps.gait, self._retargeter, history, path, side, way_in - frame)
        frames = np.linspace(frame, way_in, len(legs) + 1).round().astype(int)
        poses = self._steps.carrying(legs, history, smoothed(self._upper[frames], 1.0))
        motion = self._retargeter.extend(history, poses)
        placement = entry.after_landing(
            Poses.of(motion[-1:], self._robot), self.fitted, way_in, side
        )
        return Piece(motion, poses, frames[1:], placement)

    def _piece(self, history: Motion, poses: Poses, frame: int) -> Piece:
        """Poses during which the clip waits at `frame`."""
        return Piece(self._retargeter.extend(history, poses), poses, np.full(len(poses), frame))

"""The teacher: performs any move from any state, from the gait, the gestures and the dances.

It reads all that it needs from the history, so it can also correct the network's own motion.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np

from motion_gen.core.intent import Route
from motion_gen.core.joints import ARMS, FEET, FPS, STAND, WAIST, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.rotations import euler_to_quat, quat_to_euler, wrap
from motion_gen.generate.builtin.actions import GAITS
from motion_gen.generate.builtin.move_codes import Manner, Move
from motion_gen.generate.gait import STYLES, Gait, Style
from motion_gen.retarget import Retargeter

from .gestures import gesture, upper_body_gestures, whole_body_gestures

_UPPER = slice(7 + WAIST.start, None)  # the waist and arms, in a qpos row
_SPRING_PER_S = 6.0  # how fast one move's posture gives way to the next one's
_STYLES = STYLES | {
    "jog": Style(1.1, 7, 0, 0.09, crouch=0.045, bounce=0.012, lean=0.14, arm_swing=1.2, elbow=-1.1),
    "zombie": Style(0.25, 15, 4, 0.055, lean=0.08, arm_swing=0.4, elbow=0.4, shoulder=-1.6,
                    limp=0.5),
    "old": Style(0.2, 12, 4, 0.05, crouch=0.05, lean=0.55, arm_swing=0.5, elbow=-0.45,
                 shoulder=-0.1),
    "strut": Style(0.6, 13, 2, 0.09, bounce=0.01, lean=-0.12, arm_swing=2.0, elbow=-0.45),
    "carry": Style(0.45, 11, 2, 0.065, crouch=0.015, arm_swing=0.0, elbow=-0.85, shoulder=-0.5),
}  # fmt: skip


class Teacher:
    """The procedural controller that the network imitates. `moves` lists what it can do."""

    def __init__(self, retargeter: Retargeter, dances: dict[str, Motion]) -> None:
        self.robot, self._retargeter, self._dances = retargeter.robot, retargeter, dances
        self._gait = Gait(self.robot, retargeter.limits)
        self.moves: dict[str, Move] = {}
        row = 0
        for kind, names in (
            ("gait", ["stand", *GAITS]),
            ("upper body", upper_body_gestures()),
            ("whole body", [*whole_body_gestures(), *dances]),
        ):
            for name in names:
                frames = 0 if kind == "gait" else len(self._clip(name, Manner())) - 1
                self.moves[name] = Move(kind, frames, row)  # type: ignore[arg-type]
                row += self.moves[name].knots

    def perform(
        self, history: Motion, move: str, clocks: Array, manner: Manner, route: Route | None
    ) -> Motion:
        """The frames after `history`. `clocks` are the move's own, from history's last frame on."""
        kind = self.moves[move].kind
        if kind == "whole body":
            wanted = self._in_place(history, self._clip(move, manner), clocks)
        else:
            style = _style(move if move in GAITS else "walk", manner, plain=kind != "gait")
            wanted = self._stepping(history, len(clocks) - 1, style, route)
            if kind == "upper body":
                _overlay(wanted.qpos, self._clip(move, manner), clocks)
            rows = np.vstack([history.qpos[-2:], wanted.qpos])[:, _UPPER]
            wanted.qpos[:, _UPPER] = _sprung(rows[:2], rows[2:])
        return self._retargeter.extend(history, Poses.of(wanted[1:], self.robot))

    def keeps_feet(self, move: str) -> bool:
        """Whether a gesture never lifts a foot, and so can be joined at any moment."""
        return bool(self._clip(move, Manner()).contacts.all())

    def _clip(self, move: str, manner: Manner) -> Motion:
        if move in self._dances:
            return self._dances[move]
        return gesture(self.robot, move, manner.size, manner.poise)

    def _stepping(self, history: Motion, frames: int, style: Style, route: Route | None) -> Motion:
        """The gait from history's last frame on, as if the upper body had been the gait's too."""
        motion = history[np.arange(-min(len(history), 32), 0)]
        motion.qpos[:, _UPPER] = _rest_pose(Style() if route is None else style)[WAIST.start :]
        first = len(motion) - 1
        while len(motion) <= first + frames:
            poses = None if route is None else self._gait.step(motion, route, style)
            if poses is None:
                motion = Motion.join(
                    motion, self._retargeter.extend(motion, self._gait.stop(motion))
                )
                break
            motion = Motion.join(motion, self._retargeter.extend(motion, poses))
        return motion[np.minimum(first + np.arange(frames + 1), len(motion) - 1)]

    def _in_place(self, history: Motion, clip: Motion, clocks: Array) -> Motion:
        """The clip, set down between the feet and entered from the history."""
        wanted = clip.at(clocks)
        wanted = wanted.moved(
            self._stance(history.qpos[-1]) @ self._stance(wanted.qpos[0]).inverse()
        )
        rows = np.vstack([history.qpos[-2:], wanted.qpos])
        curves = np.c_[rows[:, :3], np.unwrap(quat_to_euler(rows[:, 3:7]), axis=0), rows[:, 7:]]
        curves = _sprung(curves[:2], curves[2:])
        qpos = np.c_[curves[:, :3], euler_to_quat(*curves[:, 3:6].T), curves[:, 6:]]
        return Motion(qpos, wanted.contacts)

    def _stance(self, row: Array) -> Pose2:
        positions, rotations = (part[0, FEET] for part in self.robot.link_poses(row[None]))
        left, right = np.arctan2(rotations[:, 1, 0], rotations[:, 0, 0])
        return Pose2.at(positions.mean(axis=0), left + wrap(right - left) / 2)


@lru_cache(maxsize=8)
def _style(name: str, manner: Manner, plain: bool) -> Style:
    """Under a gesture the walk is `plain`: the manner is the gesture's alone."""
    style = _STYLES[name]
    size, tempo, poise = Manner() if plain else manner
    return replace(
        style,
        speed=GAITS[name],
        step_frames=style.step_frames - round(tempo),
        lift=style.lift * (1 + 0.2 * size),
        arm_swing=style.arm_swing * (1 + 0.5 * size),
        elbow=style.elbow + 0.2 * poise,
        lean=style.lean - 0.05 * poise,
    )


def _rest_pose(style: Style) -> Array:
    joints = STAND.copy()
    joints[WAIST.start + 2] += style.lean / 2
    for arm in ARMS:
        joints[[arm.start, arm.start + 3]] += style.shoulder, style.elbow
    return joints


def _overlay(qpos: Array, clip: Motion, clocks: Array) -> None:
    """Adds a gesture to the waist and arms. An arm stops swinging as the gesture takes it."""
    change = clip.at(clocks).joints - STAND
    joints = qpos[:, 7:]
    joints[:, WAIST] += change[:, WAIST]
    for arm in ARMS:
        swing = np.exp(-4 * (change[:, arm] ** 2).sum(axis=1, keepdims=True))
        joints[:, arm] = STAND[arm] + change[:, arm] + swing * (joints[:, arm] - STAND[arm])


def _sprung(past: Array, wanted: Array) -> Array:
    """`wanted`, whose first row is for the moment of `past[-1]`, reached by a damped spring.

    Unlike a timed blend, a spring needs no memory of when it began, which the network lacks.
    """
    decay = np.exp(-_SPRING_PER_S / FPS)
    now, before = past[1] - wanted[0], past[0] - (2 * wanted[0] - wanted[1])
    frames = np.arange(len(wanted))[:, None]
    return wanted + (now + (now - before * decay) * frames) * decay**frames

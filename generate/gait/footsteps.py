"""Where and when the feet go next, read from the end of any motion."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.g1 import ANKLE_HEIGHT_M, SOLE
from motion_gen.core.intent import Course, Route, Velocity
from motion_gen.core.joints import FEET, FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_multiply, quat_to_matrix

from ..steering import aim, recent_velocity, remaining_path, travel
from .style import Style

PENDULUM_RATE = 3.7  # 1/s: sqrt(g / height of the centre of mass)
_STRIDE_CHANGE_M = 0.2  # from one step to the next
_OUT_M, _IN_M, _BACK_M = 0.22, 0.03, 0.3  # a foot's reach from its place in the stand
_OUT_RAD, _IN_RAD = 0.6, 0.2
_TOE_M, _HEEL_M = 0.07, 0.04  # how far along a foot the weight may press
_LONG_STRIDE_M = 0.38
_LONGEST_SWING_FRAMES = 14
_LOWEST_STEP_M, _RISING_FRAMES_PER_M = 0.58, 90  # a lower pelvis rises before a foot lifts
_SHIFT_FRAMES = 6  # to move the weight onto one foot from a stand
_SHIFTED_M = 0.074  # from the foot, at which the weight counts as on it
_RAISED_M = 0.15
_SQUARE = Pose2(0.04, 0.045, 0.2)  # how far apart the feet's bases may be in a stand
_SPLAYED = Pose2(0.15, 0.15, 1.0)  # and after a crouch, from which a step would come too late
_FOOT_SPEED_M_S = 1.3  # mean, when a swing must be finished in a hurry


def foot_angles(rotations: Array) -> Array:
    """Roll, pitch and yaw, pitch applied first: a foot on its toes may pitch beyond upright."""
    across, up = rotations[..., 1], rotations[..., 2, :]
    roll, yaw = np.arcsin(across[..., 2].clip(-1, 1)), np.arctan2(-across[..., 0], across[..., 1])
    return np.stack([roll, np.arctan2(-up[..., 0], up[..., 2]), yaw], axis=-1)


def foot_rotations(angles: Array) -> Array:
    """The inverse of `foot_angles`."""
    roll, pitch, yaw = np.moveaxis(angles, -1, 0)
    return quat_to_matrix(quat_multiply(euler_to_quat(roll, 0, yaw), euler_to_quat(0, pitch, 0)))


class Footstep(NamedTuple):
    """One step of a foot (0 left, 1 right) to the floor pose `target`.

    The foot is in the air strictly between the frames `lift` and `land`. The last frame of history
    is 0.
    """

    side: int
    lift: int
    land: int
    target: Pose2


@dataclass(frozen=True, eq=False)
class Stance:
    """The state of the feet and the pelvis at the end of a motion, which stepping starts from."""

    feet: Array  # (2 frames, 2 feet, 6): xyz and roll, pitch, yaw in the last two frames
    flat: tuple[Pose2, Pose2]  # each foot laid flat about its lowest corner
    aloft: tuple[int, int]  # frames that each foot has been in the air
    since_landing: int  # frames that both have been down
    pelvis: Pose2
    height: float  # m, of the pelvis
    velocity: Velocity
    capture: Array  # (2,), m: the capture point, over which the pelvis could come to rest

    @classmethod
    def of(cls, history: Motion, robot: Robot) -> Stance:
        positions, rotations = (part[:, FEET] for part in robot.link_poses(history.qpos[-2:]))
        angles = np.unwrap(foot_angles(rotations), axis=0)
        flat = []
        for side in range(2):
            corners = positions[1, side] + SOLE @ rotations[1, side].T
            lowest = int(corners[:, 2].argmin())
            corner = Pose2.at(corners[lowest], angles[1, side, 2])
            flat.append(corner @ Pose2(*-SOLE[lowest, :2]))
        left, right = (_run_length(~history.contacts[:, side]) for side in range(2))
        before, now = history.qpos[-2:, :2]
        return cls(
            np.concatenate([positions, angles], axis=-1),
            (flat[0], flat[1]),
            (left, right),
            _run_length(history.contacts[:, 0] & history.contacts[:, 1]),
            Pose2.of(history.qpos[-1]),
            float(history.qpos[-1, 2]),
            recent_velocity(history, 4),
            now + (now - before) * FPS / PENDULUM_RATE,
        )


class FootstepPlanner:
    """Chooses footsteps that follow a route and keep the robot balanced.

    `homes` are the feet's poses relative to the pelvis in the stand. A foot's *base* is where the
    pelvis would stand beside it. A *move* leads from the standing foot's base to the landing
    foot's.
    """

    def __init__(self, robot: Robot, limits: Limits) -> None:
        feet = robot.link_poses(robot.stand()[None])[0][0, FEET]
        self.homes = [Pose2(x, y) for x, y, _ in feet]
        self._max_foot_speed = limits.foot_speed
        # The pelvis's peaks within a step exceed its mean.
        self._max_speed, self._max_turn = 0.6 * limits.speed, min(1.0, limits.turn_rate / 2.5)

    def base(self, side: int, foot: Pose2) -> Pose2:
        return foot @ self.homes[side].inverse()

    def steps(self, stance: Stance, route: Route, style: Style, most: int) -> list[Footstep]:
        """Up to `most` steps; fewer, or none, if the feet come to stand where the route ends."""
        feet = list(stance.flat)
        apart = _SPLAYED if stance.height < _LOWEST_STEP_M else _SQUARE
        if (
            not any(stance.aloft)
            and self._is_done(feet, route, apart)
            and self._is_balanced(stance)
        ):
            return []
        side, land = self._first_step(stance, route, style)
        seconds, is_stop = style.step_frames / FPS, route == Velocity()
        stride = stance.velocity.forward * seconds
        steps: list[Footstep] = []
        while len(steps) < most:
            base = self.base(1 - side, feet[1 - side])
            move = self._wanted_move(base, side, route, style, stride)
            swing = style.step_frames_of(side) - style.double_support_frames
            if steps and abs(stride) > _LONG_STRIDE_M:  # or the leg could not reach back to it
                swing = max(swing, land - steps[-1].land)
            lift = max(land - swing, 0)
            if len(steps) < 2 and stance.aloft[side]:
                lift = -stance.aloft[side]
            if not steps and stance.aloft[side]:
                move, land = self._finish_swing(stance, side, base, move, land, seconds, is_stop)
            elif not steps:
                land = max(land, swing)
                move = self._catching(stance, base, move, land, seconds)
            if not all(stance.aloft) or steps:
                move = self._reachable(move, side)
            feet[side] = base @ move @ self.homes[side]
            steps.append(Footstep(side, lift, land, feet[side]))
            slowed = math.copysign(max(abs(stride) - _STRIDE_CHANGE_M / 2, 0.0), stride)
            side, stride = 1 - side, max(move.x, slowed, key=abs) if len(steps) == 1 else move.x
            if self._is_done(feet, route) and (len(steps) > 1 or not stance.aloft[side]):
                break
            land += style.step_frames_of(side)
        return steps

    def _first_step(self, stance: Stance, route: Route, style: Style) -> tuple[int, int]:
        """Which foot lands next, and when."""
        if any(stance.aloft):
            side = int(stance.aloft[1] > stance.aloft[0])
            swing = style.step_frames_of(side) - style.double_support_frames
            left = swing - stance.aloft[side]
            return side, max(1, min(left, 3) if all(stance.aloft) else left)
        # How far the weight is heading from the middle towards the left foot.
        left_foot, right_foot = (np.array(foot[:2]) for foot in stance.flat)
        half_m = max(float(np.linalg.norm(left_foot - right_foot)) / 2, 0.09)
        across = (left_foot - right_foot) / (2 * half_m)
        weight_m = float((stance.capture - (left_foot + right_foot) / 2) @ across)
        wanted = aim(stance.pelvis, route, style.speed)
        rightwards = wanted.left + 0.2 * wanted.turn < 0
        side = int(weight_m > 0 if abs(weight_m) > 0.015 else rightwards)
        unshifted = max(0.0, 1 - abs(weight_m) / (half_m - _SHIFTED_M))
        shift = round(_SHIFT_FRAMES * half_m / self.homes[0].y * unshifted)
        support = style.double_support_frames
        rising = math.ceil((_LOWEST_STEP_M - stance.height) * _RISING_FRAMES_PER_M)
        wait = max(shift, rising, support + 1 - stance.since_landing, 0)
        return side, wait + style.step_frames_of(side) - support

    def _wanted_move(
        self, base: Pose2, side: int, route: Route, style: Style, stride: float
    ) -> Pose2:
        """From the base of the standing foot to that of the landing one."""
        seconds, outward = style.step_frames / FPS, 1 - 2 * side
        wanted = aim(base, route, style.speed, seconds)
        turn = _clip(wanted.turn, -self._max_turn, self._max_turn)
        excess = max(math.hypot(wanted.forward, 1.5 * wanted.left) / self._max_speed, 1.0)
        x, y, yaw = travel(Velocity(wanted.forward / excess, wanted.left / excess, turn), seconds)
        if isinstance(route, Course):
            goal = base.to(route.goal)
            ahead = remaining_path(base, route)
            length = np.linalg.norm(np.diff(ahead, axis=0), axis=1).sum()
            if length < 0.2 and self._reachable(goal, side) == goal:
                x, y, yaw = goal
            else:
                y *= 2 if y * outward > 0 and abs(goal.y) > 2 * abs(y) else 1
        else:  # the foot that moves inwards has little room, so the other makes up for it
            y += outward * max(y * outward - _IN_M, 0.0)
            yaw += outward * max(yaw * outward - _IN_RAD, 0.0)
        swing_s = (style.step_frames - style.double_support_frames) / FPS
        longest = min(0.42 + 0.1 * (style.double_support_frames == 0),
                      0.8 * self._max_foot_speed * swing_s / math.pi)  # fmt: skip
        x = _clip(_clip(x, -longest, longest), stride - _STRIDE_CHANGE_M, stride + _STRIDE_CHANGE_M)
        return Pose2(x, y, yaw)

    def _catching(
        self, stance: Stance, base: Pose2, move: Pose2, land: int, seconds: float
    ) -> Pose2:
        """The move, limited to where the foot can stop the pelvis from falling.

        The pelvis is a linear inverted pendulum, whose capture point ξ = x + ẋ / ω leaves the
        centre of pressure p as ξ(t) = p + (ξ(0) − p) exp(ω t), with ω = `PENDULUM_RATE`.
        """
        forward, left, _ = stance.velocity
        ahead_s = land / FPS
        now = base.to(stance.pelvis @ Pose2(forward / PENDULUM_RATE))
        coasting = base.to(
            stance.pelvis @ Pose2(forward * (ahead_s + 1 / PENDULUM_RATE), 0.5 * left * ahead_s)
        )
        # Pressing on the toe or the heel until then moves the capture point a long way.
        growth = math.exp(PENDULUM_RATE * ahead_s)
        braked = min(_TOE_M + (now.x - _TOE_M) * growth, coasting.x)
        pushed = max(-_HEEL_M + (now.x + _HEEL_M) * growth, coasting.x)
        # A further step may take up some of it.
        further = move.x / math.expm1(PENDULUM_RATE * seconds)
        x = _clip(
            move.x, braked - max(further, 0.0) - _TOE_M, pushed - min(further, 0.0) + 2 * _HEEL_M
        )
        return Pose2(x, _clip(move.y, coasting.y - 0.2, coasting.y + 0.25), move.yaw)

    def _finish_swing(
        self,
        stance: Stance,
        side: int,
        base: Pose2,
        move: Pose2,
        land: int,
        seconds: float,
        is_stop: bool,
    ) -> tuple[Pose2, int]:
        """The move and the landing frame for a foot that is already in the air.

        Late in a swing it lands near where it was going, unless balance needs it further on. A
        raised foot, as in a kick, is brought back.
        """
        before, now = stance.feet[:, side]
        x, y, _, _, _, yaw = now + (now - before) * min(land, 6) * 0.4
        natural = base.to(self.base(side, Pose2(x, y, yaw)))
        height = now[2] - ANKLE_HEIGHT_M
        falling = _frames_to_lower(height)
        committed = 0.0 if height > _RAISED_M else float(ease((5 - land) / 4))
        wanted = Pose2(*(a + committed * (b - a) for a, b in zip(move, natural, strict=True)))
        keeping_up = min(2 * math.hypot(*stance.velocity[:2]), 0.6 * self._max_foot_speed)
        keeping_up = keeping_up if is_stop else 0.0  # a walk has later steps for that
        swinging = 0.7 * FPS * float(np.linalg.norm((now - before)[:2]))
        speed, land = max(_FOOT_SPEED_M_S, keeping_up, swinging), max(land, falling)
        while True:
            move = self._catching(stance, base, wanted, land, seconds)
            target = base @ self._reachable(move, side) @ self.homes[side]
            distance = math.hypot(target.x - now[0], target.y - now[1])
            if distance <= speed * land / FPS + 0.01 or land >= _LONGEST_SWING_FRAMES:
                return move, land
            land += 1

    @staticmethod
    def _reachable(move: Pose2, side: int) -> Pose2:
        outward = 1 - 2 * side
        return Pose2(
            _clip(move.x, -_BACK_M, 0.6),
            outward * _clip(move.y * outward, -_IN_M, _OUT_M),
            outward * _clip(move.yaw * outward, -_IN_RAD, _OUT_RAD),
        )

    def _is_done(self, feet: list[Pose2], route: Route, apart: Pose2 = _SQUARE) -> bool:
        left, right = (self.base(side, foot) for side, foot in enumerate(feet))
        if isinstance(route, Velocity):
            square = all(abs(gap) < most for gap, most in zip(left.to(right), apart, strict=True))
            return square and not any(route)
        misses = (base.to(route.goal) for base in (left, right))
        there = all(miss.distance < 0.012 and abs(miss.yaw) < 0.02 for miss in misses)
        return there and np.abs(remaining_path(left, route) - route.goal[:2]).max() < 0.1

    def _is_balanced(self, stance: Stance) -> bool:
        """Whether the pelvis can come to rest without a step."""
        left, right = (self.base(side, foot) for side, foot in enumerate(stance.flat))
        middle = left @ Pose2(*(gap / 2 for gap in left.to(right)))
        capture = middle.to(Pose2(*stance.capture))
        return -0.16 < capture.x < 0.14 and abs(capture.y) < 0.16


def _frames_to_lower(height_m: float) -> int:
    """A foot is set down gently, but from high up it drops: one leg cannot hold the robot long."""
    gently_m = _clip(height_m - 0.005, 0.0, _RAISED_M)
    return math.ceil(math.sqrt(250 * gently_m + 100 * max(height_m - 0.005 - gently_m, 0.0)))


def _clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _run_length(flags: np.ndarray) -> int:
    """How many true values `flags` ends with."""
    return int(np.argmin(np.r_[flags[::-1], False]))

"""The gate: checks a plan against the robot's limits, and passes or refuses it unchanged."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.joints import FEET, FPS, HANDS, JOINTS, LINKS, QPOS_WIDTH, STAND, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import (
    BRAKE_WITHIN_FRAMES,
    LONGEST_STOP_FRAMES,
    PROMISED_FRAMES,
    REST_FRAMES,
    Plan,
    Trajectory,
)
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import tilt

from .bounds import Bound, first_violation
from .braking import braking_bounds

_COLUMNS = (*(f"pelvis {name}" for name in ("x", "y", "z", "qw", "qx", "qy", "qz")), *JOINTS)
_PELVIS = ("pelvis",)
_FARTHEST_M = 1e6  # beyond this, rounding would hide a jump
_OLDEST_FRAMES = 250
# What a closing stand may look like.
_STAND_HEIGHT_M = (0.68, 0.82)
_STAND_TILT_RAD = 0.3
_STAND_LEGS_RAD = 0.6  # from the standing pose
_LEGS = slice(12)


class Gate:
    """Each method returns the first check that fails, or None."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.robot, self.limits = robot, limits

    def check_motion(self, motion: Motion) -> Violation | None:
        """The limits alone, at the motion's own rate. Frames count from its first."""
        return first_violation(self._limits(motion))

    def check_trajectory(self, trajectory: Trajectory) -> Violation | None:
        """The limits, the velocities and the closing stand."""
        return first_violation(self._trajectory(trajectory), trajectory.start)

    def check_braking(self, trajectory: Trajectory, brake_frame: int) -> Violation | None:
        """That the frames from `brake_frame` on really are a stop."""
        return first_violation(braking_bounds(trajectory, brake_frame), brake_frame)

    def check_plan(
        self, plan: Plan, playing: Trajectory, due: int, look_ahead: int = 0
    ) -> Violation | None:
        """All of that, and that the plan continues `playing`, of which frame `due` is the present.

        A plan that would change a promised frame is *late*: it was made for an earlier moment.
        `look_ahead` is how many frames ahead the controller reads.
        """
        stop = plan.early_stop or plan.trajectory
        for trajectory in (plan.trajectory, stop):
            if violation := _malformed(trajectory, due):
                return violation
        main = plan.trajectory.since(due)
        brake_frame = max(plan.brake_frame, due + PROMISED_FRAMES)  # earlier frames are unchecked
        return (
            first_violation(_timing(plan, stop, due), due)
            or self.check_trajectory(main)
            or first_violation([_same("late", main, playing, due, PROMISED_FRAMES + 1)], due)
            or first_violation([_same_velocities(main, playing, due)], due)
            or (self._check_early_stop(plan, stop, due) if plan.early_stop else None)
            or self.check_braking(stop, brake_frame)
            or (self.check_braking(main, brake_frame + look_ahead) if plan.early_stop else None)
        )

    def _check_early_stop(self, plan: Plan, stop: Trajectory, due: int) -> Violation | None:
        shared = _same("early stop", stop, plan.trajectory, due, plan.brake_frame - due)
        checks = [shared, _same_velocities(stop, plan.trajectory, due)]
        return self.check_trajectory(stop.since(due)) or first_violation(checks, due)

    def _trajectory(self, trajectory: Trajectory) -> Iterator[Bound]:
        motion, velocities = trajectory.motion, trajectory.velocities
        yield from self._limits(motion)
        speed = self.limits.joint_speed
        yield Bound("joint velocity", JOINTS, velocities, -speed, speed, "rad/s")
        mismatch = (velocities - Trajectory.of(0, motion).velocities)[1:]
        yield Bound("velocity against positions", JOINTS, mismatch, 0.0, 0.0, "rad/s", 1)
        yield from _closing_stand(motion)

    def _limits(self, motion: Motion) -> Iterator[Bound]:
        limits, qpos, fps = self.limits, motion.qpos, motion.fps
        yield Bound("finite", _COLUMNS, qpos, -_FARTHEST_M, _FARTHEST_M, "")
        quats = qpos[:, None, 3:7]
        yield Bound("unit quaternion", _PELVIS, _lengths(quats), 1.0, 1.0, "")
        yield Bound("joint position", JOINTS, motion.joints, limits.lower, limits.upper, "rad")
        rates = (qpos[1:] - qpos[:-1]) * fps
        changes = (rates[1:] - rates[:-1]) * fps
        most = limits.joint_speed
        yield Bound("joint speed", JOINTS, rates[:, 7:], -most, most, "rad/s", 1)
        most = limits.joint_acceleration
        yield Bound("joint acceleration", JOINTS, changes[:, 7:], -most, most, "rad/s²", 1)
        yield Bound("height", _PELVIS, qpos[:, 2:3], limits.min_height, limits.max_height, "m")
        yield Bound("tilt", _PELVIS, tilt(quats), 0.0, limits.tilt, "rad")
        yield Bound("speed", _PELVIS, _lengths(rates[:, None, :3]), 0.0, limits.speed, "m/s", 1)
        jolts = _lengths(changes[:, None, :3])
        yield Bound("acceleration", _PELVIS, jolts, 0.0, limits.acceleration, "m/s²", 1)
        chords = np.minimum(_lengths(quats[1:] - quats[:-1]), _lengths(quats[1:] + quats[:-1]))
        turns = 4 * np.arcsin(chords / 2) * fps
        yield Bound("turn rate", _PELVIS, turns, 0.0, limits.turn_rate, "rad/s", 1)
        if min(limits.hand_speed, limits.foot_speed, limits.flight_height) < math.inf:
            yield from self._limbs(motion)

    def _limbs(self, motion: Motion) -> Iterator[Bound]:
        limits = self.limits
        positions, rotations = self.robot.link_poses(motion.qpos)
        for name, links, most in (
            ("hand speed", HANDS, limits.hand_speed),
            ("foot speed", FEET, limits.foot_speed),
        ):
            speeds = _lengths(np.diff(positions[:, links], axis=0)) * motion.fps
            yield Bound(name, [LINKS[link] for link in links], speeds, 0.0, most, "m/s", 1)
        lowest = sole_corners(positions, rotations)[..., 2].min(axis=(1, 2))[:, None]
        yield Bound("flight", ("the lower sole",), lowest, -math.inf, limits.flight_height, "m")


def _closing_stand(motion: Motion) -> Iterator[Bound]:
    last = len(motion) - 1
    rest, end = motion.qpos[-REST_FRAMES:], motion.qpos[last:]
    first = len(motion) - len(rest)
    yield Bound("end at rest", _COLUMNS, rest - end, 0.0, 0.0, "from the last", first)
    yield Bound("end standing", ("pelvis height",), end[:, 2:3], *_STAND_HEIGHT_M, "m", last)
    upright = tilt(end[:, None, 3:7])
    yield Bound("end standing", ("pelvis tilt",), upright, 0.0, _STAND_TILT_RAD, "rad", last)
    bent, most = motion.joints[last:, _LEGS] - STAND[_LEGS], _STAND_LEGS_RAD
    yield Bound("end standing", JOINTS[_LEGS], bent, -most, most, "rad from the stand", last)


def _malformed(trajectory: Trajectory, due: int) -> Violation | None:
    motion, frames = trajectory.motion, len(trajectory.motion)
    shapes = (motion.qpos.shape, trajectory.velocities.shape, motion.contacts.shape, motion.fps)
    if frames < REST_FRAMES or shapes != (
        (frames, QPOS_WIDTH), (frames, len(JOINTS)), (frames, 2), FPS
    ):  # fmt: skip
        return Violation("form", due, "the number of whole frames", frames, REST_FRAMES, "")
    if trajectory.start > due:
        return Violation("early", due, "the first frame", trajectory.start - due, 0, "frames ahead")
    if due - trajectory.start > _OLDEST_FRAMES:
        return Violation("late", due, "its age", due - trajectory.start, _OLDEST_FRAMES, "frames")
    return None


def _timing(plan: Plan, stop: Trajectory, due: int) -> Iterator[Bound]:
    brakes_in = np.array([[plan.brake_frame - due]], dtype=float)
    yield Bound("early", ("the stop",), brakes_in, -math.inf, BRAKE_WITHIN_FRAMES, "frames ahead")
    if plan.early_stop:  # it must still be there to be taken
        yield Bound("late", ("the stop",), brakes_in, PROMISED_FRAMES + 1, math.inf, "frames ahead")
    lengths = np.array([[stop.end - plan.brake_frame, plan.trajectory.end - plan.brake_frame]])
    most = np.array([LONGEST_STOP_FRAMES, 2 * LONGEST_STOP_FRAMES])
    yield Bound("length", ("the stop", "the plan"), lengths, -math.inf, most, "frames")


def _same(name: str, one: Trajectory, other: Trajectory, first: int, frames: int) -> Bound:
    ours, theirs = (each.window(first, first + frames).motion.qpos for each in (one, other))
    return Bound(name, _COLUMNS, ours - theirs, 0.0, 0.0, "from what was promised")


def _same_velocities(one: Trajectory, other: Trajectory, due: int) -> Bound:
    ours, theirs = (each.window(due, due + 1).velocities for each in (one, other))
    return Bound("late", JOINTS, ours - theirs, 0.0, 0.0, "rad/s from what was promised")


def _lengths(vectors: Array) -> Array:
    return np.sqrt(np.vecdot(vectors, vectors))

"""The gate passes a plan or refuses it. It never changes one."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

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

TOLERANCE = 1e-6  # on every limit, in its own unit: room for rounding and no more
_COLUMNS = (*(f"pelvis {name}" for name in ("x", "y", "z", "qw", "qx", "qy", "qz")), *JOINTS)
_PELVIS = ("pelvis",)
_FARTHEST_M = 1e6  # beyond this, rounding would hide a jump
_OLDEST_FRAMES = 250
# What a closing stand may look like.
_STAND_HEIGHT_M = (0.68, 0.82)
_STAND_TILT_RAD = 0.3
_STAND_LEGS_RAD = 0.6  # from the standing pose
_LEGS = slice(12)

# Its name, the frame of its first row, its parts, their values (T, parts), bounds and unit.
Check = tuple[str, int, Sequence[str], Array, "float | Array", "float | Array", str]


class Gate:
    """Each method returns the first check that fails, or None."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.robot, self.limits = robot, limits

    def check_motion(self, motion: Motion) -> Violation | None:
        """The limits alone, at the motion's own rate. Frames count from its first."""
        return _first(self._limits(motion))

    def check_trajectory(self, trajectory: Trajectory) -> Violation | None:
        """The limits, the velocities and the closing stand."""
        return _first(self._trajectory(trajectory), trajectory.start)

    def check_plan(self, plan: Plan, held: Trajectory, due: int) -> Violation | None:
        """All of that, and that the plan continues `held` while frame `due` is playing."""
        stop = plan.early_stop or plan.trajectory
        for trajectory in (plan.trajectory, stop):
            if violation := _malformed(trajectory, due):
                return violation
        main = plan.trajectory.since(due)
        return (
            _first(_timing(plan, stop, due), due)
            or self.check_trajectory(main)
            or _first([_same("late", main, held, due, PROMISED_FRAMES + 1)], due)
            or _first([_same_velocities(main, held, due)], due)
            or (self._check_early_stop(plan, stop, due) if plan.early_stop else None)
        )

    def _check_early_stop(self, plan: Plan, stop: Trajectory, due: int) -> Violation | None:
        shared = _same("early stop", stop, plan.trajectory, due, plan.brake_frame - due)
        checks = [shared, _same_velocities(stop, plan.trajectory, due)]
        return self.check_trajectory(stop.since(due)) or _first(checks, due)

    def _trajectory(self, trajectory: Trajectory) -> Iterator[Check]:
        motion, velocities = trajectory.motion, trajectory.velocities
        yield from self._limits(motion)
        speed = self.limits.joint_speed
        yield "joint velocity", 0, JOINTS, velocities, -speed, speed, "rad/s"
        mismatch = (velocities - Trajectory.of(0, motion).velocities)[1:]
        yield "velocity against positions", 1, JOINTS, mismatch, 0.0, 0.0, "rad/s"
        last = len(motion) - 1
        rest = motion.qpos[-REST_FRAMES:] - motion.qpos[last]
        yield "end at rest", len(motion) - len(rest), _COLUMNS, rest, 0.0, 0.0, "from the last"
        end = motion.qpos[last:]
        yield "end standing", last, ("pelvis height",), end[:, 2:3], *_STAND_HEIGHT_M, "m"
        upright = tilt(end[:, None, 3:7])
        yield "end standing", last, ("pelvis tilt",), upright, 0.0, _STAND_TILT_RAD, "rad"
        bent = motion.joints[last:, _LEGS] - STAND[_LEGS]
        most = _STAND_LEGS_RAD
        yield "end standing", last, JOINTS[_LEGS], bent, -most, most, "rad from the stand"

    def _limits(self, motion: Motion) -> Iterator[Check]:
        limits, qpos, fps = self.limits, motion.qpos, motion.fps
        yield "finite", 0, _COLUMNS, qpos, -_FARTHEST_M, _FARTHEST_M, ""
        quats = qpos[:, None, 3:7]
        yield "unit quaternion", 0, _PELVIS, _lengths(quats), 1.0, 1.0, ""
        yield "joint position", 0, JOINTS, motion.joints, limits.lower, limits.upper, "rad"
        rates = (qpos[1:] - qpos[:-1]) * fps
        changes = (rates[1:] - rates[:-1]) * fps
        most = limits.joint_speed
        yield "joint speed", 1, JOINTS, rates[:, 7:], -most, most, "rad/s"
        most = limits.joint_acceleration
        yield "joint acceleration", 1, JOINTS, changes[:, 7:], -most, most, "rad/s²"
        yield "height", 0, _PELVIS, qpos[:, 2:3], limits.min_height, limits.max_height, "m"
        yield "tilt", 0, _PELVIS, tilt(quats), 0.0, limits.tilt, "rad"
        yield "speed", 1, _PELVIS, _lengths(rates[:, None, :3]), 0.0, limits.speed, "m/s"
        jolts = _lengths(changes[:, None, :3])
        yield "acceleration", 1, _PELVIS, jolts, 0.0, limits.acceleration, "m/s²"
        chords = np.minimum(_lengths(quats[1:] - quats[:-1]), _lengths(quats[1:] + quats[:-1]))
        turns = 4 * np.arcsin(chords / 2) * fps
        yield "turn rate", 1, _PELVIS, turns, 0.0, limits.turn_rate, "rad/s"
        if min(limits.hand_speed, limits.foot_speed, limits.flight_height) < math.inf:
            yield from self._limbs(motion)

    def _limbs(self, motion: Motion) -> Iterator[Check]:
        limits = self.limits
        positions, rotations = self.robot.link_poses(motion.qpos)
        for name, links, most in (
            ("hand speed", HANDS, limits.hand_speed),
            ("foot speed", FEET, limits.foot_speed),
        ):
            speeds = _lengths(np.diff(positions[:, links], axis=0)) * motion.fps
            yield name, 1, [LINKS[link] for link in links], speeds, 0.0, most, "m/s"
        lowest = sole_corners(positions, rotations)[..., 2].min(axis=(1, 2))[:, None]
        yield "flight", 0, ("the lower sole",), lowest, -math.inf, limits.flight_height, "m"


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


def _timing(plan: Plan, stop: Trajectory, due: int) -> Iterator[Check]:
    brakes_in = np.array([[plan.brake_frame - due]], dtype=float)
    yield "early", 0, ("the stop",), brakes_in, -math.inf, BRAKE_WITHIN_FRAMES, "frames ahead"
    if plan.early_stop:  # it must still be there to be taken
        yield "late", 0, ("the stop",), brakes_in, PROMISED_FRAMES + 1, math.inf, "frames ahead"
    lengths = np.array([[stop.end - plan.brake_frame, plan.trajectory.end - plan.brake_frame]])
    most = np.array([LONGEST_STOP_FRAMES, 2 * LONGEST_STOP_FRAMES])
    yield "length", 0, ("the stop", "the plan"), lengths, -math.inf, most, "frames"


def _same(name: str, one: Trajectory, other: Trajectory, first: int, frames: int) -> Check:
    ours, theirs = (each.window(first, first + frames).motion.qpos for each in (one, other))
    return name, 0, _COLUMNS, ours - theirs, 0.0, 0.0, "from what was promised"


def _same_velocities(one: Trajectory, other: Trajectory, due: int) -> Check:
    ours, theirs = (each.window(due, due + 1).velocities for each in (one, other))
    return "late", 0, JOINTS, ours - theirs, 0.0, 0.0, "rad/s from what was promised"


def _lengths(vectors: Array) -> Array:
    return np.sqrt((vectors * vectors).sum(axis=-1))


def _first(checks: Iterator[Check] | list[Check], start: int = 0) -> Violation | None:
    for name, first, parts, values, low, high, unit in checks:
        excess = np.maximum(values - high, low - values)
        if not np.maximum.reduce(excess, axis=None, initial=0.0) <= TOLERANCE:  # NaN fails too
            row, column = np.argwhere(~(excess <= TOLERANCE))[0]
            value = values[row, column]
            limit = np.broadcast_to(np.where(value < low, low, high), len(parts))[column]
            frame = start + first + int(row)
            return Violation(name, frame, parts[column], float(value), float(limit), unit)
    return None

"""Inverse kinematics along a sequence of poses: one to six `IkStep`s for each frame."""

from __future__ import annotations

from functools import cache

import numpy as np
import pinocchio as pin

from motion_gen.core.joints import PELVIS, Array, per_joint
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat, unflipped

from .bounds import BrakingBounds, PelvisBounds
from .ik_step import IkStep, StepTargets
from .kinematics import TO_CONFIGURATION, TO_QPOS, kinematics_of
from .self_collision import self_collision_of
from .tasks import DAMPING, POSTURE, TRACKING_TASKS, TaskMarkers

# How far each step in a frame may turn a joint, rad: freely at first, then less so that it settles.
_TRUST_RADII = (None, None, 0.3, 0.15, 0.08, 0.04)
# After a longer step (m or rad) the linear model is a millimetre off at a foot, so take another.
_TRUSTED = np.r_[[0.05] * 6, per_joint([0.06] * 4 + [0.1] * 2, [0.1] * 3, [0.12] * 4 + [0.3] * 3)]
_END_SPEED_SHARE = 0.98
_POSTURE_SHARE = POSTURE / (POSTURE + DAMPING)
# A knee that is pulled straight chatters about the singularity, so only a source may do that.
_STRAIGHTEST = per_joint([-np.inf] * 3 + [0.15] + [-np.inf] * 2, [-np.inf] * 3, [-np.inf] * 7)


class TrajectorySolver:
    """Follows wanted link poses frame by frame, within the limits on position, speed and so on.

    Joint and pelvis limits always hold. The floor, clearances, flight height, and hand and foot
    speed hold wherever those limits let them. The link tasks get what is left.
    """

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.kinematics, self.tasks = kinematics_of(robot), _markers(robot)
        self._joints = BrakingBounds(
            limits.lower, limits.upper, limits.joint_speed, limits.joint_acceleration
        )
        self._pelvis = PelvisBounds(limits)
        self._step = IkStep(self.kinematics, self.tasks, self_collision_of(robot), limits)
        self._ends_limited = np.isfinite(self._step.end_steps).any()

    def follow(self, earlier: Array, poses: Poses) -> Array:
        """A qpos row for each of `poses`, after the two rows `earlier`."""
        data = self.kinematics.workspace()
        rows = np.concatenate([earlier, _qpos(poses)])
        rows[:, 3:7] = unflipped(rows[:, 3:7])
        rows = rows.take(TO_CONFIGURATION, axis=1)
        changes = rows[1:] - rows[:-1]
        changes[1] = changes[:3:2].mean(axis=0)  # the source's way into its first frame is unknown
        targets, weights = self.tasks.along(poses)
        straightest = np.minimum(poses.joints, _STRAIGHTEST)
        # Posture and damping both pull each joint towards an angle, so they act as one spring.
        pulls = _POSTURE_SHARE * poses.joints
        for t in range(len(poses)):
            before, last = rows[t], rows[t + 1]
            guess = pin.normalize(self.kinematics.model, last + changes[t + 1])
            rest = (1 - _POSTURE_SHARE) * guess[7:] + pulls[t]
            box = self._joints.next(before[7:], last[7:])
            box[0] = _clipped(straightest[t], box)
            wanted = StepTargets(targets[t], weights[t], rest, box)
            rows[t + 2] = self._frame(data, before, last, guess, wanted)
        return rows[2:].take(TO_QPOS, axis=1)

    def poses_of(self, motion: Motion) -> Poses:
        """As `Poses.of`, and for a frame or two much quicker."""
        data, rows = self.kinematics.workspace(), motion.qpos[:, TO_CONFIGURATION].copy()
        frames = np.array([self.kinematics.link_frames(data, row) for row in rows])
        frames = frames.reshape(len(rows), 3, -1, 4).swapaxes(1, 2)
        return Poses(frames[..., 0], frames[..., 1:], motion.joints, motion.contacts)

    def rest_at(self, poses: Poses) -> Array:
        """A qpos row inside the limits, near the first of `poses`."""
        row = _qpos(poses)[0, TO_CONFIGURATION]
        return np.r_[self._pelvis.inside(row), _clipped(row[7:], self._joints.ends)][TO_QPOS]

    def reversed_start(self, rows: Array) -> Array:
        """Two qpos rows to start from: at the second of `rows`, moving back towards the first.

        `repair` plays the start of a clip backwards, and so arrives at its first frame at speed.
        """
        back, last = rows[0] - rows[1], rows[1]
        joints = _clipped(rows[0, 7:], self._joints.safe(last[7:])) - last[7:]
        return np.array([last - np.r_[self._pelvis.safe(last, back), np.zeros(4), joints], last])

    def _frame(
        self, data: pin.Data, before: Array, last: Array, guess: Array, wanted: StepTargets
    ) -> Array:
        guess[7:] = _clipped(guess[7:], wanted.box)
        ends = self._ends(data, last) if self._ends_limited else None
        box = wanted.box
        for radius in _TRUST_RADII:
            if radius:
                wanted.box = _clipped(guess[7:] + np.array([[-radius], [radius]]), box)
            step = self._step.program(data, guess, wanted).solve()
            guess = pin.integrate(self.kinematics.model, guess, step)
            done = not np.count_nonzero(np.abs(step) > _TRUSTED)
            # These limits are not linear and seldom bind, so they join the program only if they do.
            if not wanted.pelvis_held and not self._pelvis.allows(before, last, guess):
                guess[:7] = self._pelvis.nearest(before, last, guess)
                wanted.pelvis_held, done = True, False
            if ends is not None:
                moved = np.linalg.norm(self._ends(data, guess) - ends, axis=1)
                if (moved > _END_SPEED_SHARE * self._step.end_steps).any():
                    wanted.ends, done = ends, False
            if done:
                break
        guess[7:] = _clipped(guess[7:], box)
        return guess

    def _ends(self, data: pin.Data, configuration: Array) -> Array:
        """(4, 3), m: where the hands and feet are."""
        frames = self.kinematics.link_frames(data, configuration)
        return self.tasks.markers.world(frames)[TaskMarkers.ENDS]


@cache
def _markers(robot: Robot) -> TaskMarkers:
    return TaskMarkers(robot, kinematics_of(robot), TRACKING_TASKS)


def _qpos(poses: Poses) -> Array:
    quats = matrix_to_quat(poses.rotations[:, PELVIS])
    return np.concatenate([poses.positions[:, PELVIS], quats, poses.joints], axis=1)


def _clipped(values: Array, box: Array) -> Array:
    return np.minimum(np.maximum(values, box[0]), box[1])  # a third of np.clip's time

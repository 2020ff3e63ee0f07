"""The retargeter's two uses: extending a stream, and repairing a whole clip."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS, PELVIS, QPOS_WIDTH
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat

from .feet import plant
from .kinematics import TO_CONFIGURATION, TO_QPOS
from .solver import Solver

_LEAD_IN = [3] * 6 + [2, 1, 0]


class Retargeter:
    """Turns wanted poses into motion within `limits`. It keeps no state, so threads may share it."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.robot, self.limits = robot, limits
        self._solver = Solver(robot, limits)

    def extend(self, history: Motion, poses: Poses) -> Motion:
        """One new frame for each of `poses`, continuing `history` within the limits."""
        if not len(poses):
            return history[:0]
        if not all(np.isfinite(column).all() for column in vars(poses).values()):
            raise Refused("the motion has values that are not finite")
        earlier = history.qpos[[max(len(history) - 2, 0), -1]]
        poses = plant(history, self.robot.link_poses(earlier), poses, self.limits.flight_height)
        return Motion(self._solver.follow(earlier, poses), poses.contacts)

    def repair(self, source: Motion | Poses) -> Motion:
        """A whole clip at 25 fps, with the same timing and place."""
        limits = self.limits
        if isinstance(source, Motion):
            peak = np.abs(np.diff(source.joints, 2, axis=0)).max(initial=0) * source.fps**2
            limits = limits.tightened(joint_acceleration=max(peak, 20.0))
            source = Poses.of(source, self.robot)
        worker = Retargeter(self.robot, limits)
        start = worker._start(source)
        return Motion.join(start[1:], worker.extend(start, source[1:]))

    def _start(self, poses: Poses) -> Motion:
        """The first frame, and one before it that gives it the clip's speed."""
        lead_in = poses[np.minimum(_LEAD_IN, len(poses) - 1)]
        joints = lead_in.joints[0].clip(self.limits.lower + 1e-3, self.limits.upper - 1e-3)
        row = np.r_[
            lead_in.positions[0, PELVIS], matrix_to_quat(lead_in.rotations[0, PELVIS]), joints
        ]
        row = row[TO_CONFIGURATION]
        row[:7] = self._solver.pelvis.start(row)
        rest = Motion(np.tile(row[TO_QPOS], (2, 1)), np.zeros((2, 2), dtype=bool))
        back = self.extend(rest, lead_in)
        second, first = back.qpos[-2:]
        before = 2 * first - second
        down, up = self._solver.joints.safe_steps(first[7:])
        before[7:] = first[7:] - (second - first)[7:].clip(-down, up)
        before[3:7] /= np.linalg.norm(before[3:7])
        return Motion(np.array([before, first]), back.contacts[[-1, -1]])

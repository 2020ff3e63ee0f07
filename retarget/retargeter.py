"""The retargeter's two uses: extending a stream, and repairing a whole clip."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.errors import Refused, Unsafe
from motion_gen.core.joints import FPS, PELVIS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot

from .cleaning import cleaned, eased
from .feet import plant
from .floor import grounded
from .legs import within_reach
from .repair_checks import first_violation, skate
from .trajectory_solver import TrajectorySolver

_LEAD_IN = [4] * 6 + [3, 2, 1, 0]  # frames played backwards, to arrive at the first with its speed
_LEAST_ACCELERATION_RAD_S2 = 40.0  # what a repair may use, however calm its source
_PACE = 0.97  # of the speed limit, at which a source that is too fast is followed
_FARTHEST_M = 1e5


class Retargeter:
    """Turns wanted poses into motion within `limits`. It keeps no state between calls."""

    def __init__(self, robot: Robot, limits: Limits) -> None:
        self.robot, self.limits = robot, limits
        self._solver = TrajectorySolver(robot, limits)

    def extend(self, history: Motion, poses: Poses) -> Motion:
        """One new frame for each of `poses`, continuing `history` within the limits."""
        if not len(poses):
            return history[:0]
        _require_usable(poses)
        earlier = history[np.array([max(len(history) - 2, 0), -1])]
        poses = _paced(earlier.qpos[1], poses, _PACE * self.limits.speed / FPS)
        poses = plant(self._solver.poses_of(earlier), poses, self.limits.flight_height)
        poses = within_reach(poses, self.robot.leg)
        return Motion(self._solver.follow(earlier.qpos, poses), poses.contacts)

    def repair(self, source: Motion | Poses) -> Motion:
        """A whole clip, cleaned and within the limits, at 25 fps. Raises `Refused`.

        It keeps the timing and the place of the source.
        """
        retargeter = self._as_calm_as(source)
        poses = retargeter.prepare(source)
        start = retargeter.begin(poses)
        motion = Motion.join(start[1:], retargeter.extend(start, poses[1:]))
        violation = first_violation(motion, poses, self.robot, retargeter.limits)
        if violation := violation or skate(motion, self.robot):
            raise Unsafe(violation, FPS)
        return motion

    def prepare(self, source: Motion | Poses) -> Poses:
        """A whole clip's wanted poses, cleaned and on a floor at zero. Raises `Refused`."""
        if not len(source):
            raise Refused("the motion has no frames")
        if isinstance(source, Motion):
            clean = cleaned(source, self.robot).resampled(FPS)
            source = Poses.of(eased(clean, self.limits.joint_acceleration), self.robot)
        _require_usable(source)
        return grounded(source)

    def begin(self, poses: Poses) -> Motion:
        """Two frames of history that arrive at the first of `poses` with its speed."""
        lead_in = poses[np.minimum(_LEAD_IN, len(poses) - 1)]
        rest = Motion(self._solver.rest_at(lead_in)[None], np.zeros((1, 2), dtype=bool))
        backwards = self.extend(rest, lead_in)
        return Motion(self._solver.reversed_start(backwards.qpos[-2:]), backwards.contacts[-2:])

    def _as_calm_as(self, source: Motion | Poses) -> Retargeter:
        """One whose joints accelerate no harder than those of a G1 source."""
        if isinstance(source, Poses):
            return self
        peak = np.abs(np.diff(source.joints, 2, axis=0)).max(initial=0.0) * source.fps**2
        most = np.fmax(peak, _LEAST_ACCELERATION_RAD_S2)
        return Retargeter(self.robot, self.limits.tightened(joint_acceleration=most))


def _require_usable(poses: Poses) -> None:
    if not all(np.abs(column).max() < _FARTHEST_M for column in vars(poses).values()):
        raise Refused("the motion has values that are huge or not finite")


def _paced(last: Array, poses: Poses, longest_step: float) -> Poses:
    """The poses, held back wherever the pelvis would move more than `longest_step` m a frame.

    The whole body is held back, so the strides shorten.
    """
    place, lags = complex(*last[:2]), []
    for x, y in poses.positions[:, PELVIS, :2].tolist():
        step = complex(x, y) - place
        place += step * longest_step / max(abs(step), longest_step)
        lags.append((place.real - x, place.imag - y, 0.0))
    return replace(poses, positions=poses.positions + np.array(lags)[:, None])

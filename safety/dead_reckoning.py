"""The robot's pose by its own legs and IMU, against which odometry is checked."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from motion_gen.core.joints import Array
from motion_gen.core.localization import ODOMETRY_STALE_S
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import heading, tilt

from .leg_odometry import pelvis_shift

GAP_S = 0.2  # between readings: any longer, and a step may have gone unseen
_NOISE_M = _NOISE_RAD = 0.05  # smaller moves are sway, and are not counted as travel
_GYRO_DRIFT_RAD_S = 0.003


class Sample(NamedTuple):
    time_s: float
    pose: Pose2  # in a frame of its own, turned as the IMU's is
    tilt: float  # rad
    soles: Array
    reference: Pose2  # what was commanded


class DeadReckoning:
    """`error_m` and `error_rad` say how far it may have gone wrong since they were last cleared."""

    def __init__(self) -> None:
        self.travelled_m = self.error_m = self.error_rad = 0.0
        self._samples: deque[Sample] = deque()
        self._counted = Pose2()
        self._was_gap = False

    @property
    def latest(self) -> Sample | None:
        return self._samples[-1] if self._samples else None

    def at(self, time_s: float) -> Sample:
        """The sample nearest a recent time. There must be one."""
        nearest = self._samples[-1]
        for sample in reversed(self._samples):
            if abs(sample.time_s - time_s) > abs(nearest.time_s - time_s):
                break
            nearest = sample
        return nearest

    def forget(self) -> None:
        """The next sample is in another frame."""
        self._samples.clear()

    def add(
        self, time_s: float, soles: Array, orientation: Array, reference: Pose2, drift: float
    ) -> None:
        """`drift` is the share of any travel or turn by which it may be wrong."""
        last, yaw = self.latest, float(heading(orientation))
        if last is None:
            pose = self._counted = reference._replace(yaw=yaw)
        elif time_s - last.time_s > GAP_S:  # only the commanded travel is known
            commanded = last.reference.to(reference)
            pose = (last.pose @ commanded)._replace(yaw=yaw)
            if not self._was_gap:  # or readings that are always this rare would excuse anything
                self.error_m += commanded.distance
        else:
            pose = Pose2.at(last.pose[:2] + pelvis_shift(last.soles, soles), yaw)
        if last:
            self._was_gap = time_s - last.time_s > GAP_S
            self.error_rad += _GYRO_DRIFT_RAD_S * (time_s - last.time_s)
        self._count(pose, drift)
        self._samples.append(Sample(time_s, pose, float(tilt(orientation)), soles, reference))
        while time_s - self._samples[0].time_s > ODOMETRY_STALE_S + GAP_S:
            self._samples.popleft()

    def _count(self, pose: Pose2, drift: float) -> None:
        move = self._counted.to(pose)
        if move.distance > _NOISE_M or abs(move.yaw) > _NOISE_RAD:
            self._counted = pose
            self.travelled_m += move.distance
            self.error_m += drift * move.distance
            self.error_rad += drift * (move.distance + abs(move.yaw))  # a metre counts as a radian

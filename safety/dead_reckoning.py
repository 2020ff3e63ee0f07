"""The robot's pose by its own legs and IMU, against which odometry is checked."""

from __future__ import annotations

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import FPS, Array
from motion_gen.core.localization import ODOMETRY_STALE_S
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import heading, tilt

from .leg_odometry import pelvis_shift

GAP_S = 0.2  # between readings: any longer, and a step may have gone unseen
_NOISE_M = _NOISE_RAD = 0.05  # smaller moves are sway, and are not counted as travel
_GYRO_DRIFT_RAD_S = 0.003
_LURCH_M_S = 0.25  # the most that a walking pelvis changes its velocity by between readings
_SLIP_S = 0.06  # how long a false velocity is taken to last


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
        self._velocity: Array = np.zeros(2)  # m/s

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
            shift = pelvis_shift(last.soles, soles)
            pose = Pose2.at(last.pose[:2] + shift, yaw)
            self._count_slip(shift, time_s - last.time_s)
        if last:
            self._was_gap = time_s - last.time_s > GAP_S
            self.error_rad += _GYRO_DRIFT_RAD_S * (time_s - last.time_s)
        self._count(pose, drift)
        self._samples.append(Sample(time_s, pose, float(tilt(orientation)), soles, reference))
        while time_s - self._samples[0].time_s > ODOMETRY_STALE_S + GAP_S:
            self._samples.popleft()

    def _count_slip(self, shift: Array, elapsed_s: float) -> None:
        """A lurch that no pelvis could make shows that the lowest foot slid, or was in the air."""
        before, self._velocity = self._velocity, shift / max(elapsed_s, 1 / FPS)
        lurch_m_s = math.hypot(*(self._velocity - before))
        self.error_m += max(lurch_m_s - _LURCH_M_S, 0.0) * _SLIP_S

    def _count(self, pose: Pose2, drift: float) -> None:
        move = self._counted.to(pose)
        if move.distance > _NOISE_M or abs(move.yaw) > _NOISE_RAD:
            self._counted = pose
            self.travelled_m += move.distance
            self.error_m += drift * move.distance
            self.error_rad += drift * (move.distance + abs(move.yaw))  # a metre counts as a radian

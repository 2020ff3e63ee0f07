"""Where the robot is: by odometry, for as long as that agrees with the robot's own senses.

Dead reckoning by the legs and the IMU runs beside odometry, and is pulled towards it only by as
much as it could itself have drifted. A slow, honest difference is forgiven that way. A larger one
builds up until it passes the tolerance; odometry is then a `fault`, and stays one until `reset`.
"""

from __future__ import annotations

import math

from pydantic import Field

from motion_gen.core.joints import Array
from motion_gen.core.localization import ODOMETRY_STALE_S, Localization
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import tilt
from motion_gen.core.settings import Settings
from motion_gen.core.state import OdometryReading

from .dead_reckoning import GAP_S, DeadReckoning
from .stall import StallCheck

_SMOOTHING_S = 0.3
_UNSTAMPED_DELAY_S = 0.2  # odometry may be this much older than it says
_OUTLIERS = 2  # this many bad readings in a row are ignored
_WITHOUT_IMU = 4.0  # times the drift, when the commanded orientation has to stand in for one
_DISPUTED_M = 0.06  # when odometry and the legs are further apart, either may be the one in error


class OdometryCheckSettings(Settings):
    """ROS parameters `odom_check.*`: how far odometry may differ from the legs and the IMU."""

    distance: float = Field(default=0.4, gt=0, le=1, description="In position, m")
    angle: float = Field(default=0.35, gt=0, le=0.7, description="In heading or tilt, rad")
    drift: float = Field(
        default=0.05, ge=0, le=0.2, description="The share of travel and turning that is forgiven"
    )


class Localizer:
    """A `reference` is the commanded pose of the pelvis, in the frame that plans are made in.

    `overshoot_m` is how far the controller may carry the robot past where a plan ends.
    """

    def __init__(self, settings: OdometryCheckSettings, overshoot_m: float = 0.0) -> None:
        self._settings, self._overshoot_m = settings, overshoot_m
        self.fault = ""
        self.start = ORIGIN  # where the robot was armed, in odometry's frame
        self._legs = DeadReckoning()
        self._legs_to_odom = self._offset = self._leg_offset = ORIGIN
        self._frame_id, self._problem = "odom", ""
        self._believed_s = self._smoothed_s = -math.inf
        self._is_aligned = False  # whether odometry's frame has been tied to the legs'
        self._has_imu = True
        self._bad_readings = self._jumps = 0
        self._disputed_m = 0.0  # forgiven since odometry and the legs last agreed closely
        self._stall = StallCheck()

    @property
    def dead_reckoned_m(self) -> float:
        """How far the robot has gone since odometry was last believed, or since `reset`."""
        return self._legs.travelled_m

    def has_odometry(self, now_s: float) -> bool:
        return not self.fault and now_s - self._believed_s <= ODOMETRY_STALE_S

    def localization(self, now_s: float) -> Localization:
        has_odometry = self.has_odometry(now_s)
        drifted_m = 0.0 if has_odometry else self._legs.error_m
        return Localization(
            offset=self._offset,
            leg_offset=self._leg_offset,
            uncertainty_m=self._overshoot_m + self._disputed_m + drifted_m,
            has_odometry=has_odometry,
            jumps=self._jumps,
            frame_id=self._frame_id,
            problem=self.fault or self._problem,
        )

    def restart(self, reference: Pose2, now_s: float) -> None:
        """The robot is being armed, and the reference starts afresh from where it stands."""
        self.start = self.start if self.has_odometry(now_s) else reference
        self._offset = self._leg_offset = self.start @ reference.inverse()
        self._legs, self._smoothed_s, self._disputed_m = DeadReckoning(), -math.inf, 0.0
        self.fault, self._is_aligned = "", False

    def reset(self) -> None:
        """The operator vouches for odometry: after a fault, its next reading is taken as it is."""
        if self.fault:
            self.fault, self._is_aligned = "", False
        self._legs.travelled_m = self._legs.error_m = self._disputed_m = 0.0

    def reject(self, why: str) -> None:
        """Odometry has arrived that cannot be read at all."""
        self._bad_readings += 1
        if self._bad_readings > _OUTLIERS:
            self._problem = f"odom is not used: {why}"

    def reanchor(self, reading: OdometryReading, resting: Pose2 | None, now_s: float) -> None:
        """While disarmed, odometry is taken as it is, and the fence is laid out around it.

        `resting` is the reference, unless a plan is being shown.
        """
        self.fault = ""
        self._believe(reading, now_s)
        if resting:
            self.start = reading.pose
            self._offset = self._leg_offset = reading.pose @ resting.inverse()

    def follow_legs(
        self, time_s: float, soles: Array, orientation: Array, reference: Pose2, has_imu: bool
    ) -> None:
        """While armed, with each new state of the robot."""
        last = self._legs.latest
        is_new_frame = last is None or has_imu != self._has_imu  # an IMU has its own zero of yaw
        if is_new_frame:
            self._has_imu = has_imu
            self._legs.forget()
            self._stall.restart()
        drift = self._settings.drift * (1.0 if has_imu else _WITHOUT_IMU)
        self._legs.add(time_s, soles, orientation, reference, drift)
        pose = self._legs.at(time_s).pose
        if last is None or is_new_frame:
            known = self._legs_to_odom @ last.pose if last else self._offset @ reference
            self._legs_to_odom = known @ pose.inverse()
            return
        elapsed_s, by_legs = time_s - last.time_s, self._legs_to_odom @ pose
        self._leg_offset = _smoothed(self._leg_offset, reference, by_legs, elapsed_s)
        has_odometry = self.has_odometry(time_s)
        if has_odometry or reference == last.reference:
            self._stall.restart()
        else:  # with nothing else to bear them out, the legs are held to what was commanded
            self.fault = self.fault or self._stall.shortfall(reference, pose)
        if not has_odometry:
            self._offset = self._leg_offset

    def follow_odometry(self, reading: OdometryReading, reference: Pose2, now_s: float) -> None:
        """While armed. `reference` is for the moment of the reading."""
        latest = self._legs.latest
        if self.fault or latest is None or now_s - latest.time_s > GAP_S:
            return  # there is nothing to check it against
        legs = self._legs.at(now_s - reading.age_s).pose
        if not self._is_aligned:
            self._align(reading.pose, legs)
        if difference := self._difference(reading, now_s):
            self._bad_readings += 1
            if self._bad_readings > _OUTLIERS:
                self.fault = f"odometry {difference}: mend it, then call reset"
            return
        forgiven_m = self._forgive_drift(reading.pose, legs)
        apart_m = (self._offset @ reference).to(self._leg_offset @ reference).distance
        disputed_m = min(self._disputed_m + forgiven_m, self._settings.distance)
        self._disputed_m = disputed_m if apart_m > _DISPUTED_M else 0.0
        self._offset = _smoothed(self._offset, reference, reading.pose, now_s - self._smoothed_s)
        self._smoothed_s = now_s
        self._believe(reading, now_s)

    def _believe(self, reading: OdometryReading, now_s: float) -> None:
        self._believed_s, self._frame_id = now_s, reading.frame_id
        self._bad_readings, self._problem = 0, ""

    def _align(self, measured: Pose2, legs: Pose2) -> None:
        """Odometry's frame has moved and the floor has not, so all that is fixed to it follows."""
        expected = self._legs_to_odom @ legs
        miss, jump = expected.to(measured), measured @ expected.inverse()
        if miss.distance > self._settings.distance or abs(miss.yaw) > self._settings.angle:
            self._jumps += 1
        self.start, self._legs_to_odom = jump @ self.start, jump @ self._legs_to_odom
        self._offset, self._leg_offset = jump @ self._offset, jump @ self._leg_offset
        self._is_aligned = True

    def _difference(self, reading: OdometryReading, now_s: float) -> str:
        """How a reading differs from dead reckoning by more than it may, or ""."""
        legs, settings = self._legs, self._settings
        then = legs.at(now_s - reading.age_s)
        earlier = legs.at(now_s - reading.age_s - _UNSTAMPED_DELAY_S)
        lag, miss = earlier.pose.to(then.pose), (self._legs_to_odom @ then.pose).to(reading.pose)
        if miss.distance > settings.distance + legs.error_m + lag.distance:
            return f"is {miss.distance:.2f} m from where the legs have carried the robot"
        if abs(miss.yaw) > settings.angle + legs.error_rad + abs(lag.yaw):
            source = "the IMU's" if self._has_imu else "the commanded"
            return f"is turned {math.degrees(abs(miss.yaw)):.0f}° from {source} heading"
        leaning = abs(tilt(reading.pelvis[3:]) - then.tilt)
        if self._has_imu and leaning > settings.angle + abs(then.tilt - earlier.tilt):
            return f"is tilted {math.degrees(leaning):.0f}° from the IMU"
        return ""

    def _forgive_drift(self, measured: Pose2, legs: Pose2) -> float:
        """Pull dead reckoning towards odometry by what it may have drifted. Returns how far, m."""
        reckoning, expected = self._legs, self._legs_to_odom @ legs
        miss = expected.to(measured)
        share = 1.0 if miss.distance <= reckoning.error_m else reckoning.error_m / miss.distance
        turn = min(max(miss.yaw, -reckoning.error_rad), reckoning.error_rad)
        self._legs_to_odom = expected @ Pose2(share * miss.x, share * miss.y, turn) @ legs.inverse()
        reckoning.travelled_m = reckoning.error_m = reckoning.error_rad = 0.0
        return share * miss.distance


def _smoothed(offset: Pose2, reference: Pose2, measured: Pose2, elapsed_s: float) -> Pose2:
    """The offset, moved part of the way to the one that puts `reference` at `measured`."""
    expected = offset @ reference
    miss = expected.to(measured)
    share = 1 - math.exp(-elapsed_s / _SMOOTHING_S)
    return expected @ Pose2(share * miss.x, share * miss.y, share * miss.yaw) @ reference.inverse()

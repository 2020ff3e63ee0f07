"""Checks on the measured robot. A *concern* is a reason to stop it, or not to arm it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from pydantic import Field

from motion_gen.core.joints import JOINTS, Array
from motion_gen.core.rotations import is_rotation, tilt
from motion_gen.core.settings import Settings
from motion_gen.core.state import RobotState

# Unitree's `mode_machine` values with 29 joints and the geometry of g1_29dof_rev_1_0.
SUPPORTED_VARIANTS = (5, 11, 13, 15)
_OTHER_VARIANTS = {
    **dict.fromkeys((1, 4, 10), "has 23 joints"),
    **dict.fromkeys((3, 6, 12, 14, 16), "has a locked waist"),
    2: "has an older waist and shoulders",
    9: "has only arms",
    18: "has other waist motors and heavier limbs, and may be the 31-joint G1+",
}
_FROZEN_RAD = 0.1  # a reading that stays the same while the reference moves this far is frozen
# The robot has fallen if it is this far beyond the reference, or beyond a stand while disarmed.
_FALLEN_TILT_RAD, _FALLEN_DROP_M = 1.0, 0.35
_STANDING_HEIGHT_M = 0.75


class WatchSettings(Settings):
    """ROS parameters `watch.*`. None can be set beyond Unitree's own cut-outs."""

    stale_s: float = Field(default=0.5, gt=0, le=1, description="The oldest usable reading, s")
    joint_error: float = Field(
        default=0.8, gt=0, description="How far one joint may stay from the reference, rad"
    )
    mean_error: float = Field(default=0.3, gt=0, description="The same for the mean joint, rad")
    error_s: float = Field(default=0.4, ge=0, description="How long either may be exceeded, s")
    tilt: float = Field(
        default=0.5, gt=0, le=1, description="Pelvis tilt beyond the reference's, rad"
    )
    casing_c: float = Field(default=80.0, le=85, description="The hottest motor casing, °C")
    winding_c: float = Field(default=110.0, le=120, description="The hottest motor winding, °C")
    battery_percent: float = Field(default=20.0, ge=20, description="The lowest battery charge")


class _UnchangedReading(NamedTuple):
    joints: Array  # rad
    reference: Array  # the joints that were due when it first came, rad
    since_s: float


class Watch:
    """Ask it for a `concern` once a tick: it remembers how long a fault has lasted."""

    def __init__(self, settings: WatchSettings | None = None) -> None:
        self._settings = settings or WatchSettings()
        self._astray_since_s: float | None = None
        self._unchanged: _UnchangedReading | None = None
        self.is_blind = True  # whether the last concern was that the robot cannot be seen

    def concern(self, state: RobotState | None, now_s: float, reference: Array | None) -> str:
        """What is wrong, or "". `reference` is the qpos row that is due, None while disarmed."""
        if state is None:
            self.is_blind = True
            return "no state from the robot: it is not connected"
        astray = self._astray(state, now_s, reference)
        unseen = self._unusable(state, now_s) or self._frozen(state, now_s, reference)
        self.is_blind = bool(unseen)
        if state.remote_stop:
            return "the remote's stop button was pressed"
        return (
            unseen
            or state.trouble
            or self._tilt(state, reference)
            or self._hardware(state)
            or astray
        )

    def _unusable(self, state: RobotState, now_s: float) -> str:
        # A reading from the future means that the clock jumped back, so its age is unknown.
        if (age_s := abs(now_s - state.time_s)) > self._settings.stale_s:
            return f"the robot's state is {age_s:.2f} s old, limit {self._settings.stale_s:g} s"
        if np.isnan(state.joint_velocities).all():
            return "the robot's state has no joint velocities"
        numbers = [value for value in vars(state).values() if isinstance(value, np.ndarray | float)]
        if not np.isfinite(np.hstack(numbers)).all():
            return "the robot's state is not finite"
        if state.orientation is None:
            return "the pelvis's tilt is not known: publish imu, or odom"
        return "" if is_rotation(state.orientation) else "the IMU's quaternion is not a rotation"

    def _tilt(self, state: RobotState, reference: Array | None) -> str:
        assert state.orientation is not None
        limit = self._settings.tilt + (0.0 if reference is None else tilt(reference[3:7]))
        if (angle := tilt(state.orientation)) > limit:
            return f"the pelvis tilts {angle:.2f} rad, limit {limit:.2f} rad"
        return ""

    def _hardware(self, state: RobotState) -> str:
        settings, variant = self._settings, state.mode_machine
        if variant is not None and variant not in SUPPORTED_VARIANTS:
            why = _OTHER_VARIANTS.get(variant, "is unknown")
            return f"unsupported G1: mode_machine {variant} {why}"
        if state.motor_faults:
            return f"motor fault at {', '.join(JOINTS[joint] for joint in state.motor_faults)}"
        for part, temperatures, limit in (
            ("casing", state.casing_temperatures, settings.casing_c),
            ("winding", state.winding_temperatures, settings.winding_c),
        ):
            if temperatures is not None and temperatures.max() > limit:
                joint, hottest = JOINTS[temperatures.argmax()], temperatures.max()
                return f"the motor {part} of {joint} is at {hottest:.0f} °C, limit {limit:g} °C"
        charge = state.battery_percent
        if charge is not None and charge < settings.battery_percent:
            return f"the battery is at {charge:.0f}%, limit {settings.battery_percent:g}%"
        return ""

    def _frozen(self, state: RobotState, now_s: float, reference: Array | None) -> str:
        """A relay can go on repeating a robot's last reading, with fresh stamps."""
        if reference is None:
            self._unchanged = None
            return ""
        if self._unchanged is None or not np.array_equal(self._unchanged.joints, state.joints):
            self._unchanged = _UnchangedReading(state.joints.copy(), reference[7:], now_s)
        asked_rad = np.abs(reference[7:] - self._unchanged.reference)[state.following].max()
        lasted = now_s - self._unchanged.since_s > self._settings.stale_s
        return "the joint readings are frozen" if lasted and asked_rad > _FROZEN_RAD else ""

    def _astray(self, state: RobotState, now_s: float, reference: Array | None) -> str:
        error = "" if reference is None else self._tracking_error(state, reference)
        if not error:
            self._astray_since_s = None
            return ""
        if self._astray_since_s is None:
            self._astray_since_s = now_s
        return error if now_s - self._astray_since_s >= self._settings.error_s else ""

    def _tracking_error(self, state: RobotState, reference: Array) -> str:
        errors = np.abs(state.joints - reference[7:])[state.following]
        if (worst := errors.max()) > (limit := self._settings.joint_error):
            joint = JOINTS[state.following[errors.argmax()]]
            return f"tracking error: {joint} is off by {worst:.2f} rad, limit {limit:g} rad"
        if (mean := errors.mean()) > (limit := self._settings.mean_error):
            return (
                f"tracking error: joints are off by {mean:.2f} rad on average, limit {limit:g} rad"
            )
        return ""


def has_fallen(orientation: Array, height_m: float, reference: Array | None) -> bool:
    """From the pelvis's measured orientation, and its height above the lower sole."""
    wanted_tilt = 0.0 if reference is None else tilt(reference[3:7])
    wanted_m = _STANDING_HEIGHT_M if reference is None else min(reference[2], _STANDING_HEIGHT_M)
    toppled = tilt(orientation) > wanted_tilt + _FALLEN_TILT_RAD
    return bool(toppled or height_m < wanted_m - _FALLEN_DROP_M)

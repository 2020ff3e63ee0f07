"""What is measured on the robot."""

from __future__ import annotations

from dataclasses import dataclass

from .joints import JOINTS, Array
from .planar import Pose2


@dataclass(frozen=True, eq=False)
class RobotState:
    """One reading. What a controller does not report is None."""

    time_s: float  # when it arrived, on the guard's clock
    joints: Array  # (29,), rad
    joint_velocities: Array  # (29,), rad/s; NaN if they were not reported
    orientation: Array | None = None  # of the pelvis, wxyz
    casing_temperatures: Array | None = None  # (29,), °C
    winding_temperatures: Array | None = None  # (29,), °C
    motor_faults: tuple[int, ...] = ()  # indices of the joints whose motors report a fault
    battery_percent: float | None = None
    mode_machine: int | None = None  # Unitree's hardware variant
    remote_stop: bool = False  # the hand-held remote's stop button is down
    trouble: str = ""  # what else the bridge found wrong, such as a second commander
    following: range = range(len(JOINTS))  # the joints that the controller takes from the reference


@dataclass(frozen=True, eq=False)
class OdometryReading:
    """Where odometry says that the pelvis was, `age_s` ago."""

    pelvis: Array  # (7,): position, m, and quaternion, wxyz
    age_s: float = 0.0
    frame_id: str = "odom"

    @property
    def pose(self) -> Pose2:
        return Pose2.of(self.pelvis)

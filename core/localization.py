"""Where the robot is in the world, as the guard reports it."""

from __future__ import annotations

from dataclasses import dataclass

from .planar import ORIGIN, Pose2

ODOMETRY_STALE_S = 1.0


@dataclass(frozen=True)
class Localization:
    """Plans are made in a *reference frame* of their own, from which the robot drifts.

    `offset @ pose` takes a pose in that frame to odometry's. `leg_offset` is a second estimate of
    the same, from the joints and the IMU, in case odometry is going wrong and has not been caught.
    """

    offset: Pose2 = ORIGIN
    leg_offset: Pose2 = ORIGIN
    uncertainty_m: float = 0.0  # of both; it grows while they disagree, or there is no odometry
    has_odometry: bool = False  # it is fresh, and believed
    jumps: int = 0  # how often odometry's frame has jumped
    frame_id: str = "odom"
    problem: str = ""  # why odometry that arrives is not used

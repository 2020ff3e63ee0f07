"""What a trajectory may ask of the robot: the two profiles, and settings that tighten them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from .errors import InputError
from .joints import JOINTS, Array
from .robot import Robot

PROFILES = ("full", "gentle")
_POSITION_MARGIN_RAD = 0.01
_SPEED_SHARE = 0.9  # of the URDF's speed limits


@dataclass(frozen=True, eq=False)
class Limits:
    """Bounds on a trajectory. Speeds and accelerations are differences of 25 fps frames."""

    lower: Array  # rad
    upper: Array  # rad
    joint_speed: Array  # rad/s
    joint_acceleration: Array  # rad/s²
    min_height: float  # m, of the pelvis
    max_height: float  # m
    tilt: float  # rad, of the pelvis
    speed: float  # m/s, of the pelvis
    acceleration: float  # m/s², of the pelvis
    turn_rate: float  # rad/s, of the pelvis about any axis
    hand_speed: float = math.inf  # m/s
    foot_speed: float = math.inf  # m/s
    flight_height: float = math.inf  # m: how far the lowest sole corner may be off the floor

    @staticmethod
    def of(robot: Robot, profile: str = "full") -> Limits:
        """The limits of the `full` or `gentle` profile."""
        stock = Robot.load()  # a user's URDF may narrow the hardware's range, never widen it
        full = Limits(
            lower=np.maximum(robot.lower, stock.lower) + _POSITION_MARGIN_RAD,
            upper=np.minimum(robot.upper, stock.upper) - _POSITION_MARGIN_RAD,
            joint_speed=np.minimum(_SPEED_SHARE * robot.speed, 30.0),  # SONIC goes limp at 35
            joint_acceleration=np.full(len(JOINTS), 300.0),
            min_height=0.25,
            max_height=1.15,
            tilt=1.4,
            speed=3.5,
            acceleration=40.0,
            turn_rate=8.0,
        )
        if profile == "full":
            return full
        if profile != "gentle":
            raise InputError(f"unknown profile {profile!r}: use full or gentle")
        return full.tightened(
            joint_speed=10.0,  # Unitree's own cut-out
            joint_acceleration=120.0,
            min_height=0.6,
            max_height=0.85,
            tilt=0.5,
            speed=0.8,
            acceleration=12.0,
            turn_rate=2.0,
            hand_speed=1.5,
            foot_speed=2.2,
            flight_height=0.02,
        )

    def tightened(self, **bounds: float | Array) -> Limits:
        """With each named bound applied wherever it is stricter than the present one."""
        changes = {}
        for name, bound in bounds.items():
            stricter = np.maximum if name in ("lower", "min_height") else np.minimum
            changes[name] = stricter(getattr(self, name), bound)
        return replace(self, **changes)  # type: ignore[arg-type]

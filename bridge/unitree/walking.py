"""Turns the footsteps of a motion into the walking velocity that Unitree's controller takes."""

from __future__ import annotations

import numpy as np

from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.safety.unitree_limits import STILL_M_S, STILL_RAD_S, UnitreeLimits, feet_travel

# The feet travel in surges, one a step. Their mean velocity over this window is the walk.
PAST_FRAMES, NEXT_FRAMES = 8, 4


def walking_velocity(
    trajectory: Trajectory, frame: int, robot: Robot, limits: UnitreeLimits
) -> Velocity:
    """The velocity at `frame` that carries the robot as far as the feet go, within `limits`."""
    ends = np.array([trajectory.row(frame - PAST_FRAMES), trajectory.row(frame + NEXT_FRAMES)])
    travel = feet_travel(*robot.link_poses(ends), 1)[0]
    forward, left, turn = travel * FPS / (PAST_FRAMES + NEXT_FRAMES)
    speed = np.hypot(forward, left)
    if speed < STILL_M_S and abs(turn) < STILL_RAD_S:
        return Velocity()
    share = limits.walk_speed / max(speed, limits.walk_speed)
    turn = np.clip(turn, -limits.turn_rate, limits.turn_rate)
    return Velocity(float(forward * share), float(left * share), float(turn))

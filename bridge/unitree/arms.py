"""Commands the waist and arms on `arm_sdk`, and hands them back to Unitree's controller."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.plan import Trajectory

from .messages import ArmCommand, UnitreeClient

_FADE_FRAMES = 2 * FPS  # for the weight to fall from 1 to 0
_HALVES = np.array([0.0, 0.5, 1.0])  # of a frame


class ArmStreamer:
    """Each command has a weight, which blends the controller's own pose (0) with ours (1).

    Taking over is at full weight, on the measured pose, as in Unitree's examples. A rising weight
    would first throw the arms to the controller's pose if a dead program had left them elsewhere.
    """

    def __init__(self, client: UnitreeClient, speed_rad_s: float) -> None:
        self._client, self._most_rad = client, speed_rad_s / FPS  # in one frame
        self._last: ArmCommand | None = None  # None while the controller has the arms
        self._last_at = 0.0  # in frames
        self._fade_frames_left = 0

    def follow(self, trajectory: Trajectory, now: float) -> None:
        """Command the pose at frame `now`. After a late tick the arms catch up, and do not jump."""
        rows = trajectory.motion.at(now - trajectory.start + _HALVES).joints
        last = self._last.joints if self._last else rows[0]
        elapsed, self._last_at = min(abs(now - self._last_at), 1.0), now
        for index, frames in enumerate((elapsed, 0.5, 0.5)):
            most = self._most_rad * frames
            last = rows[index] = np.clip(rows[index], last - most, last + most)
        velocities = np.diff(rows, axis=0) * 2 * FPS
        self._last, self._fade_frames_left = ArmCommand(1.0, rows[0], velocities[0]), _FADE_FRAMES
        self._client.command_arms(self._last, ArmCommand(1.0, rows[1], velocities[1]))

    def fade(self) -> bool:
        """Lower the weight by one frame's worth. True once the controller has the arms."""
        if self._last:
            self._fade_frames_left -= 1
            weight, joints = self._fade_frames_left / _FADE_FRAMES, self._last.joints
            self._client.command_arms(ArmCommand(weight, joints, np.zeros_like(joints)))
            self._last = self._last if weight else None
        return self._last is None

    def drop(self) -> None:
        """Hand the arms back at once."""
        self._fade_frames_left = 1
        self.fade()

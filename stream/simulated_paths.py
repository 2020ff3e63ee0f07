"""Where the validator's robots went under a plan, which foretells how the real one will stray."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2

_OFFSET_AGE_FRAMES = 7  # the guard smooths its offset, so that tells of about this long ago


@dataclass(frozen=True, eq=False)
class SimulatedPaths:
    """`qpos` is (frames, robots, 36), from the frame `start`. Each robot has its own origin."""

    start: int
    qpos: Array

    def ahead(self, trajectory: Trajectory, due: int) -> Array:
        """From frame `due` on, in the plans' frame, less the drift that the offset already has."""
        first, anchor = (self._row(frame) for frame in (due, due - _OFFSET_AGE_FRAMES))
        reference = Pose2.of(trajectory.row(self.start + anchor))
        robots = (
            (reference @ Pose2.of(path[anchor]).inverse()).move_qpos(path[first:])
            for path in self.qpos.swapaxes(0, 1)
        )
        return np.stack(list(robots), axis=1)

    def _row(self, frame: int) -> int:
        return min(max(frame - self.start, 0), len(self.qpos) - 1)

"""Following motions in the validator's worlds, a frame at a time, and recording what happens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2

from . import checks
from .trackers.tracker import TICKS_PER_FRAME, Floats
from .worlds import WORLDS, Snapshot, Worlds, tick_together

# A frame's record: the reference, the nominal robot's torques, and the qpos of every world.
WANTED, TORQUES, ACTUAL = slice(0, 36), slice(36, 65), slice(65, 65 + 36 * len(WORLDS))
NO_TRAIL = np.zeros((0, ACTUAL.stop))
_CHUNK_FRAMES = 250  # SONIC's commands for a long clip would fill the memory


class Run:
    """One motion in one set of worlds, from a snapshot. A fall of the nominal robot ends it.

    `record` has a row for each frame of the snapshot's trail and of the motion. The motion begins
    at the row `first`, and `filled` rows are known. `snapshots` are of its first `keep` frames.
    """

    def __init__(self, worlds: Worlds, start: Snapshot, motion: Motion, keep: int) -> None:
        self.worlds, self.commands = worlds, _commands(worlds, motion)
        first = self.first = max(len(start.trail) - 1, 0)
        self.record = np.zeros((first + len(motion), ACTUAL.stop))
        self.record[: len(start.trail)] = start.trail
        wanted = self.record[:, WANTED]
        if first:
            shift = Pose2.of(motion.qpos[0]) @ Pose2.of(wanted[first]).inverse()
            wanted[:first] = shift.move_qpos(wanted[:first])
        wanted[first:], self.record[first, ACTUAL] = motion.qpos, start.qpos.ravel()
        self.filled, self._has_fallen = first + 1, False
        self.snapshots, self._keep = [start][:keep], keep
        worlds.restore(start)

    @property
    def is_over(self) -> bool:
        return self._has_fallen or self.filled == len(self.record)

    def snapshot(self) -> Snapshot:
        """Of the present frame."""
        looked_back = max(self.filled - 1 - checks.LOOK_BACK_FRAMES, 0)
        return self.worlds.save(self.record[looked_back : self.filled])

    def record_frame(self) -> None:
        row = self.record[self.filled]
        row[ACTUAL] = self.worlds.qpos.ravel()
        row[TORQUES] = self.worlds.nominal.data.actuator_force
        self.filled += 1
        if len(self.snapshots) < self._keep:
            self.snapshots.append(self.snapshot())
        self._has_fallen = not abs(row[ACTUAL][2] - row[WANTED][2]) <= checks.LOST_HEIGHT_M


def advance(runs: Sequence[Run], frames: int | None = None) -> None:
    """By so many frames, or to their ends. They go in step, to share each call of the tracker."""
    for _ in islice(count(), frames):
        if not (runs := [run for run in runs if not run.is_over]):
            return
        for commands in zip(*(next(run.commands) for run in runs), strict=True):
            tick_together([run.worlds for run in runs], commands)
        for run in runs:
            run.record_frame()


def _commands(worlds: Worlds, motion: Motion) -> Iterator[Floats]:
    """For each frame after the first, those of the ticks that lead to it."""
    for first in range(0, len(motion) - 1, _CHUNK_FRAMES):
        frames = min(_CHUNK_FRAMES, len(motion) - 1 - first)
        ahead = motion[first : first + frames + 1 + worlds.tracker.look_ahead]
        commands = worlds.nominal.commands(ahead, 0, frames * TICKS_PER_FRAME)
        yield from commands.reshape(frames, TICKS_PER_FRAME, -1)

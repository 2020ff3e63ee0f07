"""The simulation that follows the accepted plan, and from which each proposal branches."""

from __future__ import annotations

from dataclasses import dataclass

from motion_gen.core.errors import Unsafe
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.sim.simulation import Snapshot

from .stages import Stages

PAST_FRAMES = 4 * FPS  # of the timeline that the planner remembers
_RESTED_FRAMES = 12  # after this long at rest, the robot is taken to have settled


@dataclass(frozen=True, eq=False)
class Draft:
    """A validated plan that has not been sent. `line` includes the past."""

    line: Trajectory
    early_stop: Trajectory | None
    seam: int  # the first frame that differs from the timeline it was made for
    brake_frame: int
    live_end: int  # where the closing stop begins
    snapshots: dict[int, Snapshot]
    joint_error: float  # rad
    notes: list[str]

    def plan(self, epoch: int, sequence: int, planner: str, due: int) -> Plan:
        early_stop = self.early_stop and self.early_stop.since(due)
        return Plan(epoch, sequence, planner, self.line.since(due), self.brake_frame, early_stop)


class Shadow:
    """`line` is the timeline as the planner believes the guard to hold it."""

    def __init__(self, stages: Stages, line: Trajectory) -> None:
        self._stages, self.line = stages, line
        self._snapshots: dict[int, Snapshot] = {}
        self._standing: tuple[bytes, Snapshot] | None = None

    def is_known(self, frame: int) -> bool:
        """False after a start in mid-motion, until the robot rests."""
        return self.is_rested(frame) or any(
            known <= self._branch(frame) for known in self._snapshots
        )

    def is_rested(self, frame: int) -> bool:
        return self.line.at_rest(frame - _RESTED_FRAMES)

    def history(self, end: int, frames: int) -> Motion:
        return self.line.window(end - frames, end).motion

    def settle(self) -> Snapshot:
        """The robot in the closing stand. Worth calling while idle, to have it ready."""
        row = self.line.motion.qpos[-1]
        if self._standing is None or self._standing[0] != row.tobytes():
            self._standing = row.tobytes(), self._stages.validator.standing(row)
        return self._standing[1]

    def draft(self, seam: int, live: Motion, brake_frame: int) -> Draft:
        """Play `live` from frame `seam`, then stop. Raises `Unsafe`; frames count from the seam."""
        start, live_end = seam - PAST_FRAMES, seam + len(live)
        moving = Motion.join(self.history(seam, PAST_FRAMES), live)
        line, early_stop = Trajectory.of(start, self._stages.stopped(moving)), None
        if brake_frame < live_end:
            early_stop = Trajectory.of(start, self._stages.stopped(moving[: brake_frame - start]))
        for trajectory in filter(None, (line, early_stop)):
            changed = trajectory.since(min(seam, brake_frame) - 2)
            if violation := self._stages.gate.check_trajectory(changed):
                raise Unsafe(violation.later(-seam))

        first = self._branch(seam)
        if self.is_rested(seam):
            snapshots = {first: self.settle()}
        else:
            snapshots = {
                f: state for f, state in self._snapshots.items() if line.start <= f <= first
            }
        joint_error, notes = self._simulate(line, snapshots, first, seam)
        if early_stop:
            self._simulate(early_stop, dict(snapshots), self._branch(brake_frame), seam)
        return Draft(line, early_stop, seam, brake_frame, live_end, snapshots, joint_error, notes)

    def commit(self, draft: Draft) -> None:
        self.line, self._snapshots = draft.line, draft.snapshots

    def adopt(self, held: Trajectory, differs_from: int) -> None:
        """Follow what the guard really holds."""
        known = differs_from > held.start
        self.line = self.line.since(held.start - PAST_FRAMES).then(held) if known else held
        last = self._branch(differs_from)
        self._snapshots = {f: state for f, state in self._snapshots.items() if known and f <= last}

    def _branch(self, seam: int) -> int:
        """The last frame whose simulated state does not depend on frame `seam`."""
        return seam - 1 - self._stages.validator.look_ahead

    def _simulate(
        self, trajectory: Trajectory, snapshots: dict[int, Snapshot], by: int, seam: int
    ) -> tuple[float, list[str]]:
        """From the last snapshot up to frame `by`; adds the states that it passes through."""
        first = max(frame for frame in snapshots if frame <= by)
        motion = trajectory.since(first).motion
        verdict = self._stages.validator.follow(snapshots[first], motion, keep=len(motion))
        if verdict.violation:
            raise Unsafe(verdict.violation.later(first - seam))
        snapshots.update(enumerate(verdict.snapshots, first))
        return verdict.joint_error, verdict.notes

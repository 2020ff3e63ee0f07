"""The planner's copy of the guard's trajectory, and the one place that validates new frames."""

from __future__ import annotations

from dataclasses import dataclass, replace

from motion_gen.core.errors import Unsafe
from motion_gen.core.hold import ArmHold
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import PROMISED_FRAMES, Plan, Trajectory
from motion_gen.sim.validator import Validator, Verdict
from motion_gen.sim.worlds import Snapshot

from .measured_postures import RecentPostures
from .pipeline import Pipeline
from .simulated_paths import SimulatedPaths

_PAST_FRAMES = 4 * FPS  # that are remembered
_RESTED_FRAMES = 12  # after this long at rest, the robot is taken to have settled
_DIFFERENCED_FRAMES = 2  # an acceleration depends on this many earlier frames


@dataclass(frozen=True, eq=False)
class ValidatedPlan:
    """A plan that has passed the gate and the simulation. Its trajectories include the past."""

    trajectory: Trajectory
    early_stop: Trajectory | None
    brake_frame: int
    next_seam: int  # after its new frames, where the stop of `trajectory` begins
    snapshots: dict[int, Snapshot]
    joint_error: float  # rad
    notes: list[str]
    strain: float  # the share of the margin that `trajectory` uses up
    simulated: list[SimulatedPaths]  # under `trajectory`, and then under any early stop

    def addressed(self, epoch: int, sequence: int, planner: str, due: int) -> Plan:
        """As the guard takes it, from frame `due`."""
        trajectory = self.trajectory.since(due)
        early_stop = self.early_stop and self.early_stop.since(due)
        return Plan(epoch, sequence, planner, trajectory, self.brake_frame, early_stop)


class Timeline:
    """It keeps a snapshot of the simulation at each frame, to simulate only what a plan changes.

    `timing` explains seams and brakes. In every `Unsafe` from here, frames count from the seam.
    """

    def __init__(self, pipeline: Pipeline, trajectory: Trajectory) -> None:
        self._pipeline, self.trajectory = pipeline, trajectory
        self.hold = ArmHold()  # for the plans that are validated from now on
        self.postures = RecentPostures()
        self._snapshots: dict[int, Snapshot] = {}
        self._standing: tuple[tuple[bytes, float], Snapshot] | None = None

    def can_continue_at(self, seam: int) -> bool:
        """False after the planner has started in mid-motion, until the robot rests."""
        branch = self._branch(seam)
        return self.is_rested(seam) or any(frame <= branch for frame in self._snapshots)

    def is_rested(self, frame: int) -> bool:
        return self.trajectory.at_rest(frame - _RESTED_FRAMES)

    def history(self, end: int, frames: int) -> Motion:
        return self.trajectory.window(end - frames, end).motion

    def standing_snapshot(self) -> Snapshot:
        """The simulated robot in the closing stand. Worth calling while idle, to have it ready."""
        row = self.trajectory.motion.qpos[-1]
        pose_and_load = row.tobytes(), self.hold.load_kg
        if self._standing is None or self._standing[0] != pose_and_load:
            self._standing = pose_and_load, self._validator().standing(row)
        return self._standing[1]

    def validate(
        self, due: int, seam: int, frames: Motion, brake_frame: int, keep_snapshots: bool = True
    ) -> ValidatedPlan:
        """Play `frames` from the seam, add the stop, gate it and simulate it. Raises `Unsafe`."""
        next_seam = seam + len(frames)
        trajectory, early_stop = self.stopped_at(due, seam, frames, next_seam), None
        if brake_frame < next_seam:
            early_stop = self.stopped_at(due, seam, frames, brake_frame)

        branch = self._branch(seam)
        if self.is_rested(seam):
            snapshots = {branch: self.standing_snapshot()}
        else:
            snapshots = self._known_snapshots(range(trajectory.start, branch + 1))
        first = max(snapshots)
        motion, validator = trajectory.since(first).motion, self._validator()
        planned = snapshots[first], motion, len(motion) if keep_snapshots else 0
        if early_stop:
            # Until the guard takes it, at the last moment, the controller reads the trajectory.
            taken = max(self._branch(brake_frame), brake_frame - PROMISED_FRAMES - 2)
            state = snapshots[taken] if taken in snapshots else taken - first
            verdict, early = validator.follow_both(*planned, state, early_stop.since(taken).motion)
        else:
            verdict = validator.follow(*planned)
        simulated = [_passed(verdict, first, next_seam, seam)]
        if early_stop:
            simulated.append(_passed(early, taken, brake_frame, seam))
        snapshots.update(enumerate(verdict.snapshots, first))
        found = verdict.joint_error, verdict.notes, verdict.strain
        return ValidatedPlan(
            trajectory, early_stop, brake_frame, next_seam, snapshots, *found, simulated
        )

    def stopped_at(self, due: int, seam: int, frames: Motion, brake_frame: int) -> Trajectory:
        """`frames` up to a brake and then a stop, checked as the guard will. Raises `Unsafe`."""
        pipeline, start = self._pipeline, seam - _PAST_FRAMES
        moving = Motion.join(self.history(seam, _PAST_FRAMES), frames)[: brake_frame - start]
        trajectory = Trajectory.of(start, pipeline.add_stop(moving, self.hold.joints))
        changed = trajectory.since(min(seam, brake_frame) - _DIFFERENCED_FRAMES)
        gate = pipeline.gate
        violation = gate.check_trajectory(changed) or gate.check_braking(trajectory, brake_frame)
        if not violation and pipeline.controller_check:
            violation = pipeline.controller_check(trajectory.since(due))
            violation = violation and violation.later(due)
        if violation:
            raise Unsafe(violation.stopping_at(brake_frame).later(-seam), FPS)
        return trajectory

    def retimed(self, plan: ValidatedPlan, seam: int, new_seam: int) -> ValidatedPlan:
        """A plan that begins at `seam`, begun at another. The robot must be rested at both."""
        by = new_seam - seam

        def moved(trajectory: Trajectory) -> Trajectory:
            rest = trajectory.since(seam - _DIFFERENCED_FRAMES)
            return self.trajectory.then(replace(rest, start=rest.start + by))

        return replace(
            plan,
            trajectory=moved(plan.trajectory),
            early_stop=plan.early_stop and moved(plan.early_stop),
            brake_frame=plan.brake_frame + by,
            next_seam=plan.next_seam + by,
            snapshots={frame + by: state for frame, state in plan.snapshots.items()},
            simulated=[replace(paths, start=paths.start + by) for paths in plan.simulated],
        )

    def commit(self, plan: ValidatedPlan) -> None:
        """The plan has been sent."""
        self.trajectory, self._snapshots = plan.trajectory, plan.snapshots

    def adopt(self, playing: Trajectory, differs_from: int) -> None:
        """Follow what the guard really holds."""
        if differs_from <= playing.start:  # nothing that we knew is left
            self.trajectory, self._snapshots = playing, {}
            return
        self.trajectory = self.trajectory.since(playing.start - _PAST_FRAMES).then(playing)
        last = self._branch(differs_from)
        self._snapshots = {frame: s for frame, s in self._snapshots.items() if frame <= last}

    def _validator(self) -> Validator:
        """With the load in its hands. Timelines share it, so that is set at each use."""
        self._pipeline.validator.carry(self.hold.load_kg)
        return self._pipeline.validator

    def _branch(self, seam: int) -> int:
        """The last frame whose simulated state does not depend on frame `seam`."""
        return seam - 1 - self._pipeline.validator.look_ahead

    def _known_snapshots(self, frames: range) -> dict[int, Snapshot]:
        """Those among `frames`. Where the robot was measured they end, in its measured state."""
        snapshots = {frame: state for frame, state in self._snapshots.items() if frame in frames}
        latest = self.postures.latest() if self._pipeline.tracks_legs else None
        if latest is None or latest[0] not in snapshots:
            return snapshots
        measured_at, postures = latest
        earlier = {frame: state for frame, state in snapshots.items() if frame < measured_at}
        measured = self._pipeline.validator.measured(snapshots[measured_at], postures)
        return earlier | {measured_at: measured}


def _passed(verdict: Verdict, first: int, brake_frame: int, seam: int) -> SimulatedPaths:
    """Of a simulation that began at frame `first`. Raises `Unsafe` if it failed."""
    if verdict.violation:
        raise Unsafe(verdict.violation.later(first).stopping_at(brake_frame).later(-seam), FPS)
    earlier = len(verdict.paths) - len(verdict.qpos)
    return SimulatedPaths(first - earlier, verdict.paths)

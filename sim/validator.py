"""Judges a motion by following it with a free base, on a flat floor, under a balancing policy."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from . import checks
from .body import BodyGeometry
from .fast_tracker import load_fast_tracker
from .measured_state import as_measured
from .run import ACTUAL, NO_TRAIL, TORQUES, WANTED, Run, advance
from .worlds import WORLDS, Snapshot, Worlds

HOLD_FRAMES = 13  # the last frame is held for half a second more
_SETTLE_FRAMES = 2 * FPS
_STANDING_SPEED_M_S = 0.15
_AT_REST_PER_S = 0.2  # m/s and rad/s


@dataclass(frozen=True, eq=False)
class Verdict:
    """The result of validating a motion. It passes if there is no `violation`."""

    violation: Violation | None
    notes: list[str]  # what differed but was not refused
    joint_error: float  # rad, the mean over joints and frames
    snapshots: list[Snapshot]  # at frames 0 to keep - 1; after a fall there may be fewer
    measures: list[checks.Measure]  # every check's values
    qpos: Array  # what the nominal robot did, frame by frame, up to any fall
    paths: Array  # (T, worlds, 36): what every robot did until then, from up to a second earlier

    @property
    def strain(self) -> float:
        """The largest share of a limit of the margin that the nearby robots reach."""
        margins = (measure for measure in self.measures if measure.check == "margin")
        return max(float(measure.values.max()) / measure.limit for measure in margins)


class Validator:
    """Simulates motions under a tracker and checks the result. For one thread at a time.

    The nominal robot must follow well, and those near it (`WORLDS`) must stay up.
    Building it raises `InputError` unless the tracker keeps the robot standing.
    """

    def __init__(self, robot: Robot, tracker: str | Path | None = None) -> None:
        self.robot, self.tracker = robot, load_fast_tracker(tracker, robot)
        self.look_ahead = self.tracker.look_ahead
        self._worlds = Worlds(robot, self.tracker)
        self._prove_standing()

    def carry(self, load_kg: float) -> None:
        """From now on, simulate with this much held between the hands."""
        self._worlds.carry(load_kg)

    def standing(self, qpos: Array) -> Snapshot:
        """The simulation's state after holding one qpos row for two seconds."""
        still = Motion.still(qpos, _SETTLE_FRAMES)
        advance([Run(self._worlds, self.placed(still), still, keep=0)])
        return self._worlds.save(NO_TRAIL)

    def placed(self, motion: Motion) -> Snapshot:
        """The simulation's state at a motion's first pose and speed."""
        self._worlds.place(motion)
        return self._worlds.save(NO_TRAIL)

    def measured(self, snapshot: Snapshot, postures: Array) -> Snapshot:
        """`snapshot`, with its last world in the state that the real robot was measured in.

        `postures` is (2, 33): the pelvis's quaternion and the joint angles, a frame earlier and at
        the snapshot.
        """
        if len(snapshot.trail) < 2:
            return snapshot
        qpos, qvel = snapshot.qpos.copy(), snapshot.qvel.copy()
        qpos[-1], change = as_measured(self.robot, snapshot.trail[-2:, -36:], postures)
        qvel[-1] += change
        return replace(snapshot, qpos=qpos, qvel=qvel)

    def follow(self, snapshot: Snapshot, motion: Motion, keep: int = 0) -> Verdict:
        """Validates a 25 fps motion and 0.5 s more, starting from `snapshot`, the state at frame 0.

        The verdict has the snapshots of the first `keep` frames. Snapshot i depends on no frame
        after i + `look_ahead`. A motion followed in pieces gets the same verdict as it does whole,
        wherever on the floor each piece lies.
        """
        return _malformed(motion) or self._simulated(snapshot, motion, HOLD_FRAMES, keep)

    def follow_both(
        self,
        snapshot: Snapshot,
        motion: Motion,
        keep: int,
        other_start: Snapshot | int,
        other: Motion,
    ) -> tuple[Verdict, Verdict]:
        """`follow` of two motions, in little more than the tracker's time for one.

        The `other` starts from a snapshot of its own, or where `motion` has got to at that frame.
        """
        if verdict := _malformed(motion) or _malformed(other):
            return verdict, verdict
        run = Run(self._worlds, snapshot, _held(motion, HOLD_FRAMES, keep), keep)
        if isinstance(other_start, int):
            advance([run], other_start)
            other_start = run.snapshot()
        self._other_worlds.carry(self._worlds.load_kg)
        other_run = Run(self._other_worlds, other_start, _held(other, HOLD_FRAMES, 0), 0)
        advance([run, other_run])
        return self._verdict(run, len(motion)), self._verdict(other_run, len(other))

    def judge(self, motion: Motion) -> Verdict:
        """Validates a whole clip, entered at its first pose and speed. An end at rest is held."""
        if verdict := _malformed(motion):
            return verdict
        motion = motion.resampled(FPS)
        at_rest = (np.abs(np.diff(motion.qpos[-2:], axis=0)) * FPS < _AT_REST_PER_S).all()
        hold = HOLD_FRAMES if at_rest else 0
        return self._simulated(self.placed(motion), motion, hold, 0)

    @cached_property
    def _other_worlds(self) -> Worlds:
        return Worlds(self.robot, self.tracker)

    def _simulated(self, start: Snapshot, motion: Motion, hold: int, keep: int) -> Verdict:
        run = Run(self._worlds, start, _held(motion, hold, keep), keep)
        advance([run])
        return self._verdict(run, len(motion))

    def _verdict(self, run: Run, frames: int) -> Verdict:
        """Of a run that is over, whose motion had so many frames before its last was held."""
        record, first, end = run.record, run.first, run.filled
        robots = record[:end, ACTUAL].reshape(end, len(WORLDS), -1)
        wanted = BodyGeometry(self.robot, record[:, WANTED])
        actual = BodyGeometry(self.robot, robots[:, 0])
        reached = wanted if end == len(record) else BodyGeometry(self.robot, record[:end, WANTED])
        measures = [
            measure._replace(values=measure.values[first:])
            for measure in (
                *checks.of_reference(wanted),
                *checks.of_tracking(reached, actual, record[:end, TORQUES]),
                *checks.of_margin(reached.qpos, robots[:, 1:], [w.name for w in WORLDS[1:]]),
            )
        ]
        violation = next(filter(None, (measure.violation() for measure in measures)), None)
        qpos, notes = actual.qpos[first:], checks.notes(reached, actual, first)
        error = float(np.abs(qpos - reached.qpos[first:])[:frames, 7:].mean())
        return Verdict(violation, notes, error, run.snapshots, measures, qpos, robots)

    def _prove_standing(self) -> None:
        stand = self.robot.stand()
        verdict = self.follow(self.standing(stand), Motion.still(stand, HOLD_FRAMES))
        speed = np.linalg.norm(verdict.qpos[-1, :2] - verdict.qpos[0, :2]) * FPS / len(verdict.qpos)
        if verdict.violation or speed > _STANDING_SPEED_M_S:
            why = (
                verdict.violation.describe()
                if verdict.violation
                else f"it moves at {speed:.2f} m/s"
            )
            raise InputError(
                f"the {self.tracker.name} tracker cannot keep this robot standing: {why}"
            )


def _held(motion: Motion, hold: int, least: int) -> Motion:
    """With its last frame `hold` times more, and then until there are `least` frames."""
    return motion[np.minimum(np.arange(max(len(motion) + hold, least)), len(motion) - 1)]


def _malformed(motion: Motion) -> Verdict | None:
    """The refusal of numbers that cannot be simulated at all."""
    if not len(motion):
        raise InputError("the motion has no frames")
    size = np.abs(motion.qpos).max(axis=1, keepdims=True)
    skew = np.abs(np.linalg.norm(motion.qpos[:, 3:7].clip(-9, 9), axis=1, keepdims=True) - 1)
    violation = (
        checks.Measure("finite", ["the largest value"], size, 1e6, "").violation()
        or checks.Measure("quaternion", ["its length's error"], skew, 0.1, "").violation()
    )
    nothing = motion.qpos[:0]
    return Verdict(violation, [], 0.0, [], [], nothing, nothing[:, None]) if violation else None

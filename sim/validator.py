"""Judges a motion by following it with a free base, on a flat floor, under a balancing policy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot

from . import checks
from .body import BodyGeometry
from .fast_tracker import load_fast_tracker
from .measured_state import as_measured
from .trackers.tracker import TICKS_PER_FRAME, Floats
from .worlds import WORLDS, Snapshot, Worlds

HOLD_FRAMES = 13  # the last frame is held for half a second more
_SETTLE_FRAMES = 2 * FPS
_STANDING_SPEED_M_S = 0.15
_AT_REST_PER_S = 0.2  # m/s and rad/s
_CHUNK_FRAMES = 250  # SONIC's commands for a long clip would fill the memory
# A frame's record: the reference, the nominal robot's torques, and the qpos of every world.
_WANTED, _TORQUES, _ACTUAL = slice(0, 36), slice(36, 65), slice(65, 65 + 36 * len(WORLDS))
_NO_TRAIL = np.zeros((0, _ACTUAL.stop))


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
        self._run(self.placed(still), still, keep=0)
        return self._worlds.save(_NO_TRAIL)

    def placed(self, motion: Motion) -> Snapshot:
        """The simulation's state at a motion's first pose and speed."""
        self._worlds.place(motion)
        return self._worlds.save(_NO_TRAIL)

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
        frames = max(len(motion) + HOLD_FRAMES, keep)
        return _malformed(motion) or self._verdict(snapshot, motion, frames, keep)

    def advance(self, snapshot: Snapshot, motion: Motion, frames: int) -> Snapshot:
        """The state after some frames of a motion, or at an earlier fall. Nothing is checked."""
        return self._run(snapshot, motion, frames + 1, until=frames)[2][-1]

    def judge(self, motion: Motion) -> Verdict:
        """Validates a whole clip, entered at its first pose and speed. An end at rest is held."""
        if verdict := _malformed(motion):
            return verdict
        motion = motion.resampled(FPS)
        at_rest = (np.abs(np.diff(motion.qpos[-2:], axis=0)) * FPS < _AT_REST_PER_S).all()
        hold = HOLD_FRAMES if at_rest else 0
        return self._verdict(self.placed(motion), motion, len(motion) + hold, 0)

    def _verdict(self, start: Snapshot, motion: Motion, frames: int, keep: int) -> Verdict:
        padded = motion[np.minimum(np.arange(frames), len(motion) - 1)]
        record, end, snapshots = self._run(start, padded, keep)
        first = len(record) - frames
        robots = record[:end, _ACTUAL].reshape(end, len(WORLDS), -1)
        wanted = BodyGeometry(self.robot, record[:, _WANTED])
        actual = BodyGeometry(self.robot, robots[:, 0])
        reached = wanted if end == len(record) else BodyGeometry(self.robot, record[:end, _WANTED])
        measures = [
            measure._replace(values=measure.values[first:])
            for measure in (
                *checks.of_reference(wanted),
                *checks.of_tracking(reached, actual, record[:end, _TORQUES]),
                *checks.of_margin(reached.qpos, robots[:, 1:], [w.name for w in WORLDS[1:]]),
            )
        ]
        violation = next(filter(None, (measure.violation() for measure in measures)), None)
        qpos, notes = actual.qpos[first:], checks.notes(reached, actual, first)
        error = float(np.abs(qpos - reached.qpos[first:])[: len(motion), 7:].mean())
        return Verdict(violation, notes, error, snapshots, measures, qpos, robots)

    def _run(
        self, start: Snapshot, motion: Motion, keep: int, until: int | None = None
    ) -> tuple[Array, int, list[Snapshot]]:
        """Simulates the motion. Gives the record, its rows filled, and the first `keep` snapshots.

        The record has a row for each frame of the snapshot's trail and of the motion. A fall of the
        nominal robot ends the run, as does the frame `until`.
        """
        worlds, first = self._worlds, max(len(start.trail) - 1, 0)
        record = np.zeros((first + len(motion), _ACTUAL.stop))
        wanted, actual, torques = record[:, _WANTED], record[:, _ACTUAL], record[:, _TORQUES]
        record[: len(start.trail)] = start.trail
        if first:
            shift = Pose2.of(motion.qpos[0]) @ Pose2.of(wanted[first]).inverse()
            wanted[:first] = shift.move_qpos(wanted[:first])
        wanted[first:], actual[first] = motion.qpos, start.qpos.ravel()
        worlds.restore(start)
        snapshots, force = [start][:keep], worlds.nominal.data.actuator_force
        for row, commands in enumerate(islice(self._commands(motion), until), first + 1):
            for command in commands:
                worlds.tick(command)
            actual[row], torques[row] = worlds.qpos.ravel(), force
            if len(snapshots) < keep:
                trail = record[max(row - checks.LOOK_BACK_FRAMES, 0) : row + 1]
                snapshots.append(worlds.save(trail))
            if not abs(actual[row, 2] - wanted[row, 2]) <= checks.LOST_HEIGHT_M:
                return record, row + 1, snapshots
        return record, len(record), snapshots

    def _commands(self, motion: Motion) -> Iterator[Floats]:
        """For each frame after the first, those of the ticks that lead to it."""
        for first in range(0, len(motion) - 1, _CHUNK_FRAMES):
            count = min(_CHUNK_FRAMES, len(motion) - 1 - first)
            ahead = motion[first : first + count + 1 + self.look_ahead]
            commands = self._worlds.nominal.commands(ahead, 0, count * TICKS_PER_FRAME)
            yield from commands.reshape(count, TICKS_PER_FRAME, -1)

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

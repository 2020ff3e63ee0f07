"""Judges a motion by following it with a free base, on a flat floor, under a balancing policy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot

from . import checks
from .body import BodyGeometry
from .simulation import Simulation, Snapshot
from .trackers import load_tracker
from .trackers.tracker import TICKS_PER_FRAME, Floats
from .world import build_model

HOLD_FRAMES = 13  # the last frame is held for half a second more
_SETTLE_FRAMES = 2 * FPS
_STANDING_SPEED_M_S = 0.15
_AT_REST_PER_S = 0.2  # m/s and rad/s
_CHUNK_FRAMES = 250  # SONIC's commands for a long clip would fill the memory
_WANTED, _ACTUAL, _TORQUES = slice(0, 36), slice(36, 72), slice(72, 101)  # a frame's record


@dataclass(frozen=True, eq=False)
class Verdict:
    """The result of validating a motion. It passes if there is no `violation`."""

    violation: Violation | None
    notes: list[str]  # what differed but was not refused
    joint_error: float  # rad, the mean over joints and frames
    snapshots: list[Snapshot]  # at frames 0 to keep - 1; after a fall there may be fewer
    measures: list[checks.Measure]  # every check's values
    qpos: Array  # what the simulated robot did, frame by frame, up to any fall


class Validator:
    """Simulates motions under a tracker and checks the result. For one thread at a time.

    Building it raises `InputError` unless the tracker keeps the robot standing.
    """

    def __init__(self, robot: Robot, tracker: str | Path | None = None) -> None:
        self.robot, self.tracker = robot, load_tracker(tracker)
        self.look_ahead = self.tracker.look_ahead
        model = build_model(robot, self.tracker.servos)
        self._simulation = Simulation(robot, self.tracker, model)
        self._prove_standing()

    def standing(self, qpos: Array) -> Snapshot:
        """The simulation's state after holding one qpos row for two seconds."""
        held = Motion.still(qpos, _SETTLE_FRAMES)
        self._run(self.placed(held), held, keep=0)
        return self._simulation.save(np.zeros((0, _TORQUES.stop)))

    def placed(self, motion: Motion) -> Snapshot:
        """The simulation's state at a motion's first pose and speed."""
        self._simulation.place(motion)
        return self._simulation.save(np.zeros((0, _TORQUES.stop)))

    def follow(self, snapshot: Snapshot, motion: Motion, keep: int = 0) -> Verdict:
        """Validates a 25 fps motion and 0.5 s more, starting from `snapshot`, the state at frame 0.

        The verdict has the snapshots of the first `keep` frames. Snapshot i depends on no frame
        after i + `look_ahead`. A motion followed in pieces gets the same verdict as it does whole,
        wherever on the floor each piece lies.
        """
        frames = max(len(motion) + HOLD_FRAMES, keep)
        return _malformed(motion) or self._verdict(snapshot, motion, frames, keep)

    def judge(self, motion: Motion) -> Verdict:
        """Validates a whole clip, entered at its first pose and speed. An end at rest is held."""
        if verdict := _malformed(motion):
            return verdict
        motion = motion.resampled(FPS)
        at_rest = (np.abs(np.diff(motion.qpos[-2:], axis=0)) * FPS < _AT_REST_PER_S).all()
        hold = HOLD_FRAMES if at_rest else 0
        return self._verdict(self.placed(motion), motion, len(motion) + hold, 0)

    def _verdict(self, start: Snapshot, motion: Motion, frames: int, keep: int) -> Verdict:
        held = motion[np.minimum(np.arange(frames), len(motion) - 1)]
        record, end, snapshots = self._run(start, held, keep)
        first = len(record) - frames
        wanted, actual = (
            BodyGeometry(self.robot, record[:, _WANTED]),
            BodyGeometry(self.robot, record[:end, _ACTUAL]),
        )
        reached = wanted if end == len(record) else BodyGeometry(self.robot, record[:end, _WANTED])
        measures = [
            measure._replace(values=measure.values[first:])
            for measure in (
                *checks.of_reference(wanted),
                *checks.of_tracking(reached, actual, record[:end, _TORQUES]),
            )
        ]
        violation = next(filter(None, (measure.violation() for measure in measures)), None)
        qpos, notes = actual.qpos[first:], checks.notes(reached, actual, first)
        error = float(np.abs(qpos - reached.qpos[first:])[: len(motion), 7:].mean())
        return Verdict(violation, notes, error, snapshots, measures, qpos)

    def _run(self, start: Snapshot, motion: Motion, keep: int) -> tuple[Array, int, list[Snapshot]]:
        """Simulates the motion. Gives the record, its rows filled, and the first `keep` snapshots.

        The record has a row for each frame of the snapshot's trail and of the motion. A fall ends
        the run.
        """
        sim, first = self._simulation, max(len(start.trail) - 1, 0)
        record = np.zeros((first + len(motion), _TORQUES.stop))
        wanted, actual, torques = record[:, _WANTED], record[:, _ACTUAL], record[:, _TORQUES]
        record[: len(start.trail)] = start.trail
        if first:
            shift = Pose2.of(motion.qpos[0]) @ Pose2.of(wanted[first]).inverse()
            wanted[:first] = shift.move_qpos(wanted[:first])
        wanted[first:], actual[first] = motion.qpos, start.qpos
        sim.restore(start)
        snapshots, force = [start][:keep], sim.data.actuator_force
        for row, commands in enumerate(self._commands(motion), first + 1):
            for command in commands:
                sim.tick(command)
            actual[row], torques[row] = sim.qpos, force
            if len(snapshots) < keep:
                snapshots.append(sim.save(record[max(row - checks.LOOK_BACK_FRAMES, 0) : row + 1]))
            if not abs(actual[row, 2] - wanted[row, 2]) <= checks.LOST_HEIGHT_M:
                return record, row + 1, snapshots
        return record, len(record), snapshots

    def _commands(self, motion: Motion) -> Iterator[Floats]:
        """For each frame after the first, those of the ticks that lead to it."""
        for first in range(0, len(motion) - 1, _CHUNK_FRAMES):
            count = min(_CHUNK_FRAMES, len(motion) - 1 - first)
            ahead = motion[first : first + count + 1 + self.look_ahead]
            commands = self._simulation.commands(ahead, 0, count * TICKS_PER_FRAME)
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
    return Verdict(violation, [], 0.0, [], [], motion.qpos[:0]) if violation else None

"""Judges a motion by following it with a free base, on a flat floor, under a balancing policy."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError, Violation
from motion_gen.core.joints import FPS, JOINTS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from . import checks
from .body import Body
from .simulation import Simulation, Snapshot
from .trackers import load_tracker
from .trackers.tracker import TICKS_PER_FRAME
from .world import build_model

HOLD_FRAMES = 13  # the last frame is held for half a second more
_SETTLE_FRAMES = 2 * FPS
_STANDING_SPEED_M_S = 0.15
_AT_REST_PER_S = 0.2  # m/s and rad/s
_CHUNK_FRAMES = 250  # SONIC's commands for a long clip would fill the memory


@dataclass(frozen=True, eq=False)
class Verdict:
    """A motion passes if there is no `violation`."""

    violation: Violation | None
    notes: list[str]  # what differed but was not refused
    joint_error: float  # rad, the mean over joints and frames
    snapshots: list[Snapshot]  # at frames 0 to keep - 1; after a fall there may be fewer
    measures: list[checks.Measure]  # every check's values
    qpos: Array  # what the simulated robot did, frame by frame, up to any fall


class Validator:
    """Raises `InputError` unless its tracker keeps this robot standing. For one thread at a time."""

    def __init__(self, robot: Robot, tracker: str | Path | None = None) -> None:
        self.robot, self.tracker = robot, load_tracker(tracker)
        self.look_ahead = self.tracker.look_ahead
        model = build_model(robot, self.tracker.servos)
        self._simulation = Simulation(robot, self.tracker, model)
        self._prove_standing()

    def standing(self, qpos: Array) -> Snapshot:
        """The state after holding one qpos row for two seconds."""
        held = Motion.still(qpos, _SETTLE_FRAMES)
        self._simulation.place(held)
        self._run(held, keep=0)
        return self._simulation.save()

    def follow(self, snapshot: Snapshot, motion: Motion, keep: int = 0) -> Verdict:
        """Run from `snapshot`, the state at frame 0, through a 25 fps motion and 0.5 s more.

        Snapshot i of the verdict depends on no frame after i + `look_ahead`.
        """
        self._simulation.restore(snapshot)
        return self._verdict(motion, max(len(motion) + HOLD_FRAMES, keep), keep)

    def judge(self, motion: Motion) -> Verdict:
        """A whole clip, entered at its first pose and speed. Only an end at rest is held."""
        motion = motion.resampled(FPS)
        if violation := _not_finite(motion):
            return Verdict(violation, [], 0.0, [], [], motion.qpos[:0])
        self._simulation.place(motion)
        at_rest = (np.abs(np.diff(motion.qpos[-2:], axis=0)) * FPS < _AT_REST_PER_S).all()
        return self._verdict(motion, len(motion) + HOLD_FRAMES * at_rest, keep=0)

    def _verdict(self, motion: Motion, frames: int, keep: int) -> Verdict:
        if violation := _not_finite(motion):
            return Verdict(violation, [], 0.0, [], [], motion.qpos[:0])
        held = motion[np.minimum(np.arange(frames), len(motion) - 1)]
        qpos, torques, snapshots = self._run(held, keep)
        wanted, actual = Body(self.robot, held.qpos), Body(self.robot, qpos)
        reached = wanted if len(qpos) == frames else Body(self.robot, held.qpos[: len(qpos)])
        measures = list(
            chain(checks.of_reference(wanted), checks.of_tracking(reached, actual, torques))
        )
        violation = next(filter(None, (measure.violation() for measure in measures)), None)
        error = float(np.abs(qpos - reached.qpos)[: len(motion), 7:].mean())
        return Verdict(violation, checks.notes(reached, actual), error, snapshots, measures, qpos)

    def _run(self, motion: Motion, keep: int) -> tuple[Array, Array, list[Snapshot]]:
        """The qpos and the torques at each frame up to any fall, and the first snapshots."""
        sim, last = self._simulation, len(motion) - 1
        qpos, torques = np.empty_like(motion.qpos), np.zeros((len(motion), len(JOINTS)))
        qpos[0], force = sim.qpos, sim.data.actuator_force
        snapshots = [sim.save()] if keep else []
        for first in range(0, last, _CHUNK_FRAMES):
            count = min(_CHUNK_FRAMES, last - first)
            ahead = motion[first : first + count + 1 + self.look_ahead]
            commands = sim.commands(ahead, 0, count * TICKS_PER_FRAME)
            for frame, ticks in enumerate(commands.reshape(count, TICKS_PER_FRAME, -1), first + 1):
                for command in ticks:
                    sim.tick(command)
                qpos[frame], torques[frame] = sim.qpos, force
                if frame < keep:
                    snapshots.append(sim.save())
                if not abs(qpos[frame, 2] - motion.qpos[frame, 2]) <= checks.LOST_HEIGHT_M:
                    return qpos[: frame + 1], torques[: frame + 1], snapshots
        return qpos, torques, snapshots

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


def _not_finite(motion: Motion) -> Violation | None:
    bad = (~np.isfinite(motion.qpos)).sum(axis=1, keepdims=True)
    return checks.Measure("finite", ["the count of non-finite values"], bad, 0, "").violation()

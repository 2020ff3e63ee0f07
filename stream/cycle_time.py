"""Whether this machine validates plans quickly enough, and how to plan if it only just does.

A *cycle* is the time that one plan takes to validate, in frames. A plan may be sent 10 frames
before its brake, and the next must arrive before that brake is promised. Within that time plans can
be made less often than usual, with every stop as near as ever. Beyond it the robot would brake and
start again without end.
"""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, PROMISED_FRAMES, Trajectory
from motion_gen.sim.sample_walk import sample_walk
from motion_gen.sim.worlds import Snapshot

from .pipeline import Pipeline
from .timing import PLAN_PERIOD_FRAMES

_WALK_FRAMES = 32  # more than SONIC reads ahead, and a period
_RETRIES = 3
_OVERHEAD_FRAMES = 0.5  # a cycle also sends its plan, and hears the guard


@dataclass(frozen=True)
class CycleTime:
    """What was measured at start-up. The default suits a virtual clock, on which work is free."""

    trajectory_frames: float = 0.0  # the time to finish and validate a plan's trajectory
    early_stop_frames: float = 0.0  # what its early stop adds
    tracker: str = ""

    @classmethod
    def measure(cls, pipeline: Pipeline) -> CycleTime:
        """In CPU time, so that other programs do not count; less if the tracker has threads."""
        validator, walk = pipeline.validator, sample_walk(pipeline.robot, _WALK_FRAMES)
        snapshots = validator.follow(validator.placed(walk), walk, keep=len(walk)).snapshots

        def finished(frames_before_brake: int) -> tuple[Snapshot, Motion]:
            first = min(len(walk) - frames_before_brake, len(snapshots) - 1)
            planned = pipeline.add_stop(walk)[first:]
            pipeline.gate.check_trajectory(Trajectory.of(0, planned))
            return snapshots[first], planned

        def timed(with_early_stop: bool) -> float:
            began_s = np.array([time.process_time(), time.monotonic()])
            plan = finished(PLAN_PERIOD_FRAMES + validator.look_ahead + 1)
            if with_early_stop:
                validator.follow_both(*plan, 0, *finished(PLAN_PERIOD_FRAMES + PROMISED_FRAMES))
            else:
                validator.follow(*plan)
            return float(np.min((time.process_time(), time.monotonic()) - began_s)) * FPS

        timed(True)  # which builds the second set of worlds
        alone, both = timed(False), timed(True)
        for _ in range(_RETRIES):
            if both > PLAN_PERIOD_FRAMES - _OVERHEAD_FRAMES:  # it matters: was it a disturbance?
                alone, both = min(alone, timed(False)), min(both, timed(True))
        return cls(alone, max(both - alone, 0.0), validator.tracker.name)

    def frames(self, look_ahead: int) -> float:
        """For a controller that reads `look_ahead` frames ahead, and so needs an early stop."""
        return self.trajectory_frames + (self.early_stop_frames if look_ahead else 0.0)

    def concern(self, look_ahead: int) -> str:
        """Why this machine cannot keep the robot moving, or "" if it can."""
        cycle_ms = 1e3 * self.frames(look_ahead) / FPS
        most_ms = 1e3 * (longest_period(look_ahead) - _OVERHEAD_FRAMES) / FPS
        if cycle_ms <= most_ms:
            return ""
        return (
            f"the planner takes {cycle_ms:.0f} ms to validate a plan with the {self.tracker} "
            f"tracker, and must take at most {most_ms:.0f} ms: run it on a faster machine "
            "(motion-gen up --only planner), or use SONIC's low_latency policy"
        )


def longest_period(look_ahead: int) -> int:
    """Frames from sending a plan until the next must be on its way. See `timing.deadline`."""
    return BRAKE_WITHIN_FRAMES - PROMISED_FRAMES - (2 if look_ahead else 1)


def plan_period(cycle: float, look_ahead: int) -> int:
    """Frames from one plan's brake to the next's."""
    needed = math.ceil(cycle + _OVERHEAD_FRAMES)
    return min(max(needed, PLAN_PERIOD_FRAMES), longest_period(look_ahead))


def head_start(cycle: float, look_ahead: int) -> int:
    """Frames by which a slow plan aims its brake later, so that the next has a whole cycle."""
    longest = longest_period(look_ahead)
    return max(math.ceil(2 * min(cycle + _OVERHEAD_FRAMES, longest)) - longest, 0)

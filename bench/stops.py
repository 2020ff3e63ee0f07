"""Whether the stop works from human motion: a jog, a long stride, a crouch and one leg.

It uses the tenth of the corpus that the tracker never saw, and counts only moments that the
robot gets through when it does not stop.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import typer

from motion_gen.core.joints import FEET, FPS, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion, rates
from motion_gen.core.plan import Trajectory
from motion_gen.core.robot import Robot
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.sim.body import BodyGeometry
from motion_gen.stream.pipeline import Pipeline
from motion_gen.train.tracker.motions import TEST_TENTH, flat_clips, repaired_humans
from motion_gen.train.tracker.synthesizer import MotionSynthesizer

_AFTER_FRAMES = 10


def moments(clip: Motion, robot: Robot) -> dict[str, Flags]:
    body, speed = BodyGeometry(robot, clip.qpos), np.hypot(*rates(clip.qpos[:, :2], FPS).T)
    stride = np.linalg.norm(np.diff(body.positions[:, FEET, :2], axis=1)[:, 0], axis=1)
    return {
        "a walk": (speed > 0.4) & (speed < 1.2),
        "a stride over 0.5 m": (stride > 0.5) & (speed < 1.2),
        "over 1.2 m/s": speed > 1.2,
        "a pelvis below 0.6 m": clip.qpos[:, 2] < 0.6,
        "a foot above 0.25 m": body.sole_heights.max(axis=1) > 0.25,
    }


def stop_at(clip: Motion, brake: int, pipeline: Pipeline) -> str | None:
    """The check that the stop fails, or "passed". None if the clip itself fails around there."""
    validator, around = pipeline.validator, clip[brake - HISTORY_FRAMES : brake + _AFTER_FRAMES]
    going_on = validator.follow(validator.placed(around), around, keep=HISTORY_FRAMES)
    has_fallen = len(going_on.snapshots) < HISTORY_FRAMES
    if has_fallen or (going_on.violation and going_on.violation.frame < len(around)):
        return None
    stopped = Trajectory.of(0, pipeline.add_stop(around[:HISTORY_FRAMES]))
    branch = HISTORY_FRAMES - 1 - validator.look_ahead
    violation = (
        pipeline.gate.check_trajectory(stopped.since(branch))
        or pipeline.gate.check_braking(stopped, HISTORY_FRAMES)
        or validator.follow(going_on.snapshots[branch], stopped.motion[branch:]).violation
    )
    return violation.check if violation else "passed"


def main(corpus: Path, each: int = 40, tracker: str = "") -> None:
    """CORPUS has an index.csv. Tries `each` random moments of each kind, under the full profile."""
    robot = Robot.load()
    maker, pipeline = MotionSynthesizer(robot, 1000), Pipeline(robot, Limits.of(robot), tracker)
    found: dict[str, list[tuple[Motion, int]]] = defaultdict(list)
    for clip in repaired_humans(maker, flat_clips(corpus, False, {TEST_TENTH})):
        for kind, flags in moments(clip, robot).items():
            frames = np.flatnonzero(flags[HISTORY_FRAMES:-_AFTER_FRAMES]) + HISTORY_FRAMES + 1
            found[kind] += [(clip, int(frame)) for frame in frames]
    for kind, places in found.items():
        chosen = (places[index] for index in maker.random.permutation(len(places))[:each])
        results = Counter(filter(None, (stop_at(clip, at, pipeline) for clip, at in chosen)))
        print(f"{kind}: {results.pop('passed', 0)} passed; refused: {dict(results)}")


if __name__ == "__main__":
    typer.run(main)

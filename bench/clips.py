"""How many clips of a corpus play in `simulate`, and are still the same motion.

    python -m motion_gen.bench.clips CORPUS --profile gentle

CORPUS has an index.csv with the columns file, seconds, description and flat_ground. A tenth of it,
chosen by a checksum of the name, is held out from all training and tuning; `--held-out` runs that.
"""

from __future__ import annotations

import csv
import math
import random
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from scipy.spatial.distance import cdist

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS, HANDS, PELVIS, TORSO, Array
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.formats import read_motion
from motion_gen.formats.script import Script, Step
from motion_gen.retarget.cleaning import smoothed
from motion_gen.retarget.human import to_poses
from motion_gen.sim.simulated_robot import Conditions
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig.trials import Case, run_trial
from motion_gen.stream.settings import PlannerSettings
from motion_gen.train.tracker.motions import TEST_TENTH, corpus_tenth

_SECONDS = (2, 14)
_SAME_HANDS_M = 0.08  # the simulated robot's mean distance from the source's, seen from the torso
_SAME_TRAVEL, _STRIDE_M = 0.3, 0.5  # a share; or, if that is more, what starting and stopping take


class Result(NamedTuple):
    failure: str  # empty if it played, as the same motion
    said: str
    cpu_s: float
    hands_m: float = math.nan
    travel_m: tuple[float, float] = (math.nan, math.nan)  # of the source, and of the robot


def clips_in(corpus: Path, held_out: bool) -> list[dict[str, str]]:
    """The index's rows for flat ground and 2 to 14 s, in a fixed random order."""
    with (corpus / "index.csv").open(encoding="utf-8") as index:
        rows = [
            row
            for row in csv.DictReader(index)
            if (corpus_tenth(row["file"]) == TEST_TENTH) == held_out
            and row["flat_ground"] == "1"
            and _SECONDS[0] <= float(row["seconds"]) <= _SECONDS[1]
        ]
    random.Random(0).shuffle(rows)
    return rows


def play(studio: Studio, path: Path, case: Case) -> Result:
    """`path` is in the studio's folder of clips."""
    began, robot = time.process_time(), studio.pipeline.robot
    trial = run_trial(studio, Script([Step(Intent(path.name, is_clip=True))]), case)
    result = Result(
        trial.failure,
        "; ".join(trial.notes),
        time.process_time() - began,
    )
    if trial.failure:
        return result
    clip = read_motion(path, robot).motion
    source = Poses.of(clip, robot) if isinstance(clip, Motion) else to_poses(clip, robot)
    played = Poses.of(trial.measured, robot)
    hands_m, (wanted_m, went_m) = _hands_apart(source, played), map(_travel, (source, played))
    is_forbidden = (
        wanted_m / clip.seconds > studio.pipeline.limits.speed and "strides" in result.said
    )
    missed_m = went_m - wanted_m if is_forbidden else abs(went_m - wanted_m)
    failure = "other arms" if hands_m > _SAME_HANDS_M else ""
    failure = "other travel" if missed_m > max(_SAME_TRAVEL * wanted_m, _STRIDE_M) else failure
    return Result(failure, result.said, result.cpu_s, hands_m, (wanted_m, went_m))


def _hands_apart(source: Poses, played: Poses) -> float:
    """The mean distance of the hands, m, with each source frame matched to a later played one."""

    def hands(poses: Poses) -> Array:
        spokes = poses.positions[:, HANDS] - poses.positions[:, [TORSO]]
        return (spokes @ poses.rotations[:, TORSO]).swapaxes(0, 1)

    gaps = np.mean(
        [cdist(*pair) for pair in zip(hands(source), hands(played), strict=True)], axis=0
    )
    totals = gaps[0]
    for row in gaps[1:]:
        totals = row + np.r_[np.inf, np.minimum.accumulate(totals)[:-1]]
    return float(totals.min() / len(source))


def _travel(poses: Poses) -> float:
    """The length of the pelvis's path without the sway of its steps, m."""
    path = smoothed(poses.positions[:, PELVIS, :2], 0.4 * FPS)
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())


def main(
    corpus: Path,
    profile: str = "full",
    controller: str = "sim",
    held_out: bool = False,
    first: int = 0,
    count: int = 50,
    tracker: str = "",
) -> None:
    """Each clip gets another body: payload 0 to 3 kg, friction 0.6 to 1, delay up to 20 ms."""
    rows, results = clips_in(corpus, held_out)[first : first + count], []
    guard = {"controller": controller, "profile": profile, "fenced": "never"}
    with tempfile.TemporaryDirectory() as folder:
        settings = PlannerSettings(model="gait", clips=folder, tracker=tracker)
        studio = Studio(settings, guard_settings=GuardSettings.model_validate(guard))
        for seed, row in enumerate(rows, first):
            path = Path(folder, row["file"].replace("/", "_"))
            path.symlink_to((corpus / row["file"]).resolve())
            conditions = Conditions.drawn(np.random.default_rng(seed), seed)
            results.append(r := play(studio, path, Case(conditions, 0)))
            print(
                f"{'FAIL' if r.failure else 'pass'} {row['file']} ({row['description'][:30]}): "
                f"hands {r.hands_m:.3f} m, travel {r.travel_m[1]:.1f} of {r.travel_m[0]:.1f} m, "
                f"{r.cpu_s:.1f} s of CPU; {r.failure or r.said}",
                flush=True,
            )
    played = [r for r in results if not r.failure]
    print(
        f"{len(played)} of {len(results)} played as the same motion: "
        f"{sum(not r.said for r in played)} unchanged, "
        f"{sum('plain steps' in r.said for r in played)} with some plain steps, "
        f"{sum('plain steps throughout' in r.said for r in played)} of those throughout; "
        f"{sum('fell' in r.failure for r in results)} fell"
    )


if __name__ == "__main__":
    typer.run(main)

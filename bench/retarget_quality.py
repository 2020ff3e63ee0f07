"""How many clips retarget well: python -m motion_gen.bench.retarget_quality REFEREE.py SOURCE...

The referee is an independent script with `measure(qpos, fps)`. A source is a motion file, a Kimodo
CSV file, or a corpus's index.csv, which stands for its flat-ground clips.
"""

from __future__ import annotations

import argparse
import csv
import runpy
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FEET, FPS, HANDS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion
from motion_gen.retarget import Retargeter
from motion_gen.retarget.human import to_poses

Referee = Callable[[Array, float], dict[str, float]]

_MOST = {
    "limit_excess_rad": 0.0,
    "floor_depth_m": 0.01,
    "self_overlap_m": 0.01,
    "skate_m_s": 0.02,
    "lost": 0.0,
}


def clips(sources: list[Path]) -> Iterator[tuple[Path, str]]:
    """Each file, with its family."""
    for source in sources:
        if source.name != "index.csv":
            yield source, source.parent.name
            continue
        for row in csv.DictReader(source.read_text().splitlines()):
            if row["flat_ground"] == "1":
                yield source.parent / row["file"], row["skeleton"]


def judged(path: Path, retargeter: Retargeter, referee: Referee) -> dict[str, float]:
    robot = retargeter.robot
    source = read_motion(path, robot, "kimodo-csv" if path.suffix == ".csv" else None).motion
    poses = Poses.of(source, robot) if isinstance(source, Motion) else to_poses(source, robot)
    motion = retargeter.repair(source if isinstance(source, Motion) else poses)
    moved = np.linalg.norm(robot.link_poses(motion.qpos)[0] - poses.positions, axis=-1)
    figures = referee(motion.qpos, FPS) | {"moved_m": moved[:, HANDS + FEET].mean()}
    if isinstance(source, Motion):
        peak = np.abs(np.diff(source.joints, 2, axis=0)).max() * source.fps**2
        figures["of_source_acceleration"] = figures["peak_acceleration"] / peak
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments, robot = parser.parse_args(), Robot.load()
    referee = runpy.run_path(arguments.referee)["measure"]
    retargeter, results = Retargeter(robot, Limits.of(robot)), []
    tried, passed, causes = Counter[str](), Counter[str](), Counter[str]()
    for path, family in clips(arguments.sources):
        try:
            results.append(judged(path, retargeter, referee))
            faults = [name for name, most in _MOST.items() if results[-1][name] > most]
        except Refused as refusal:
            faults = ["refused, " + str(refusal).partition(":")[0]]
        tried.update([family, "all"])
        passed.update([] if faults else [family, "all"])
        causes.update(faults[-1:])
        if faults:
            print(path, *faults, flush=True)
    for family, count in tried.most_common():
        print(f"{family:20}{passed[family]:5} of {count:<5}{passed[family] / count:7.1%}")
    print(dict(causes))
    for name in dict.fromkeys(name for figures in results for name in figures):
        values = [figures[name] for figures in results if name in figures]
        print(f"{name:24} mean {np.mean(values):9.4f}  worst {np.max(values):9.4f}")


if __name__ == "__main__":
    main()

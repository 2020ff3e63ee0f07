"""Reading and drawing motion, on one core: python -m motion_gen.bench.files WALK.bvh

The BVH file is also looped to ten minutes. pybvh, if installed, does the same job beside us.
"""

from __future__ import annotations

import argparse
import importlib.util
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion, write_motion
from motion_gen.sim.render.camera import Camera
from motion_gen.sim.render.drawables import drawable_of

_LONG_S = 600


def best_ms(jobs: list[Callable[[], object]], rounds: int) -> list[float]:
    """The least CPU time of each job, taking turns."""

    def timed(job: Callable[[], object]) -> float:
        start = time.process_time()
        job()
        return 1e3 * (time.process_time() - start)

    return np.min([[timed(job) for job in jobs] for _ in range(rounds)], axis=0).tolist()


def looped(bvh: Path, frames: int) -> str:
    header, rate, rows = re.split(r"Frames:\s*\d+\s*(.*\n)", bvh.read_text(), maxsplit=1)
    lines = rows.strip().splitlines()
    body = "\n".join(lines[frame % len(lines)] for frame in range(frames))
    return f"{header}Frames: {frames}\n{rate}{body}\n"


def with_pybvh(path: Path) -> object:
    import pybvh

    return pybvh.read_bvh_file(path).node_positions()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bvh", type=Path)
    short, robot = parser.parse_args().bvh, Robot.load()
    readers: list[Callable[[Path], object]] = [partial(read_motion, robot=robot)]
    if importlib.util.find_spec("pybvh"):
        readers.append(with_pybvh)
    with tempfile.TemporaryDirectory() as folder:
        long, table = Path(folder, "long.bvh"), Path(folder, "clip.csv")
        long.write_text(looped(short, int(_LONG_S * read_motion(short, robot).motion.fps)))
        for path, rounds in ((short, 15), (long, 3)):
            ours, *theirs = best_ms([partial(read, path) for read in readers], rounds)
            versus = "".join(f"; pybvh {ms:.1f} ms, {ms / ours:.1f} times as long" for ms in theirs)
            print(f"{path.name} to world poses: {ours:.1f} ms{versus}")
        for seconds in (_LONG_S // 10, _LONG_S):
            still = Motion.still(robot.stand(), seconds * FPS)
            still.qpos[:, 7:] += np.random.default_rng(0).normal(0, 0.01, still.joints.shape)
            write_motion(table, still, robot)
            (ours,) = best_ms([partial(read_motion, table, robot, "ardy-csv")], 3)
            print(f"{seconds} s of ardy-csv, with its checks and contacts: {ours:.0f} ms")
    view = Camera(drawable_of(still, robot), (960, 540), None)
    print(f"one 960x540 picture: {best_ms([partial(view.picture, 0)], 15)[0]:.0f} ms")


if __name__ == "__main__":
    main()

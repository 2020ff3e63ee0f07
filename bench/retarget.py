"""Retargeting on one core, beside mink and pink: python -m motion_gen.bench.retarget CLIP.csv...

The clips are Kimodo CSV files. The first is also played back and forth for ten minutes.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FEET, FPS, HANDS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import clearances
from motion_gen.formats import read_motion
from motion_gen.retarget import Retargeter

from .files import best_ms
from .retarget_peers import with_mink, with_pink

_ROUNDS = 3


def streamed(retargeter: Retargeter, start: Motion, poses: Poses, chunk: int) -> Array:
    motion = start
    for first in range(0, len(poses), chunk):
        motion = Motion.join(motion, retargeter.extend(motion, poses[first : first + chunk]))
    return motion.qpos[len(start) :]


def compare(clips: list[Motion], robot: Robot, limits: Limits) -> None:
    retargeter, frames = Retargeter(robot, limits), 0
    figures = defaultdict(list)
    for clip in clips:
        try:
            start, poses = retargeter.repair(clip)[:2], Poses.of(clip, robot)[2:]
        except Refused:
            continue
        jobs: dict[str, Callable[..., Array]] = {
            "ours, 40 frames a call": partial(streamed, retargeter, start, poses, 40),
            "ours, 8 frames a call": partial(streamed, retargeter, start, poses, 8),
            "ours, repair": lambda clip=clip: retargeter.repair(clip).qpos[2:],
        }
        for name, peer in (("mink", with_mink), ("pink", with_pink)):
            jobs[name] = peer(robot, limits, start.qpos[-1], poses, True)
            jobs[f"{name}, no collisions"] = peer(robot, limits, start.qpos[-1], poses, False)
        frames += len(poses)
        for name, ms in zip(jobs, best_ms(list(jobs.values()), _ROUNDS), strict=True):
            positions, rotations = robot.link_poses(jobs[name]())
            errors = np.linalg.norm(positions - poses.positions, axis=-1)[:, HANDS + FEET]
            overlap = max(0.0, -clearances(robot, positions, rotations).min())
            figures[name].append((ms, errors.mean(axis=1).sum(), overlap))
    print(f"{frames} frames\n{'':24}ms a frame  ratio  error, cm  overlap, cm")
    ours = sum(row[0] for row in next(iter(figures.values())))
    for name, rows in figures.items():
        ms, error, overlap = np.array(rows).T
        print(
            f"{name:24}{ms.sum() / frames:10.3f}{ms.sum() / ours:7.1f}"
            f"{100 * error.sum() / frames:11.1f}{100 * overlap.max():13.1f}"
        )


def scale(clip: Motion, robot: Robot, limits: Limits) -> None:
    clip, retargeter = clip.resampled(FPS), Retargeter(robot, limits)
    last = len(clip) - 1
    frames = last * (1 - np.cos(np.arange(600 * FPS) * 2 / last)) / 2
    jobs = [partial(retargeter.repair, clip.at(frames[: s * FPS])) for s in (60, 600)]
    short, long = best_ms(list(jobs), 2)
    print(f"one minute {short:.0f} ms, ten minutes {long:.0f} ms: {long / short:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    robot = Robot.load()
    read = [read_motion(path, robot, "kimodo-csv").motion for path in parser.parse_args().clips]
    clips = [clip for clip in read if isinstance(clip, Motion)]
    compare(clips, robot, Limits.of(robot))
    scale(clips[0], robot, Limits.of(robot))


if __name__ == "__main__":
    main()

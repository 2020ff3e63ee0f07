"""The groups of motion that the tracker is trained on."""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import ARMS, FPS
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion
from motion_gen.generate.clip import ClipRollout
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget.human import to_poses
from motion_gen.sim import checks
from motion_gen.sim.body import BodyGeometry

from ..motion.gestures import gesture, upper_body_gestures, whole_body_gestures
from .dataset import load_group, save_group
from .synthesizer import MotionSynthesizer

_PIECE_S = 8
_LEAD_IN = slice(HISTORY_FRAMES - 10, None)


def build(folder: Path, corpus: Path, robot: Robot, seed: int) -> Iterator[str]:
    """Write each group that `folder` lacks, and yield a line about it."""
    groups: dict[str, tuple[float, Callable[[MotionSynthesizer], Iterator[Motion]]]] = {
        "walks": (0.14, _walks),
        "goals": (0.15, _goals),
        "gestures": (0.06, _gestures),
        "authored": (0.08, _authored),
        "g1": (0.12, lambda maker: _on_the_g1(maker, corpus)),
        "human": (0.4, lambda maker: _human(maker, corpus)),
        "stops": (0.14, lambda maker: _stops(maker, folder)),
        "entries": (0.12, lambda maker: _entries(maker, folder)),
    }
    for number, (name, (share, make)) in enumerate(groups.items()):
        if not (path := folder / f"{name}.npz").exists():
            made = make(MotionSynthesizer(robot, seed * len(groups) + number))
            motions = [motion for motion in made if _possible(motion, robot)]
            save_group(path, motions, share)
            yield f"{name}: {len(motions)} motions, {sum(m.seconds for m in motions) / 60:.1f} min"


def _possible(motion: Motion, robot: Robot) -> bool:
    return not any(m.violation() for m in checks.of_reference(BodyGeometry(robot, motion.qpos)))


def _walks(maker: MotionSynthesizer) -> Iterator[Motion]:
    """Every third with its arms busy."""
    for number in range(180):
        walk = maker.stop(maker.roam(maker.stand()))[_LEAD_IN]
        if number % 3 == 0:
            arms = maker.gesture(maker.stand())[_LEAD_IN].at(np.arange(len(walk), dtype=float))
            walk.joints[:, ARMS[0].start :] = arms.joints[:, ARMS[0].start :]
        yield walk


def _goals(maker: MotionSynthesizer) -> Iterator[Motion]:
    """An approach, then the ever smaller corrections that closing the loop on odometry asks for."""
    for _ in range(80):
        motion = maker.stand()
        for most_m, most_rad in ((maker.random.choice((0.5, 2.0)), 3.0), (0.2, 0.3), (0.08, 0.12)):
            motion = maker.stop(maker.go(motion, most_m, most_rad), maker.random.uniform(0.3, 1.2))
        yield motion[_LEAD_IN]


def _gestures(maker: MotionSynthesizer) -> Iterator[Motion]:
    yield Motion.still(maker.robot.stand(), 120 * FPS)
    for _ in range(70):
        yield maker.gesture(maker.stand())


def _authored(maker: MotionSynthesizer) -> Iterator[Motion]:
    """Those that move the legs count several times over."""
    for name in upper_body_gestures() + 4 * whole_body_gestures():
        with suppress(Refused):
            made = gesture(maker.robot, name, *maker.random.uniform(-1, 1, 2))
            yield Motion.join(maker.stand()[_LEAD_IN], maker.retargeter.repair(made), maker.stand())


def _flat_clips(corpus: Path, on_g1: bool) -> list[Path]:
    with (corpus / "index.csv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index) if row["flat_ground"] == "1"]
    return [corpus / row["file"] for row in rows if (row["skeleton"] == "g1") == on_g1]


def _on_the_g1(maker: MotionSynthesizer, corpus: Path) -> Iterator[Motion]:
    """In pieces, so that one bad moment costs little."""
    for path in _flat_clips(corpus, on_g1=True):
        clip = read_motion(path, maker.robot).motion
        assert isinstance(clip, Motion)
        length = round(_PIECE_S * clip.fps)
        for first in range(0, len(clip) - length // 3, length):
            with suppress(Refused):
                yield maker.retargeter.repair(clip[first : first + length])


def _human(maker: MotionSynthesizer, corpus: Path) -> Iterator[Motion]:
    """One piece of each clip, up to a quarter faster, since a smaller body is a quicker one."""
    for path in _flat_clips(corpus, on_g1=False):
        clip = read_motion(path, maker.robot).motion
        assert not isinstance(clip, Motion)
        with suppress(Refused):
            poses = to_poses(
                replace(clip, fps=clip.fps * maker.random.uniform(1, 1.25)), maker.robot
            )
            first = maker.random.integers(max(len(poses) - _PIECE_S * FPS, 1))
            if len(poses) > HISTORY_FRAMES:
                yield maker.retargeter.repair(poses[first : first + _PIECE_S * FPS])


def _excerpts(maker: MotionSynthesizer, folder: Path, count: int) -> Iterator[Motion]:
    """From anywhere in the recorded clips."""
    clips = [clip for name in ("g1", "human") for clip in load_group(folder / f"{name}.npz")[0]]
    for number in maker.random.integers(len(clips), size=count):
        end = maker.random.integers(HISTORY_FRAMES, len(clips[number]) + 1)
        yield Motion.from_qpos(clips[number].qpos[end - HISTORY_FRAMES : end], maker.robot)


def _stops(maker: MotionSynthesizer, folder: Path) -> Iterator[Motion]:
    for excerpt in _excerpts(maker, folder, 600):
        yield maker.stop(excerpt, 0.6)


def _entries(maker: MotionSynthesizer, folder: Path) -> Iterator[Motion]:
    for excerpt in _excerpts(maker, folder, 200):
        poses = ClipRollout(excerpt, maker.robot, "").extend(maker.stand(), 0, None)
        assert poses
        yield Motion.join(maker.stand()[_LEAD_IN], maker.retargeter.extend(maker.stand(), poses))

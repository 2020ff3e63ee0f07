"""The groups of motion that the tracker is trained on."""

from __future__ import annotations

import csv
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.joints import ARMS, FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.gait import STYLES
from motion_gen.generate.playback.entry import from_stand
from motion_gen.generate.settings import SourceSettings
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget.human import to_poses
from motion_gen.sim import checks
from motion_gen.sim.body import BodyGeometry

from .dataset import load_group, save_group
from .synthesizer import MotionSynthesizer

_PIECE_S = 8
_LEAD_IN = slice(HISTORY_FRAMES - 10, None)
TEST_TENTH, _VALIDATION_TENTH = 0, 1  # of the corpus; the first is left for benchmarks


def corpus_tenth(file: str) -> int:
    """Which tenth of the corpus a clip belongs to, by its path in the index."""
    return zlib.crc32(file.encode()) % 10


def build(
    run: Path, corpus: Path, sources: SourceSettings, robot: Robot, seed: int
) -> Iterator[str]:
    """Write each group that `run` lacks, and yield a line about it."""
    trained = set(range(10)) - {TEST_TENTH, _VALIDATION_TENTH}
    on_g1, human = (flat_clips(corpus, is_g1, trained) for is_g1 in (True, False))
    unseen = flat_clips(corpus, False, {_VALIDATION_TENTH})
    catalog, training = Catalog(sources, robot, Limits.of(robot)), run / "training"
    groups: dict[str, tuple[float, Callable[[MotionSynthesizer], Iterator[Motion]]]] = {
        "training/walks": (0.1, _walks),
        "training/goals": (0.1, _goals),
        "training/gestures": (0.06, _gestures),
        "training/model": (0.4, lambda maker: _rollouts(maker, catalog, 330)),
        "training/g1": (0.06, lambda maker: _on_the_g1(maker, on_g1)),
        "training/human": (0.3, lambda maker: repaired_humans(maker, human)),
        "training/stops": (0.16, lambda maker: _stops(maker, training)),
        "training/entries": (0.04, lambda maker: _entries(maker, training)),
        "training/styles": (0.14, _styles),
        "validation/model": (0.5, lambda maker: _rollouts(maker, catalog, 40)),
        "validation/human": (0.3, lambda maker: repaired_humans(maker, unseen)),
        "validation/walks": (0.2, lambda maker: islice(_walks(maker), 30)),
    }
    for number, (name, (share, make)) in enumerate(groups.items()):
        if not (path := run / f"{name}.npz").exists():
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


def _styles(maker: MotionSynthesizer) -> Iterator[Motion]:
    """Steady walks in each of the gait's styles, a third of them backward."""
    for number in range(60):
        style = STYLES[maker.random.choice([*STYLES, "sneak"])]
        speed = style.speed * maker.random.uniform(0.6, 1.5) * (1 if number % 3 else -0.6)
        yield maker.stop(maker.walk(maker.stand(), Velocity(speed), style, 5), 0.5)[_LEAD_IN]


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


def _rollouts(maker: MotionSynthesizer, catalog: Catalog, count: int) -> Iterator[Motion]:
    """From a stand: one of the model's actions, a switch to another in mid-motion, and a stop."""
    actions = np.resize(maker.random.permutation(catalog.model.actions()), count)
    for pair in zip(actions, maker.random.permutation(actions), strict=True):
        motion = maker.stand()
        for action in pair:
            rollout = catalog.begin(Intent(str(action)), int(maker.random.integers(2**31)))
            motion = maker.roll_out(motion, rollout, maker.random.uniform(2, 4.5))
        yield maker.stop(motion, 0.5)[_LEAD_IN]


def flat_clips(corpus: Path, on_g1: bool, tenths: set[int]) -> list[Path]:
    with (corpus / "index.csv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index) if row["flat_ground"] == "1"]
    files = [row["file"] for row in rows if (row["skeleton"] == "g1") == on_g1]
    return [corpus / file for file in files if corpus_tenth(file) in tenths]


def _on_the_g1(maker: MotionSynthesizer, paths: list[Path]) -> Iterator[Motion]:
    """In pieces, so that one bad moment costs little."""
    for path in paths:
        clip = read_motion(path, maker.robot).motion
        assert isinstance(clip, Motion)
        length = round(_PIECE_S * clip.fps)
        for first in range(0, len(clip) - length // 3, length):
            with suppress(Refused):
                yield maker.retargeter.repair(clip[first : first + length])


def repaired_humans(maker: MotionSynthesizer, paths: list[Path]) -> Iterator[Motion]:
    """One piece of each clip, up to a quarter faster, since a smaller body is a quicker one."""
    for path in paths:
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
    """From anywhere in the recorded clips and the model's rollouts."""
    names = ("g1", "human", "model")
    clips = [clip for name in names for clip in load_group(folder / f"{name}.npz")[0]]
    for number in maker.random.integers(len(clips), size=count):
        end = maker.random.integers(HISTORY_FRAMES, len(clips[number]) + 1)
        yield Motion.from_qpos(clips[number].qpos[end - HISTORY_FRAMES : end], maker.robot)


def _stops(maker: MotionSynthesizer, folder: Path) -> Iterator[Motion]:
    for excerpt in _excerpts(maker, folder, 900):
        yield maker.stop(excerpt, 0.6)


def _entries(maker: MotionSynthesizer, folder: Path) -> Iterator[Motion]:
    for excerpt in _excerpts(maker, folder, 200):
        entry, placement = from_stand(maker.robot, maker.stand().qpos[-1], excerpt[:1])
        poses = Poses.join(entry, Poses.of(excerpt.moved(placement), maker.robot))
        yield Motion.join(maker.stand()[_LEAD_IN], maker.retargeter.extend(maker.stand(), poses))

"""From recordings to clips that the G1 can follow, and varied copies of those."""

from __future__ import annotations

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.joints import ARMS, FEET, FPS, LINKS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix
from motion_gen.formats import read_motion
from motion_gen.retarget import Retargeter
from motion_gen.retarget.human import to_poses
from motion_gen.sim.validator import Validator

from .clip import SHORTEST, Clip, blurred, runs, soon

_WRISTS = [7 + arm.stop + i for arm in ARMS for i in (-3, -2, -1)]
_ARMS_OUT_ON_PURPOSE = "132_01", "49_", "05_"
_JUDGED_FRAMES = 400


class ClipProcessor:
    """Retargets, filters and warps clips."""

    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self._retargeter, self._validator = Retargeter(robot, Limits.of(robot)), Validator(robot)

    def read(self, corpus: Path) -> list[Clip]:
        """The clips on flat ground among those that `index.csv` lists."""
        try:
            rows = list(csv.DictReader((corpus / "index.csv").read_text("utf-8-sig").splitlines()))
        except OSError as error:
            raise InputError(f"cannot read the corpus's index: {error}") from error
        clips = []
        for path in (corpus / row["file"] for row in rows if row["flat_ground"] == "1"):
            source = read_motion(path, self.robot).motion
            try:
                wanted = (
                    source.resampled()
                    if isinstance(source, Motion)
                    else to_poses(source, self.robot)
                )
            except (Refused, InputError) as error:
                print(f"leaving out {path}: {error}")
                continue
            clips += [part for clip in self.repaired(path.stem, wanted) for part in _tidied(clip)]
        return clips

    def repaired(self, name: str, source: Motion | Poses, first: int = 0) -> list[Clip]:
        """Retargeted; in halves where the whole is refused."""
        try:
            return [Clip(name, self._retargeter.repair(source), first)]
        except Refused:
            if (half := len(source) // 2) < 50:
                return []
        halves = (source[:half], first), (source[half:], first + half)
        return [clip for part, start in halves for clip in self.repaired(name, part, start)]

    def followed(self, clip: Clip) -> list[Clip]:
        """The parts that the tracker follows with something to spare."""
        good, start = np.zeros(len(clip), bool), 0
        while len(clip) - start >= SHORTEST:
            verdict = self._validator.judge(clip.motion[start : start + _JUDGED_FRAMES])
            count = min(
                len(clip) - start, _JUDGED_FRAMES, *(len(m.values) for m in verdict.measures)
            )
            strains = [(m.values[:count] / m.limit).max(axis=1) for m in verdict.measures]
            good[start : start + count] = ~soon(np.max(strains, axis=0) > 0.95, 2, 14)
            start += max(count, 10)
        return clip.parts(good)

    def warped(self, clip: Clip, stride: float, bend: float) -> list[Clip]:
        """With strides scaled and the path bent by `bend` rad/s. A foot follows its footprint."""
        poses, frames = Poses.of(clip.motion, self.robot), np.arange(len(clip))
        places = poses.positions[..., 0] + 1j * poses.positions[..., 1]
        steps = blurred(np.gradient(places[:, 0]), 6)
        path, yaw = places[0, 0] + np.cumsum(steps), bend * frames / FPS
        new_path = np.cumsum(stride * steps * np.exp(1j * yaw))
        clock = np.tile(frames[:, None], (1, len(LINKS))).astype(float)
        for side, foot in enumerate(FEET):
            if not (stances := runs(poses.contacts[:, side], 2)):
                return []
            knots = [
                (t, (s.start + s.stop - 1) / 2) for s in stances for t in (s.start, s.stop - 1)
            ]
            clock[:, foot] = np.interp(frames, *np.transpose(knots))
        old, new, turn = (np.interp(clock, frames, each) for each in (path, new_path, yaw))
        places = new + (places - old) * np.exp(1j * turn)
        positions = np.stack([places.real, places.imag, poses.positions[..., 2]], axis=-1)
        rotations = quat_to_matrix(euler_to_quat(0, 0, turn)) @ poses.rotations
        bent = self.repaired(
            clip.name, replace(poses, positions=positions, rotations=rotations), clip.first
        )
        return [part for each in bent for part in self.followed(each)]


def _tidied(clip: Clip) -> list[Clip]:
    """Without T-poses at the ends, and with calm wrists: theirs is the noisiest capture."""
    qpos = clip.motion.qpos
    qpos[:, _WRISTS] = blurred(qpos[:, _WRISTS], 2.5) * np.tile([0.6, 0.3, 0.3], 2)
    is_posing = np.zeros(len(clip), bool)
    for run in runs(np.abs(clip.hands[..., 1]).min(axis=1) > 0.4, 1):
        if clip.first + run.start < 10 or (run.stop == len(clip) and run.stop - run.start > 8):
            is_posing[max(run.start - 20, 0) : run.stop + 20] = True
    is_posing &= not clip.name.startswith(_ARMS_OUT_ON_PURPOSE)
    is_posing[:2] = True
    return clip.parts(~is_posing)

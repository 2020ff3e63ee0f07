"""The training motions, as flat 50 Hz tables that many robots can index at once."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.ndimage import maximum_filter1d

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path
from motion_gen.core.joints import FEET, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.sim.trackers import builtin
from motion_gen.sim.trackers.tracker import CONTROL_HZ, Floats, twist_angle

_LEAST_TICKS = 25  # an episode starts at least this far from the end of its motion
_LOW_M, _BRISK_M_S, _HIGH_STEP_M = 0.55, 0.9, 0.25  # episodes start more often near such moments
_BLOCK_TICKS = 4096


def save_group(path: Path, motions: list[Motion], share: float) -> None:
    """Stores 25 fps motions of one kind. Kinds are drawn in proportion to their `share`."""
    rows = np.concatenate([motion.qpos for motion in motions], dtype=np.float32)
    with atomic_path(path) as draft:
        np.savez(draft, qpos=rows, lengths=[len(motion) for motion in motions], share=share)


def load_group(path: Path) -> tuple[list[Motion], float]:
    with np.load(path) as group:
        parts = np.split(group["qpos"].astype(float), np.cumsum(group["lengths"])[:-1])
        return [Motion(q, np.ones((len(q), 2), dtype=bool)) for q in parts], float(group["share"])


@dataclass(frozen=True, eq=False)
class BodyPoints:
    """Where a batch of robots, or of reference rows, has its pelvis and feet."""

    points: Array  # (N, 3) complex: the pelvis and each sole's middle, on the floor, m
    heights: Array  # (N, 3): the pelvis and each sole's lowest corner, m
    heading: Array  # (N,), rad
    foot_headings: Array  # (N, 2), rad

    @classmethod
    def of(cls, qpos: Array, robot: Robot) -> BodyPoints:
        positions, rotations = robot.link_poses(qpos)
        corners, feet = sole_corners(positions, rotations), rotations[:, FEET]
        floor = np.concatenate([qpos[:, None, :2], corners[..., :2].mean(axis=2)], axis=1)
        heights = np.c_[qpos[:, 2], corners[..., 2].min(axis=2)]
        foot_headings = np.arctan2(-feet[..., 0, 1], feet[..., 1, 1])
        return cls(floor @ (1, 1j), heights, twist_angle(qpos[:, 3:7]), foot_headings)

    def __getitem__(self, rows: np.ndarray) -> BodyPoints:
        return BodyPoints(*(column[rows] for column in vars(self).values()))


class MotionDataset:
    """Every group of motions in a folder, mirrored too. Tick i leads from row i to row i + 1."""

    def __init__(self, folder: Path, robot: Robot) -> None:
        self.names = sorted(path.stem for path in folder.glob("*.npz"))
        if not self.names:
            raise InputError(f"{folder} holds no training motions: run the `motions` step first")
        rows, commands, ends, groups, shares = [], [], [], [], []
        for number, name in enumerate(self.names):
            motions, share = load_group(folder / f"{name}.npz")
            shares.append(share)
            for motion in (*motions, *(motion.mirrored() for motion in motions)):
                rows.append(motion.resampled(CONTROL_HZ).qpos)
                held = np.pad(rows[-1], ((0, 1 + builtin.PREVIEW_TICKS[-1]), (0, 0)), "edge")
                commands.append(builtin.commands(held, robot))
                ends.append(np.arange(len(rows[-1]))[::-1])
                groups.append(np.full(len(rows[-1]), number))
        self.rows = np.concatenate(rows)
        self.ticks_left, self.groups = np.concatenate(ends), np.concatenate(groups)
        self.commands: Floats = np.concatenate(commands)
        blocks = np.split(self.rows, range(_BLOCK_TICKS, len(self.rows), _BLOCK_TICKS))
        places = (vars(BodyPoints.of(block, robot)).values() for block in blocks)
        self.places = BodyPoints(*map(np.concatenate, zip(*places, strict=True)))
        weights = (np.array(shares) / np.bincount(self.groups))[self.groups]
        speed = np.abs(np.diff(self.rows[:, :2] @ (1, 1j), append=0)) * CONTROL_HZ
        rarity = 4 * (self.rows[:, 2] < _LOW_M) + (speed > _BRISK_M_S) * (self.ticks_left > 0)
        rarity += 2 * (self.places.heights[:, 1:].max(axis=1) > _HIGH_STEP_M)
        weights *= 1 + maximum_filter1d(rarity, 2 * CONTROL_HZ)
        self._cumulative = np.cumsum(weights * (self.ticks_left >= _LEAST_TICKS))

    def draw(self, random: np.random.Generator, count: int) -> np.ndarray:
        """Ticks at which to start episodes."""
        return np.searchsorted(self._cumulative, random.uniform(0, self._cumulative[-1], count))

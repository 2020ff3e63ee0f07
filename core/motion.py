"""A G1 motion: qpos rows at a fixed rate, with foot contacts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .g1 import PLANTED_HEIGHT_M, PLANTED_SPEED_M_S
from .joints import FPS, MIRROR_ORDER, MIRROR_SIGN, Array, Flags
from .planar import Pose2
from .robot import Robot, sole_corners
from .rotations import unflipped


@dataclass(frozen=True, eq=False)
class Motion:
    """`qpos` is (T, 36); `contacts` is (T, 2), true while the left or right foot is planted."""

    qpos: Array
    contacts: Flags
    fps: float = FPS

    @classmethod
    def from_qpos(cls, qpos: Array, robot: Robot, fps: float = FPS) -> Motion:
        """A motion whose contacts are inferred: a foot is planted while it is low and slow."""
        return cls(qpos, planted(sole_corners(*robot.link_poses(qpos)), fps), fps)

    @classmethod
    def still(cls, qpos: Array, frames: int) -> Motion:
        """One qpos row repeated for `frames` frames, with both feet planted."""
        return cls(np.tile(qpos, (frames, 1)), np.ones((frames, 2), dtype=bool))

    @classmethod
    def join(cls, *parts: Motion) -> Motion:
        """The parts, one after another in time."""
        qpos = np.concatenate([part.qpos for part in parts])
        return cls(qpos, np.concatenate([part.contacts for part in parts]), parts[0].fps)

    def __len__(self) -> int:
        return len(self.qpos)

    def __getitem__(self, frames: slice | np.ndarray) -> Motion:
        return Motion(self.qpos[frames], self.contacts[frames], self.fps)

    @property
    def joints(self) -> Array:
        """(T, 29), rad."""
        return self.qpos[:, 7:]

    @property
    def seconds(self) -> float:
        return len(self) / self.fps

    def moved(self, by: Pose2) -> Motion:
        """The same motion, turned and shifted on the floor."""
        return Motion(by.move_qpos(self.qpos), self.contacts, self.fps)

    def mirrored(self) -> Motion:
        """Left and right swapped, about the plane y = 0."""
        root = self.qpos[:, :7] * (1, -1, 1, 1, -1, 1, -1)
        joints = self.joints[:, MIRROR_ORDER] * MIRROR_SIGN
        return Motion(np.c_[root, joints], self.contacts[:, ::-1], self.fps)

    def at(self, frames: Array) -> Motion:
        """Interpolated at fractional frame numbers; the ends are held."""
        frames = np.clip(frames, 0, len(self) - 1)
        before = frames.astype(int)
        share = (frames - before)[:, None]
        rows = np.c_[self.qpos[:, :3], unflipped(self.qpos[:, 3:7]), self.joints]
        qpos = rows[before] + share * (rows[np.minimum(before + 1, len(self) - 1)] - rows[before])
        qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
        return Motion(qpos, self.contacts[np.rint(frames).astype(int)], self.fps)

    def resampled(self, fps: float = FPS) -> Motion:
        """The same timing at another rate."""
        if fps == self.fps:
            return self
        count = int((len(self) - 1) * fps / self.fps + 1e-6) + 1
        sampled = self.at(np.arange(count) * self.fps / fps)
        return Motion(sampled.qpos, sampled.contacts, fps)


def rates(values: Array, fps: float) -> Array:
    """Central differences along the first axis, per second; one-sided at the ends."""
    return np.gradient(values, 1 / fps, axis=0) if len(values) > 1 else np.zeros_like(values)


def planted(corners: Array, fps: float) -> Flags:
    """(T, 2): whether some corner of each sole, (T, 2, 4, 3), rests on the floor."""
    slow = np.linalg.norm(rates(corners, fps), axis=-1) < PLANTED_SPEED_M_S
    return np.asarray((slow & (corners[..., 2] < PLANTED_HEIGHT_M)).any(axis=-1))

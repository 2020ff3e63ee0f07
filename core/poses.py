"""Link poses over time: what a source of motion gives, and the retargeter turns into joints."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from .joints import FPS, LINKS, Array, Flags
from .motion import Motion
from .planar import Pose2
from .robot import Robot


@dataclass(frozen=True, eq=False)
class Poses:
    """Wanted world poses of the 30 `LINKS` at 25 fps. They need not agree with any joint angles."""

    positions: Array  # (T, 30, 3), m
    rotations: Array  # (T, 30, 3, 3)
    joints: Array  # (T, 29), rad: the posture to prefer where the poses leave a choice
    contacts: Flags  # (T, 2): the foot is planted
    # (T, 30) from 0 to 1: a link's priority in the retargeter, raised for constraints. Default 0.
    insistence: Array = field(default_factory=lambda: np.zeros((0, len(LINKS))))

    def __post_init__(self) -> None:
        if not len(self.insistence):
            object.__setattr__(self, "insistence", np.zeros(self.positions.shape[:2]))

    @classmethod
    def of(cls, motion: Motion, robot: Robot) -> Poses:
        """The link poses of a G1 motion of any rate."""
        motion = motion.resampled(FPS)
        return cls(*robot.link_poses(motion.qpos), motion.joints, motion.contacts)

    @classmethod
    def join(cls, *parts: Poses) -> Poses:
        """The parts, one after another in time."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*(np.concatenate(column) for column in columns))

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, frames: slice | np.ndarray) -> Poses:
        return Poses(*(column[frames] for column in vars(self).values()))

    def moved(self, by: Pose2) -> Poses:
        """The same poses, turned and shifted on the floor."""
        positions = by.move_points(self.positions)
        return replace(self, positions=positions, rotations=by.rotation @ self.rotations)

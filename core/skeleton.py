"""A human motion, on whatever skeleton its file uses."""

from __future__ import annotations

from dataclasses import dataclass

from .joints import Array


@dataclass(frozen=True, eq=False)
class HumanMotion:
    """World poses of named joints, in metres with z up. Scale and floor height may be anything.

    Each joint keeps the axes that its file gives it, and where `offsets` are known,
    `positions[j] = positions[parent] + rotations[parent] @ offsets[j]`.
    """

    names: tuple[str, ...]
    parents: tuple[int, ...]  # parents come first; the root's is -1
    positions: Array  # (T, J, 3)
    rotations: Array  # (T, J, 3, 3)
    fps: float
    offsets: Array | None = None  # (J, 3)

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def seconds(self) -> float:
        return len(self) / self.fps

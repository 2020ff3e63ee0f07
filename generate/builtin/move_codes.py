"""The built-in network's conditioning: learned codes for each move, and for the time within it.

They take the place of ARDY's text vector. The network sees only 0.16 s of the past, so without the
time it could not tell the way up from the way down, or a first wave from the last. A move's *clock*
counts frames at its usual tempo.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from motion_gen.core.joints import FEET, FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot

from ..ardy.features import Floats

HISTORY_FRAMES = 4
DENOISING_STEPS = 3
KNOT_FRAMES = 5  # codes are learned this far apart, and interpolated
ROUTE_FRAMES = 24  # how far ahead the network is shown its route
SHOWN_FRAMES = np.r_[0:8, ROUTE_FRAMES - 4 : ROUTE_FRAMES]  # the new ones, and the last token


class Manner(NamedTuple):
    """The variation of a move that a seed picks: its size, tempo and posture, each from -1 to 1."""

    size: float = 0.0
    tempo: float = 0.0
    poise: float = 0.0

    @property
    def rate(self) -> float:
        """Frames of a gesture's own clock for each frame played."""
        return 0.875 + 0.275 * self.tempo


@dataclass(frozen=True)
class Move:
    """A gesture or a manner of walking that the network has learned, always on the left side."""

    kind: Literal["gait", "upper body", "whole body"]
    frames: int  # on its own clock; a gait has no clock
    row: int  # its first in the table of codes

    @property
    def knots(self) -> int:
        return self.frames // KNOT_FRAMES + 2

    def place(self, clock: float | Array) -> Array:
        """The fractional row of the table of codes for a time on the move's clock."""
        return np.asarray(self.row + np.clip(clock, 0, self.frames) / KNOT_FRAMES)


@dataclass(frozen=True, eq=False)
class MoveCodes:
    """The table of codes, and the rows that each move has in it."""

    moves: dict[str, Move]
    codes: Floats  # (rows, width)

    @classmethod
    def read(cls, folder: Path) -> MoveCodes:
        moves = json.loads((folder / "moves.json").read_text())
        codes = np.load(folder / "cues.npy").astype(np.float32)
        return cls({name: Move(**fields) for name, fields in moves.items()}, codes)

    def write(self, folder: Path) -> None:
        moves = {name: asdict(move) for name, move in self.moves.items()}
        (folder / "moves.json").write_text(json.dumps(moves, indent=1) + "\n")
        np.save(folder / "cues.npy", self.codes.astype(np.float16))

    def gestures(self, name: str) -> list[tuple[str, Move]]:
        """Every version of a gesture; none for a gait."""
        versions = (item for item in self.moves.items() if item[0].partition(":")[0] == name)
        return [(version, move) for version, move in versions if move.kind != "gait"]

    def vector(self, move: str, clock: float, manner: Manner) -> Floats:
        """The network's text input: the code, then the manner."""
        row, share = divmod(float(self.moves[move].place(clock)), 1)
        code = (1 - share) * self.codes[int(row)] + share * self.codes[int(row) + 1]
        return np.r_[code, manner].astype(np.float32)


def is_planted(history: Motion, robot: Robot) -> bool:
    """Whether both feet are down, roughly side by side, and the pelvis is slow."""
    if not history.contacts[-2:].all():
        return False
    left, right = robot.link_poses(history.qpos[-1:])[0][0, FEET, :2]
    ahead, apart = Pose2(yaw=-Pose2.of(history.qpos[-1]).yaw).move_points(left - right)
    speed = FPS * np.linalg.norm(history.qpos[-1, :2] - history.qpos[-2, :2])
    return bool(abs(ahead) < 0.1 and 0.16 < apart < 0.33 and speed < 0.2)

"""What every reader returns, and the checks that they share.

A reader raises ValueError with the cause alone; `read_motion` adds the file's name.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from motion_gen.core.joints import Array, Flags
from motion_gen.core.motion import Motion, planted
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.skeleton import HumanMotion

MOST_BYTES = 1 << 30  # of a file, and of what it unpacks to
MOST_FRAMES = 500_000
MOST_SECONDS = 3600
RATES = (1, 1000)  # fps
LARGEST_NUMBER = 1e9
_HIGHEST_PELVIS_M = 20.0  # above any staircase, and below a squat in centimetres
BATCH_FRAMES = 2000  # posed at a time, which bounds the memory that a long clip takes

Meta = dict[str, Any]  # any of prompt, model and `JSON_META`
JSON_META = ("seed", "settings", "markers")


@dataclass(frozen=True, eq=False)
class Clip:
    """A file's motion, how it was made, and `notes` on whatever had to be assumed to read it."""

    motion: Motion | HumanMotion
    meta: Meta = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def text_of(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is larger than the limit of {MOST_BYTES >> 20} MB")
    return path.read_text(encoding="utf-8-sig", errors="replace")


def json_meta(text: str) -> Meta:
    stored = json.loads(text)
    keys = ("prompt", "model", *JSON_META)
    return {key: stored[key] for key in keys if isinstance(stored, dict) and key in stored}


def frame_rate(known: float | None, usual: float | None = None) -> tuple[float, list[str]]:
    """The rate that the user or the file gives, or else the format's usual one, with a note."""
    if known is not None:
        return known, []
    if usual is None:
        raise ValueError("it does not store its rate: give --fps")
    return usual, [f"it stores no rate, so {usual:g} fps is assumed: --fps gives another"]


def check_timing(frames: int, fps: float) -> None:
    if not RATES[0] <= fps <= RATES[1]:
        raise ValueError(f"its rate is {fps:g} fps, outside {RATES[0]} to {RATES[1]}")
    if not frames:
        raise ValueError("it has no frames")
    if frames > min(MOST_FRAMES, MOST_SECONDS * fps):
        raise ValueError(
            f"it has {frames} frames at {fps:g} fps; "
            f"the limits are {MOST_FRAMES} frames and {MOST_SECONDS} s"
        )


def check_numbers(values: Array, name: str) -> None:
    """`name` is what the first axis counts."""
    if len(wrong := np.argwhere(~(np.abs(values) < LARGEST_NUMBER))):
        raise ValueError(f"{name} {wrong[0, 0]} holds {values[tuple(wrong[0])]}")


def unit_quaternions(quats: Array) -> Array:
    """(T, ..., 4), normalised."""
    lengths = np.linalg.norm(quats, axis=-1, keepdims=True)
    # Interpolation shortens a few quaternions; if most are off, the columns are something else.
    errors = np.abs(lengths - 1)
    if len(wrong := np.argwhere(errors > (0.05 if np.median(errors) > 0.05 else 0.5))):
        length = lengths[tuple(wrong[0])]
        raise ValueError(f"a quaternion of frame {wrong[0, 0]} has length {length:.3g}, not 1")
    return quats / lengths


def check_radians(angles: Array) -> None:
    if np.median((np.abs(angles) > 2 * np.pi).sum(axis=1)) > 3:
        raise ValueError("its joint angles seem to be degrees, and this format has radians")


def g1_motion(qpos: Array, fps: float, robot: Robot, contacts: Flags | None = None) -> Motion:
    """Checked (T, 36) rows. Contacts that the file does not give are read from the soles."""
    check_timing(len(qpos), fps)
    check_numbers(qpos, "frame")
    check_radians(qpos[:, 7:])
    if (height := np.median(qpos[:, 2])) > _HIGHEST_PELVIS_M:
        raise ValueError(f"its pelvis is {height:.0f} m up: this format has metres, not cm or mm")
    qpos = np.c_[qpos[:, :3], unit_quaternions(qpos[:, 3:7]), qpos[:, 7:]]
    if contacts is None:
        batches = np.split(qpos, range(BATCH_FRAMES, len(qpos), BATCH_FRAMES))
        soles = np.concatenate([sole_corners(*robot.link_poses(rows)) for rows in batches])
        contacts = planted(soles, fps)
    return Motion(qpos, contacts, fps)

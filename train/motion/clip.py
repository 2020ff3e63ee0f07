"""A piece of retargeted motion with its labels, and the measures by which it is labelled."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np
from scipy import ndimage

from motion_gen.core.joints import FPS, HANDS, TORSO, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import heading

SHORTEST = 20  # frames


@dataclass(eq=False)
class Clip:
    """By action, `shows` flags the frames that a text alone should give; `styles`, with a route."""

    name: str
    motion: Motion
    first: int = 0  # its first frame's number in the recording
    shows: dict[str, Flags] = field(default_factory=dict)
    styles: dict[str, Flags] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.motion)

    def __getitem__(self, part: slice) -> Clip:
        cut = [{name: on[part] for name, on in each.items()} for each in (self.shows, self.styles)]
        return Clip(self.name, self.motion[part], self.first + part.start, *cut)

    def parts(self, flags: Flags, shortest: int = SHORTEST) -> list[Clip]:
        """Its stretches of flagged frames."""
        return [self[run] for run in runs(flags, shortest)]

    def mirrored(self) -> Clip:
        return Clip(self.name, self.motion.mirrored(), self.first)

    def paced(self, ranges: list[list[float]]) -> Flags:
        """Where each part of its `pace` is within a range."""
        low, high = np.array(ranges).T
        return np.asarray(((self.pace >= low) & (self.pace <= high)).all(axis=1))

    @cached_property
    def links(self) -> tuple[Array, Array]:
        return Robot.load().link_poses(self.motion.qpos)

    @cached_property
    def soles(self) -> Array:
        """(T, 2): their heights, m."""
        return np.asarray(sole_corners(*self.links)[..., 2].min(axis=-1))

    @cached_property
    def hands(self) -> Array:
        """(T, 2, 3), in the torso's frame."""
        positions, rotations = self.links
        return np.asarray((positions[:, HANDS] - positions[:, [TORSO]]) @ rotations[:, TORSO])

    @cached_property
    def pace(self) -> Array:
        """(T, 3): forward, left and turn rates over about the coming second."""
        qpos = self.motion.qpos
        yaw = np.unwrap(heading(qpos[:, 3:7]))
        turn = blurred(np.gradient(yaw) * FPS, 8)
        turned = np.cumsum(turn) / FPS
        facing = np.exp(1j * (blurred(yaw - turned, 6) + turned))
        velocity = np.gradient(qpos[:, 0] + 1j * qpos[:, 1]) * FPS / facing
        rates = np.c_[blurred(np.c_[velocity.real, velocity.imag], 8), blurred(turn, 5)]
        return np.asarray(rates[np.minimum(np.arange(len(qpos)) + 12, len(qpos) - 1)])

    @property
    def speed(self) -> Array:
        return np.asarray(np.hypot(*self.pace[:, :2].T))

    @cached_property
    def effort(self) -> Array:
        """How far from hanging about each frame is, in something like metres."""
        positions, rotations = self.links
        speed = np.linalg.norm(np.gradient(positions[:, HANDS], axis=0), axis=-1).max(1) * FPS
        tilt = (np.arccos(rotations[:, TORSO, 2, 2].clip(-1, 1)) - 0.15).clip(0)
        raised = (self.hands[..., 2].max(axis=1) + 0.1).clip(0)
        low = (0.75 - self.motion.qpos[:, 2]).clip(0)
        return np.asarray(raised + 0.15 * speed + 0.5 * tilt + 2 * low + self.soles.max(1))


def blurred(values: Array, frames: float) -> Array:
    return np.asarray(ndimage.gaussian_filter1d(values, frames, axis=0))


def runs(flags: Flags, shortest: int = SHORTEST) -> list[slice]:
    found = ndimage.find_objects(ndimage.label(flags)[0])
    return [run for (run,) in found if run.stop - run.start >= shortest]


def soon(values: np.ndarray, before: int, after: int) -> np.ndarray:
    """The largest of `values` from `before` frames ago to `after` frames on."""
    size = before + after + 1
    origin = before - size // 2
    return np.asarray(ndimage.maximum_filter1d(values, size, origin=origin, mode="nearest"))


def spans(clips: Iterable[Clip], patterns: object) -> list[tuple[Clip, Flags]]:
    """The clips that match NAME or NAME@FROM-TO, with the frames meant. "~" mirrors one."""
    found = []
    for pattern in str(patterns).split():
        name, _, times = pattern.lstrip("~").partition("@")
        start, end = map(float, times.split("-")) if times else (0, np.inf)
        for clip in (each for each in clips if fnmatchcase(each.name, name)):
            seconds = (clip.first + np.arange(len(clip))) / FPS
            if (on := (seconds >= start) & (seconds <= end)).any():
                found.append((clip.mirrored() if pattern[0] == "~" else clip, on))
    return found

"""An excerpt: the part of a clip that was asked for, looped or in place, before any adaptation."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Playback
from motion_gen.core.joints import FPS, Array, Flags
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.skeleton import HumanMotion
from motion_gen.retarget.floor import UnevenFloor

from .frames import runs
from .loop import closed, repeated
from .slowing import with_strides

LONGEST_S = 600
LEAVE_OUT = "leave that part out with a start or an end (--start, --end)"
_SPEEDS = (0.25, 2.0)
_NAMED_SPANS = 3
_NEAR_FRAMES = FPS  # passages that are nearer together are named as one


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Cleaned poses on a floor at zero."""

    poses: Poses
    seconds: Array  # of each frame in the clip's file; a loop passes through them again
    speed: float = 1.0
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, poses: Poses, playback: Playback, most_s: float = math.inf) -> Excerpt:
        """`poses` begin at `playback.start_s`. A loop goes on for no more than `most_s`."""
        seconds = playback.start_s + np.arange(len(poses)) / FPS
        notes: tuple[str, ...] = ()
        if playback.in_place:
            poses = with_strides(poses, np.zeros(len(poses)))
        if playback.repeats > 1:
            first, cycle = closed(poses)
            period = len(cycle) - 1
            frames = math.ceil(min(playback.repeats * period, most_s * playback.speed * FPS)) + 1
            if frames > LONGEST_S * FPS + 1:
                raise Refused(f"the loop would last longer than {LONGEST_S} s")
            notes = (
                f"the loop is {seconds[first]:.2f} to {seconds[first + period]:.2f} s of the clip",
            )
            poses, seconds = repeated(cycle, frames), seconds[first + np.arange(frames) % period]
        return cls(poses, seconds, playback.speed, notes)

    @property
    def played_s(self) -> float:
        """How long it lasts if nothing slows it."""
        return len(self.poses) / FPS / self.speed

    def when(self, flags: Flags) -> str:
        """The times in the clip's file of some frames: "at 1.2 to 3.4 s and 6.0 to 6.5 s"."""
        times = np.unique(self.seconds)
        chosen = np.isin(times, self.seconds[flags])
        if chosen.mean() > 0.9:
            return "throughout"
        for first, end in runs(~chosen):
            chosen[first:end] = first > 0 and end < len(chosen) and end - first < _NEAR_FRAMES
        ends = (
            [f"{time_s:.1f}" for time_s in times[[first, end - 1]]] for first, end in runs(chosen)
        )
        spans = [" to ".join(dict.fromkeys(pair)) + " s" for pair in ends]
        if len(spans) > _NAMED_SPANS:
            return f"at {', '.join(spans[:_NAMED_SPANS])} and {len(spans) - _NAMED_SPANS} more"
        return f"at {', '.join(spans)}"


def check_playback(playback: Playback) -> None:
    """Raises `InputError` for numbers that no clip could be played with."""
    if not 0 <= playback.start_s < playback.end_s:
        raise InputError(
            f"the start, {playback.start_s:g} s, must be from 0 to before the end, "
            f"{playback.end_s:g} s"
        )
    if not _SPEEDS[0] <= playback.speed <= _SPEEDS[1]:
        raise InputError(
            f"the speed is {playback.speed:g}; it must be {_SPEEDS[0]} to {_SPEEDS[1]:g}"
        )
    if not playback.repeats >= 1:
        raise InputError(f"a clip is played at least once, not {playback.repeats:g} times")


def cut(motion: Motion | HumanMotion, start_s: float, end_s: float) -> Motion | HumanMotion:
    """The frames between two times. Raises `InputError` if either is beyond the clip's end."""
    for name, time_s in (("start", start_s), ("end", end_s)):
        if motion.seconds + 0.05 < time_s < math.inf:  # durations are shown to a tenth of a second
            raise InputError(
                f"the {name} is {time_s:g} s, and the clip lasts {motion.seconds:.1f} s"
            )
    first = min(round(start_s * motion.fps), len(motion) - 1)
    frames = slice(first, round(min(end_s, motion.seconds) * motion.fps) + 1)
    if isinstance(motion, Motion):
        return motion[frames]
    return replace(motion, positions=motion.positions[frames], rotations=motion.rotations[frames])


@contextmanager
def placed_in_file(start_s: float) -> Iterator[None]:
    """Gives a refusal of a `cut` clip for its floor the time in the whole file, and a remedy."""
    try:
        yield
    except UnevenFloor as uneven:
        at_s = start_s + uneven.time_s
        raise Refused(f"{UnevenFloor(uneven.spread_m, at_s)}; {LEAVE_OUT}") from uneven

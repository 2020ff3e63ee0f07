"""The dry run: trying a clip out before it is played, and easing each passage that fails.

Live, every plan ends in a stop of its own, so the clip is simulated with stops along the way.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.generate.playback import ClipRollout
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget.repair_checks import skate

from .pipeline import Pipeline
from .timeline import Timeline, ValidatedPlan

_STOP_EVERY_FRAMES = 12  # while the feet move
_EARLIER_FRAMES = (0, 3)  # as live, a stop that fails is tried at another moment of the stride
_GROUND_FRAMES, _STRAY_SHARE, _STRAY_M = 2 * FPS, 0.3, 0.4
_MOST_STRAIN = 0.5


class _Checkpoint(NamedTuple):
    """The frames since the checkpoint before, which passed, and the timeline after them."""

    frames: Motion
    end: int  # frames since the dry run began
    timeline: Timeline


class DryRun:
    """Plays a clip from frame `seam` of a timeline, which is left as it is.

    `elapsed` frames of the clip were played before.
    """

    def __init__(
        self, pipeline: Pipeline, clip: ClipRollout, timeline: Timeline, seam: int, elapsed: int
    ) -> None:
        self._robot, self._clip, self._seam, self._elapsed = pipeline.robot, clip, seam, elapsed
        self._passed = [_Checkpoint(timeline.history(seam, 0), 0, timeline)]

    def run(self, most_frames: float, cancelled: Callable[[], bool]) -> Motion:
        """The clip's frames, up to `most_frames` in all. Raises `Refused`."""
        while not cancelled():
            try:
                if self._advance(most_frames - self._elapsed - self._passed[-1].end):
                    continue
                motion = Motion.join(*(checkpoint.frames for checkpoint in self._passed))
                if violation := len(motion) > 1 and skate(motion, self._robot):
                    raise Unsafe(violation.later(self._elapsed), FPS)
                return motion
            except Unsafe as failure:
                self._ease(failure.violation)
        raise Refused("replaced by a newer command")

    def _ease(self, violation: Violation) -> None:
        """Has the clip ease a passage, and goes back to before it."""
        kept = self._clip.ease(violation, self._elapsed) - self._elapsed
        self._passed = [each for each in self._passed if each.end <= kept]

    def _advance(self, room: float) -> bool:
        """Validates the next few frames with a stop. False once there are none."""
        _, end, timeline = self._passed[-1]
        seam, elapsed = self._seam + end, self._elapsed + end
        history = timeline.history(seam, HISTORY_FRAMES)
        frames = self._clip.next_frames(history, elapsed) if room > 0 else None
        if frames is None:
            return False
        count = math.inf if frames.contacts.all() else _STOP_EVERY_FRAMES
        count = int(min(count, room, len(frames)))
        failures = []
        for earlier in _EARLIER_FRAMES:
            if count <= earlier or (earlier and count == room):
                break
            part = frames[: count - earlier]
            try:
                plan = timeline.validate(seam, seam, part, seam + len(part))
            except Unsafe as failure:
                failures.append(failure.violation)
                continue
            timeline = copy.copy(timeline)
            timeline.commit(plan)
            self._passed.append(_Checkpoint(part, end + len(part), timeline))
            if doubt := _near_miss(plan) or _stray(plan):
                with suppress(Refused):  # it has passed, so it is played if no more can be done
                    self._ease(doubt.later(elapsed - seam))
            return True
        raise Unsafe(failures[0].later(elapsed), FPS)


def _near_miss(plan: ValidatedPlan) -> Violation | None:
    """Where the nearby robots only just get through, one that differs a little more may trip."""
    if plan.strain <= _MOST_STRAIN:
        return None
    return Violation("margin", plan.next_seam - 1, "the share used", plan.strain, _MOST_STRAIN, "")


def _stray(plan: ValidatedPlan) -> Violation | None:
    """Whether, up to the brake, the simulated robot has lately lost or gained much ground."""
    last = plan.next_seam - 1
    first = max(last - _GROUND_FRAMES, min(plan.snapshots))
    wanted_m = math.dist(plan.trajectory.row(first)[:2], plan.trajectory.row(last)[:2])
    start, end = (plan.snapshots[frame].qpos[0, :2] for frame in (first, last))
    off_m, most_m = abs(wanted_m - math.dist(start, end)), max(_STRAY_SHARE * wanted_m, _STRAY_M)
    if off_m <= most_m:
        return None
    return Violation("travel", last, "the ground lost or gained", off_m, most_m, "m")

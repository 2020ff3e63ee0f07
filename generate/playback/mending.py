"""Adapting a clip for a file: from its own first pose to its last, until a judge passes it."""

from __future__ import annotations

from collections.abc import Callable

from motion_gen.core.errors import Unsafe, Violation
from motion_gen.core.motion import Motion

from ..source import HISTORY_FRAMES
from .rollout import ClipRollout

Judge = Callable[[Motion], "Violation | None"]  # frames count from the motion's first

_PART_FRAMES, _OVERLAP_FRAMES = 250, 75


def mended(clip: ClipRollout, judge_part: Judge, judge_whole: Judge) -> Motion:
    """The clip, eased wherever a judge refuses it. Raises `Refused`.

    A long clip is first judged ten seconds at a time, so that a fault costs only its own part.
    """
    pieces: list[Motion] = []
    made = judged = lead = 0  # frames; `lead` of them come before the clip's first
    while True:
        if not made:
            pieces = [clip.open_in_place()]
            made = len(pieces[0])
            judged = lead = made - 1
        try:
            history = Motion.join(*pieces[-HISTORY_FRAMES:])[-HISTORY_FRAMES:]
            if piece := clip.next_frames(history, made):
                pieces.append(piece)
                made += len(piece)
                if made - judged > _PART_FRAMES:
                    first = max(judged - _OVERLAP_FRAMES, lead)
                    _require(judge_part, Motion.join(*pieces), first)
                    judged = made
            else:
                _require(judge_whole, motion := Motion.join(*pieces), lead)
                return motion[lead:]
        except Unsafe as failure:
            made = clip.ease(failure.violation)
            pieces, judged = [Motion.join(*pieces)[:made]], min(judged, made)


def _require(judge: Judge, motion: Motion, first: int) -> None:
    if violation := judge(motion[first:]):
        raise Unsafe(violation.later(first))

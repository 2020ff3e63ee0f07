"""What `retarget` does to one file: it writes a clip that `check` passes, or says why not."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.intent import Playback
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.formats import Clip
from motion_gen.formats.motion_files import output_format
from motion_gen.generate.playback import ClipRollout, Excerpt
from motion_gen.generate.playback.excerpt import cut, placed_in_file
from motion_gen.generate.playback.loop import cycle_of
from motion_gen.generate.playback.mending import mended
from motion_gen.retarget import Retargeter
from motion_gen.retarget.human import roles_of, to_poses
from motion_gen.retarget.repair_checks import skate

from .batch import Job, Written
from .check_report import judges, over_limits
from .file_work import write_clip


@dataclass(frozen=True)
class Retargeting:
    """The command's options. Calling it does one job."""

    to: str | None
    profile: str
    skeleton: Path | None
    playback: Playback
    is_loop: bool
    is_kinematic: bool

    def __call__(self, job: Job) -> Written:
        clip, playback = job.read(), self.playback
        source, notes = cut(clip.motion, playback.start_s, playback.end_s), clip.notes
        if not isinstance(source, Motion):
            notes = notes + roles_of(source, self.skeleton).notes(source)
        with _noted(notes), placed_in_file(playback.start_s):
            wanted = (
                source if isinstance(source, Motion) else to_poses(source, job.robot, self.skeleton)
            )
            motion, changes = self._retargeted(wanted, job)
        settings = clip.meta.get("settings")
        settings = (settings if isinstance(settings, dict) else {}) | {"profile": self.profile}
        meta = clip.meta | {"settings": settings | ({"changes": changes} if changes else {})}
        written = write_clip(Clip(motion, meta, notes + changes), self.to, job)
        return written._replace(summary=f"{written.summary} within the {self.profile} limits")

    def _retargeted(self, source: Motion | Poses, job: Job) -> tuple[Motion, list[str]]:
        """And what was changed. Nothing is, if the clip passes with its own timing and place."""
        retargeter = Retargeter(job.robot, Limits.of(job.robot, self.profile))
        if self.is_kinematic:
            return retargeter.repair(source), []
        if not (self.is_loop or self.playback.in_place or self.playback.speed != 1):
            with suppress(Unsafe):
                if not self._refusal(motion := retargeter.repair(source), job):
                    return motion, []

        def finished(motion: Motion) -> tuple[int, Motion]:
            return cycle_of(motion, retargeter) if self.is_loop else (0, motion)

        def judge(motion: Motion) -> Violation | None:
            first, motion = finished(motion)
            violation = self._refusal(motion, job)
            return violation and violation.later(first)

        clip = ClipRollout(
            Excerpt.of(retargeter.prepare(source), self.playback), job.robot, retargeter.limits
        )
        validator = judges(job.robot, self.profile, None)[1]
        whole = mended(clip, lambda part: validator.judge(part).violation, judge)
        first, motion = finished(whole)
        head_s, tail_s = first / FPS, (len(whole) - first - len(motion)) / FPS
        notes = clip.notes
        if head_s or tail_s:
            notes.append(
                f"the loop leaves out the first {head_s:.2f} s and the last {tail_s:.2f} s"
            )
        return motion, notes

    def _refusal(self, motion: Motion, job: Job) -> Violation | None:
        """What `check` would refuse once the motion is stored, or else skate. Frames are 25 fps."""
        limits, validator = judges(job.robot, self.profile, None)
        stored = _as_stored(motion, self.to, job)
        for violation, fps in over_limits(stored, job.robot, limits):
            return replace(violation, frame=round(violation.frame * FPS / fps))
        is_moving = len(motion) > 1
        return (skate(motion, job.robot) if is_moving else None) or validator.judge(
            stored
        ).violation


def _as_stored(motion: Motion, to: str | None, job: Job) -> Motion:
    """As it is read back: a format may have another rate, and fewer digits."""
    format = output_format(job.target, to)
    if format.read is None or format.write is None:
        return motion
    with tempfile.TemporaryDirectory() as folder:
        format.write(path := Path(folder, f"clip{format.suffixes[0]}"), motion, job.robot, {})
        stored = format.read(path, job.robot, None).motion
    assert isinstance(stored, Motion)
    return stored


@contextmanager
def _noted(notes: list[str]) -> Iterator[None]:
    """Adds the notes to a refusal, since a wrong assumption may be its cause."""
    try:
        yield
    except Refused as refusal:
        raise Refused("; note: ".join([str(refusal), *notes])) from refusal

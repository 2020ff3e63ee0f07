"""What `convert`, `retarget` and `render` do to one file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from motion_gen.core.errors import Refused
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats import Clip, write_motion
from motion_gen.formats.motion_files import output_format

from .batch import Job, Written

_PATH_POINTS = 2000


def convert(to: str | None, job: Job) -> Written:
    return _write(job.read(), to, job)


def retarget(to: str | None, profile: str, skeleton: Path | None, job: Job) -> Written:
    from motion_gen.retarget import Retargeter

    clip, retargeter = job.read(), Retargeter(job.robot, Limits.of(job.robot, profile))
    if isinstance(clip.motion, HumanMotion):
        from motion_gen.retarget.human import roles_of, to_poses

        notes = clip.notes + roles_of(clip.motion, skeleton).notes(clip.motion)
        with _noted(notes):
            motion = retargeter.repair(to_poses(clip.motion, job.robot, skeleton))
    else:
        with _noted(notes := clip.notes):
            motion = retargeter.repair(clip.motion)
    settings = clip.meta.get("settings")
    settings = (settings if isinstance(settings, dict) else {}) | {"profile": profile}
    written = _write(Clip(motion, clip.meta | {"settings": settings}, notes), to, job)
    return written._replace(summary=f"{written.summary} within the {profile} limits")


def render(
    caption: str | None, size: tuple[int, int] | None, frames: int, beside: Job | None, job: Job
) -> Written:
    from motion_gen.sim.render import render_strip, render_video

    clip = job.read()
    motion, text = clip.motion, clip.meta.get("prompt") if caption is None else caption
    path = (
        motion.qpos[:: len(motion) // _PATH_POINTS + 1, :2] if isinstance(motion, Motion) else None
    )
    options: dict[str, Any] = {
        "beside": beside.read().motion if beside else None,
        "captions": [(0.0, str(text))] if text else [],
        "floor_path": path,
    } | ({"size": size} if size else {})
    if job.target.suffix.lower() == ".png":
        render_strip(motion, job.robot, job.target, frames=frames, **options)
    else:
        render_video(motion, job.robot, job.target, **options)
    return Written(f"{motion.seconds:.1f} s", clip.notes)


def _write(clip: Clip, to: str | None, job: Job) -> Written:
    write_motion(job.target, clip.motion, job.robot, to, clip.meta)
    order = output_format(job.target, to).order
    said = [f"joints and bodies are written in this order: {order}"] if order else []
    return Written(f"{clip.motion.seconds:.1f} s", clip.notes + said)


@contextmanager
def _noted(notes: list[str]) -> Iterator[None]:
    """Adds the notes to a refusal, since a wrong assumption may be its cause."""
    try:
        yield
    except Refused as refusal:
        raise Refused("; note: ".join([str(refusal), *notes])) from refusal

"""What `convert` and `render` do to one file."""

from __future__ import annotations

from typing import Any

from motion_gen.core.motion import Motion
from motion_gen.formats import Clip, write_motion
from motion_gen.formats.motion_files import output_format

from .batch import Job, Written

_PATH_POINTS = 2000


def convert(to: str | None, job: Job) -> Written:
    return write_clip(job.read(), to, job)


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


def write_clip(clip: Clip, to: str | None, job: Job) -> Written:
    """To the job's target, with the notes that its format calls for."""
    write_motion(job.target, clip.motion, job.robot, to, clip.meta)
    order = output_format(job.target, to).order
    said = [f"joints and bodies are written in this order: {order}"] if order else []
    return Written(f"{clip.motion.seconds:.1f} s", clip.notes + said)

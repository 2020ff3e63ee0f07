"""What `convert`, `retarget` and `render` do to one file. Each returns a line about the result."""

from __future__ import annotations

from typing import Any

from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats import write_motion

from .batch import Job

_PATH_POINTS = 2000


def convert(to: str | None, job: Job) -> str:
    clip = job.read()
    write_motion(job.target, clip.motion, job.robot, to, clip.meta)
    return f"{clip.motion.seconds:.1f} s"


def retarget(to: str | None, profile: str, job: Job) -> str:
    from motion_gen.retarget import Retargeter

    clip, retargeter = job.read(), Retargeter(job.robot, Limits.of(job.robot, profile))
    if isinstance(clip.motion, HumanMotion):
        from motion_gen.retarget.human import to_poses

        motion = retargeter.repair(to_poses(clip.motion, job.robot))
    else:
        motion = retargeter.repair(clip.motion)
    settings = clip.meta.get("settings")
    settings = (settings if isinstance(settings, dict) else {}) | {"profile": profile}
    write_motion(job.target, motion, job.robot, to, clip.meta | {"settings": settings})
    return f"{motion.seconds:.1f} s within the {profile} limits"


def render(
    caption: str | None, size: tuple[int, int] | None, frames: int, beside: Job | None, job: Job
) -> str:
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
    return f"{motion.seconds:.1f} s"

from __future__ import annotations

import math
from pathlib import Path
from typing import Annotated

import typer

from ..file_options import Format, Fps, Jobs, Output, Profile, Source, To, Urdf


def command(
    source: Source,
    output: Output,
    format: Format = None,
    fps: Fps = None,
    to: To = None,
    profile: Profile = "full",
    start: Annotated[float, typer.Option(metavar="S", help="Begin this far into IN, s.")] = 0.0,
    end: Annotated[float | None, typer.Option(metavar="S", help="End this far into IN, s.")] = None,
    speed: Annotated[float, typer.Option(help="Times IN's own speed, 0.25 to 2.")] = 1.0,
    loop: Annotated[
        bool, typer.Option("--loop", help="Close the seam, so that the last frame is the first.")
    ] = False,
    in_place: Annotated[bool, typer.Option("--in-place", help="Take the travel out.")] = False,
    kinematic: Annotated[
        bool,
        typer.Option(
            "--kinematic",
            help="Keep the timing and place, and simulate nothing, as for training a tracker. "
            "`check` may refuse the result.",
        ),
    ] = False,
    skeleton: Annotated[
        Path | None,
        typer.Option(metavar="YAML", help="Names a human's joints, if they are not recognised."),
    ] = None,
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Turn a human or G1 motion into one that `check` passes, and say what had to be changed."""
    from motion_gen.core.errors import InputError
    from motion_gen.core.intent import Playback
    from motion_gen.core.limits import Limits
    from motion_gen.generate.playback.excerpt import check_playback
    from motion_gen.retarget.human.skeleton_names import read_skeletons

    from ..batch import Job, write_motions
    from ..file_retarget import Retargeting

    if kinematic and (loop or in_place or speed != 1):
        raise InputError("--kinematic keeps timing and place: drop --loop, --in-place and --speed")
    whole = Job(source, format, fps, urdf)
    playback = Playback(start, math.inf if end is None else end, speed, in_place=in_place)
    check_playback(playback)  # these fail once, not for every file
    Limits.of(whole.robot, profile)
    if skeleton:
        read_skeletons(skeleton)
    work = Retargeting(to, profile, skeleton, playback, loop, kinematic)
    write_motions(work, whole, output, to, jobs)

from __future__ import annotations

from functools import partial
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
    skeleton: Annotated[
        Path | None,
        typer.Option(metavar="YAML", help="Names a human's joints, if they are not recognised."),
    ] = None,
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Turn a human or G1 motion into one within the G1's limits, with the same timing and place."""
    from motion_gen.core.limits import Limits
    from motion_gen.retarget.human.skeleton_names import read_skeletons

    from ..batch import Job, write_motions
    from ..file_work import retarget

    whole = Job(source, format, fps, urdf)
    Limits.of(whole.robot, profile)  # these fail once, not for every file
    if skeleton:
        read_skeletons(skeleton)
    write_motions(partial(retarget, to, profile, skeleton), whole, output, to, jobs)

from __future__ import annotations

from functools import partial

from ..file_options import Format, Fps, Jobs, Output, Profile, Source, To, Urdf


def command(
    source: Source,
    output: Output,
    format: Format = None,
    fps: Fps = None,
    to: To = None,
    profile: Profile = "full",
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Turn a human or G1 motion into one within the G1's limits, with the same timing and place."""
    from motion_gen.core.limits import Limits

    from ..batch import Job, write_motions
    from ..file_work import retarget

    whole = Job(source, format, fps, urdf)
    Limits.of(whole.robot, profile)  # fails once, not for every file
    write_motions(partial(retarget, to, profile), whole, output, to, jobs)

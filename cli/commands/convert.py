from __future__ import annotations

from functools import partial

from ..file_options import Format, Fps, Jobs, Output, Source, To, Urdf


def command(
    source: Source,
    output: Output,
    format: Format = None,
    fps: Fps = None,
    to: To = None,
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Write a G1 motion in another format, as it is: nothing is checked or mended."""
    from ..batch import Job, write_motions
    from ..file_work import convert

    write_motions(partial(convert, to), Job(source, format, fps, urdf), output, to, jobs)

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from motion_gen.core.errors import InputError, quoted

from ..file_options import Format, Fps, Jobs, Source, Urdf

_KINDS = ("mp4", "gif", "png")
_SIDES = range(64, 4097)  # pixels


def command(
    source: Source,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="OUT", help="An .mp4, a .gif, a .png strip, or a folder."
        ),
    ],
    format: Format = None,
    fps: Fps = None,
    to: Annotated[str, typer.Option(help="What a folder gets: mp4, gif or png.")] = "mp4",
    beside: Annotated[
        Path | None, typer.Option(help="A second motion to show, such as IN's source.")
    ] = None,
    beside_format: Annotated[str | None, typer.Option(metavar="F", help="What that is.")] = None,
    caption: Annotated[str | None, typer.Option(help="By default, the stored prompt.")] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Pixels of the video, or of each still.")
    ] = None,
    frames: Annotated[int, typer.Option(min=1, max=32, help="Stills in a strip.")] = 8,
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Draw a G1 or human motion as a video or a strip of stills. It needs no screen or GPU."""
    from ..batch import Job, jobs_into, write_all
    from ..file_work import render

    whole = Job(source, format, fps, urdf)
    kind = (to if whole.is_folder or output.is_dir() else output.suffix[1:]).lower()
    if kind not in _KINDS:
        raise InputError(f"cannot draw {quoted(kind)} files: use one of {', '.join(_KINDS)}")
    second = Job(beside, beside_format, urdf=urdf) if beside else None
    work = partial(render, caption, _size(size) if size else None, frames, second)
    write_all(work, whole, jobs_into(whole, output, f".{kind}"), jobs)


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,4})[xX×](\d{1,4})", text)
    if not sides or not all(int(side) in _SIDES for side in sides.groups()):
        raise InputError(f"--size is like 960x540, each from {_SIDES[0]} to {_SIDES[-1]}")
    return int(sides[1]), int(sides[2])

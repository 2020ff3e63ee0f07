"""The arguments that the commands on motion files share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

Source = Annotated[Path, typer.Argument(metavar="IN", help="A motion file, or a folder of them.")]
Output = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="OUT", help="A .csv, .npz or .glb file, or a folder."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        help="What IN is. A 36-column CSV needs one of ardy-csv, kimodo-csv and lafan-csv.",
    ),
]
To = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="F",
        help="What to write: npz, ardy-csv, kimodo-csv, lafan-csv, bones-csv, ardy-npz, "
        "kimodo-npz, beyondmimic-npz (Isaac Lab), mjlab-npz, sonic or gltf. By default, what "
        "OUT's ending says, and npz in a folder.",
    ),
]
Fps = Annotated[
    float | None, typer.Option("--fps", metavar="N", help="IN's rate, if not its format's own.")
]
Profile = Annotated[str, typer.Option("--profile", help="The limits: full or gentle.")]
Urdf = Annotated[Path | None, typer.Option("--urdf", help="Your own G1, with hands or a payload.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="Files at a time; by default, one for each core."),
]

"""The arguments that `generate`, `simulate` and `perform` share, and what they mean."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from motion_gen.core.errors import InputError, quoted

if TYPE_CHECKING:
    from motion_gen.formats.script import Script

LASTING_S = 5.0  # of an action with no end of its own, unless --seconds says

Text = Annotated[
    str, typer.Argument(metavar="TEXT", help="A prompt, a clip's name, or a .yaml script.")
]
Goal = Annotated[
    str | None, typer.Option(metavar="X,Y,YAW", help="Where to end: metres, metres, degrees.")
]
Seconds = Annotated[
    float | None,
    typer.Option(metavar="S", help=f"How long; an action that would go on gets {LASTING_S:g} s."),
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="The same seed gives the same motion. Default: 0."),
]
Model = Annotated[
    str | None, typer.Option(metavar="M", help="builtin, gait, a Hugging Face id or a folder.")
]
Constraints = Annotated[
    Path | None, typer.Option(help="Waypoints, limb targets and keyframes, as ARDY's JSON.")
]
Samples = Annotated[int | None, typer.Option(help="Make this many, and keep the best tracked.")]
Tracker = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="A TWIST2 or wbc-mjlab ONNX file, or a SONIC folder."),
]
Profile = Annotated[
    str | None,
    typer.Option(help="The limits: full or gentle. Default: gentle for a real controller."),
]
Config = Annotated[Path | None, typer.Option(help="The parameter file that you give to up.")]
Fence = Annotated[
    str | None,
    typer.Option(metavar="M", help="Metres to each side, or FRONT,BACK,LEFT,RIGHT."),
]
Map = Annotated[
    Path | None, typer.Option("--map", help="A Nav2 map's YAML file; the robot starts at (0, 0).")
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", "-p", metavar="NAME=VALUE", help="One parameter; may be repeated."),
]


def assignments(texts: list[str] | None) -> dict[str, Any]:
    """NAME=VALUE, or ROS's NAME:=VALUE, with the value read as YAML."""
    import yaml

    values = {}
    for text in texts or []:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--set needs NAME=VALUE, not {quoted(text)}")
        try:
            values[name.removesuffix(":")] = yaml.safe_load(value) if value else ""
        except yaml.YAMLError as error:
            raise InputError(f"--set {quoted(text)}: the value is not valid YAML") from error
    return values


@dataclass(frozen=True)
class StepOptions:
    """What to do: the options of `generate`, `simulate` and `perform`."""

    text: Text
    goal: Goal = None
    seconds: Seconds = None
    constraints: Constraints = None
    speed: Annotated[float | None, typer.Option(help="Times the usual, from 0.25 to 2.")] = None
    start: Annotated[float | None, typer.Option(metavar="S", help="Of a clip's part.")] = None
    end: Annotated[float | None, typer.Option(metavar="S", help="Of a clip's part.")] = None
    loop: Annotated[
        str | None, typer.Option(metavar="N", help="Play a clip N times; true fills --seconds.")
    ] = None
    in_place: Annotated[
        bool | None, typer.Option("--in-place", help="Play a clip without its travel.")
    ] = None
    layer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="An upper-body action to repeat meanwhile.")
    ] = None
    hold: Annotated[
        str | None, typer.Option(metavar="TEXT", help="One whose pose is kept meanwhile.")
    ] = None

    def script(self) -> Script:
        """A script file's steps, or the one step that has these as its keys."""
        from motion_gen.formats.script import Script, read_script
        from motion_gen.formats.script_step import step_of

        keys = {name: value for name, value in vars(self).items() if value is not None}
        if self.text.lower().endswith((".yaml", ".yml")):
            if len(keys) > 1:
                raise InputError("a script gives its own goals, durations and constraints")
            return read_script(Path(self.text))
        if self.goal is not None:
            try:
                x, y, degrees = map(float, self.goal.split(","))
            except ValueError:
                wanted = "--goal needs X,Y,YAW, such as 2,1,90"
                raise InputError(f"{wanted}, not {quoted(self.goal)}") from None
            keys["goal"] = x, y, degrees
        if self.constraints is not None:
            keys["constraints"] = str(self.constraints)
        return Script([step_of(keys, Path())])

"""The options of `generate` and `simulate` that describe a deployment and the file to write."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .file_options import To, Urdf
from .step_options import Config, Fence, Map, Model, Profile, Samples, Seed, Set, Tracker
from .system_options import Controller

if TYPE_CHECKING:
    from motion_gen.core.markers import Marker
    from motion_gen.core.motion import Motion
    from motion_gen.stream.offline import Studio

    from .deployment import Deployment


@dataclass(frozen=True)
class DeploymentOptions:
    seed: Seed = None
    model: Model = None
    samples: Samples = None
    tracker: Tracker = None
    profile: Profile = None
    controller: Controller = ""
    config: Config = None
    fence: Fence = None
    map_file: Map = None
    urdf: Urdf = None
    settings: Set = None

    def deployment(self) -> Deployment:
        from .deployment import deployment_of

        return deployment_of(**vars(self))


@dataclass(frozen=True)
class OutputOptions:
    to: To = None
    markers: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the markers as JSON too; an npz holds them."),
    ] = None

    def write(
        self, path: Path, motion: Motion, markers: list[Marker], studio: Studio, **meta: Any
    ) -> None:
        """`meta` has the prompt, and the settings that made the motion."""
        from motion_gen.core.files import atomic_path
        from motion_gen.formats import write_motion

        stored = [marker.stored() for marker in markers]
        meta |= {"model": studio.settings.model, "seed": studio.settings.seed, "markers": stored}
        write_motion(path, motion, studio.pipeline.robot, self.to, meta)
        if self.markers:
            with atomic_path(self.markers) as draft:
                draft.write_text(json.dumps(stored, indent=1))

"""The deployment that `generate` and `simulate` judge for, read from its settings as `up` does."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.errors import InputError, quoted
from motion_gen.formats.occupancy_map import read_map
from motion_gen.node.config import Parameters
from motion_gen.node.planner.settings import PlannerNodeSettings
from motion_gen.node.system import describe, merged
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.stream.offline import Studio

from .step_options import LASTING_S, assignments

_FENCE_SIDES = ("front", "back", "left", "right")


@dataclass(frozen=True)
class Deployment:
    studio: Studio
    simulated_robot: dict[str, Any]  # the parameters that were given to that node


def deployment_of(
    config: Path | None,
    fence: str | None,
    map_file: Path | None,
    settings: list[str] | None,
    **options: Any,
) -> Deployment:
    """`options` are parameters that have an option of their own; None leaves one to the file."""
    given = {name: str(it) if isinstance(it, Path) else it for name, it in options.items()}
    overrides = merged(assignments(settings), **given, **_fence_parameters(fence))
    parameters = Parameters(describe(config=config or "", settings=overrides))
    planner = parameters.settings(PlannerNodeSettings)
    offline: dict[str, Any] = {"seed": max(planner.seed, 0)}
    if "action_seconds" not in planner.model_fields_set:
        offline["action_seconds"] = LASTING_S
    studio = Studio(
        planner.model_copy(update=offline),
        guard_settings=parameters.settings(GuardSettings),
        occupancy=OccupancyMap(*read_map(map_file)) if map_file else None,
    )
    return Deployment(studio, parameters.by_node["sim_robot"])


def _fence_parameters(text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    try:
        metres = [float(part) for part in text.split(",")]
        sides = dict(zip(_FENCE_SIDES, metres * 4 if len(metres) == 1 else metres, strict=True))
    except ValueError:
        raise InputError(
            f"--fence needs one distance, or FRONT,BACK,LEFT,RIGHT, not {quoted(text)}"
        ) from None
    return {"fenced": "always"} | {f"fence.{side}": distance for side, distance in sides.items()}

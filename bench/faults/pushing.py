"""An operator who keeps sending the robot towards the fence, or towards a wall."""

from __future__ import annotations

import math
from contextlib import suppress

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import Array
from motion_gen.core.planar import Pose2
from motion_gen.safety.occupancy import OccupancyMap

from .rig import FaultRig

_CELL_M, _MAP_M = 0.05, 12.0
_WALKS = ("walk forward", "walk fast", "jog", "march", "walk like a zombie", "walk in a circle")
_GESTURES = ("punch", "kick", "wave both hands", "point forward", "bow", "turn left")
_COMMANDS, _FIRST_S, _LATER_S = 3, 6.0, 1.6


def wall_ahead(rig: FaultRig, least_m: float = 1.0) -> Array:
    """A wall across the robot's way, 5 to 30 cm thick. The rig remembers where it truly is."""
    near = round((rig.simulated.qpos[0] + least_m + rig.random.uniform(0, 0.6)) / _CELL_M)
    wall = np.array([near * _CELL_M, (near + rig.random.integers(1, 7)) * _CELL_M, -5.0, 5.0])
    rig.walls.append(wall)
    return wall


def map_of(*walls: Array, unknown: Array | None = None) -> OccupancyMap:
    """Centred on the origin. Boxes are x from, x to, y from, y to, m."""
    cells = np.zeros((round(_MAP_M / _CELL_M),) * 2, np.int8)
    boxes = [(wall, 100) for wall in walls]
    for box, value in boxes if unknown is None else [(unknown, -1), *boxes]:
        x0, x1, y0, y1 = np.rint((box + _MAP_M / 2) / _CELL_M).astype(int)
        cells[y0:y1, x0:x1] = value
    return OccupancyMap(cells, _CELL_M, Pose2(-_MAP_M / 2, -_MAP_M / 2))


def push_on(rig: FaultRig, resets: bool = False, walks: tuple[str, ...] = _WALKS) -> None:
    """Walk until it is refused, try twice more, and then call stop."""
    for number in range(_COMMANDS):
        ended: list[object] = []
        rig.planner.perform(_command(rig, number, walks), ended.append)
        rig.run(_LATER_S if number else _FIRST_S, until=ended.__len__)  # type: ignore[arg-type]
        if resets and rig.guard.concern:
            rig.run(2.0, until=lambda: rig.guard.buffer.at_rest)
            with suppress(Refused):
                rig.guard.reset()
        rig.run(0.3)
    rig.stop()


def _command(rig: FaultRig, number: int, walks: tuple[str, ...]) -> Intent:
    random, choice = rig.random, rig.random.random()
    if number and choice < 0.35:
        return Intent(str(random.choice(_GESTURES)))
    if choice < 0.55:
        return Intent(str(random.choice(walks)))
    if choice < 0.7:  # as far as it may go, by what the robot believes
        bearing, ahead_m = random.uniform((-0.6, 1.2), (0.6, 1.55))
        return Intent(route=Course(Pose2(ahead_m, ahead_m * math.sin(bearing), bearing)))
    return Intent(route=Velocity(*random.uniform((0.15, -0.1, -0.3), (0.7, 0.1, 0.3))))

"""The whole system on a virtual clock, for tests."""

from functools import cache

import numpy as np

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.joints import FPS
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig
from motion_gen.stream.settings import PlannerSettings


@cache
def studio(profile="full", look_ahead=0, fence=None, controller="sim", **settings):
    guard = GuardSettings(
        controller=controller,
        profile=profile,
        look_ahead=look_ahead / FPS,
        fenced="always" if fence else "never",
        fence=fence or FenceSettings(),
    )
    return Studio(PlannerSettings(**{"model": "gait", "seed": 0} | settings), guard_settings=guard)


def armed(profile="full", look_ahead=0, fence=None, start=ORIGIN, tracker=None, **settings):
    parts = studio(profile, look_ahead, fence, **settings)
    rig = Rig(parts, SimulatedRobot(parts.pipeline.robot, tracker, start=start))
    rig.arm()
    return rig


def where(rig):
    return Pose2.of(rig.simulated.qpos)


def stands(rig, within_s=4):
    """Whether the guard comes to rest, and the simulated robot with it."""
    rested = rig.run(within_s, until=lambda: rig.guard.buffer.at_rest)
    rig.run(1)
    return rested and not rig.simulated.fallen and abs(rig.simulated.qvel[:2]).max() < 0.15


def room(*walls, unknown=()):
    """8 m square around the origin, in 5 cm cells. A box is x from, x to, y from, y to."""
    cells = np.zeros((160, 160), np.int8)
    for value, boxes in ((-1, unknown), (100, walls)):
        for box in boxes:
            x0, x1, y0, y1 = (round((edge + 4) * 20) for edge in box)
            cells[y0:y1, x0:x1] = value
    return OccupancyMap(cells, 0.05, Pose2(-4, -4))

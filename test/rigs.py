"""The whole system on a virtual clock, for tests."""

from functools import cache

from motion_gen.bridge.direct import DirectBridge
from motion_gen.core.planar import Pose2
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig
from motion_gen.stream.settings import PlannerSettings


@cache
def studio(profile="full", **settings):
    return Studio(PlannerSettings(**{"model": "gait", "seed": 0} | settings), profile)


def armed(profile="full", look_ahead=0, fence=None, start=Pose2(), tracker=None, **settings):  # noqa: B008
    parts = studio(profile, **settings)
    simulated = SimulatedRobot(parts.stages.robot, tracker, start=start)
    rig = Rig(
        parts.settings,
        parts.stages,
        parts.catalog,
        simulated,
        DirectBridge(look_ahead),
        fence=fence,
    )
    rig.arm()
    return rig


def where(rig):
    return Pose2.of(rig.simulated.qpos)


def stands(rig, within_s=4):
    """Whether the guard comes to rest, and the simulated robot with it."""
    rested = rig.run(within_s, until=lambda: rig.supervisor.guard.at_rest)
    rig.run(1)
    return rested and not rig.simulated.fallen and abs(rig.simulated.qvel[:2]).max() < 0.15

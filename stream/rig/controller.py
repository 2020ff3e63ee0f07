"""A controller's stand-in in front of the simulated robot, and the guard's bridge to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.safety.bridge import Bridge
from motion_gen.sim.simulated_robot import SimulatedRobot

from ..timing import UNNOTICED_FRAMES


class StandIn(Protocol):
    """It speaks a controller's protocol, and drives the simulated robot."""

    def advance(self, seconds: float) -> None: ...


@dataclass(frozen=True)
class SimulatedController:
    """Without a stand-in, the simulated robot follows the guard directly."""

    open_bridge: Callable[[], Bridge]  # for each guard that is started
    stand_in: StandIn | None = None

    @classmethod
    def of(cls, settings: GuardSettings, simulated: SimulatedRobot) -> SimulatedController:
        robot = settings.robot()
        if settings.controller == "sonic":
            from motion_gen.bridge.sonic import SonicBridge
            from motion_gen.sim.stand_ins.memory_transport import MemoryTransport
            from motion_gen.sim.stand_ins.sonic import SonicStandIn

            ours, theirs = MemoryTransport.pair()
            sonic = SonicStandIn(simulated, robot, settings.sonic, theirs)
            return cls(lambda: SonicBridge(settings.sonic, transport=ours), sonic)
        if settings.controller == "unitree":
            from motion_gen.bridge.unitree import UnitreeBridge
            from motion_gen.sim.stand_ins.unitree import UnitreeStandIn

            unitree = UnitreeStandIn(simulated, robot)
            unitree.fsm = settings.unitree.walking_fsm
            return cls(lambda: UnitreeBridge(settings.unitree, robot, unitree), unitree)
        assert settings.controller in ("sim", "external"), "this controller has no stand-in"
        read_ahead = simulated.look_ahead if simulated.look_ahead > UNNOTICED_FRAMES else 0
        return cls(lambda: DirectBridge(max(settings.look_ahead_frames, read_ahead)))

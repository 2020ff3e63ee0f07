"""The guard's settings. They import nothing of generation, and no ROS."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from motion_gen.core.settings import RobotSettings, Settings
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.watch import WatchSettings

from .settings import SonicSettings, UnitreeSettings

Controller = Literal["sim", "sonic", "unitree", "external"]


class OdometrySettings(Settings):
    """What every node that reads `odom` must know."""

    odom_link: str = Field(
        default="", description="The URDF link that odom follows; empty: its child_frame_id"
    )


class ControllerSettings(RobotSettings):
    """Which controller balances the robot, and within which limits."""

    controller: Controller = Field(
        default="external",
        description="sim, sonic, unitree, or external for your own on joint_trajectory",
    )
    profile: Literal["auto", "full", "gentle"] = Field(
        default="auto", description="auto is full for the simulated robot and gentle for any other"
    )
    sonic: SonicSettings = SonicSettings()
    unitree: UnitreeSettings = UnitreeSettings()

    @property
    def is_simulated(self) -> bool:
        return self.controller == "sim"

    @property
    def chosen_profile(self) -> str:
        return {"auto": "full" if self.is_simulated else "gentle"}.get(self.profile, self.profile)


class GuardSettings(ControllerSettings, OdometrySettings):
    """All that a guard is built from, in its own node or in a simulation."""

    look_ahead: float = Field(
        default=0.0, ge=0, le=2, description="How far a sim or external controller reads ahead, s"
    )
    fenced: Literal["auto", "always", "never"] = Field(
        default="auto", description="auto fences in any robot but the simulated one"
    )
    fence: FenceSettings = FenceSettings()
    watch: WatchSettings = WatchSettings()

    @property
    def has_fence(self) -> bool:
        return self.fenced == "always" or (self.fenced == "auto" and not self.is_simulated)

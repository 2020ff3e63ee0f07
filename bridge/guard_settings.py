"""The guard's settings. They import nothing of generation, and no ROS."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from pydantic import Field, StrictBool, model_validator

from motion_gen.core.errors import Violation
from motion_gen.core.joints import FPS
from motion_gen.core.plan import Trajectory
from motion_gen.core.settings import RobotSettings, Settings
from motion_gen.safety import unitree_limits
from motion_gen.safety.bridge import Bridge
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard
from motion_gen.safety.localizer import Localizer, OdometryCheckSettings
from motion_gen.safety.watch import Watch, WatchSettings

from .settings import SonicSettings, UnitreeSettings

Controller = Literal["sim", "sonic", "unitree", "external"]
_UNITREE_OVERSHOOT_M = 0.2  # as its stand-in does; the real one has not been measured
_LOOPBACK_HOSTS = {"127.0.0.1", "localhost"}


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
    stand_in: StrictBool = Field(
        default=False, description="The simulated robot plays the controller's part"
    )

    @model_validator(mode="after")
    def _keep_real_and_simulated_apart(self) -> ControllerSettings:
        """Only a controller that cannot be a real robot may go without the remote's stop button."""
        sonic, real = self.sonic, SonicSettings()
        if self.controller == "sonic" and not self.stand_in and not sonic.lowstate:
            raise ValueError(
                "sonic.lowstate: false would take the remote's stop button from a real robot; "
                "it is only for --stand-in"
            )
        if self.controller == "sonic" and self.stand_in:
            if not {sonic.bind, sonic.feedback_host} <= _LOOPBACK_HOSTS:
                raise ValueError("a stand-in needs 127.0.0.1 as sonic.bind and sonic.feedback_host")
            if {sonic.port, sonic.feedback_port} & {real.port, real.feedback_port}:
                raise ValueError(
                    f"a stand-in may not use SONIC's ports, {real.port} and {real.feedback_port}"
                )
        if self.controller == "unitree" and self.stand_in and not self.unitree.namespace:
            raise ValueError("a stand-in may not use a real robot's topics: set unitree.namespace")
        return self

    @property
    def is_simulated(self) -> bool:
        return self.controller == "sim"

    @property
    def reads_lowstate(self) -> bool:
        return self.controller == "unitree" or (self.controller == "sonic" and self.sonic.lowstate)

    @property
    def chosen_profile(self) -> str:
        return {"auto": "full" if self.is_simulated else "gentle"}.get(self.profile, self.profile)

    @property
    def overshoot_m(self) -> float:
        """How far past a plan's end the controller may walk. Unitree's takes steps of its own."""
        return _UNITREE_OVERSHOOT_M if self.controller == "unitree" else 0.0

    def controller_check(self) -> Callable[[Trajectory], Violation | None] | None:
        """Finds what in a trajectory the controller cannot do; None if it tracks the whole body."""
        if self.controller != "unitree":
            return None
        return partial(unitree_limits.check, robot=self.robot(), limits=self.unitree)


class GuardSettings(ControllerSettings, OdometrySettings):
    """All that a guard is built from, in its own node or in a simulation."""

    look_ahead_s: float = Field(
        alias="look_ahead",
        default=0.0,
        ge=0,
        le=2,
        description="How far a sim or external controller reads ahead, s",
    )
    fenced: Literal["auto", "always", "never"] = Field(
        default="auto", description="auto fences in any robot but the simulated one"
    )
    fence: FenceSettings = FenceSettings()
    watch: WatchSettings = WatchSettings()
    odom_check: OdometryCheckSettings = OdometryCheckSettings()

    @property
    def has_fence(self) -> bool:
        return self.fenced == "always" or (self.fenced == "auto" and not self.is_simulated)

    @property
    def look_ahead_frames(self) -> int:
        return math.ceil(self.look_ahead_s * FPS - 1e-6)

    def build_guard(self, bridge: Bridge, epoch: int) -> Guard:
        """A disarmed guard. `epoch` is its first, and should differ from any earlier guard's."""
        return Guard(
            gate=Gate(self.robot(), self.limits_of(self.chosen_profile)),
            watch=Watch(self.watch),
            localizer=Localizer(self.odom_check, self.overshoot_m),
            fence=self.fence if self.has_fence else None,
            bridge=bridge,
            profile=self.chosen_profile,
            epoch=epoch,
        )

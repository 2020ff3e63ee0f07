"""The parameters of each node. It imports no ROS, so that configs can be checked anywhere."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from motion_gen.bridge.settings import SonicSettings, UnitreeSettings
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.settings import RobotSettings, Settings, leaves
from motion_gen.generate.bundle import tracker_in
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.watch import WatchSettings
from motion_gen.stream.settings import PlannerSettings

from .recorder.settings import RecordingSettings

Controller = Literal["sim", "sonic", "unitree", "external"]


class OdometrySettings(Settings):
    odom_link: str = Field(
        default="", description="The URDF link that odom follows; empty: its child_frame_id"
    )


class ControllerSettings(RobotSettings):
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


class PlannerNodeSettings(PlannerSettings, ControllerSettings, OdometrySettings):
    cmd_vel_stamped: bool = Field(default=False, description="cmd_vel is a TwistStamped")

    @property
    def validating_tracker(self) -> str:
        """With SONIC, what is tested is what will run."""
        if self.tracker or self.controller != "sonic":
            return super().validating_tracker
        if (bundled := tracker_in(self.model)) and Path(bundled).is_dir():
            return bundled
        return f"nvidia/GEAR-SONIC/{self.sonic.policy}".removesuffix("/default")


class SimRobotSettings(ControllerSettings):
    tracker: str = Field(default="", description="The policy that balances it; empty: ours")
    delay: float = Field(default=0.01, ge=0, description="From the tracker to the motors, s")
    payload: float = Field(default=1.5, ge=0, description="On the torso, kg")
    friction: float = Field(default=0.8, ge=0, description="Of the floor")


class RecorderSettings(OdometrySettings):
    recording: RecordingSettings = RecordingSettings()


class DisplaySettings(RobotSettings, OdometrySettings):
    pass


NODE_SETTINGS: dict[str, type[Settings]] = {
    "motion_gen_node": PlannerNodeSettings,
    "guard": GuardSettings,
    "sim_robot": SimRobotSettings,
    "recorder": RecorderSettings,
    "display": DisplaySettings,
}


def check_names(names: Iterable[str], *others: type[BaseModel]) -> None:
    """ROS ignores a misspelt parameter, and a limit would then silently not apply."""
    models = (*NODE_SETTINGS.values(), *others)
    known = {name for model in models for name, _, _ in leaves(model())}
    for name in names:
        if name not in known and name != "use_sim_time" and not name.startswith("qos_overrides."):
            hint = "".join(
                f"; did you mean {n}?" for n in difflib.get_close_matches(name, known, 1)
            )
            raise InputError(f"no node has a parameter {quoted(name)}{hint}")

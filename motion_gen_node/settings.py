"""The parameters of each node. It imports no ROS, so that configs can be checked anywhere."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from motion_gen.bridge.guard_settings import ControllerSettings, GuardSettings, OdometrySettings
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.settings import RobotSettings, Settings, leaves
from motion_gen.generate.bundle import tracker_in
from motion_gen.stream.settings import PlannerSettings

from .recorder.settings import RecordingSettings


class PlannerNodeSettings(PlannerSettings, ControllerSettings, OdometrySettings):
    cmd_vel_stamped: bool = Field(default=False, description="cmd_vel is a TwistStamped")

    @property
    def validating_tracker(self) -> str:
        """With SONIC, what is tested is what will run."""
        if self.tracker or self.controller != "sonic":
            return super().validating_tracker
        if self.sonic.policy_folder:
            return self.sonic.policy_folder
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

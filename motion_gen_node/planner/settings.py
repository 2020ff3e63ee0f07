"""The planner node's parameters, apart from the others' since they import generation."""

from __future__ import annotations

from pathlib import Path

from pydantic import Field

from motion_gen.bridge.guard_settings import ControllerSettings, OdometrySettings
from motion_gen.generate.bundle import tracker_in
from motion_gen.stream.settings import PlannerSettings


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

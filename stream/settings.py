"""The planner's settings; ROS parameters of `motion_gen_node`."""

from __future__ import annotations

from pydantic import Field

from motion_gen.core.settings import RobotSettings
from motion_gen.generate.bundle import tracker_in
from motion_gen.generate.settings import SourceSettings

MAX_SAMPLES = 64


class PlannerSettings(RobotSettings, SourceSettings):
    tracker: str = Field(
        default="",
        description="What validates plans: a TWIST2 or wbc-mjlab ONNX file, or a SONIC folder or "
        "id. Empty: the shipped tracker, or SONIC's own policy when SONIC is the controller",
    )
    seed: int = Field(default=-1, description="For every command; negative for a fresh one each")
    samples: int = Field(
        default=1,
        ge=1,
        le=MAX_SAMPLES,
        description="Of a motion that is made whole; the best tracked wins",
    )
    action_seconds: float = Field(
        default=30.0, gt=0, description="How long a lasting action goes on unless told, s"
    )
    trigger_timeout: float = Field(
        default=300.0, gt=0, description="How long a script stands waiting for a trigger, s"
    )
    goal_range: float = Field(default=50.0, gt=0, description="The farthest goal, m")
    cmd_vel_timeout: float = Field(
        default=0.5, gt=0, le=2, description="Silence on cmd_vel for this long means stop, s"
    )
    allowed_prompts: list[str] = Field(
        default=[], description="If given, the only texts accepted besides stop words"
    )

    @property
    def validating_tracker(self) -> str:
        return self.tracker or tracker_in(self.model)

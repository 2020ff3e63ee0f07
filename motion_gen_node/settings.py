"""The parameters of the helper nodes. It imports neither ROS nor generation."""

from __future__ import annotations

from pydantic import BaseModel, Field, field_validator

from motion_gen.bridge.guard_settings import ControllerSettings, OdometrySettings
from motion_gen.core.conditions import Delay, Friction, Payload
from motion_gen.core.settings import RobotSettings, leaves

from .recorder.settings import RecordingSettings


class SimRobotSettings(ControllerSettings):
    tracker: str = Field(default="", description="The policy that balances it; empty: ours")
    delay: Delay = Field(default=0.01, description="From the tracker to the motors, s")
    payload: Payload = Field(default=1.5, description="On the torso, kg")
    friction: Friction = Field(default=0.8, description="Of the floor")
    box: list[float] = Field(
        default=[],
        description="A box to pick up: x, y and z of its middle (m), yaw (degrees), depth, width "
        "and height (m), and mass (kg)",
    )

    @field_validator("box")
    @classmethod
    def _is_whole(cls, box: list[float]) -> list[float]:
        if box and (len(box) != 8 or min(box[4:]) <= 0):
            raise ValueError("it needs x, y, z, yaw, and a depth, width, height and mass above 0")
        return box


class RecorderSettings(OdometrySettings):
    recording: RecordingSettings = RecordingSettings()


class DisplaySettings(RobotSettings, OdometrySettings):
    pass


def names_of(model: type[BaseModel]) -> set[str]:
    """Every parameter that a node with these settings reads."""
    return {name for name, _, _ in leaves(model())} | {"use_sim_time"}

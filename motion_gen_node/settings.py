"""The parameters of the helper nodes. It imports neither ROS nor generation."""

from __future__ import annotations

from pydantic import BaseModel, Field

from motion_gen.bridge.guard_settings import ControllerSettings, OdometrySettings
from motion_gen.core.conditions import Delay, Friction, Payload
from motion_gen.core.settings import RobotSettings, leaves

from .recorder.settings import RecordingSettings


class SimRobotSettings(ControllerSettings):
    tracker: str = Field(default="", description="The policy that balances it; empty: ours")
    delay: Delay = Field(default=0.01, description="From the tracker to the motors, s")
    payload: Payload = Field(default=1.5, description="On the torso, kg")
    friction: Friction = Field(default=0.8, description="Of the floor")


class RecorderSettings(OdometrySettings):
    recording: RecordingSettings = RecordingSettings()


class DisplaySettings(RobotSettings, OdometrySettings):
    pass


def names_of(model: type[BaseModel]) -> set[str]:
    """Every parameter that a node with these settings reads."""
    return {name for name, _, _ in leaves(model())} | {"use_sim_time"}

"""Settings are declared once, as models, and become ROS parameters with dotted names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .errors import InputError
from .limits import Limits
from .robot import Robot

Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    """The base of all settings. They are immutable; NaN or an unknown name is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class LimitSettings(Settings):
    """The user's own limits. Each can only tighten the profile's; 0 leaves that as it is."""

    joint_speed: float = Field(default=0.0, ge=0, description="Of any joint, rad/s")
    joint_acceleration: float = Field(default=0.0, ge=0, description="Of any joint, rad/s²")
    min_height: float = Field(default=0.0, ge=0, le=0.75, description="Of the pelvis, m")
    tilt: float = Field(default=0.0, ge=0, description="Of the pelvis, rad")
    speed: float = Field(default=0.0, ge=0, description="Of the pelvis, m/s")
    turn_rate: float = Field(default=0.0, ge=0, description="Of the pelvis, rad/s")
    hand_speed: float = Field(default=0.0, ge=0, description="Of either wrist, m/s")
    foot_speed: float = Field(default=0.0, ge=0, description="Of either ankle, m/s")

    @property
    def bounds(self) -> dict[str, float]:
        """Those that are set."""
        return {name: bound for name, bound in self if bound}


class RobotSettings(Settings):
    """The URDF and the limits, which every node must agree on."""

    urdf: str = Field(default="", description="A G1 URDF with your hands or payload; empty: stock")
    limits: LimitSettings = LimitSettings()

    def robot(self) -> Robot:
        return Robot.load(self.urdf)

    def limits_of(self, profile: str) -> Limits:
        """The limits of the `full` or `gentle` profile, tightened by these settings."""
        return Limits.of(self.robot(), profile).tightened(**self.limits.bounds)


def leaves(settings: BaseModel, prefix: str = "") -> Iterator[tuple[str, Any, str]]:
    """The dotted name, value and description of every setting."""
    for attribute, value in settings:
        field = type(settings).model_fields[attribute]
        name = field.alias or attribute
        if isinstance(value, BaseModel):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value, field.description or ""


def parse(model: type[Model], values: Mapping[str, Any], what: str = "setting") -> Model:
    """Builds `model` from values by dotted or nested name. `InputError` names each bad one."""
    nested: dict[str, Any] = {}
    for name, value in values.items():
        *groups, leaf = str(name).split(".")
        level = nested
        for group in groups:
            level = level.setdefault(group, {})
        level[leaf] = value
    try:
        return model.model_validate(nested)
    except ValidationError as error:
        faults = (_fault(e["loc"], e["msg"]) for e in error.errors()[:5])
        raise InputError(f"bad {what} {'; '.join(faults)}") from None


def _fault(location: tuple[int | str, ...], message: str) -> str:
    where = ".".join(map(str, location)) or "combination"
    return f"{where}: {message.removeprefix('Value error, ')}"

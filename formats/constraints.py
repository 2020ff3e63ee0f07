"""ARDY's and Kimodo's constraints JSON, which is in their axes and counts frames at 25 fps."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from scipy.spatial.transform import Rotation

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.errors import InputError
from motion_gen.core.intent import Constraint, Keyframe, Waypoint
from motion_gen.core.joints import FPS

MAX_BYTES = 20_000_000
_AT_START_M = 0.05
_LIMBS = {"LeftHand": "left_hand", "RightHand": "right_hand", "LeftFoot": "left_foot",
          "RightFoot": "right_foot"}  # fmt: skip

Number = Annotated[float, Field(ge=-1e5, le=1e5)]
Point = tuple[Number, Number, Number]


class _Entry(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    frame_indices: list[Annotated[int, Field(ge=0, le=10**6)]]
    root_2d: list[tuple[Number, Number]] | None = Field(
        default=None, validation_alias=AliasChoices("root_2d", "smooth_root_2d")
    )


class _Root(_Entry):
    type: Literal["root2d"]
    global_root_heading: list[Number] | None = None  # rad

    def constraints(self) -> list[Constraint]:
        if self.root_2d is None:
            raise ValueError("root_2d is missing")
        headings: Sequence[float | None] = self.global_root_heading or [None] * len(self.root_2d)
        rows = zip(self.frame_indices, self.root_2d, headings, strict=True)
        return [Waypoint(frame / FPS, np.array([z, x]), yaw) for frame, (x, z), yaw in rows]


class _Pose(_Entry):
    type: Literal["fullbody", "end-effector", "left-hand", "right-hand", "left-foot", "right-foot"]
    local_joints_rot: list[list[Point]]
    root_positions: list[Point]
    joint_names: list[Literal["LeftHand", "RightHand", "LeftFoot", "RightFoot", "Hips"]] = []

    def constraints(self) -> list[Constraint]:
        if counts := {len(frame) for frame in self.local_joints_rot} - {skeleton.SIZE}:
            raise ValueError(f"it has {counts.pop()} joints, and the G1's skeleton {skeleton.SIZE}")
        local = Rotation.from_rotvec(np.reshape(self.local_joints_rot, (-1, 3))).as_matrix()
        pelvis = np.array(self.root_positions)
        if self.root_2d is not None:
            pelvis[:, [0, 2]] = self.root_2d
        qpos = skeleton.to_qpos(pelvis, local.reshape(-1, skeleton.SIZE, 3, 3))
        rows = zip(self.frame_indices, qpos, strict=True)
        return [Keyframe(frame / FPS, row, self._limbs()) for frame, row in rows]

    def _limbs(self) -> tuple[str, ...]:
        if self.type != "end-effector":
            return () if self.type == "fullbody" else (self.type.replace("-", "_"),)
        if not self.joint_names:
            raise ValueError("joint_names is missing")
        return tuple(_LIMBS[name] for name in self.joint_names if name in _LIMBS) or ("pelvis",)


_FILE = TypeAdapter(list[Annotated[_Root | _Pose, Field(discriminator="type")]])


def read_constraints(path: Path) -> tuple[Constraint, ...]:
    """In ROS axes, for a robot that stands at the origin, facing +x, on frame 0."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES // 10**6} MB")
        entries = _FILE.validate_json(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(
            f"{path} is not a list of ARDY constraints: {where}: {fault['msg']}"
        ) from None

    found: list[Constraint] = []
    for index, entry in enumerate(entries):
        try:
            count = len(entry.frame_indices)
            for key, values in entry:
                if isinstance(values, list) and key != "joint_names" and len(values) != count:
                    raise ValueError(f"{key} has {len(values)} rows for {count} frame_indices")
            found += filter(_is_after_start, entry.constraints() if count else [])
        except ValueError as error:
            raise InputError(f"{path}: entry {index} ({entry.type}): {error}") from error
    if not found:
        raise InputError(f"{path} has no constraint after frame 0")
    return tuple(found)


def _is_after_start(constraint: Constraint) -> bool:
    """A path often begins with where the robot is anyway."""
    if constraint.time_s > 0:
        return True
    there = isinstance(constraint, Waypoint) and np.hypot(*constraint.position) < _AT_START_M
    if not there or np.cos(getattr(constraint, "yaw", None) or 0.0) < np.cos(0.1):
        raise ValueError("frame 0 is the robot standing at the origin; constrain later frames")
    return False

"""The constraints JSON of ARDY and Kimodo: waypoints and poses, in their axes, by frame number.

The files store no rate. ARDY counts 25 frames a second and Kimodo 30, and only Kimodo writes
`smooth_root_2d`, or a heading as its cosine and sine.
"""

from __future__ import annotations

import difflib
import logging
import math
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from scipy.spatial.transform import Rotation

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.intent import Constraint, Keyframe, Waypoint
from motion_gen.core.joints import FPS, Array
from motion_gen.core.rotations import heading, wrap

from .ardy_npz import KIMODO_FPS

MAX_BYTES = 20_000_000
_AT_START_M, _AT_START_RAD = 0.15, 0.35  # Kimodo's own examples begin up to 7 cm off
_AT_ORIGIN_M, _JOINING_S = 0.05, 1.0
_LIMBS = {"LeftHand": "left_hand", "RightHand": "right_hand", "LeftFoot": "left_foot",
          "RightFoot": "right_foot"}  # fmt: skip

Number = Annotated[float, Field(ge=-1e5, le=1e5)]
Pair = tuple[Number, Number]
Point = tuple[Number, Number, Number]

log = logging.getLogger(__name__)


class _Entry(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="allow")

    frame_indices: list[Annotated[int, Field(ge=0, le=10**6)]]
    root_2d: list[Pair] | None = None
    smooth_root_2d: list[Pair] | None = None
    fps: Annotated[float, Field(ge=1, le=1000)] | None = None  # ours; those tools ignore it

    @property
    def is_kimodos(self) -> bool:
        return self.smooth_root_2d is not None

    def check(self) -> None:
        """Raises `ValueError` unless its lists agree, or if a key looks like a misspelt one."""
        count, known = len(self.frame_indices), type(self).model_fields
        for key, values in self:
            if key not in known:
                if meant := difflib.get_close_matches(key, known, 1, cutoff=0.8):
                    raise ValueError(f"it has the key {quoted(key)}; did you mean {meant[0]}?")
                log.warning("note: the key %s of a constraint is not read", quoted(key))
            elif isinstance(values, list) and key != "joint_names" and len(values) != count:
                raise ValueError(f"{key} has {len(values)} rows for {count} frame_indices")
        if len(set(self.frame_indices)) < count:
            raise ValueError("frame_indices has a frame twice")

    def timed_rows(self, fps: float) -> list[tuple[float, int, int, float]]:
        """For each of our frames that it constrains: the time (s), two rows, and their blend.

        Rows of consecutive frames are a path, and are interpolated. Any other moves to the nearest
        of our frames.
        """
        rows = {frame: row for row, frame in enumerate(self.frame_indices)}
        nearest: dict[int, int] = {}
        for frame in sorted(rows, key=lambda frame: abs(math.remainder(frame * FPS / fps, 1))):
            nearest.setdefault(max(round(frame * FPS / fps), min(frame, 1)), frame)
        timed = []
        for ours, frame in sorted(nearest.items()):
            before, share = divmod(ours * fps / FPS, 1)
            if before in rows and before + 1 in rows:
                timed.append((ours / FPS, rows[int(before)], rows[int(before) + 1], share))
            else:
                timed.append((ours / FPS, rows[frame], rows[frame], 0.0))
        return timed


class _Root(_Entry):
    type: Literal["root2d"]
    global_root_heading: list[Number] | list[Pair] | None = None  # rad, or its cosine and sine

    @property
    def is_kimodos(self) -> bool:
        return super().is_kimodos or np.ndim(self.global_root_heading or 0) == 2

    def constraints(self, fps: float) -> list[Constraint]:
        if not (given := self.root_2d or self.smooth_root_2d):
            raise ValueError("root_2d is missing")
        places, yaws = np.array(given)[:, ::-1], self._yaws()
        if {0, 1} <= set(self.frame_indices):
            start = places[self.frame_indices.index(0)]
            if _AT_ORIGIN_M < np.hypot(*start) <= _AT_START_M:  # the robot cannot jump there
                fading = 1 - np.array(self.frame_indices) / (fps * _JOINING_S)
                places = places - start * fading.clip(0)[:, None]
                log.warning("note: the path begins beside the robot, which joins it in a second")
        found: list[Constraint] = []
        for time_s, row, next_row, share in self.timed_rows(fps):
            place = places[row] + share * (places[next_row] - places[row])
            yaw = None if yaws is None else yaws[row] + share * wrap(yaws[next_row] - yaws[row])
            found.append(Waypoint(time_s, place, yaw, may_slow=True))
        return found

    def _yaws(self) -> Array | None:
        if not self.global_root_heading:
            return None
        given = np.array(self.global_root_heading)
        if given.ndim == 1:
            return given
        if np.abs(np.hypot(*given.T) - 1).max() > 0.1:
            raise ValueError("a global_root_heading is not a cosine and a sine")
        return np.arctan2(given[:, 1], given[:, 0])


class _Pose(_Entry):
    type: Literal["fullbody", "end-effector", "left-hand", "right-hand", "left-foot", "right-foot"]
    local_joints_rot: list[list[Point]]
    root_positions: list[Point]
    joint_names: list[Literal["LeftHand", "RightHand", "LeftFoot", "RightFoot", "Hips"]] = []

    def constraints(self, fps: float) -> list[Constraint]:
        if counts := {len(frame) for frame in self.local_joints_rot} - {skeleton.SIZE}:
            raise ValueError(
                f"it has {counts.pop()} joints, and the G1's skeleton {skeleton.SIZE}: "
                "poses must be made with a G1 model"
            )
        local = Rotation.from_rotvec(np.reshape(self.local_joints_rot, (-1, 3))).as_matrix()
        pelvis = np.array(self.root_positions)
        if self.root_2d is not None:  # it slides the pose, which Kimodo's smooth root does not
            pelvis[:, [0, 2]] = self.root_2d
        qpos = skeleton.to_qpos(pelvis, local.reshape(-1, skeleton.SIZE, 3, 3))
        return [
            Keyframe(time_s, qpos[next_row if share > 0.5 else row], self._limbs(), may_slow=True)
            for time_s, row, next_row, share in self.timed_rows(fps)
        ]

    def _limbs(self) -> tuple[str, ...]:
        if self.type != "end-effector":
            return () if self.type == "fullbody" else (self.type.replace("-", "_"),)
        if not self.joint_names:
            raise ValueError("joint_names is missing")
        return tuple(_LIMBS[name] for name in self.joint_names if name in _LIMBS) or ("pelvis",)


_FILE = TypeAdapter(list[Annotated[_Root | _Pose, Field(discriminator="type")]])


def read_constraints(path: Path) -> tuple[Constraint, ...]:
    """In ROS axes, for a robot that stands at the origin, facing +x, on frame 0.

    What had to be assumed is logged.
    """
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
            f"{path} is not a list of ARDY or Kimodo constraints: {where}: {fault['msg']}"
        ) from None

    fps = _rate(path, entries)
    found: list[Constraint] = []
    for index, entry in enumerate(entries):
        try:
            entry.check()
            found += map(_checked_start, entry.constraints(fps) if entry.frame_indices else [])
        except ValueError as error:
            raise InputError(f"{path}: entry {index} ({entry.type}): {error}") from error
    if not (later := tuple(each for each in found if each.time_s > 0)):
        raise InputError(f"{path} has no constraint after frame 0")
    if any(isinstance(each, Keyframe) and not each.time_s for each in found):
        log.warning("note: %s: its pose on frame 0 is passed over for the robot's own stand", path)
    return later


def _rate(path: Path, entries: list[_Root | _Pose]) -> float:
    if len(stated := {entry.fps for entry in entries if entry.fps}) > 1:
        raise InputError(f"{path} gives more than one fps")
    if stated:
        return stated.pop()
    tool, fps = ("Kimodo", KIMODO_FPS) if any(e.is_kimodos for e in entries) else ("ARDY", FPS)
    advice = 'an entry\'s "fps" gives another'
    log.warning("note: %s: it is read at %d fps, as %s counts frames: %s", path, fps, tool, advice)
    return fps


def _checked_start(constraint: Constraint) -> Constraint:
    """A file often begins with where the robot is anyway. It cannot begin anywhere else."""
    if isinstance(constraint, Keyframe):
        place, yaw = constraint.qpos[:2], heading(constraint.qpos[3:7])
    else:
        place, yaw = constraint.position, getattr(constraint, "yaw", None) or 0.0
    off_m, off_rad = float(np.hypot(*place)), abs(wrap(yaw))
    if not constraint.time_s and (off_m > _AT_START_M or off_rad > _AT_START_RAD):
        raise ValueError(
            f"frame 0 is the robot standing at the origin, and this is {off_m:.2f} m and "
            f"{math.degrees(off_rad):.0f}° from there; constrain later frames"
        )
    return constraint

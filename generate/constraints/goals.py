"""What constraints ask of each link on each frame, and how far a motion is from that."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.g1 import SOLE
from motion_gen.core.intent import LIMBS, Constraint, Keyframe, LimbTarget, Waypoint
from motion_gen.core.joints import FEET, HANDS, LINKS, PELVIS, QPOS_WIDTH, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import heading, quat_to_matrix, wrap
from motion_gen.retarget.tasks import LinkGoal

from ..constraint_frames import frame_of

MAX_SECONDS = 120.0
MAX_POSED_FRAMES = 500
_TOUCHING_M, _HOVERING_M = 0.005, 0.02
_STRIDE_M = 0.1
_MOST_SUNK_M = 0.04
_CROUCH_M = 0.55  # of the pelvis
LIMB_LINKS = {"pelvis": PELVIS, **dict(zip(LIMBS, HANDS + FEET, strict=True))}


class PelvisGoal(NamedTuple):
    """The floor point (m), and any heading (rad), that the pelvis must have on a frame."""

    frame: int
    position: Array  # (2,)
    yaw: float | None = None
    striding: bool = False  # it is that of a keyframe with its feet in mid-stride

    def pose(self, otherwise: float = 0.0) -> Pose2:
        """Facing `otherwise` if no heading is asked for."""
        return Pose2(
            self.position[0], self.position[1], otherwise if self.yaw is None else self.yaw
        )


@dataclass
class ConstrainedFrame:
    """All that the constraints ask of one frame. `name` is for error messages."""

    frame: int
    place: PelvisGoal | None = None
    goals: dict[int, LinkGoal] = field(default_factory=dict)  # by link
    pose: Array | None = None  # a keyframe's qpos
    name: str = ""

    @property
    def feet(self) -> dict[int, LinkGoal]:
        """The feet's goals, by side: 0 left, 1 right."""
        return {side: self.goals[link] for side, link in enumerate(FEET) if link in self.goals}

    @property
    def raised(self) -> list[int]:
        """The sides whose foot has a goal in the air. A keyframe's lowest foot may hover."""
        heights = {
            side: (position + SOLE @ (np.eye(3) if turn is None else turn).T)[:, 2].min()
            for side, (position, turn) in self.feet.items()
        }
        floor = _TOUCHING_M
        if len(heights) == 2 and self.place:
            lowest = max(min(heights.values()), 0.0)
            floor = min(lowest + _TOUCHING_M, _HOVERING_M) if self.place.striding else _HOVERING_M
        return [side for side, height in heights.items() if height > floor]


class Miss(NamedTuple):
    """How far a motion is from one constraint, at the link that is furthest off."""

    constraint: Constraint
    distance: float  # m
    angle: float  # rad; 0 where no orientation was asked for


def name_of(constraint: Constraint) -> str:
    kind = "waypoint" if isinstance(constraint, Waypoint) else "keyframe"
    if isinstance(constraint, LimbTarget):
        kind = constraint.limb.replace("_", " ") + " target"
    return f"the {kind} at {constraint.time_s:g} s"


def check(constraints: Sequence[Constraint]) -> None:
    """Raises `InputError` for a constraint with an unknown limb, a bad time or bad numbers."""
    for each in constraints:
        limbs = [each.limb] if isinstance(each, LimbTarget) else getattr(each, "limbs", ())
        if unknown := [limb for limb in limbs if limb not in LIMB_LINKS]:
            raise InputError(f"unknown limb {quoted(unknown[0])}: use {', '.join(LIMBS)}")
        if not 0 < each.time_s <= MAX_SECONDS:
            raise InputError(f"{name_of(each)} must come after 0 s and within {MAX_SECONDS:g} s")
        quat: Array | None
        if isinstance(each, Keyframe):
            values, size, quat = each.qpos, QPOS_WIDTH, each.qpos[3:7]
        else:
            values, size = each.position, 2 if isinstance(each, Waypoint) else 3
            quat = getattr(each, "orientation", None)
        if not math.isfinite(getattr(each, "yaw", None) or 0.0):
            raise InputError(f"{name_of(each)} needs a finite heading")
        if np.shape(values) != (size,) or not np.abs(values).max() < 1e5:
            raise InputError(f"{name_of(each)} needs {size} finite values")
        if quat is not None and not (len(quat) == 4 and abs(np.linalg.norm(quat) - 1) < 0.01):
            raise InputError(f"{name_of(each)} needs a quaternion of length 1")
    posed = {frame_of(each) for each in constraints if not isinstance(each, Waypoint)}
    if len(posed) > MAX_POSED_FRAMES:
        raise InputError(f"{len(posed)} frames have targets or keyframes, limit {MAX_POSED_FRAMES}")


def by_frame(constraints: Sequence[Constraint], robot: Robot, first: int) -> list[ConstrainedFrame]:
    """The constraints grouped by frame, in order: the *schedule*.

    Frames are counted from the rollout's frame `first`, and earlier constraints are left out.
    """
    found: dict[int, ConstrainedFrame] = {}
    for each in constraints:
        frame = frame_of(each) - first
        if frame < 0:
            continue
        constrained = found.setdefault(frame, ConstrainedFrame(frame, name=name_of(each)))
        if isinstance(each, Waypoint):
            constrained.place = PelvisGoal(frame, each.position, each.yaw)
            continue
        constrained.name = name_of(each)
        constrained.goals.update(goals_of(each, robot))
        if isinstance(each, Keyframe):
            constrained.pose = _normalised(each.qpos)
            if constrained.pose[2] < _CROUCH_M:  # it balances only over its own feet
                feet_too = Keyframe(each.time_s, each.qpos, ("left_foot", "right_foot"))
                constrained.goals = goals_of(feet_too, robot) | constrained.goals
            at, feet = (
                Pose2.of(constrained.pose),
                robot.link_poses(constrained.pose[None])[0][0, FEET],
            )
            ahead, _, above = np.abs((feet[0] - feet[1]) @ at.rotation)
            striding = bool(constrained.feet) and (ahead > _STRIDE_M or above > _HOVERING_M)
            constrained.place = PelvisGoal(frame, each.qpos[:2], at.yaw, striding)
    return [found[frame] for frame in sorted(found)]


def goals_of(constraint: LimbTarget | Keyframe, robot: Robot) -> dict[int, LinkGoal]:
    """The pose that a constraint asks of each link, by link."""
    if isinstance(constraint, LimbTarget):
        quat = constraint.orientation
        rotation = None if quat is None else quat_to_matrix(quat / np.linalg.norm(quat))
        return {LIMB_LINKS[constraint.limb]: LinkGoal(constraint.position, rotation)}
    (positions,), (rotations,) = robot.link_poses(_normalised(constraint.qpos)[None])
    links = [PELVIS, *(LIMB_LINKS[limb] for limb in constraint.limbs)]
    chosen = links if constraint.limbs else range(len(LINKS))
    return {link: LinkGoal(positions[link], rotations[link]) for link in chosen}


def depth_in_floor(constraint: Constraint, robot: Robot) -> float:
    """How far a keyframe sinks a sole, as generated ones do, m. It is missed by that much."""
    if not isinstance(constraint, Keyframe):
        return 0.0
    lowest = sole_corners(*robot.link_poses(_normalised(constraint.qpos)[None]))[..., 2].min()
    return float(np.clip(-lowest, 0.0, _MOST_SUNK_M))


def errors(goals: dict[int, LinkGoal], qpos: Array, robot: Robot) -> tuple[float, float]:
    """The largest distance (m) and angle (rad) between one qpos row and some goals."""
    (positions,), (rotations,) = robot.link_poses(qpos[None])
    distance = max(math.dist(positions[link], goal.position) for link, goal in goals.items())
    turns = [g.rotation.T @ rotations[link] for link, g in goals.items() if g.rotation is not None]
    return distance, float(Rotation.from_matrix(turns).magnitude().max()) if turns else 0.0


def misses(
    motion: Motion, constraints: Sequence[Constraint], robot: Robot, first: int = 0
) -> list[Miss]:
    """The miss of each constraint, for a motion that starts on the rollout's frame `first`.

    A constraint after the end of the motion is measured against its last frame.
    """
    found = []
    for each in constraints:
        if frame_of(each) < first:
            continue
        row = motion.qpos[min(frame_of(each) - first, len(motion) - 1)]
        if isinstance(each, Waypoint):
            angle = 0.0 if each.yaw is None else abs(float(wrap(heading(row[3:7]) - each.yaw)))
            found.append(Miss(each, math.dist(row[:2], each.position), angle))
            continue
        goals, off_heading = goals_of(each, robot), 0.0
        if isinstance(each, Keyframe) and each.limbs and "pelvis" not in each.limbs:
            # As in Kimodo, the body may lean as it needs to put those limbs in place.
            goals[PELVIS] = LinkGoal(goals[PELVIS].position, None)
            off_heading = abs(float(wrap(heading(row[3:7]) - Pose2.of(each.qpos).yaw)))
        distance, angle = errors(goals, row, robot)
        found.append(Miss(each, distance, max(angle, off_heading)))
    return found


def largest_miss(
    motion: Motion, constraints: Sequence[Constraint], robot: Robot, first: int = 0
) -> float:
    """The largest distance among the `misses`, m."""
    return max((each.distance for each in misses(motion, constraints, robot, first)), default=0.0)


def _normalised(qpos: Array) -> Array:
    return np.r_[qpos[:3], qpos[3:7] / np.linalg.norm(qpos[3:7]), qpos[7:]]

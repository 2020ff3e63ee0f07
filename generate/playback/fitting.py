"""A whole clip, changed to suit the limits and the caution of each of its frames."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from motion_gen.core.g1 import PLANTED_SPEED_M_S, TOUCH_M
from motion_gen.core.joints import FEET, FPS, PELVIS, Array, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.motion import rates
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget.posture import (
    NOTICED_M,
    NOTICED_RAD,
    lifted,
    raised,
    sole_heights,
    straightened,
    tilts,
)

from .balance import balanced
from .caution import PLAIN, Levels, ceilings_of
from .excerpt import Excerpt
from .frames import envelope, floor_path, resampled, runs
from .slowing import clock_of, slowing_for, strides_for, with_strides

_POSTURE_FRAMES = 4  # over which a correction of the posture sets in
_LEAP_M, _HOP_M, _HOP_RAD = 0.35, 0.1, 0.6  # the most travel and turn that flattening can absorb
_AROUND_LEAP_FRAMES, _EASING_FRAMES = 10, 6
_MID_SWING_M_S = 1.0
_NOTICED_SHARE = 0.05
_BALANCED_LEVEL = 2  # below it a stride keeps its momentum, and moving the trunk would trip it


@dataclass(frozen=True, eq=False)
class Fitted:
    """The frames to play, and for each of them where it came from."""

    poses: Poses
    clock: Array  # the excerpt's frame
    levels: Levels  # of the excerpt's frames
    changes: dict[str, Flags]  # what was done, and to which of the excerpt's frames

    def __len__(self) -> int:
        return len(self.poses)

    @cached_property
    def plain(self) -> Flags:
        """Whether each frame's legs are to be replaced by plain steps."""
        return self.levels[np.rint(self.clock).astype(int)] == PLAIN

    def first_difference(self, other: Fitted, within_m: float) -> int:
        """The first frame at which two fittings of one excerpt differ."""
        count = min(len(self), len(other))
        gaps = np.abs(self.poses.positions[:count] - other.poses.positions[:count]).max(axis=(1, 2))
        differs = (gaps > within_m) | (self.plain[:count] != other.plain[:count])
        return int(np.r_[differs, True].argmax())

    @cached_property
    def path(self) -> Array:
        return floor_path(self.poses)


def fit(excerpt: Excerpt, levels: Levels, robot: Robot, limits: Limits) -> Fitted:
    """An excerpt that is within the limits, at no level of caution, is returned as it is."""
    poses, speed = excerpt.poses, excerpt.speed
    levels = np.where(_leaps(poses, ceilings_of(levels, limits)["flight"]), PLAIN, levels)
    ceilings, plain = ceilings_of(levels, limits), levels == PLAIN
    poses, changes = _with_posture(poses, ceilings, ~plain)
    strides = strides_for(poses, ceilings, plain, speed)
    poses = with_strides(poses, strides)
    slowing = slowing_for(poses, ceilings, plain, speed, limits)
    clock = clock_of(slowing / speed)
    nearest = np.rint(clock).astype(int)
    unsteady = np.maximum(
        (2 * np.abs(slowing / speed - 1)).clip(0, 1),
        envelope((levels >= _BALANCED_LEVEL).astype(float), _EASING_FRAMES),
    )
    poses = balanced(resampled(poses, clock), (unsteady * ~plain)[nearest], robot)
    changes |= {
        f"slowed to as little as {1 / slowing.max():.0%}": slowing > 1 + _NOTICED_SHARE,
        f"strides shortened to as little as {strides.min():.0%}": strides < 1 - _NOTICED_SHARE,
    }
    return Fitted(poses, clock, levels, changes)


def _leaps(poses: Poses, flight: Array) -> Flags:
    """The frames around each forbidden flight that goes too far to be made on the floor."""
    heights, path = sole_heights(poses), poses.positions[:, PELVIS, :2]
    yaw, found = floor_path(poses)[:, 2], np.zeros(len(poses), dtype=bool)
    for first, end in runs(heights.min(axis=1) > TOUCH_M):
        if (heights[first:end].min(axis=1) <= np.maximum(flight[first:end], TOUCH_M)).all():
            continue
        before, after = max(first - 1, 0), min(end, len(poses) - 1)
        leads = heights[[before, after]] @ (1, -1)
        is_stride = leads.prod() < 0 and np.abs(leads).min() > 2 * TOUCH_M  # onto the other foot
        far = np.linalg.norm(path[after] - path[before]) > (_LEAP_M if is_stride else _HOP_M)
        if far or abs(yaw[after] - yaw[before]) > _HOP_RAD:
            found[max(first - _AROUND_LEAP_FRAMES, 0) : end + _AROUND_LEAP_FRAMES] = True
    return found


def _with_posture(
    poses: Poses, ceilings: dict[str, Array], own_legs: Flags
) -> tuple[Poses, dict[str, Flags]]:
    heights = sole_heights(poses)
    flight = heights.min(axis=1).clip(0)
    drop = np.where(ceilings["flight"] < np.inf, flight, 0.0) * own_legs
    heights = heights - drop[:, None]
    poses = lifted(raised(poses, -drop), np.c_[-drop, -drop])
    poses = replace(poses, contacts=poses.contacts | ((drop > 0)[:, None] & (heights < 1e-6)))

    speeds = np.linalg.norm(rates(poses.positions[:, FEET, :2], FPS), axis=-1)
    swing = np.interp(speeds, [PLANTED_SPEED_M_S, _MID_SWING_M_S], [0, 1]) * ~poses.contacts
    swing = np.minimum(swing, ndimage.uniform_filter1d(1.0 * ~poses.contacts, 3, axis=0) ** 2)
    lift = (swing * ceilings["clearance"][:, None] - heights).clip(0) * (swing > 0)
    sink = envelope((heights - ceilings["foot_lift"][:, None]).clip(0), _POSTURE_FRAMES)
    sink = np.minimum(sink, heights.clip(0) * 0.75)
    rise, lean = (
        envelope(excess.clip(0) * own_legs, _POSTURE_FRAMES)
        for excess in (
            ceilings["min_height"] - poses.positions[:, PELVIS, 2],
            tilts(poses) - ceilings["tilt"],
        )
    )
    poses = straightened(raised(lifted(poses, lift - sink), rise), lean)
    return poses, {
        "jumps flattened": np.where(own_legs, drop, flight) > NOTICED_M,
        "crouch raised": rise > NOTICED_M,
        "lean lessened": lean > NOTICED_RAD,
        "swinging foot lifted": lift.max(axis=1) > NOTICED_M,
        "raised foot lowered": sink.max(axis=1) > NOTICED_M,
    }

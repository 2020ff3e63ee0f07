"""Motion warping: smooth offsets that bend a motion through its constraints.

A planted foot never slides: the whole of its footstep is moved.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d, maximum_filter1d
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FEET, FPS, PELVIS, Array, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading, wrap

from .goals import ConstrainedFrame, PelvisGoal
from .reach import changed, reach

_SWAY_M = 0.08  # how far the pelvis can move without a step
_STRETCH_M_PER_FRAME = 0.012  # and how much farther for each frame of stepping
_STANDING_SHARE = 0.02  # of the warp that a frame on both feet takes, against one of stepping
# Mean speeds at which a pose is taken up and left: the pelvis in m/s and rad/s, then the joints.
_PACE = np.r_[[0.15, 0.15, 0.2], [0.5] * 3, [1.0] * 12, [0.6] * 3, [1.3] * 14]
_HURRY = 3.0  # times that pace, at most
_ON_THE_FLOOR = np.array([1, 1, 0, 0, 0, 1])  # of a foot's move; the rest rolls it on heel or toe
_LEAST_RAMP_FRAMES = 15
LONGEST_RAMP_FRAMES = 50

Knots = dict[int, Array]  # values on some frames


def through_places(
    motion: Motion, places: Sequence[PelvisGoal], names: dict[int, str], robot: Robot
) -> Poses:
    """The motion with its pelvis's path and heading bent through `places`, mostly in steps."""
    stepping = motion.contacts.sum(axis=1) < 2
    progress = np.cumsum(gaussian_filter1d(1.0 * stepping, 3.0, mode="nearest") + _STANDING_SHARE)
    gaps, since = [np.zeros(3)], 0
    for place in places:
        row = motion.qpos[place.frame]
        turn = gaps[-1][2] if place.yaw is None else wrap(place.yaw - heading(row[3:7]))
        gaps.append(np.r_[place.position - row[:2], turn])
        short = math.dist(gaps[-1][:2], gaps[-2][:2])
        if short > _SWAY_M + _STRETCH_M_PER_FRAME * stepping[since : place.frame].sum():
            reason = f"the robot gets no nearer than {short:.2f} m in that time"
            raise Refused(f"{names[place.frame]} is out of reach: {reason}")
        since = place.frame
    knots = [0.0, *(progress[place.frame] for place in places)]
    level = PchipInterpolator([-1.0, *knots, knots[-1] + 1], [gaps[0], *gaps, gaps[-1]])
    shifts = level(np.minimum(progress, knots[-1]))

    changes = np.zeros((len(motion), 35))
    changes[:, [0, 1, 5]] = shifts
    moves = _foot_moves(motion, changes, robot)
    knots_of_feet = []
    for side in range(2):
        middles = {
            (a + b) // 2: moves[(a + b) // 2, side]
            for a, b in _stands(motion.contacts[:, side])
            if a
        }
        knots_of_feet.append(middles)
    return _poses(motion, changes, knots_of_feet, robot)


def through_goals(
    motion: Motion, schedule: Sequence[ConstrainedFrame], robot: Robot, limits: Limits
) -> tuple[Poses, int]:
    """The motion, easing into and out of a pose that meets the link goals of each frame.

    It comes with the frame by which the last such pose has been left.
    """
    posed = [constrained for constrained in schedule if constrained.goals]
    body: Knots = {}
    feet: list[Knots] = [{}, {}]
    before, since = np.zeros(35), -1
    for constrained in posed:
        now = motion[constrained.frame : constrained.frame + 1]
        change = body[constrained.frame] = reach(
            robot, limits, now.qpos[0], constrained, before
        ).change
        needed_s = np.abs((change - before) / _PACE)[6:].max() / _HURRY
        if needed_s > (constrained.frame - since + 2) / FPS:
            reason = f"the body needs {needed_s:.1f} s to get there"
            raise Refused(f"{constrained.name} is out of reach: {reason}")
        before, since = change, constrained.frame
        for side in constrained.feet:
            feet[side][constrained.frame] = _foot_moves(now, change[None], robot)[0, side]

    frames = list(body)
    ramps = [_ramp(body[frame]) for frame in frames]
    rest = [frames[0] - ramps[0], frames[-1] + ramps[-1]] if frames else []
    for i in range(len(frames) - 1):
        if frames[i] + ramps[i] < frames[i + 1] - ramps[i + 1]:
            rest += [frames[i] + ramps[i], frames[i + 1] - ramps[i + 1]]
    body |= {frame: np.zeros(35) for frame in rest if frame >= 0}
    changes = _curve(body, len(motion), 35)
    for constrained in schedule:  # a waypoint holds, even while the body leans for something else
        if constrained.place and not constrained.goals:
            body[constrained.frame] = changes[constrained.frame] * np.r_[0, 0, 1, 1, 1, 0, [1] * 29]
    poses = _poses(motion, _curve(body, len(motion), 35), feet, robot)
    return poses, max([schedule[-1].frame, *rest])


def insisting(poses: Poses, schedule: Sequence[ConstrainedFrame]) -> Poses:
    """The poses with `Poses.insistence` raised for the constrained links, around their frames."""
    wanted = np.zeros(poses.insistence.shape)
    for constrained in schedule:
        wanted[constrained.frame, list(constrained.goals)] = 1.0
        if constrained.place:
            wanted[constrained.frame, PELVIS] = 1.0
    spread = gaussian_filter1d(maximum_filter1d(wanted, 13, axis=0), 2.0, axis=0, mode="nearest")
    return replace(poses, insistence=spread.clip(0, 1))


def _ramp(change: Array) -> int:
    frames = math.ceil(FPS * np.abs(change / _PACE).max())
    return min(max(frames, _LEAST_RAMP_FRAMES), LONGEST_RAMP_FRAMES)


def _curve(knots: Knots, frames: int, width: int) -> Array:
    """(frames, width) through the knots without overshoot: from zero, and level at both ends."""
    order = sorted(knots)
    values = [np.zeros(width)] * 2 + [knots[frame] for frame in order]
    end = max([frames, *order]) + 1
    return PchipInterpolator([-2, -1, *order, end], [*values, values[-1]])(np.arange(frames))


def _stands(planted: Flags) -> list[tuple[int, int]]:
    """The first and last frame of each spell on the floor."""
    edges = np.flatnonzero(np.diff(np.r_[False, planted, False]))
    return [(int(first), int(end) - 1) for first, end in edges.reshape(-1, 2)]


def _foot_moves(motion: Motion, changes: Array, robot: Robot) -> Array:
    """(T, 2, 6): the shift and rotation vector that `changes` would give each foot."""
    (old, was), (new, now) = map(robot.link_poses, (motion.qpos, changed(motion.qpos, changes)))
    turns = Rotation.from_matrix((now[:, FEET] @ was[:, FEET].swapaxes(-1, -2)).reshape(-1, 3, 3))
    return np.concatenate([(new - old)[:, FEET], turns.as_rotvec().reshape(-1, 2, 3)], axis=-1)


def _poses(motion: Motion, changes: Array, feet: Sequence[Knots], robot: Robot) -> Poses:
    """The body with `changes`, and each foot with its own knots, constant while it is planted."""
    poses = Poses.of(Motion(changed(motion.qpos, changes), motion.contacts), robot)
    positions, rotations = robot.link_poses(motion.qpos)
    for side, link in enumerate(FEET):
        knots = dict(feet[side])
        for first, last in _stands(motion.contacts[:, side]):
            inside = [frame for frame in range(first, last + 1) if frame in knots]
            planted_knot = knots[inside[0]] * _ON_THE_FLOOR if inside and first else np.zeros(6)
            rolled = {frame: planted_knot + knots[frame] * (1 - _ON_THE_FLOOR) for frame in inside}
            knots |= {first: planted_knot, last: planted_knot} | rolled
        moves = _curve(knots, len(motion), 6)
        poses.positions[:, link] = positions[:, link] + moves[:, :3]
        poses.rotations[:, link] = (
            Rotation.from_rotvec(moves[:, 3:]).as_matrix() @ rotations[:, link]
        )
    return poses

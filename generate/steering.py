"""Path following: from a route to velocities, and to a track on the floor, for every source."""

from __future__ import annotations

import math

import numpy as np

from motion_gen.core.intent import Course, Route, Velocity
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2

TURN_RATE = 0.9  # rad/s
NEAR_M = 0.7  # this close, a goal is approached from any side instead of by facing it
SIDE_SPEED, BACK_SPEED = 0.25, 0.35  # m/s, at most
_BRAKING = 0.5  # m/s², into a goal
_LOOKAHEAD_M = 0.5  # how far along a path the robot aims
_SEARCH_M = 2.0  # how far along a path its place is looked for, so that loops are not skipped
ACCELERATION = 1.2, 0.8, 3.0  # m/s², m/s², rad/s²


def remaining_path(at: Pose2, course: Course) -> Array:
    """(N, 2): the place on the course nearest `at`, and every point after it."""
    points = np.vstack([course.via, course.goal[:2]])
    if len(points) == 1:
        return np.vstack([at[:2], points])
    spans = np.diff(points, axis=0)
    lengths = np.maximum(np.linalg.norm(spans, axis=1), 1e-9)
    count = int(np.searchsorted(np.cumsum(lengths), _SEARCH_M)) + 1
    starts, spans = points[:-1][:count], spans[:count]
    shares = (((at[:2] - starts) * spans).sum(axis=1) / lengths[:count] ** 2).clip(0, 1)
    nearest = starts + shares[:, None] * spans
    # Where a path doubles back on itself, the earlier stretch wins.
    travelled = np.cumsum(lengths[:count]) - (1 - shares) * lengths[:count]
    span = int((np.linalg.norm(nearest - at[:2], axis=1) + 0.2 * travelled).argmin())
    return np.vstack([nearest[span], points[span + 1 :]])


def aim(at: Pose2, route: Route, speed: float, settle_s: float = 0.5) -> Velocity:
    """The velocity that follows a route from the pose `at`, at up to `speed` m/s.

    It pursues a point a little way along the path. Close to the goal it is the velocity that
    arrives in `settle_s`.
    """
    if isinstance(route, Velocity):
        return route
    path = remaining_path(at, route)
    along = np.r_[0.0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    ahead = at.to(Pose2(*(float(np.interp(_LOOKAHEAD_M, along, axis)) for axis in path.T)))
    goal = at.to(route.goal)
    left_m = max(along[-1], goal.distance)
    speed = min(speed, math.sqrt(2 * _BRAKING * left_m) + 0.05)
    if left_m > NEAR_M and not route.strafe:
        bearing = math.atan2(ahead.y, ahead.x)
        turn = min(max(2.2 * bearing, -TURN_RATE), TURN_RATE)
        forward = speed * max(math.cos(bearing), 0.0) ** 3
        return Velocity(forward, 0.3 * forward * math.sin(bearing), turn)
    forward, left = ahead.x / settle_s, ahead.y / settle_s
    excess = max(1.0, forward / speed, -forward / BACK_SPEED, abs(left) / SIDE_SPEED)
    turn = min(max(goal.yaw / settle_s, -TURN_RATE), TURN_RATE)
    return Velocity(forward / excess, left / excess, turn)


def travel(velocity: Velocity | Array, seconds: float) -> Pose2:
    """The pose that a constant velocity leads to from the origin."""
    forward, left, turn = (float(rate) * seconds for rate in velocity)
    chord = Pose2(yaw=turn / 2) @ Pose2(forward, left)
    return Pose2(chord.x, chord.y, turn)


def recent_velocity(history: Motion, frames: int = 6) -> Velocity:
    """The pelvis's mean velocity over the last frames, in its own frame."""
    back = Pose2.of(history.qpos[-1]).to(Pose2.of(history.qpos[-1 - frames]))
    return Velocity(*(-part * FPS / frames for part in back))


def steer(history: Motion, route: Route, frames: int, speed: float) -> Array:
    """(frames, 3): x, y (m) and unwrapped yaw (rad) along a route, after the end of `history`."""
    track, velocity = [Pose2.of(history.qpos[-1])], list(recent_velocity(history))
    changes = [most / FPS for most in ACCELERATION]
    for frame in range(frames):  # on plain floats: small arrays are slow
        if frame % 4 == 0:
            wanted = aim(track[-1], route, speed)
        parts = zip(velocity, wanted, changes, strict=True)
        velocity = [min(max(goal, now - most), now + most) for now, goal, most in parts]
        track.append(track[-1] @ travel(Velocity(*velocity), 1 / FPS))
    rows = np.array(track)
    rows[:, 2] = np.unwrap(rows[:, 2])
    return rows[1:]

"""G1 joint angles that turn its links as a human's segments are turned."""

from __future__ import annotations

import numpy as np

from motion_gen.core.g1 import LegDimensions
from motion_gen.core.joints import Array
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix, wrap

from ..cleaning import smoothed
from ..legs import EASY_KNEE_RAD
from .segments import LimbFrames, frame

_HIP_TILT_RAD, _SHOULDER_TILT_RAD = -0.175, 0.279  # of the hip's roll and the shoulder's pitch axes
_STRAIGHT_ELBOW_RAD = np.pi / 2
_WAIST_SHARE = 0.85  # of its range
_WRIST_RAD = np.array([1.6, 0.9, 0.9])  # captures of the hand are poor, so large angles are tamed
_PLAIN_RAD = np.array([2.2, 1.0, 1.8])  # within these angles there is no choice to make
_PITCHES = 40  # tried in each frame
_TRAVEL = 0.5  # what a squared radian of joint travel costs, against one of error in a frame
_TWIST = 0.4  # what an error in the limb's twist costs, against one in its direction
_CONTORTION = 0.004  # per squared radian of joint angle


def waist(pelvis: Array, torso: Array, bounds: Array) -> tuple[Array, Array]:
    """(T, 3) angles, and a pelvis that bends at the hips as far as the waist cannot."""
    angles = euler(relative(pelvis, torso), "zxy").clip(*(_WAIST_SHARE * bounds))
    bent = turn(yaw=angles[:, 0]) @ turn(roll=angles[:, 1]) @ turn(pitch=angles[:, 2])
    return angles, torso @ bent.swapaxes(1, 2)


def leg(
    bones: LegDimensions, pelvis: Array, human: LimbFrames, reach: Array, sole: Array, bounds: Array
) -> Array:
    """(T, 6) angles that span `reach`, from hip to ankle, with the knee pointing as the human's."""
    cosine = bones.knee_cosine((reach**2).sum(axis=1))
    knee = np.arccos(cosine.clip(-1, np.cos(EASY_KNEE_RAD)))
    ahead = np.arctan2(bones.shin * np.sin(knee), bones.thigh + bones.shin * np.cos(knee))
    thigh = frame(z=-reach, y=human.upper[:, :, 1] + sole[:, :, 1] / 2) @ turn(pitch=-ahead)
    tilt = np.array([_HIP_TILT_RAD, 0.0, 0.0])
    hip = ball_angles(relative(pelvis, thigh) @ turn(pitch=tilt[0]), *(bounds[:, :3] + tilt)) - tilt
    ankle = euler(relative(thigh @ turn(pitch=knee), sole), "yxz")
    return np.c_[hip, knee, ankle[:, :2]]


def arm(torso: Array, human: LimbFrames, hand: Array, sign: float, bounds: Array) -> Array:
    """(T, 7) angles; `sign` is 1 on the left and -1 on the right."""
    tilt = np.array([0.0, sign * _SHOULDER_TILT_RAD, 0.0])
    turns = relative(torso @ turn(roll=tilt[1]), human.upper)
    shoulder = smoothed(ball_angles(turns, *(bounds[:, :3] - tilt)), 1.0) + tilt
    bend = relative(human.upper, human.lower)
    elbow = _STRAIGHT_ELBOW_RAD + np.arctan2(bend[:, 0, 2], bend[:, 2, 2])
    to_link = turn(pitch=_STRAIGHT_ELBOW_RAD)  # the forearm's link has x along the bone
    wrist = euler(relative(human.lower @ to_link, hand @ to_link), "xyz")
    return np.c_[shoulder, elbow, smoothed(_WRIST_RAD * np.tanh(wrist / _WRIST_RAD), 2.0)]


def turn(roll: Array | float = 0.0, pitch: Array | float = 0.0, yaw: Array | float = 0.0) -> Array:
    """Rz(yaw) Ry(pitch) Rx(roll)."""
    return quat_to_matrix(euler_to_quat(roll, pitch, yaw))


def relative(parent: Array, child: Array) -> Array:
    return parent.swapaxes(-1, -2) @ child


def euler(turns: Array, axes: str) -> Array:
    """(T, 3) angles about three different moving axes, such as "yxz"."""
    i, j, k = ("xyz".index(axis) for axis in axes)
    sign = 1.0 if (j - i) % 3 == 1 else -1.0
    first = np.arctan2(-sign * turns[:, j, k], turns[:, k, k])
    last = np.arctan2(-sign * turns[:, i, j], turns[:, i, i])
    return np.stack([first, np.arcsin((sign * turns[:, i, k]).clip(-1, 1)), last], axis=1)


def ball_angles(turns: Array, lower: Array, upper: Array) -> Array:
    """(T, 3) pitch, roll and yaw of a hip or shoulder, Ry Rx Rz, chosen over the whole clip.

    With the limb out sideways, pitch and yaw turn about the same line, and which way they go then
    decides whether an arm can later rise overhead or ends up stuck at a limit. So this finds the
    cheapest path through a grid of pitches (Viterbi), each with its best roll and yaw.
    """
    exact = euler(turns, "yxz")
    if (np.abs(exact) < _PLAIN_RAD).all():
        return exact
    grid, cell = np.linspace(lower[0], upper[0], _PITCHES, retstep=True)
    # Near an exact solution, of which there is one every half turn, take that instead.
    miss = wrap(2 * (exact[:, :1] - grid)) / 2
    pitch = grid + miss * (np.abs(miss) < cell) * np.minimum(4 * np.cos(exact[:, 1:2]) ** 2, 1)
    rest = relative(turn(pitch=pitch), turns[:, None])
    middle = (lower[1] + upper[1]) / 2
    roll = middle + wrap(np.arctan2(-rest[..., 1, 2], rest[..., 2, 2]) - middle)
    roll = roll.clip(lower[1], upper[1])
    cos, sin = np.cos(roll), np.sin(roll)
    twist = np.arctan2(
        cos * rest[..., 1, 0] + sin * rest[..., 2, 0] - rest[..., 0, 1],
        cos * rest[..., 1, 1] + sin * rest[..., 2, 1] + rest[..., 0, 0],
    )
    choices = np.stack([pitch, roll, twist.clip(lower[2], upper[2])], axis=-1)
    costs = 2 * (1 + sin * rest[..., 1, 2] - cos * rest[..., 2, 2])
    costs += _TWIST * (twist - choices[..., 2]) ** 2 + _CONTORTION * (choices**2).sum(axis=-1)
    return _cheapest_path(choices, costs)


def _cheapest_path(choices: Array, costs: Array) -> Array:
    """One of each frame's (N, 3) choices, for the least cost and travel in all."""
    squares = _TRAVEL * (choices**2).sum(axis=-1)
    totals, came_from = costs[0], np.zeros(costs.shape, dtype=int)
    every = np.arange(costs.shape[1])
    for t in range(1, len(costs)):
        routes = (totals + squares[t - 1]) - (2 * _TRAVEL * choices[t]).dot(choices[t - 1].T)
        came_from[t] = routes.argmin(axis=1)
        totals = routes[every, came_from[t]] + squares[t] + costs[t]
    path = [totals.argmin()]
    for origins in came_from[:0:-1]:
        path.append(origins[path[-1]])
    return choices[np.arange(len(costs)), path[::-1]]

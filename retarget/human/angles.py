"""G1 joint angles that turn its links as a human's segments are turned."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import Array
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix, wrap

_PITCHES = 48  # tried for a shoulder in each frame
_TRAVEL = 0.5  # what a squared radian of joint travel costs, against one of error in a frame
_TWIST = 0.4  # what an error in the upper arm's twist costs, against one in its direction
_CONTORTION = 0.004  # per squared radian of shoulder angle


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


def shoulder_angles(turns: Array, lower: Array, upper: Array) -> Array:
    """(T, 3) pitch, roll and yaw within bounds for Ry Rx Rz, chosen over the whole clip at once.

    With the arm out sideways, pitch and yaw turn about the same line, and which way they go then
    decides whether the arm can later rise overhead or ends up stuck at a limit. So this finds the
    cheapest path through a grid of pitches (Viterbi), each with its best roll and yaw.
    """
    pitches = np.linspace(lower[0], upper[0], _PITCHES)
    rest = relative(turn(pitch=pitches), turns[:, None])
    middle = (lower[1] + upper[1]) / 2
    roll = (middle + wrap(np.arctan2(-rest[..., 1, 2], rest[..., 2, 2]) - middle)).clip(
        lower[1], upper[1]
    )
    cos, sin = np.cos(roll), np.sin(roll)
    twist = np.arctan2(
        cos * rest[..., 1, 0] + sin * rest[..., 2, 0] - rest[..., 0, 1],
        cos * rest[..., 1, 1] + sin * rest[..., 2, 1] + rest[..., 0, 0],
    )
    yaw = twist.clip(lower[2], upper[2])
    choices = np.stack([np.broadcast_to(pitches, roll.shape), roll, yaw], axis=-1)
    squares = (choices**2).sum(axis=-1)
    costs = 2 * (1 + sin * rest[..., 1, 2] - cos * rest[..., 2, 2])
    costs += _TWIST * (twist - yaw) ** 2 + _CONTORTION * squares

    totals, came_from = costs[0], np.zeros(costs.shape, dtype=int)
    every = np.arange(_PITCHES)
    for t in range(1, len(turns)):
        routes = totals + _TRAVEL * (squares[t - 1] - 2 * choices[t].dot(choices[t - 1].T))
        came_from[t] = routes.argmin(axis=1)
        totals = routes[every, came_from[t]] + _TRAVEL * squares[t] + costs[t]
    path = [totals.argmin()]
    for origins in came_from[:0:-1]:
        path.append(origins[path[-1]])
    return choices[np.arange(len(turns)), path[::-1]]

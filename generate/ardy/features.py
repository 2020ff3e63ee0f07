"""ARDY's 414 features per frame, to and from qpos and `Poses`.

Features are in ARDY's axes (x left, y up, z forward); a heading is the same number as our yaw.
Here they are never normalised: `Statistics` does that.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.joints import FPS, Array, Flags
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses

Floats = NDArray[np.float32]

WIDTH = 414
ROOT_WIDTH = 5  # the pelvis and the heading; the rest is the body
BODY_WIDTH = WIDTH - ROOT_WIDTH
LOCAL_ROOT_WIDTH = 4  # turn rate, x and z velocity, height
PELVIS = slice(0, 3)
HEADING = slice(3, 5)  # cosine and sine
POSITIONS = slice(5, 104)  # joints 1 to 33, from the floor point below the pelvis
ROTATIONS = slice(104, 308)  # the first two columns of each world rotation
VELOCITIES = slice(308, 410)
CONTACTS = slice(410, 414)

_HEELS_AND_TOES = [6, 7, 13, 14]
_CONTACT_SPEED_M_S = 0.15
_CONTACT_HEIGHT_M = 0.10
# The columns of every pair that turns with the heading as a vector's z and x do.
_VECTORS = np.r_[0, POSITIONS.start : VELOCITIES.stop : 3]
_FORWARD, _LEFT = np.r_[_VECTORS + 2, 3], np.r_[_VECTORS, 4]


def from_qpos(qpos: Array, contacts: Flags | None = None) -> Array:
    """(T, 414) for (T, 36) rows at 25 fps. The last frame repeats the velocities before it.

    `contacts`, (T, 2), stand for heel and toe alike; without them ARDY's own rule applies.
    """
    pelvis, local = skeleton.from_qpos(qpos)
    world = skeleton.world_rotations(local)
    joints = skeleton.joint_positions(pelvis, world)
    hips = joints[:, 8] - joints[:, 1]
    heading = np.arctan2(hips[:, 2], -hips[:, 0])
    velocities = np.zeros_like(joints)
    if len(qpos) > 1:
        velocities[:-1] = FPS * np.diff(joints, axis=0)
        velocities[-1] = velocities[-2]
    slow = np.linalg.norm(velocities[:, _HEELS_AND_TOES], axis=-1) < _CONTACT_SPEED_M_S
    low = joints[:, _HEELS_AND_TOES, 1] < _CONTACT_HEIGHT_M
    parts = (
        pelvis,
        np.cos(heading),
        np.sin(heading),
        joints[:, 1:] - pelvis[:, None] * (1, 0, 1),
        world[..., :2].swapaxes(-1, -2),
        velocities,
        slow & low if contacts is None else contacts.repeat(2, axis=1),
    )
    return np.hstack([part.reshape(len(qpos), -1) for part in parts])


def world_rotations(features: Array) -> Array:
    """(T, 34, 3, 3), made orthonormal."""
    x, y = np.moveaxis(features[:, ROTATIONS].reshape(len(features), -1, 2, 3), 2, 0)
    x = _unit(x)
    z = _unit(np.cross(x, y))
    return np.stack([x, np.cross(z, x), z], axis=-1)


def to_qpos(features: Array) -> Array:
    """(T, 36). It uses only the pelvis and the on-axis part of each rotation."""
    local = skeleton.local_rotations(world_rotations(features))
    return skeleton.to_qpos(features[:, PELVIS], local)


def to_poses(features: Array, stated_positions: bool = False) -> Poses:
    """Link positions follow from the rotations, or with `stated_positions` are the features'."""
    pelvis, world = features[:, PELVIS], world_rotations(features)
    joints = skeleton.joint_positions(pelvis, world)
    if stated_positions:
        stated = features[:, POSITIONS].reshape(len(features), -1, 3)
        joints[:, 1:] = stated + pelvis[:, None] * (1, 0, 1)
    angles = skeleton.to_qpos(pelvis, skeleton.local_rotations(world))[:, 7:]
    contacts = (features[:, CONTACTS] > 0.5).reshape(-1, 2, 2).any(axis=2)
    return Poses(*skeleton.link_poses(joints, world), angles, np.asarray(contacts))


def place_of(frame: Array) -> Pose2:
    """Where one frame is on the floor, in ROS axes."""
    return Pose2(float(frame[2]), float(frame[0]), float(np.arctan2(frame[4], frame[3])))


def turned(features: Array, yaw: float | Array) -> Array:
    """(..., 414) turned about the vertical through the origin; `yaw` broadcasts to (..., 1)."""
    cos, sin = np.cos(yaw), np.sin(yaw)
    forward, left = features[..., _FORWARD], features[..., _LEFT]
    result = features.copy()
    result[..., _FORWARD] = cos * forward - sin * left
    result[..., _LEFT] = sin * forward + cos * left
    return result


def moved(features: Array, by: Pose2) -> Array:
    """Turned and then shifted on the floor."""
    result = turned(features, by.yaw) if by.yaw else features.copy()
    result[..., 0] += by.y
    result[..., 2] += by.x
    return result


def local_root(features: Array) -> Array:
    """(T, 4): the turn rate, x and z velocity and height that the decoder is given."""
    turn = np.diff(np.unwrap(np.arctan2(features[:, 4], features[:, 3])))
    rates = FPS * np.c_[turn, np.diff(features[:, [0, 2]], axis=0)]
    return np.c_[np.r_[rates, rates[-1:]], features[:, 1]]


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)

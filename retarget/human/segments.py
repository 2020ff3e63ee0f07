"""How a human's body segments are turned, in the G1's convention: x forward, y left, z up.

Rest poses and joint axes differ from file to file, so none is assumed. Each segment's axes are
found from where its joints are, and from how it is turned while the person stands.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from motion_gen.core.joints import Array, Flags
from motion_gen.core.motion import rates
from motion_gen.core.skeleton import HumanMotion

from .roles import Roles, Side

UP = np.array([0.0, 0.0, 1.0])
_CALIBRATION_SHARE = 0.25  # of the frames: the most upright ones, or those with the foot flattest
_SLOUCH_RAD = 0.14  # how far a skeleton's trunk may lean and still count as upright
_STRAIGHT = 0.15  # the sine of a bend too slight to show which way a knee or elbow points
_HELD_OUT = 0.6  # the sine of the angle from which a limb counts as held out sideways
_SHORTEST_FOOT = 0.05  # of the leg: a toe nearer to the ankle than this shows no direction


class LimbFrames(NamedTuple):
    """Rotations (T, 3, 3) whose z axes run up the two bones and whose y axes are the hinge."""

    upper: Array
    lower: Array
    hinge: Array  # (3,) in the upper bone's own axes


def trunk(human: HumanMotion, roles: Roles) -> tuple[Array, Array]:
    """The rotations of the pelvis and of the torso."""
    at = human.positions
    hips, shoulders = (
        at[:, pair]
        for pair in ([roles.left.hip, roles.right.hip], [roles.left.shoulder, roles.right.shoulder])
    )
    spine = unit(shoulders.mean(axis=1) - hips.mean(axis=1))
    lean = np.linalg.norm(spine[:, :2], axis=1, keepdims=True) + 1e-9
    upright = unit(spine - spine * (1, 1, 0) * np.minimum(_SLOUCH_RAD / lean, 1.0))
    best = _least(-spine[:, 2])

    def segment(joint: int, pair: Array) -> Array:
        turns = human.rotations[:, joint]
        left = _in_own_axes(turns, pair[:, 0] - pair[:, 1])
        up = _in_own_axes(turns[best], upright[best])
        return turns @ frame(z=np.cross(np.cross(left, up), left), y=left)

    pelvis, chest = segment(roles.pelvis, hips), segment(roles.chest, shoulders)
    # The G1's torso is rigid, so it takes the spine's overall bend, not that of its top alone.
    middle = unit(pelvis[:, :, 2] + 3 * chest[:, :, 2])
    return pelvis, frame(z=middle, y=chest[:, :, 1])


def limb(human: HumanMotion, joints: tuple[int, int, int], bend: float, body: Array) -> LimbFrames:
    """A leg (`bend` 1: it folds backwards) or an arm (-1). `body` is the trunk's rotation."""
    root, middle, end = (human.positions[:, joint] for joint in joints)
    upper, lower = unit(root - middle), unit(middle - end)
    turns, seen = human.rotations[:, joints[0]], bend * np.cross(upper, lower)
    seen_sizes = np.linalg.norm(seen, axis=1, keepdims=True)
    ahead, left = body[:, :, 0], body[:, :, 1]
    # A limb that never bends and is held out sideways, as in a T-pose, would fold forwards.
    is_straight = np.mean(seen_sizes**2) < _STRAIGHT**2
    if is_straight and np.abs((upper * left).sum(axis=1)).mean() > _HELD_OUT:
        left = np.cross(upper, ahead)
    hinge = _in_own_axes(turns, seen * seen_sizes + _STRAIGHT**2 * left)
    usual = turns @ hinge
    agreement = (seen * usual).sum(axis=1, keepdims=True).clip(0)  # none if it is bent backwards
    across = _STRAIGHT**2 * usual + agreement * seen
    upper_frame = frame(z=upper, y=across)
    return LimbFrames(upper_frame, frame(z=lower, y=upper_frame[:, :, 1]), hinge)


def hand(human: HumanMotion, side: Side, arm: LimbFrames) -> Array:
    """Like `arm.lower` while the wrist is straight, with the thumb towards the upper arm."""
    forearm = human.positions[:, side.elbow] - human.positions[:, side.wrist]
    along = _in_own_axes(human.rotations[:, side.elbow], forearm)
    return human.rotations[:, side.hand] @ frame(z=along, y=arm.hinge)


def foot(human: HumanMotion, side: Side, pelvis: Array, leg_length: float) -> tuple[Array, Array]:
    """The foot's rotation, and how high its ankle and its toe would be standing flat, (T, 2)."""
    ankle, toe = human.positions[:, side.ankle], human.positions[:, side.toe]
    turns = human.rotations[:, side.ankle]
    speed = np.linalg.norm(rates(ankle, human.fps), axis=1) / leg_length
    flat = _least(ankle[:, 2] / leg_length + 0.05 * speed)
    up, ahead = _in_own_axes(turns[flat], UP), _in_own_axes(turns, toe - ankle)
    if np.linalg.norm((toe - ankle)[flat, :2], axis=1).mean() < _SHORTEST_FOOT * leg_length:
        ahead = _in_own_axes(turns[flat], pelvis[flat, :, 0])
    rests = np.array([np.median(ankle[flat, 2]), np.median(toe[flat, 2])])
    return turns @ frame(z=up, y=np.cross(up, ahead)), rests


def frame(z: Array, y: Array) -> Array:
    """Rotations whose z axes are along `z` and whose y axes are nearest to `y`."""
    z = unit(z)
    x = unit(np.cross(y, z))
    return np.stack([x, np.cross(z, x), z], axis=-1)


def unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)


def _in_own_axes(turns: Array, world: Array) -> Array:
    """The mean direction of world vectors, as the turning joint sees them."""
    return unit((world[..., None, :] @ turns).sum(axis=(0, 1)))


def _least(scores: Array) -> Flags:
    return scores <= np.quantile(scores, _CALIBRATION_SHARE)

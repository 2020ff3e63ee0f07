"""Fitting a human's motion to the G1's proportions.

Arms and trunk keep their directions. The pelvis and the feet keep their paths, scaled by the ratio
of the legs, so that a planted foot stays planted.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError
from motion_gen.core.g1 import ANKLE_HEIGHT_M, FOOT_OUTLINE
from motion_gen.core.joints import ARMS, FEET, FPS, LEGS, PELVIS, WAIST, Array
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.skeleton import HumanMotion

from ..cleaning import despiked, smoothed
from ..floor import grounded
from . import angles, segments
from .angles import turn
from .roles import Roles, Side, roles_of

_LEG_SHARE = 0.985  # a straight human leg leaves the knee a little bent, ready to balance
_WIDER_M = 0.035  # each foot moves out, since the G1's hips are wider for its size
_FLAT_RAD = 0.12  # a foot on the floor that is pitched less than this is laid flat
_TOE_UP_RAD = 0.35  # at most, for a foot on the floor
_AIRBORNE_M = 0.08  # from this height on, the foot hangs from the shin as the ankle allows
_TIPTOE_M, _HIGHEST_JUMP_M = 0.8, 0.15  # the pelvis's height, and how far above it a jump may go
_BLUR_S = 0.025  # takes out what 25 fps cannot carry
_SIGNS = (1.0, -1.0)  # left, right


def to_poses(human: HumanMotion, robot: Robot, skeletons: Path | None = None) -> Poses:
    """The G1's wanted poses at 25 fps, for `Retargeter.repair`.

    `skeletons` is a file that names the joints, for a skeleton that is not recognised. Raises
    `InputError` for an unknown skeleton, and `Refused` if the floor is not flat.
    """
    if not len(human) or not np.isfinite(human.positions.sum() + human.rotations.sum()):
        raise InputError("the human motion is empty or has values that are not finite")
    roles = roles_of(human, skeletons)
    leg_m = robot.leg.thigh + robot.leg.shin
    human, sides = _prepared(human, roles, leg_m), (roles.left, roles.right)
    bounds = np.array([robot.lower, robot.upper])
    joints = np.zeros((len(human), len(robot.lower)))

    pelvis, torso = segments.trunk(human, roles)
    joints[:, WAIST], pelvis = angles.waist(pelvis, torso, bounds[:, WAIST])
    both = [
        _foot(human, side, sign, pelvis, leg_m) for side, sign in zip(sides, _SIGNS, strict=True)
    ]
    feet, soles, ankle_rests = (np.stack(column, axis=1) for column in zip(*both, strict=True))
    hips = human.positions[:, [side.hip for side in sides]].mean(axis=1)
    root = hips - pelvis @ robot.leg.hips.mean(axis=0)
    root[:, 2] += ANKLE_HEIGHT_M + robot.leg.ankle - ankle_rests.mean()
    reaches = robot.leg.spans(root, pelvis, feet, soles)

    upper_arms = []
    for i, (side, leg, arm) in enumerate(zip(sides, LEGS, ARMS, strict=True)):
        limb = segments.limb(human, (side.hip, side.knee, side.ankle), 1.0, pelvis)
        joints[:, leg] = angles.leg(
            robot.leg, pelvis, limb, reaches[:, i], soles[:, i], bounds[:, leg]
        )
        limb = segments.limb(human, (side.shoulder, side.elbow, side.wrist), -1.0, torso)
        hand = segments.hand(human, side, limb)
        joints[:, arm] = angles.arm(torso, limb, hand, _SIGNS[i], bounds[:, arm])
        upper_arms.append(limb.upper)

    joints = joints.clip(*bounds)
    positions, rotations = robot.link_poses(np.c_[root, matrix_to_quat(pelvis), joints])
    poses = Poses(positions, rotations, joints, np.zeros((len(human), 2), dtype=bool))
    _set_feet(poses, feet, soles)
    for arm, upper_arm in zip(ARMS, upper_arms, strict=True):
        _aim_arm(poses, arm, upper_arm)
    return _jumps_lowered(grounded(poses))


def _prepared(human: HumanMotion, roles: Roles, leg_m: float) -> HumanMotion:
    """At the G1's size and rate, and without glitches."""
    if roles.mirrored:
        flip = np.diag([1.0, -1.0, 1.0])
        turns = flip @ human.rotations @ flip
        human = replace(human, positions=human.positions @ flip, rotations=turns)
    legs = human.positions[:, [[s.hip, s.knee, s.ankle] for s in (roles.left, roles.right)]]
    length = 2 * np.median(np.linalg.norm(np.diff(legs, axis=2), axis=-1), axis=0).mean()
    if length < 1e-6:
        raise InputError("the skeleton's legs have no length")
    scaled = human.positions * (_LEG_SHARE * leg_m / length)
    times = np.arange(int((len(human) - 1) * FPS / human.fps + 1e-6) + 1) * human.fps / FPS
    before = times.astype(int)
    after, share = np.minimum(before + 1, len(human) - 1), (times - before)[:, None]

    def resampled(values: Array, unit: float) -> Array:
        rows = smoothed(despiked(values.reshape(len(values), -1), unit), _BLUR_S * human.fps)
        return (rows[before] + share * (rows[after] - rows[before])).reshape(-1, *values.shape[1:])

    axes = resampled(human.rotations[..., 1:], 1.0)
    rotations = segments.frame(z=axes[..., 1], y=axes[..., 0])
    return replace(human, positions=resampled(scaled, 0.25), rotations=rotations, fps=FPS)


def _foot(
    human: HumanMotion, side: Side, sign: float, pelvis: Array, leg_m: float
) -> tuple[Array, Array, Array]:
    """The foot link's position and rotation, and how high the human's ankle is when it stands."""
    sole, rests = segments.foot(human, side, pelvis, leg_m)
    height = (human.positions[:, [side.ankle, side.toe], 2] - rests).min(axis=1)
    yaw, roll, pitch = angles.euler(sole, "zxy").T
    down = 1 - (height / _AIRBORNE_M).clip(0, 1)
    pitch = pitch * (1 - down * np.exp(-((pitch / _FLAT_RAD) ** 2) / 2))
    pitch += down * (-_TOE_UP_RAD - pitch).clip(0)
    sole = turn(yaw=yaw) @ turn(roll=roll * (1 - down)) @ turn(pitch=pitch)
    ankle = human.positions[:, side.ankle] + sign * _WIDER_M * turn(yaw=yaw)[:, :, 1]
    ankle[:, 2] = height - (sole[:, 2] @ FOOT_OUTLINE.T).min(axis=1)
    return ankle, sole, rests[:1]


def _set_feet(poses: Poses, feet: Array, soles: Array) -> None:
    heights = feet[..., 2] + (soles[:, :, 2] @ FOOT_OUTLINE.T).min(axis=-1)
    hanging = (heights / _AIRBORNE_M).clip(0, 1)[..., None, None] ** 2
    soles = soles + hanging * (poses.rotations[:, FEET] - soles)
    poses.positions[:, FEET] = feet
    poses.rotations[:, FEET] = segments.frame(z=soles[..., 2], y=soles[..., 1])


def _aim_arm(poses: Poses, arm: slice, upper_arm: Array) -> None:
    """Turn the arm about the shoulder to where the human's is, even if the angles fell short."""
    shoulder, links = arm.start + 2, slice(arm.start + 3, arm.stop + 1)
    fix = (upper_arm @ poses.rotations[:, links.start].swapaxes(1, 2))[:, None]
    spokes = poses.positions[:, links] - poses.positions[:, shoulder, None]
    poses.positions[:, links] += (fix @ spokes[..., None])[..., 0] - spokes
    poses.rotations[:, links] = fix @ poses.rotations[:, links]


def _jumps_lowered(poses: Poses) -> Poses:
    rise = (poses.positions[:, PELVIS, 2:] - _TIPTOE_M).clip(0)
    excess = rise - _HIGHEST_JUMP_M * np.tanh(rise / _HIGHEST_JUMP_M)
    return replace(poses, positions=poses.positions - excess[:, None] * segments.UP)

"""Fitting a human's motion to the G1's proportions.

Arms and trunk keep their directions. The pelvis and the feet keep their paths, scaled by the ratio
of the legs, so that a planted foot stays planted.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from motion_gen.core.errors import InputError
from motion_gen.core.joints import ANKLE_HEIGHT_M, ARMS, FEET, FPS, JOINTS, LEGS, WAIST, Array
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.skeleton import HumanMotion

from ..cleaning import despiked, smoothed
from ..feet import OUTLINE
from ..legs import ANKLE_M, HIPS, SHIN_M, THIGH_M, spans
from . import segments
from .angles import euler, relative, shoulder_angles, turn
from .roles import SKELETONS, Roles, Side, roles_of

_HIP_TILT, _SHOULDER_TILT = -0.175, 0.279  # of the hip's roll axis and the shoulder's pitch axis
_STRAIGHT_ELBOW, _STRAIGHT_KNEE = np.pi / 2, 0.25

_LEG_SHARE = 0.985  # a straight human leg leaves the knee a little bent, ready to balance
_WIDER_M = 0.035  # each foot moves out, since the G1's hips are wider for its size
_FLAT_RAD = 0.12  # a foot on the floor that is pitched less than this is laid flat
_AIRBORNE_M = 0.08  # from this height on, the foot hangs from the shin as the ankle allows
_WRIST_RAD = np.array([1.6, 0.9, 0.9])
_BLUR_S = 0.025  # takes out what 25 fps cannot carry


def to_poses(human: HumanMotion, robot: Robot, skeletons: Path = SKELETONS) -> Poses:
    """The G1's wanted poses at 25 fps, for `Retargeter.repair`. Joint names are in `skeletons`."""
    roles = roles_of(human, skeletons)
    human = _prepared(human, roles)
    sides = list(zip((roles.left, roles.right), (1.0, -1.0), strict=True))
    joints = np.zeros((len(human), len(JOINTS)))

    pelvis, torso = segments.trunk(human, roles)
    waist = euler(relative(pelvis, torso), "zxy")
    waist = joints[:, WAIST] = waist.clip(0.85 * robot.lower[WAIST], 0.85 * robot.upper[WAIST])
    bent = turn(yaw=waist[:, 0]) @ turn(roll=waist[:, 1]) @ turn(pitch=waist[:, 2])
    pelvis = torso @ bent.swapaxes(1, 2)  # the hips bend as far as the waist cannot

    feet, soles, floors = (
        np.stack(c, axis=1) for c in zip(*(_foot(human, *s) for s in sides), strict=True)
    )
    hips = human.positions[:, [roles.left.hip, roles.right.hip]].mean(axis=1)
    root = hips - pelvis @ HIPS.mean(axis=0)
    root[:, 2] += ANKLE_HEIGHT_M + ANKLE_M - floors[0].mean()
    reaches = spans(root, pelvis, feet, soles)

    upper_arms = []
    for i, ((side, sign), leg, arm) in enumerate(zip(sides, LEGS, ARMS, strict=True)):
        joints[:, leg] = _leg(human, side, pelvis, reaches[:, i], soles[:, i])
        joints[:, arm], upper_arm = _arm(
            human, side, sign, torso, robot.lower[arm], robot.upper[arm]
        )
        upper_arms.append(upper_arm)
    joints = joints.clip(robot.lower, robot.upper)

    positions, rotations = robot.link_poses(np.c_[root, matrix_to_quat(pelvis), joints])
    heights = feet[..., 2] + (soles[:, :, 2] @ OUTLINE.T).min(axis=-1)
    hanging = (heights / _AIRBORNE_M).clip(0, 1)[..., None, None] ** 2
    soles += hanging * (rotations[:, FEET] - soles)
    positions[:, FEET], rotations[:, FEET] = feet, segments.frame(z=soles[..., 2], y=soles[..., 1])
    for arm, wanted in zip(ARMS, upper_arms, strict=True):  # undo the coarse grid's error
        shoulder, links = arm.start + 2, slice(arm.start + 3, arm.stop + 1)
        fix = (wanted @ rotations[:, links.start].swapaxes(1, 2))[:, None]
        spokes = positions[:, links] - positions[:, shoulder, None]
        positions[:, links] += (fix @ spokes[..., None])[..., 0] - spokes
        rotations[:, links] = fix @ rotations[:, links]
    return Poses(positions, rotations, joints, np.zeros((len(human), 2), dtype=bool))


def _prepared(human: HumanMotion, roles: Roles) -> HumanMotion:
    """At the G1's size and rate, and without glitches."""
    if not len(human) or not (
        np.isfinite(human.positions).all() and np.isfinite(human.rotations).all()
    ):
        raise InputError("the human motion is empty or has values that are not finite")
    legs = human.positions[:, [[s.hip, s.knee, s.ankle] for s in (roles.left, roles.right)]]
    length = 2 * np.median(np.linalg.norm(np.diff(legs, axis=2), axis=-1), axis=0).mean()
    if length < 1e-6:
        raise InputError("the skeleton's legs have no length")
    scaled = human.positions * (_LEG_SHARE * (THIGH_M + SHIN_M) / length)
    times = np.arange(int((len(human) - 1) * FPS / human.fps + 1e-6) + 1) * human.fps / FPS
    before = times.astype(int)
    after, share = np.minimum(before + 1, len(human) - 1), (times - before)[:, None]

    def resampled(values: Array, unit: float) -> Array:
        rows = smoothed(despiked(values.reshape(len(values), -1), unit), _BLUR_S * human.fps)
        return (rows[before] + share * (rows[after] - rows[before])).reshape(-1, *values.shape[1:])

    axes = resampled(human.rotations[..., 1:], 1.0)
    rotations = segments.frame(z=axes[..., 1], y=axes[..., 0])
    return replace(human, positions=resampled(scaled, 0.25), rotations=rotations, fps=FPS)


def _foot(human: HumanMotion, side: Side, sign: float) -> tuple[Array, Array, Array]:
    """The foot link's position and rotation, and the human's `segments.foot` heights."""
    sole, rests = segments.foot(human, side, THIGH_M + SHIN_M)
    height = (human.positions[:, [side.ankle, side.toe], 2] - rests).min(axis=1)
    yaw, roll, pitch = euler(sole, "zxy").T
    down = 1 - (height / _AIRBORNE_M).clip(0, 1)
    pitch = pitch * (1 - down * np.exp(-((pitch / _FLAT_RAD) ** 2) / 2))
    sole = turn(yaw=yaw) @ turn(roll=roll * (1 - down)) @ turn(pitch=pitch)
    ankle = human.positions[:, side.ankle] + sign * _WIDER_M * turn(yaw=yaw)[:, :, 1]
    ankle[:, 2] = height - (sole[:, 2] @ OUTLINE.T).min(axis=1)
    return ankle, sole, rests


def _leg(human: HumanMotion, side: Side, pelvis: Array, reach: Array, sole: Array) -> Array:
    """(T, 6) angles that span `reach`, from hip to ankle, with the knee the way the human's is."""
    leg = segments.limb(human, (side.hip, side.knee, side.ankle), 1.0, pelvis[:, :, 1])
    cosine = ((reach**2).sum(axis=1) - THIGH_M**2 - SHIN_M**2) / (2 * THIGH_M * SHIN_M)
    knee = np.arccos(cosine.clip(-1, np.cos(_STRAIGHT_KNEE)))
    ahead = np.arctan2(SHIN_M * np.sin(knee), THIGH_M + SHIN_M * np.cos(knee))
    thigh = segments.frame(z=-reach, y=leg.upper[:, :, 1] + sole[:, :, 1] / 2) @ turn(pitch=-ahead)
    hip = euler(relative(pelvis, thigh) @ turn(pitch=_HIP_TILT), "yxz") - (_HIP_TILT, 0, 0)
    ankle = euler(relative(thigh @ turn(pitch=knee), sole), "yxz")
    return np.c_[hip, knee, ankle[:, :2]]


def _arm(
    human: HumanMotion, side: Side, sign: float, torso: Array, lower: Array, upper: Array
) -> tuple[Array, Array]:
    """(T, 7) angles, and the upper arm's exact rotation."""
    arm = segments.limb(human, (side.shoulder, side.elbow, side.wrist), -1.0, torso[:, :, 1])
    tilt = np.array([0.0, sign * _SHOULDER_TILT, 0.0])
    turns = relative(torso @ turn(roll=tilt[1]), arm.upper)
    shoulder = smoothed(shoulder_angles(turns, lower[:3] - tilt, upper[:3] - tilt), 1.5) + tilt
    bend = relative(arm.upper, arm.lower)
    elbow = _STRAIGHT_ELBOW + np.arctan2(bend[:, 0, 2], bend[:, 2, 2])
    to_link = turn(pitch=_STRAIGHT_ELBOW)  # the forearm's link has x along the bone
    wrist = euler(relative(arm.lower @ to_link, segments.hand(human, side, arm) @ to_link), "xyz")
    wrist = smoothed(_WRIST_RAD * np.tanh(wrist / _WRIST_RAD), 2.0)
    return np.c_[shoulder, elbow, wrist], arm.upper

"""Motion that was not recorded whole: authored gestures, and arms laid over a stand or a walk."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import ARMS, FPS, STAND, WAIST, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot

from .clip import blurred
from .gestures import gesture

FRAMES = 130  # of each composed clip
_UPPER = slice(7 + WAIST.start, None)  # of qpos
_HIP_ROLLS, _ANKLE_ROLLS, _LEG_M = [7 + 1, 7 + 7], [7 + 5, 7 + 11], 0.6


def looped_gesture(
    robot: Robot, name: str, start_s: float, end_s: float, rate: float, rng: np.random.Generator
) -> Motion:
    """It loops from `end_s` to `start_s`, unevenly, with the forearms trailing a little."""
    keyed, start, end = gesture(robot, name, *rng.uniform(-1, 1, 2)), start_s * FPS, end_s * FPS
    rates = rate * rng.uniform(0.95, 1.2) * (1 + 0.3 * blurred(rng.normal(size=FRAMES), 8))
    clock = 3 + np.cumsum(rates)
    looped = keyed.at(np.where(clock < end, clock, start + (clock - start) % (end - start)))
    qpos = blurred(looped.qpos, 1.0)
    qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
    for forearm in (slice(7 + arm.start + 3, 7 + arm.stop) for arm in ARMS):
        qpos[1:, forearm] = qpos[:-1, forearm].copy()
    qpos[:, _UPPER] += 0.08 * blurred(rng.normal(size=qpos[:, _UPPER].shape), 14)
    return Motion(qpos, looped.contacts)


def looped_arms(recorded: Motion) -> Array:
    """(FRAMES, 17): its arms and half of its waist's movement, played to and fro."""
    upper = recorded.qpos[:, _UPPER].copy()
    upper[:, :3] = 0.5 * (upper[:, :3] - upper[:, :3].mean(axis=0))
    return blurred(np.pad(upper, ((0, FRAMES), (0, 0)), "reflect")[:FRAMES], 0.8)


def idle(robot: Robot, person: Motion, life: float, rng: np.random.Generator) -> Motion:
    """The robot's own stand, with a share `life` of a standing person's small movements."""
    qpos = np.pad(person.qpos, ((0, 2 * FRAMES), (0, 0)), "symmetric")[rng.integers(50) :][:FRAMES]
    moves = life * blurred(qpos - qpos.mean(axis=0), 2).clip(-0.12, 0.12)
    motion, sway = Motion.still(robot.stand(), FRAMES), 0.5 * moves[:, _HIP_ROLLS[:1]]
    motion.qpos[:, _UPPER] += moves[:, _UPPER]
    motion.qpos[:, _HIP_ROLLS] += sway
    motion.qpos[:, _ANKLE_ROLLS] -= sway
    motion.qpos[:, 1:2] -= _LEG_M * sway
    return motion


def overlaid(base: Motion, upper: Array) -> Motion:
    """`upper` is (T, 17): a change of the waist, and the arms. An arm at rest keeps the base's."""
    qpos = base.qpos[: len(upper)].copy()
    joints, upper = qpos[:, 7:], upper[: len(qpos)]
    joints[:, WAIST] += upper[:, :3]
    for arm, sign in zip(ARMS, (1, -1), strict=True):
        wanted = upper[:, arm.start - WAIST.start : arm.stop - WAIST.start]
        if np.abs(wanted - STAND[arm])[:, [0, 1, 3]].max() > 0.7:
            joints[:, arm] = wanted + 0.15 * (joints[:, arm] - joints[:, arm].mean(axis=0))
        joints[:, WAIST.start + 1] -= 0.025 * sign * (-joints[:, arm.start]).clip(0)  # leans away
    return Motion(qpos, base.contacts[: len(qpos)])

"""What is taken from the motion corpus: dances to learn, and natural states to start from."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import numpy as np
from scipy.ndimage import find_objects, gaussian_filter1d, label

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.g1 import ANKLE_HEIGHT_M
from motion_gen.core.joints import ARMS, FEET, FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix
from motion_gen.retarget import Retargeter

# Passages that start and end on both feet and stay in one place: the file, from and to (s).
DANCES = {
    "dance:gnarly": ("g1_moves/J_Dance11_Gnarly.npz", 0.88, 6.48),
    "dance:spiral": ("g1_moves/B_SpiralDance.npz", 10.0, 15.68),
    "dance:broadway": ("g1_moves/J_Dance4_Broadway.npz", 2.88, 8.48),
    "dance:thrilling": ("g1_moves/J_Dance22_Thrilling.npz", 8.72, 15.92),
    "dance:salsa": ("g1_moves/J_Dance2_Salsa.npz", 1.52, 7.76),
    "dance:woah": ("g1_moves/J_Dance3_Woah.npz", 1.04, 7.92),
}
_DANCE_RATE = 0.9
_SMOOTHING_FRAMES = 2.0
_CROUCH_M, _LIFT_M = 0.02, 0.05
_STEP_M_S, _STEP_FRAMES = 0.2, 6  # a foot that is this fast for this long is taking a step


def dances(corpus: Path, retargeter: Retargeter) -> dict[str, Motion]:
    """Calmer than they were danced, and on flat feet."""
    result = {}
    for name, (file, start_s, end_s) in DANCES.items():
        clip = _read(corpus / file, retargeter.robot)
        qpos = clip.at(np.arange(start_s * FPS, end_s * FPS, _DANCE_RATE)).qpos
        qpos = gaussian_filter1d(qpos, _SMOOTHING_FRAMES, axis=0, mode="nearest")
        qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
        result[name] = retargeter.repair(_flat_footed(qpos, retargeter.robot))
    return result


def walks(corpus: Path, retargeter: Retargeter) -> list[Motion]:
    """A person's walking, so that the network can take over from motion unlike its own."""
    sound = []
    for path in sorted(corpus.glob("twist2/*.npz")):
        with suppress(Refused):
            sound.append(retargeter.repair(_read(path, retargeter.robot)))
    return sound


def _read(path: Path, robot: Robot) -> Motion:
    try:
        with np.load(path) as clip:
            qpos, fps = clip["qpos"].astype(float), float(clip["fps"])
    except OSError as error:
        raise InputError(f"the corpus lacks {path}") from error
    for arm in ARMS:  # the wrists would take too many of the tokenizer's channels
        qpos[:, 7 + arm.stop - 3 : 7 + arm.stop] = 0
    rows = Motion.from_qpos(qpos, robot, fps).resampled().qpos
    return Motion.from_qpos(robot.grounded(rows), robot)


def _flat_footed(qpos: Array, robot: Robot) -> Poses:
    """Level soles that are either planted or clearly lifted, under slightly bent knees."""
    poses = Poses.of(Motion.from_qpos(robot.grounded(qpos), robot), robot)
    heel_lift = gaussian_filter1d(poses.positions[:, FEET, 2].min(axis=1) - ANKLE_HEIGHT_M, 4)
    poses.positions[..., 2] -= heel_lift[:, None] + _CROUCH_M
    for side, foot in enumerate(FEET):
        ahead = poses.rotations[:, foot, :2, 0]
        yaw = np.arctan2(ahead[:, 1], ahead[:, 0])
        poses.rotations[:, foot] = quat_to_matrix(euler_to_quat(0, 0, yaw))
        speed = FPS * np.linalg.norm(np.gradient(poses.positions[:, foot, :2], axis=0), axis=1)
        moving = (speed > _STEP_M_S) & (poses.contacts[:, 0] if side else True)
        poses.contacts[:, side], poses.positions[:, foot, 2] = True, ANKLE_HEIGHT_M
        for (step,) in find_objects(label(moving)[0]):
            if (frames := step.stop - step.start) >= _STEP_FRAMES:
                arc = np.sin(np.pi * np.arange(1, frames + 1) / (frames + 1)) ** 1.5
                poses.positions[step, foot, 2] += _LIFT_M * arc
                poses.contacts[step, side] = False
    return poses

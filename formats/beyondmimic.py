"""BeyondMimic's npz: joint and body states at 50 fps, in IsaacLab's order."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from motion_gen.core.joints import FROM_ISAACLAB, JOINTS, TO_ISAACLAB, Array
from motion_gen.core.motion import Motion, rates
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import CONJUGATE, matrix_to_quat, quat_multiply, unflipped

from .archive import Archive, write_archive
from .clip import Clip, Meta, g1_motion

FPS = 50
_BODIES = np.r_[0, TO_ISAACLAB + 1]
_COMPARED_FRAMES = 20


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    archive = Archive(path)
    joints = archive.numbers("joint_pos", None, len(JOINTS))
    bodies = archive.numbers("body_pos_w", len(joints), None, 3)
    quats = archive.numbers("body_quat_w", *bodies.shape[:2], 4)
    if not bodies.size:
        raise ValueError("body_pos_w is empty")
    # mjlab writes the same arrays with the joints in Unitree's order; the bodies tell which it is.
    readings = [
        g1_motion(np.c_[bodies[:, 0], quats[:, 0], angles], fps or archive.fps(), robot)
        for angles in (joints[:, FROM_ISAACLAB], joints)
    ]
    return Clip(min(readings, key=lambda motion: _misfit(motion, bodies, robot)), archive.meta())


def write(path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    states = {key: values.astype(np.float32) for key, values in states_of(motion, robot).items()}
    write_archive(path, meta, fps=[FPS], **states)


def states_of(motion: Motion, robot: Robot) -> dict[str, Array]:
    """The arrays of a file: 29 joints and 30 bodies, in world axes."""
    motion = motion.resampled(FPS)
    positions, rotations = (poses[:, _BODIES] for poses in robot.link_poses(motion.qpos))
    quats = np.stack([unflipped(body) for body in matrix_to_quat(rotations.swapaxes(0, 1))], axis=1)
    joints = motion.joints[:, TO_ISAACLAB]
    return {
        "joint_pos": joints,
        "joint_vel": rates(joints, FPS),
        "body_pos_w": positions,
        "body_quat_w": quats,
        "body_lin_vel_w": rates(positions, FPS),
        "body_ang_vel_w": 2 * quat_multiply(rates(quats, FPS), quats * CONJUGATE)[..., 1:],
    }


def _misfit(motion: Motion, bodies: Array, robot: Robot) -> float:
    """How far the stored bodies are from the nearest links, to the millimetre."""
    frames = np.linspace(0, len(motion) - 1, _COMPARED_FRAMES).astype(int)
    links = robot.link_poses(motion.qpos[frames])[0]
    gaps = np.linalg.norm(bodies[frames, :64, None] - links[:, None], axis=-1)
    return round(float(gaps.min(axis=2).mean()), 3)

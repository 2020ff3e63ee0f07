"""Files for training trackers, with the state of every joint and body in every frame.

BeyondMimic, mjlab and holosoma use the same array names, and Isaac Lab's AMP its own.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motion_gen.core.joints import JOINTS, LINKS, Array
from motion_gen.core.motion import Motion, rates
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import CONJUGATE, matrix_to_quat, quat_multiply, unflipped

from ..arrays.archive import Archive, write_archive
from ..clip import BATCH_FRAMES, Clip, Meta, frame_rate, g1_motion
from .evidence import Bodies
from .joint_orders import JOINT_COUNTS, JointOrder
from .layout import Layout, Stored, best_reading, split_rows

FPS = 50
TRACKING_KEYS = ("joint_pos", "body_pos_w", "body_quat_w")
AMP_KEYS = ("dof_positions", "body_positions", "body_rotations")


@dataclass(frozen=True)
class BodyStates:
    keys: tuple[str, str, str]  # of the angles, the bodies' positions and their quaternions
    order: JointOrder  # written, and expected of a file that names no joints

    def read(self, path: Path, robot: Robot, fps: float | None) -> Clip:
        archive = Archive(path)
        stored, notes = self._stored(archive)
        fps, _ = frame_rate(fps or archive.rate())
        reading = best_reading(stored, Layout("wxyz", self.order), fps, robot)
        return Clip(g1_motion(reading.qpos, fps, robot), archive.meta(), notes + reading.notes)

    def write(self, path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
        names = {"joint_names": self.order.columns}
        names["body_names"] = tuple(LINKS[link] for link in _links(self.order))
        states = states_of(motion, robot, self.order, np.float32)
        write_archive(path, meta, fps=[FPS], **states, **names)

    def _stored(self, archive: Archive) -> tuple[Stored, list[str]]:
        angles = archive.numbers(self.keys[0], None, None)
        joint_names, names = archive.names("joint_names", "dof_names"), archive.names("body_names")
        positions = archive.numbers(self.keys[1], len(angles), len(names) or None, 3)
        if not positions.size:
            raise ValueError(f"{self.keys[1]} is empty")
        if not names and not positions[:, 0].any() and positions[:, 1:].any():
            first = 1  # MuJoCo's world
        else:
            first = next((n for n, name in enumerate(names) if name.endswith("pelvis")), 0)
        bodies = Bodies(positions, names) if names else Bodies(positions[:, first:])
        if angles.shape[1] - 7 in ({len(joint_names)} if joint_names else JOINT_COUNTS):
            stored, notes = split_rows(angles, joint_names)  # holosoma's are a whole qpos
            return stored._replace(bodies=bodies), notes
        quats = archive.numbers(self.keys[2], *positions.shape[:2], 4)
        return Stored(positions[:, first], quats[:, first].copy(), angles, joint_names, bodies), []


def states_of(motion: Motion, robot: Robot, order: JointOrder, dtype: type) -> dict[str, Array]:
    """The arrays of a tracking file, at 50 fps: 29 joints and 30 bodies, in world axes."""
    qpos, links = motion.resampled(FPS).qpos, _links(order)
    states: dict[str, Array] = {}
    for start in range(0, len(qpos), BATCH_FRAMES):
        first = max(start - 1, 0)  # differences need a frame to each side
        batch = _states(qpos[first : start + BATCH_FRAMES + 1], robot, links)
        if start:
            agreement = (batch["body_quat_w"][0] * states["body_quat_w"][first]).sum(axis=-1)
            batch["body_quat_w"] *= np.sign(agreement)[:, None]
        else:
            states = {k: np.empty((len(qpos), *v.shape[1:]), dtype) for k, v in batch.items()}
        for key, values in batch.items():
            states[key][start : start + BATCH_FRAMES] = values[start - first :][:BATCH_FRAMES]
    return states


def _links(order: JointOrder) -> list[int]:
    """The pelvis, then the link that each joint moves."""
    return [0, *(JOINTS.index(name) + 1 for name in order.columns)]


def _states(qpos: Array, robot: Robot, links: list[int]) -> dict[str, Array]:
    positions, rotations = (poses[:, links] for poses in robot.link_poses(qpos))
    quats = np.stack([unflipped(body) for body in matrix_to_quat(rotations.swapaxes(0, 1))], axis=1)
    joints = qpos[:, 6:][:, links[1:]]
    return {
        "joint_pos": joints,
        "joint_vel": rates(joints, FPS),
        "body_pos_w": positions,
        "body_quat_w": quats,
        "body_lin_vel_w": rates(positions, FPS),
        "body_ang_vel_w": 2 * quat_multiply(rates(quats, FPS), quats * CONJUGATE)[..., 1:],
    }

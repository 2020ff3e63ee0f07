"""wbc-mjlab's general tracker (github.com/wbc-mjlab/wbc-g1-deploy)."""

from __future__ import annotations

import numpy as np

from motion_gen.core.g1 import ARMATURE
from motion_gen.core.joints import JOINTS, TORSO, Array, per_joint, symmetric_pose
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat

from .tracker import Floats, PolicyNetwork, Tracker, body_rates, gravity, servos_for

_REST = symmetric_pose([-0.1, 0, 0, 0.3, -0.2, 0], [0, 0, 0], [0.35, 0.18, 0, 0.87, 0, 0, 0])
_ACTION_SCALE = per_joint(
    [0.518303, 0.330480, 0.518303, 0.330480, 0.559625, 0.559625],
    [0.518303, 0.559625, 0.559625],
    [0.559625] * 5 + [0.128141] * 2,
)


class Wbc(Tracker):
    """Runs a wbc-mjlab policy.

    Its command is the torso's motion, it senses the pelvis, and its memory is its last action.
    """

    name = "wbc-mjlab"
    servos = servos_for(ARMATURE)
    shapes = ((132,), (29,))

    def __init__(self, network: PolicyNetwork) -> None:
        self._network = network

    def commands(self, rows: Array, robot: Robot) -> Floats:
        position, rotation = (poses[:, TORSO] for poses in robot.link_poses(rows))
        rates = body_rates(position, rotation, matrix_to_quat(rotation))
        columns = (position[1:, 2], *rates, -rotation[1:, 2], rows[1:, 7:])
        return np.column_stack(columns).astype(np.float32)

    def start(self, command: Floats, qpos: Array, qvel: Array) -> Floats:
        return np.zeros(len(JOINTS), dtype=np.float32)

    def act(self, memory: Floats, command: Floats, qpos: Array, qvel: Array) -> Array:
        down = np.transpose(gravity(qpos[..., 3:7]))
        wanted = np.broadcast_to(command, (*qpos.shape[:-1], command.shape[-1]))
        seen = (wanted, qvel[..., 3:6], down, qpos[..., 7:] - _REST, qvel[..., 6:], memory)
        memory[:] = self._network(np.concatenate(seen, axis=-1, dtype=np.float32))
        return command[..., -len(JOINTS) :] + _ACTION_SCALE * memory

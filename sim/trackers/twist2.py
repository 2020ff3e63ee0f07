"""TWIST2's general tracker (github.com/amazon-far/TWIST2), which is also our tracker's teacher."""

from __future__ import annotations

import numpy as np

from motion_gen.core.joints import Array, per_joint, symmetric_pose
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import quat_to_euler, quat_to_matrix

from ..model import Servos
from .tracker import Floats, PolicyNetwork, Tracker, body_rates, gravity

REST = symmetric_pose([-0.2, 0, 0, 0.4, -0.2, 0], [0, 0, 0], [0, 0.4, 0, 1.2, 0, 0, 0])
ACTION_SCALE = 0.5
# A command is: velocity (2), height, roll, pitch, turn rate, joint angles (29).
VELOCITY, TURN_RATE, WANTED_JOINTS = slice(0, 2), 5, slice(6, 35)
LAST_ACTION = slice(98, 127)

_COMMAND, _FRAME, _PAST = 35, 127, 10
_SPEED_SCALE = 0.05 * per_joint([1, 1, 1, 1, 0, 0], [1] * 3, [1] * 7)  # it ignores the ankles'


class Twist2(Tracker):
    """Runs a TWIST2 policy.

    Its memory is 11 frames, oldest first, and one more that holds the last action.
    """

    name = "TWIST2"
    servos = Servos(
        per_joint([100, 100, 100, 150, 40, 40], [150] * 3, [40] * 4 + [20] * 3),
        per_joint([2, 2, 2, 4, 2, 2], [4] * 3, [5] * 4 + [1] * 3),
    )
    shapes = ((1432,), (29,))

    def __init__(self, network: PolicyNetwork) -> None:
        self._network = network

    def commands(self, rows: Array, robot: Robot) -> Floats:
        quat = rows[:, 3:7]
        linear, angular = body_rates(rows[:, :3], quat_to_matrix(quat), quat)
        lean = quat_to_euler(quat[1:])[:, :2]
        columns = (linear[:, :2], rows[1:, 2], lean, angular[:, 2], rows[1:, 7:])
        return np.column_stack(columns).astype(np.float32)

    def start(self, command: Floats, qpos: Array, qvel: Array) -> Floats:
        memory = np.zeros((*qpos.shape[:-1], _PAST + 2, _FRAME), dtype=np.float32)
        _sense(memory[..., -1, :], command, qpos, qvel)
        memory[..., :-1, :] = memory[..., -1:, :]
        return memory

    def act(self, memory: Floats, command: Floats, qpos: Array, qvel: Array) -> Array:
        _sense(memory[..., -1, :], command, qpos, qvel)
        memory[..., :-1, :] = memory[..., 1:, :]
        past = memory[..., :_PAST, :].reshape(*qpos.shape[:-1], -1)
        now = memory[..., _PAST, :]
        action = self._network(np.concatenate([now, past, now[..., :_COMMAND]], axis=-1))
        memory[..., -1, LAST_ACTION] = action
        return REST + ACTION_SCALE * action.clip(-10, 10)


def _sense(frame: Floats, command: Floats, qpos: Array, qvel: Array) -> None:
    x, y, z = gravity(qpos[..., 3:7])
    frame[..., :_COMMAND] = command
    frame[..., 35:38] = 0.25 * qvel[..., 3:6]
    frame.T[38:40] = np.arctan2(-y, -z), np.arctan2(x, np.hypot(y, z))
    frame[..., 40:69] = qpos[..., 7:] - REST
    frame[..., 69:98] = qvel[..., 6:] * _SPEED_SCALE

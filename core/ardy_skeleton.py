"""G1Skeleton34, the G1 as ARDY and Kimodo describe it: the pelvis, 29 hinges and four tips.

Apart from qpos, everything here is in their axes: x left, y up, z forward, in metres.
"""

from __future__ import annotations

import numpy as np

from .joints import JOINTS, Array
from .rotations import matrix_to_quat, quat_to_matrix

# p_ardy = AXES @ p_ros, and R_ardy = AXES @ R_ros @ AXES.T.
AXES = np.array([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]])

SIZE = 34
_TIPS = {7: "left_toe_base", 14: "right_toe_base", 25: "left_hand_roll_skel",
         33: "right_hand_roll_skel"}  # fmt: skip
# The skeleton joint of each of our `LINKS`; without the pelvis, of each of our `JOINTS`.
LINK_JOINTS = np.array([j for j in range(SIZE) if j not in _TIPS])
HINGES = LINK_JOINTS[1:]
_HINGE_NAMES = {j: name.replace("_joint", "_skel") for j, name in zip(HINGES, JOINTS, strict=True)}
NAMES = tuple({0: "pelvis_skel", **_HINGE_NAMES, **_TIPS}[j] for j in range(SIZE))
PARENTS = np.array([{0: 0, 8: 0, 15: 0, 26: 17}.get(j, j - 1) for j in range(SIZE)])

_LEG = np.array([
    [0.064452, -0.1027, 0], [0.052, -0.030465, 0], [0, -0.12412, 0.025001],
    [0.0021489, -0.17734, -0.078273], [-0.000094445, -0.30001, 0], [0, -0.017558, 0],
    [0, -0.035, 0.14],
])  # fmt: skip
_WAIST = np.array([[0, 0, 0], [0, 0.044, -0.0039635], [0, 0, 0]])
_ARM = np.array([
    [0.10022, 0.24778, 0.0039563], [0.038, -0.013831, 0], [0.00624, -0.1032, 0],
    [0, -0.080518, 0.015783], [0.00188791, -0.01, 0.1], [0, 0, 0.038], [0, 0, 0.046], [0, 0, 0.1],
])  # fmt: skip
OFFSETS = np.vstack([np.zeros(3), _LEG, _LEG * (-1, 1, 1), _WAIST, _ARM, _ARM * (-1, 1, 1)])
OFFSETS[26, 0] = -0.10021  # the shoulders are not quite symmetric


def _mounts() -> Array:
    """(29, 3, 3): the fixed rotation before each hinge."""
    quats = np.tile([1.0, 0.0, 0.0, 0.0], (SIZE, 1))  # wxyz, in ROS axes
    quats[[2, 9]] = 0.996179, 0, -0.0873386, 0
    quats[[4, 11]] = 0.996179, 0, 0.0873386, 0
    quats[[18, 26]] = 0.990264, 0.139201, 1.38722e-5, -9.86868e-5
    quats[[19, 27]] = 0.990268, -0.139172, 0, 0
    quats[[26, 27]] *= (1, -1, 1, -1)
    quats /= np.linalg.norm(quats, axis=1, keepdims=True)
    return AXES @ quat_to_matrix(quats[HINGES]) @ AXES.T


def _chains() -> Array:
    """(34, 34): 1 where the column's joint is on the way from the pelvis to the row's."""
    chains = np.eye(SIZE)
    for joint in range(1, SIZE):
        chains[joint] += chains[PARENTS[joint]]
    return chains


_MOUNTS, _CHAINS = _mounts(), _chains()
_AXIS = np.array([2 if "roll" in name else 1 if "yaw" in name else 0 for name in JOINTS])
_CROSS = np.cross(np.eye(3), np.eye(3)[_AXIS, None])
# Where the sine and cosine of a hinge's angle are read in its rotation: row, column, row, column.
_READ = np.array([(2, 1, 2, 2), (0, 2, 0, 0), (1, 0, 1, 1)])[_AXIS].T


def from_qpos(qpos: Array) -> tuple[Array, Array]:
    """Pelvis positions (T, 3) and local rotations (T, 34, 3, 3) of (T, 36) qpos."""
    angles = qpos[:, 7:, None, None]
    turns = np.eye(3) + np.sin(angles) * _CROSS + (1 - np.cos(angles)) * (_CROSS @ _CROSS)
    local = np.tile(np.eye(3), (len(qpos), SIZE, 1, 1))
    local[:, 0] = AXES @ quat_to_matrix(qpos[:, 3:7]) @ AXES.T
    local[:, HINGES] = _MOUNTS @ turns
    return qpos[:, :3] @ AXES.T, local


def to_qpos(pelvis: Array, local: Array) -> Array:
    """The inverse of `from_qpos`. Whatever part of a rotation is off its hinge's axis is lost."""
    turns = _MOUNTS.swapaxes(1, 2) @ local[:, HINGES]
    hinges = np.arange(len(HINGES))
    angles = np.arctan2(turns[:, hinges, _READ[0], _READ[1]], turns[:, hinges, _READ[2], _READ[3]])
    return np.hstack([pelvis @ AXES, matrix_to_quat(AXES.T @ local[:, 0] @ AXES), angles])


def world_rotations(local: Array) -> Array:
    """(T, 34, 3, 3) rotations in the world, from those in each parent."""
    world = local.swapaxes(0, 1).copy()
    for joint in range(1, SIZE):
        world[joint] = world[PARENTS[joint]] @ world[joint]
    return world.swapaxes(0, 1)


def local_rotations(world: Array) -> Array:
    """The inverse of `world_rotations`."""
    local = world[:, PARENTS].swapaxes(-1, -2) @ world
    local[:, 0] = world[:, 0]
    return local


def joint_positions(pelvis: Array, world: Array) -> Array:
    """(T, 34, 3), from pelvis positions and world rotations."""
    return pelvis[:, None] + _CHAINS @ (world[:, PARENTS] @ OFFSETS[:, :, None])[..., 0]


def link_poses(positions: Array, world: Array) -> tuple[Array, Array]:
    """Positions (T, 30, 3) and rotations (T, 30, 3, 3) of our `LINKS`, in ROS axes."""
    return positions[:, LINK_JOINTS] @ AXES, AXES.T @ world[:, LINK_JOINTS] @ AXES

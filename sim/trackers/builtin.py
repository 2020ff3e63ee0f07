"""Our own tracker: a small network balances on the legs and waist, and servos move the arms.

It senses what an IMU and the joint encoders give. So it knows its heading, and can only estimate
its *slip*: how far it has lately fallen behind the reference, or strayed to the left of it.
"""

from __future__ import annotations

from itertools import accumulate, pairwise

import numpy as np

from motion_gen.core.joints import Array, per_joint
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import wrap

from ..model import Servos
from .tracker import (
    CONTROL_HZ,
    TICKS_PER_FRAME,
    Floats,
    PolicyNetwork,
    Tracker,
    body_rates,
    gravity,
    twist_angle,
)

BALANCING = 15  # the legs and the waist
SERVOS = Servos(
    per_joint([100, 100, 100, 150, 40, 40], [150] * 3, [60] * 4 + [20] * 3),
    per_joint([2, 2, 2, 4, 2, 2], [4] * 3, [3] * 4 + [1] * 3),
)
OUTPUTS = BALANCING + 2  # offsets from the wanted angles, rad; then the slip's rate, m/s

LOOK_AHEAD_FRAMES = 3  # the most that needs no early stop
PREVIEW_TICKS = (3, LOOK_AHEAD_FRAMES * TICKS_PER_FRAME)

# One row of memory: the command, then what was sensed and done on that tick.
_WIDTHS = (29, 1, 3, 3, 3, 2, BALANCING, 14, 1, 46, 3, 3, 29, BALANCING, 1, BALANCING, 1, 2)
(
    WANTED_JOINTS, WANTED_HEIGHT, WANTED_GRAVITY, WANTED_VELOCITY, WANTED_SPIN, WANTED_LIFT,
    WANTED_JOINT_SPEEDS, ARM_TARGETS, TURN, PREVIEW,
    SPIN, GRAVITY, JOINT_ANGLES, JOINT_SPEEDS, HEADING_ERROR, LAST_ACTION, WANTED_HEADING, SLIP,
) = (slice(*ends) for ends in pairwise(accumulate(_WIDTHS, initial=0)))  # fmt: skip
COMMAND = slice(0, PREVIEW.stop)
# The preview is how these columns will have changed after each of `PREVIEW_TICKS`.
PREVIEWED = np.r_[:BALANCING, WANTED_VELOCITY, WANTED_SPIN, WANTED_LIFT]
MEMORY_SHAPE = (9, sum(_WIDTHS))  # newest tick first

_MOST_HEADING_ERROR_RAD = 0.5
_HEADING_KEPT = 1 - 1 / (3.0 * CONTROL_HZ)  # an old error is forgiven in about 3 s
SLIP_KEPT = 1 - 1 / CONTROL_HZ  # lost ground is forgiven in about a second


def commands(rows: Array, robot: Robot) -> Floats:
    """See `Tracker.commands`."""
    positions, rotations = robot.link_poses(rows)
    speeds = np.diff(rows[:, 7:], axis=0) * CONTROL_HZ
    # The servos damp towards zero speed; aiming ahead cancels the lag that this causes.
    lead_s = (SERVOS.damping / SERVOS.stiffness)[BALANCING:] - 0.5 / CONTROL_HZ
    columns = (
        rows[1:, 7:],
        rows[1:, 2],
        -rotations[1:, 0, 2],
        *body_rates(rows[:, :3], rotations[:, 0], rows[:, 3:7]),
        sole_corners(positions, rotations)[1:, :, :, 2].min(axis=2),
        speeds[:, :BALANCING],
        rows[1:, 7 + BALANCING :] + lead_s * speeds[:, BALANCING:],
        wrap(np.diff(twist_angle(rows[:, 3:7]))),
    )
    wanted = np.column_stack(columns).astype(np.float32)
    ticks, previewed = len(wanted) - PREVIEW_TICKS[-1], wanted[:, PREVIEWED]
    changes = (previewed[n : n + ticks] - previewed[:ticks] for n in PREVIEW_TICKS)
    return np.column_stack([wanted[:ticks], *changes])


def first_memory(command: Floats, qpos: Array, qvel: Array) -> Floats:
    """A memory filled with the present state. It takes one robot or a batch."""
    memory = np.zeros((*qpos.shape[:-1], *MEMORY_SHAPE), dtype=np.float32)
    memory[..., 0, WANTED_HEADING.start] = twist_angle(qpos[..., 3:7])
    observe(memory, command, qpos, qvel)
    memory[..., 0, WANTED_HEADING] -= command[..., TURN]
    memory[..., 1:, :] = memory[..., :1, :]
    return memory


def observe(memory: Floats, command: Floats, qpos: Array, qvel: Array) -> None:
    """Shifts the memory by a tick, and stores the command and the state. One robot or a batch."""
    memory[..., 1:, :] = memory[..., :-1, :]
    now, quat = memory[..., 0, :], qpos[..., 3:7]
    now[..., COMMAND] = command
    now[..., SPIN] = qvel[..., 3:6]
    now[..., JOINT_ANGLES] = qpos[..., 7:]
    now[..., JOINT_SPEEDS] = qvel[..., 6 : 6 + BALANCING]
    column, heading = now.T, twist_angle(quat)
    column[GRAVITY] = gravity(quat)
    error = wrap(column[WANTED_HEADING.start] - heading)
    error = np.minimum(np.maximum(error, -_MOST_HEADING_ERROR_RAD), _MOST_HEADING_ERROR_RAD)
    column[HEADING_ERROR.start] = error
    column[WANTED_HEADING.start] = heading + _HEADING_KEPT * error + column[TURN.start]


def apply(memory: Floats, output: Floats) -> Floats:
    """Remembers the network's output, and gives all 29 joint targets."""
    now, action = memory[..., 0, :], output[..., :BALANCING]
    now[..., LAST_ACTION] = action
    now[..., SLIP] = SLIP_KEPT * now[..., SLIP] + output[..., BALANCING:] / CONTROL_HZ
    return np.concatenate([now[..., :BALANCING] + action, now[..., ARM_TARGETS]], axis=-1)


class BuiltinTracker(Tracker):
    """Runs the shipped network, or another that `motion_gen.train.tracker` made."""

    name = "builtin"
    servos = SERVOS
    look_ahead = LOOK_AHEAD_FRAMES
    shapes = (MEMORY_SHAPE, (OUTPUTS,))

    def __init__(self, network: PolicyNetwork) -> None:
        self._network = network

    def commands(self, rows: Array, robot: Robot) -> Floats:
        return commands(rows, robot)

    def start(self, command: Floats, qpos: Array, qvel: Array) -> Floats:
        return first_memory(command, qpos, qvel)

    def act(self, memory: Floats, command: Floats, qpos: Array, qvel: Array) -> Floats:
        observe(memory, command, qpos, qvel)
        return apply(memory, self._network(memory))

"""Left and right swapped. The G1 is symmetric, so all that is learnt on one side holds on both."""

from __future__ import annotations

import numpy as np
from scipy.linalg import block_diag

from motion_gen.core.joints import MIRROR_ORDER, MIRROR_SIGN
from motion_gen.sim.trackers import builtin as b
from motion_gen.sim.trackers.tracker import Floats


def _row_mirror() -> tuple[np.ndarray, Floats]:
    order, sign = np.arange(b.MEMORY_SHAPE[1]), np.ones(b.MEMORY_SHAPE[1], dtype=np.float32)
    for part in (
        b.WANTED_JOINTS,
        b.WANTED_JOINT_SPEEDS,
        b.JOINT_ANGLES,
        b.JOINT_SPEEDS,
        b.LAST_ACTION,
    ):
        width = part.stop - part.start
        order[part], sign[part] = part.start + MIRROR_ORDER[:width], MIRROR_SIGN[:width]
    order[b.ARM_TARGETS] = b.ARM_TARGETS.start + MIRROR_ORDER[b.BALANCING :] - b.BALANCING
    sign[b.ARM_TARGETS] = MIRROR_SIGN[b.BALANCING :]
    order[b.WANTED_LIFT] = order[b.WANTED_LIFT][::-1]
    sign[b.WANTED_GRAVITY] = sign[b.WANTED_VELOCITY] = sign[b.GRAVITY] = (1, -1, 1)
    sign[b.WANTED_SPIN] = sign[b.SPIN] = (-1, 1, -1)
    sign[b.TURN] = sign[b.HEADING_ERROR] = sign[b.WANTED_HEADING] = -1
    sign[b.SLIP] = (1, -1)
    within = np.searchsorted(b.PREVIEWED, order[b.PREVIEWED])
    for columns in np.split(np.r_[b.PREVIEW], len(b.PREVIEW_TICKS)):
        order[columns], sign[columns] = columns[within], sign[b.PREVIEWED]
    return order, sign


# memory[..., ORDER] * SIGN is the mirrored memory, and output @ OUTPUT the mirrored output.
ORDER, SIGN = _row_mirror()
_JOINTS = np.eye(len(MIRROR_ORDER))[:, MIRROR_ORDER] * MIRROR_SIGN
OUTPUT = block_diag(_JOINTS[: b.BALANCING, : b.BALANCING], 1, -1)

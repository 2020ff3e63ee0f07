"""Forward kinematics of human skeletons, and the limits on their size."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from motion_gen.core.joints import Array

from ..clip import check_timing

MOST_JOINTS = 500
MOST_JOINT_FRAMES = 10_000_000


def check_size(frames: int, parents: Sequence[int], fps: float) -> None:
    check_timing(frames, fps)
    if not 1 < len(parents) <= MOST_JOINTS or frames * len(parents) > MOST_JOINT_FRAMES:
        raise ValueError(
            f"it has {len(parents)} joints and {frames} frames; "
            f"the limits are 2 to {MOST_JOINTS} joints and {MOST_JOINT_FRAMES} joint poses"
        )
    if parents[0] != -1 or not all(0 <= up < j for j, up in enumerate(parents) if j):
        raise ValueError("its skeleton must have one root, and each parent before its children")


def posed(
    parents: Sequence[int], offsets: Array, moving: dict[int, Array], local: Array
) -> tuple[Array, Array]:
    """World positions and rotations, from (T, J, 3, 3) local ones, which it may overwrite.

    `moving` has the (T, 3) offsets of the joints that slide, such as the root.
    """
    rotations = np.ascontiguousarray(local.swapaxes(0, 1))
    positions = np.empty((*rotations.shape[:2], 3))
    for joint, parent in enumerate(parents):
        offset = moving.get(joint, offsets[joint])
        if parent < 0:
            positions[joint] = offset
        else:
            turned = np.einsum("...ab,...b->...a", rotations[parent], offset)
            positions[joint] = positions[parent] + turned
            rotations[joint] = rotations[parent] @ rotations[joint]
    return positions.swapaxes(0, 1), rotations.swapaxes(0, 1)


def turns(axes: Sequence[int], degrees: Array) -> Array:
    """(T, 3, 3): the product, left to right, of a turn about each axis by its column of angles."""
    columns, angles = list(np.eye(3)[:, :, None]), np.radians(degrees.T, order="C")
    for axis, cos, sin in zip(axes, np.cos(angles), np.sin(angles), strict=True):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        columns[a], columns[b] = (
            cos * columns[a] + sin * columns[b],
            cos * columns[b] - sin * columns[a],
        )
    product = np.empty((3, 3, len(degrees)))
    product[0], product[1], product[2] = columns
    return product.T


def span_of(parents: Sequence[int], points: Array) -> float:
    """The longest way along the bones of one (J, 3) pose: about 2.4 m, from toe to fingertip."""
    reach, longest = np.zeros(len(parents)), 0.0
    for joint in range(len(parents) - 1, 0, -1):
        parent = parents[joint]
        through = reach[joint] + np.linalg.norm(points[joint] - points[parent])
        longest, reach[parent] = max(longest, reach[parent] + through), max(reach[parent], through)
    return max(float(longest), 1e-9)

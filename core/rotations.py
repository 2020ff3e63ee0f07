"""Batched rotations. Quaternions are wxyz; angles are radians.

The conversions that run in every planning cycle are written out, since SciPy's cost several times
more on a few rows.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .joints import Array


def wrap(angle: Any) -> Any:
    """The same angle, or array of angles, in [-π, π)."""
    return (angle + np.pi) % (2 * np.pi) - np.pi


def _product_table() -> Array:
    """T such that (a b)[k] = a[i] b[j] T[i, j, k]."""
    table = np.zeros((4, 4, 4))
    for i in range(4):
        table[0, i, i] = table[i, 0, i] = 1
    for i, j, k in ((1, 2, 3), (2, 3, 1), (3, 1, 2)):
        table[i, i, 0], table[i, j, k], table[j, i, k] = -1, 1, -1
    return table


CONJUGATE = np.array([1.0, -1.0, -1.0, -1.0])
_PRODUCT = _product_table()
# Column c of a rotation matrix is q e_c q*, which is linear in the products q[i] q[j].
_MATRIX = np.einsum("icm,mjr,j->ijrc", _PRODUCT, _PRODUCT, CONJUGATE)[..., 1:, 1:].reshape(16, 9)


def _products(a: Array, b: Array) -> Array:
    outer = a[..., :, None] * b[..., None, :]
    return outer.reshape(*outer.shape[:-2], 16)


def quat_multiply(a: Array, b: Array) -> Array:
    """The rotation `b` followed by `a`."""
    return _products(a, b) @ _PRODUCT.reshape(16, 4)


def quat_to_matrix(quat: Array) -> Array:
    """(..., 4) unit quaternions as (..., 3, 3)."""
    return (_products(quat, quat) @ _MATRIX).reshape(*quat.shape[:-1], 3, 3)


def matrix_to_quat(matrix: Array) -> Array:
    """(..., 3, 3) rotations as (..., 4), with the largest component positive."""
    lead = matrix.shape[:-2]
    outer = (matrix.reshape(-1, 9) @ _MATRIX.T).reshape(-1, 4, 4) + np.eye(4)  # 4 q qᵀ
    rows = outer[np.arange(len(outer)), np.einsum("nii->ni", outer).argmax(axis=1)]
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).reshape(*lead, 4)


def euler_to_quat(roll: Any, pitch: Any, yaw: Any) -> Array:
    """The rotation Rz(yaw) Ry(pitch) Rx(roll)."""
    half = np.array(np.broadcast_arrays(roll, pitch, yaw), dtype=float) / 2
    (cr, cp, cy), (sr, sp, sy) = np.cos(half), np.sin(half)
    w, x = cr * cp * cy + sr * sp * sy, sr * cp * cy - cr * sp * sy
    y, z = cr * sp * cy + sr * cp * sy, cr * cp * sy - sr * sp * cy
    return np.stack([w, x, y, z], axis=-1)


def quat_to_euler(quat: Array) -> Array:
    """Roll, pitch and yaw, (..., 3): the inverse of `euler_to_quat`."""
    m = quat_to_matrix(quat)
    roll, pitch = np.arctan2(m[..., 2, 1], m[..., 2, 2]), -np.arcsin(m[..., 2, 0].clip(-1, 1))
    return np.stack([roll, pitch, np.arctan2(m[..., 1, 0], m[..., 0, 0])], axis=-1)


def heading(quat: Array) -> Any:
    """The azimuth of the body's x axis."""
    w, x, y, z = (quat[..., i] for i in range(4))
    return np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))


def tilt(quat: Array) -> Any:
    """The angle between the body's z axis and the vertical."""
    return 2 * np.arcsin(np.minimum(np.hypot(quat[..., 1], quat[..., 2]), 1.0))


def is_rotation(quat: Array) -> bool:
    """Whether a quaternion from outside is near enough to unit length to be normalised."""
    return 0.9 < math.hypot(*quat) < 1.1


def unflipped(quats: Array) -> Array:
    """(T, 4) with signs chosen so that neighbours can be interpolated and differenced."""
    flips = np.where((quats[1:] * quats[:-1]).sum(axis=1) < 0, -1.0, 1.0)
    return quats * np.r_[1.0, np.cumprod(flips)][: len(quats), None]

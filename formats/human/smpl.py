"""Poses of the SMPL family of body models, as AMASS, Kimodo and video tools store them.

No body model is used. The rotations turn a skeleton of an average adult's proportions, and the
person's own shape (`betas`) is ignored: retargeting scales every body to the robot's anyway.
"""

from __future__ import annotations

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from motion_gen.core.ardy_skeleton import AXES
from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion

from ..arrays.archive import Archive
from ..clip import Clip, frame_rate
from .kinematics import check_size, posed
from .up_axis import upright

# In the models' order: a joint's parent, and its place there in cm (x left, y up, z forward).
# A name with * is a left joint, and then its mirror image on the right.
_BODY = (
    ("pelvis", "", (0, 0, 0)),
    ("*hip", "pelvis", (6, -9, -2)),
    ("spine1", "pelvis", (0, 12, -3)),
    ("*knee", "*hip", (1, -38, 0)),
    ("spine2", "spine1", (0, 14, 1)),
    ("*ankle", "*knee", (1, -41, -4)),
    ("spine3", "spine2", (0, 5, 2)),
    ("*foot", "*ankle", (4, -6, 12)),
    ("neck", "spine3", (0, 19, -3)),
    ("*collar", "spine3", (6, 10, -2)),
    ("head", "neck", (0, 12, 4)),
    ("*shoulder", "*collar", (12, 5, -2)),
    ("*elbow", "*shoulder", (26, 0, -3)),
    ("*wrist", "*elbow", (25, 0, 0)),
)
_SMPLX_ELBOW_CM = (25, -7, -4)  # at rest its upper arms slope down, and SMPL's are level
_SMPLX_JOINTS = 55
_JOINTS = [
    (name.replace("*", side), parent.replace("*", side), (sign * x, y, z))
    for name, parent, (x, y, z) in _BODY
    for side, sign in (("left_", 1), ("right_", -1))[: 1 + ("*" in name)]
]
NAMES = tuple(name for name, _, _ in _JOINTS)
PARENTS = tuple(NAMES.index(parent) if parent else -1 for _, parent, _ in _JOINTS)

# The rotations, joined in this order, and the root's path.
_LAYOUTS = (
    (("poses",), "trans"),  # AMASS
    (("root_orient", "pose_body"), "trans"),  # AMASS's SMPL-X files, Kimodo
    (("global_orient", "body_pose"), "transl"),  # GVHMR, and the smplx library
    (("pose_world",), "trans_world"),  # WHAM
)
TELLTALE_KEYS = tuple(rotations[-1] for rotations, _ in _LAYOUTS)
_VIDEO_FPS = 30


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    archive = Archive(path)
    keys, path_key = next((one for one in _LAYOUTS if one[0][-1] in archive.keys), _LAYOUTS[0])
    root = archive.numbers(path_key, None, 3)
    fps, notes = frame_rate(fps or archive.rate(), _VIDEO_FPS)
    check_size(len(root), PARENTS, fps)
    turns = np.concatenate([_rotation_vectors(archive, key, len(root)) for key in keys], axis=1)
    if turns.shape[1] < len(NAMES):
        raise ValueError(f"{keys[-1]} makes {turns.shape[1]} joints, and an SMPL body has 22")
    local = Rotation.from_rotvec(turns[:, : len(NAMES)].reshape(-1, 3)).as_matrix()

    offsets = np.array([place for _, _, place in _JOINTS]) / 100
    if _is_smplx(archive, turns.shape[1]):
        elbows = [NAMES.index("left_elbow"), NAMES.index("right_elbow")]
        offsets[elbows] = np.multiply(_SMPLX_ELBOW_CM, [(1, 1, 1), (-1, 1, 1)]) / 100
    positions, rotations = posed(PARENTS, offsets, {0: root}, local.reshape(len(root), -1, 3, 3))
    axes = np.eye(3) if path_key == "trans" else AXES  # AMASS has z up, and the video tools y
    human = HumanMotion(NAMES, PARENTS, positions @ axes, axes.T @ rotations, fps, offsets)
    human, axis_notes = upright(human, axes)
    return Clip(human, archive.meta(), notes + axis_notes)


def _rotation_vectors(archive: Archive, key: str, frames: int) -> Array:
    """(T, J, 3), stored so or as (T, 3 J)."""
    shape = archive.raw(key).shape
    if len(shape) > 2 and shape[-1] == 3 and shape[-3] == frames:
        return archive.numbers(key, frames, None, 3)
    values = archive.numbers(key, frames, None)
    if values.shape[1] % 3:
        raise ValueError(f"{key} has {values.shape[1]} columns, not three for each joint")
    return values.reshape(frames, -1, 3)


def _is_smplx(archive: Archive, joints: int) -> bool:
    """SMPL has 24 joints and SMPL-H 52. Those who store the body's 22 alone use SMPL-X."""
    if model := archive.names("surface_model_type", "model_type"):
        return model[0].lower().startswith("smplx")
    return joints in (len(NAMES), _SMPLX_JOINTS)

"""The G1 as its URDF describes it: limits and forward kinematics, in NumPy alone."""

from __future__ import annotations

import importlib.metadata
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from .errors import InputError, quoted
from .g1 import SOLE, LegDimensions
from .joints import FEET, JOINTS, LINKS, STAND, Array
from .planar import ORIGIN, Pose2
from .rotations import euler_to_quat, quat_to_matrix

_STOCK_URDF = (
    "cmeel.prefix/share/example-robot-data/robots/g1_description/urdf/g1_29dof_rev_1_0.urdf"
)


@dataclass(frozen=True, eq=False)
class Robot:
    """The G1's joint limits and kinematic tree, in `JOINTS` order. Get one from `Robot.load`."""

    urdf: Path
    lower: Array  # rad
    upper: Array  # rad
    speed: Array  # rad/s
    torque: Array  # N m
    parents: tuple[int, ...]  # the link that each joint is mounted on
    origins: Array  # (29, 4, 4): each joint's frame in its parent link
    axes: Array  # (29, 3)

    @staticmethod
    def load(urdf: str | Path | None = None) -> Robot:
        """Unitree's `g1_29dof_rev_1_0`, or a URDF with the same 29 joints and any attachments."""
        return _read(Path(urdf).expanduser().resolve() if urdf else stock_urdf())

    def link_poses(self, qpos: Array) -> tuple[Array, Array]:
        """World positions (T, 30, 3) and rotations (T, 30, 3, 3) of `LINKS`, for (T, 36) qpos."""
        angles = qpos[:, 7:].T
        weights = np.stack([np.ones_like(angles), np.sin(angles), np.cos(angles)], axis=-1)
        local = (weights @ self._joint_terms).reshape(len(JOINTS), -1, 4, 4)
        world = np.zeros((len(LINKS), len(qpos), 4, 4))
        world[0, :, :3, :3] = quat_to_matrix(qpos[:, 3:7])
        world[0, :, :3, 3], world[0, :, 3, 3] = qpos[:, :3], 1.0
        for joint, parent in enumerate(self.parents):
            np.matmul(world[parent], local[joint], out=world[joint + 1])
        world = world.swapaxes(0, 1)
        return world[..., :3, 3], world[..., :3, :3]

    def grounded(self, qpos: Array) -> Array:
        """(T, 36) rows raised or lowered until the lowest sole corner touches the floor."""
        moved = qpos.copy()
        moved[:, 2] -= sole_corners(*self.link_poses(qpos))[..., 2].min(axis=(1, 2))
        return moved

    def stand(self, at: Pose2 = ORIGIN) -> Array:
        """The standing qpos row, with the pelvis above `at`."""
        return at.move_qpos(self._stand)

    def mount(self, name: str) -> tuple[int, Array]:
        """Which of `LINKS` carries the URDF link `name`, and its (4, 4) pose in that link."""
        joints = ElementTree.parse(self.urdf).findall("joint")
        above = {c.get("link"): joint for joint in joints for c in joint.findall("child")}
        link, pose = name, np.eye(4)
        while link not in LINKS:
            joint = above.pop(link, None)
            if joint is None or joint.get("type") != "fixed":
                raise InputError(f"{quoted(name)} is not a link fixed to the G1's body")
            link, pose = joint.findall("parent")[0].get("link", ""), origin_of(joint) @ pose
        return LINKS.index(link), pose

    def mesh_path(self, filename: str) -> Path:
        """The file behind a mesh's `filename` in the URDF."""
        relative = filename.removeprefix("package://").removeprefix("file://")
        for folder in self.urdf.parents:
            if (folder / relative).is_file():
                return folder / relative
        raise InputError(f"{self.urdf}: mesh {filename} is not in or above the URDF's folder")

    @cached_property
    def leg(self) -> LegDimensions:
        """The legs' dimensions in this URDF."""
        straight = np.r_[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, np.zeros(len(JOINTS))]
        return LegDimensions.of(self.link_poses(straight[None])[0][0])

    @cached_property
    def _stand(self) -> Array:
        return self.grounded(np.r_[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, STAND][None])[0]

    @cached_property
    def _joint_terms(self) -> Array:
        """(29, 3, 16): each joint's transform is [1, sin q, cos q] times these (Rodrigues)."""
        cross = np.zeros((len(JOINTS), 4, 4))
        cross[:, :3, :3] = np.cross(np.eye(3), self.axes[:, None])
        terms = np.stack([np.eye(4) + cross @ cross, cross, -cross @ cross], axis=1)
        return (self.origins[:, None] @ terms).reshape(len(JOINTS), 3, 16)


def sole_corners(positions: Array, rotations: Array) -> Array:
    """World positions (T, 2, 4, 3) of both feet's `SOLE` corners, from link poses."""
    return positions[:, FEET, None] + SOLE @ rotations[:, FEET].swapaxes(-1, -2)


@cache
def stock_urdf() -> Path:
    """Unitree's URDF, as the example-robot-data package installs it."""
    return Path(str(importlib.metadata.distribution("example-robot-data").locate_file(_STOCK_URDF)))


def origin_of(element: ElementTree.Element) -> Array:
    """The (4, 4) transform in a URDF element's <origin>."""
    transform = np.eye(4)
    transform[:3, :3] = quat_to_matrix(euler_to_quat(*_numbers(element, "origin", "rpy", "0 0 0")))
    transform[:3, 3] = _numbers(element, "origin", "xyz", "0 0 0")
    return transform


def _numbers(element: ElementTree.Element, tag: str, key: str, default: str = "") -> Array:
    child = element.find(tag)
    text = default if child is None else child.get(key, default)
    values = np.array(text.split(), dtype=float)
    if not len(values) or not np.isfinite(values).all():
        raise ValueError(f"{element.get('name')} needs a finite <{tag} {key}>")
    return values


@cache
def _read(urdf: Path) -> Robot:
    try:
        found = {joint.get("name"): joint for joint in ElementTree.parse(urdf).findall("joint")}
        missing = [n for n in JOINTS if n not in found or found[n].get("type") != "revolute"]
        if missing:
            raise ValueError(f"not a 29-joint G1: no revolute {', '.join(missing)}")
        joints = [found[name] for name in JOINTS]
        lower, upper, speed, torque = (
            np.concatenate([_numbers(joint, "limit", key) for joint in joints])
            for key in ("lower", "upper", "velocity", "effort")
        )
        mounts = [parent.get("link") for joint in joints for parent in joint.findall("parent")]
        if strangers := [name for name in mounts if name not in LINKS]:
            raise ValueError(f"a G1 joint is mounted on the unknown link {strangers[0]}")
        parents = tuple(LINKS.index(name) for name in mounts)
        origins = np.array([origin_of(joint) for joint in joints])
        axes = np.array([_numbers(joint, "axis", "xyz", "1 0 0") for joint in joints])
    except (OSError, ElementTree.ParseError, ValueError) as error:
        raise InputError(f"cannot use the URDF {urdf}: {error}") from error
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    return Robot(urdf, lower, upper, speed, torque, parents, origins, axes)

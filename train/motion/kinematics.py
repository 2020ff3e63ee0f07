"""The G1's kinematics in torch, so that thousands of windows are made at once on a GPU."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.g1 import SOLE
from motion_gen.core.joints import FPS, JOINTS
from motion_gen.generate.ardy.features import ROTATIONS

from .curves import ANGLES, CONTACTS, HEIGHT, LEGS, YAW, bodies, wrap

ANKLES = 6, 13  # in ARDY's skeleton
_LEG_JOINTS = ANKLES[1] + 1
_BALL = (0.07, 0.0, -0.035)  # m, from the ankle
_OFFSETS = skeleton.OFFSETS @ skeleton.AXES
_MOUNTS = skeleton.AXES.T @ skeleton.from_qpos(np.eye(1, 36, 3))[1][0] @ skeleton.AXES
# For each of the skeleton's hinges, its number among our joints and its axis.
_HINGES = {
    int(joint): (number, 0 if "roll" in name else 2 if "yaw" in name else 1)
    for number, (joint, name) in enumerate(zip(skeleton.HINGES, JOINTS, strict=True))
}
_SOLVER_ROUNDS, _TWIST_M, _LEAST_KNEE_RAD = 4, 0.2, 0.2


def rotation_of(euler: Tensor) -> Tensor:
    """(..., 3, 3) from yaw, roll and pitch."""
    yaw, roll, pitch = euler.unbind(-1)
    return _about(2, yaw) @ _about(0, roll) @ _about(1, pitch)


def euler_of(rotation: Tensor) -> Tensor:
    x, y, z = rotation.unbind(-1)
    yaw, pitch = torch.atan2(-y[..., 0], y[..., 1]), torch.atan2(-x[..., 2], z[..., 2])
    return torch.stack([yaw, y[..., 2].clamp(-1, 1).asin(), pitch], -1)


def links(curves: Tensor, count: int = skeleton.SIZE) -> tuple[Tensor, Tensor]:
    """Positions (..., count, 3) and rotations of the first joints of ARDY's skeleton, ROS axes."""
    offsets, mounts = curves.new_tensor(_OFFSETS), curves.new_tensor(_MOUNTS)
    positions, rotations = [curves[..., :3]], [rotation_of(curves[..., 3:6])]
    for joint in range(1, count):
        parent = skeleton.PARENTS[joint]
        positions.append(positions[parent] + rotations[parent] @ offsets[joint])
        rotations.append(rotations[parent] @ mounts[joint])
        if joint in _HINGES:
            number, axis = _HINGES[joint]
            rotations[-1] = rotations[-1] @ _about(axis, curves[..., ANGLES.start + number])
    return torch.stack(positions, -2), torch.stack(rotations, -3)


def curves_of(pelvis: Tensor, angles: Tensor, contacts: Tensor) -> Tensor:
    """From the pelvis's six values, the joint angles and the contacts."""
    curves = torch.cat([pelvis, pelvis, pelvis, angles, contacts], -1)
    positions, rotations = links(curves, _LEG_JOINTS)
    feet, yaw = rotations[..., ANKLES, :, :], pelvis[..., YAW, None]
    euler = euler_of(feet)
    euler[..., 0] = yaw + wrap(euler[..., 0] - yaw)
    bodies(curves)[..., 1:, :] = torch.cat([positions[..., ANKLES, :] + _to_sole(feet), euler], -1)
    return curves


def solved(curves: Tensor, bounds: Tensor) -> tuple[Tensor, Tensor]:
    """With leg angles that meet the soles, under a pelvis lowered if need be; and the miss, m."""
    curves, soles = curves.clone(), bodies(curves)[..., 1:, :]
    wanted = rotation_of(soles[..., 3:])
    ankles = soles[..., :3] - _to_sole(wanted)
    hinges = torch.arange(1, 7, device=curves.device) + torch.tensor([[0], [7]]).to(curves.device)
    own_axes = torch.eye(3, device=curves.device)[[_HINGES[joint][1] for joint in range(1, 7)]]
    curves[..., LEGS.start + 3 : LEGS.stop : 6].clamp_(min=_LEAST_KNEE_RAD)
    for turn in range(_SOLVER_ROUNDS):
        curves[..., ANGLES] = curves[..., ANGLES].clamp(*bounds)
        positions, rotations = links(curves, _LEG_JOINTS)
        points, frames = positions[..., hinges, :], rotations[..., hinges, :, :]
        miss = ankles - points[..., -1, :]
        if turn == 2:  # what is still missing downward is beyond the legs' reach
            drop = (-miss[..., 2] - 0.002).clamp(0, 0.08).amax(-1)
            curves[..., HEIGHT] -= drop
            miss[..., 2] += drop[..., None]
        twist = torch.linalg.cross(frames[..., -1, :, :], wanted, dim=-2).sum(-1) / 2
        axes = (frames @ own_axes[..., None])[..., 0]
        levers = torch.linalg.cross(axes, points[..., -1:, :] - points)
        columns = torch.cat([levers, _TWIST_M * axes], -1)
        normal = columns @ columns.mT + 1e-4 * torch.eye(6, device=curves.device)
        errors = torch.cat([miss, _TWIST_M * twist], -1)[..., None]
        step = torch.linalg.solve_ex(normal, columns @ errors).result[..., 0]
        step = step * (0.5 / step.abs().amax(-1, keepdim=True)).clamp(max=1)
        curves[..., LEGS] += step.flatten(-2)
    curves[..., ANGLES] = curves[..., ANGLES].clamp(*bounds)
    miss = ankles - links(curves, _LEG_JOINTS)[0][..., ANKLES, :]
    return curves, miss.norm(dim=-1).amax(-1)


def root_features(pelvis: Tensor) -> Tensor:
    """ARDY's first five features, from x, y, z and yaw."""
    x, y, z, yaw = pelvis[..., :4].unbind(-1)
    return torch.stack([y, z, x, yaw.cos(), yaw.sin()], -1)


def features_of(curves: Tensor) -> Tensor:
    """ARDY's 414 features of (N, T, 49) curves."""
    positions, rotations = links(curves)
    joints, columns = positions.roll(-1, -1), rotations[..., 1:].mT.roll(-1, -1)
    velocities = FPS * joints.diff(dim=1, append=2 * joints[:, -1:] - joints[:, -2:][:, :1])
    joints[..., 1:, ::2] -= joints[..., :1, ::2]
    parts = (part.flatten(2) for part in (joints[..., 1:, :], columns, velocities))
    contacts = curves[..., CONTACTS].repeat_interleave(2, -1)
    return torch.cat([root_features(curves), *parts, contacts], -1)


def from_features(features: Tensor) -> Tensor:
    """Curves from the pelvis and the on-axis part of each rotation."""
    y, z = features[..., ROTATIONS].unflatten(-1, (-1, 2, 3)).roll(1, -1).unbind(-2)
    y = normalize(y, dim=-1)
    x = normalize(torch.linalg.cross(y, z), dim=-1)
    world, angles = torch.stack([x, y, torch.linalg.cross(x, y)], -1), []
    for joint, (_, axis) in _HINGES.items():
        mount = world[..., skeleton.PARENTS[joint], :, :] @ features.new_tensor(_MOUNTS[joint])
        local, a, b = mount.mT @ world[..., joint, :, :], (axis + 1) % 3, (axis + 2) % 3
        angles.append(torch.atan2(local[..., b, a], local[..., a, a]))
    pelvis = torch.cat([features[..., :3].roll(1, -1), euler_of(world[..., 0, :, :])], -1)
    contacts = features[..., -4:].unflatten(-1, (2, 2)).amax(-1) > 0.5
    return curves_of(pelvis, torch.stack(angles, -1), contacts.float())


def _about(axis: int, angle: Tensor) -> Tensor:
    rotation, a, b = angle.new_zeros(*angle.shape, 3, 3), (axis + 1) % 3, (axis + 2) % 3
    rotation[..., axis, axis] = 1
    rotation[..., a, a] = rotation[..., b, b] = angle.cos()
    rotation[..., b, a], rotation[..., a, b] = angle.sin(), -angle.sin()
    return rotation


def _to_sole(feet: Tensor) -> Tensor:
    """From each ankle to its sole's x, y and z."""
    lowest = (feet[..., 2, :] @ feet.new_tensor(SOLE).T).amin(-1, keepdim=True)
    return torch.cat([(feet @ feet.new_tensor(_BALL))[..., :2], lowest], -1)

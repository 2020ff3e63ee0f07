"""Positions and Jacobians of many points on the robot, from two Pinocchio calls.

A *configuration* is a qpos row with Pinocchio's quaternion order, xyzw. A *step* has 35 values: the
pelvis's twist in its own frame, then the joints. A *marker* is fixed in a link and has four
coordinates there: 1 and a point, or 0 and a direction.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np
import pinocchio as pin

from motion_gen.core.joints import JOINTS, LINKS, Array
from motion_gen.core.robot import Robot

STEP_WIDTH = 6 + len(JOINTS)
TO_CONFIGURATION = np.r_[0:3, 4, 5, 6, 3, 7:36]
TO_QPOS = np.argsort(TO_CONFIGURATION)

# A twist (v, ω) moves the marker (w, p) at w v + ω × p, which is linear in both.
_TWIST_TO_VELOCITY: Array = np.zeros((4, 3, 6))
_TWIST_TO_VELOCITY[0, :, :3] = np.eye(3)
_TWIST_TO_VELOCITY[1:, :, 3:] = np.cross(np.eye(3), np.eye(3)[:, None]).swapaxes(1, 2)
_TWIST_TO_VELOCITY = _TWIST_TO_VELOCITY.reshape(12, 6)


class Kinematics:
    """The G1's tree in Pinocchio, with a free pelvis."""

    def __init__(self, robot: Robot) -> None:
        self.model, self._thread = pin.Model(), threading.local()
        pelvis = self.model.addJoint(0, pin.JointModelFreeFlyer(), pin.SE3.Identity(), LINKS[0])
        # A total mass of 1, which `link_frames` relies on. Nothing else here reads masses.
        self.model.appendBodyToJoint(pelvis, pin.Inertia.Identity(), pin.SE3.Identity())
        self.moves = np.zeros((len(LINKS), STEP_WIDTH))  # 1 where a step's value moves the link
        self.moves[:, :6] = 1.0
        for j, parent in enumerate(robot.parents):
            hinge = pin.JointModelRevoluteUnaligned(*robot.axes[j])
            self.model.addJoint(parent + 1, hinge, pin.SE3(robot.origins[j]), JOINTS[j])
            self.moves[j + 1] = self.moves[parent]
            self.moves[j + 1, 6 + j] = 1.0

    def workspace(self) -> pin.Data:
        """Pinocchio's scratch data. Each thread has its own, so that threads can share a solver."""
        if not hasattr(self._thread, "data"):
            self._thread.data = self.model.createData()
        return self._thread.data

    def link_frames(self, data: pin.Data, configuration: Array) -> Array:
        """(3, 30 × 4): each link's position and rotation, side by side: [p₀ R₀ p₁ R₁ ...].

        This is forward kinematics, through the one Pinocchio call that returns every link in a
        single array. The centre of mass is Σ (mᵢ pᵢ + Rᵢ mᵢ cᵢ) / M, and the *static regressor* is
        the matrix of its coefficients in mᵢ and mᵢ cᵢ: [p₀ R₀ ...] / M. This model's M is 1.
        Copying the links one by one from `data.oMi` would take as long as the rest of a step.
        """
        return pin.computeStaticRegressor(self.model, data, configuration)

    def jacobian_basis(self, data: pin.Data, configuration: Array) -> Array:
        """(4 × 3, 35): the matrix from which `Markers.jacobians` makes any marker's Jacobian.

        A marker's four world coordinates times this are its Jacobian if every joint moved it.
        `moves` then masks the joints that do not.
        """
        return _TWIST_TO_VELOCITY.dot(pin.computeJointJacobians(self.model, data, configuration))


@cache
def kinematics_of(robot: Robot) -> Kinematics:
    """Built once for each robot."""
    return Kinematics(robot)


class Markers:
    """Points and directions fixed in links: marker k has coordinates `local[k]` in `links[k]`."""

    def __init__(self, kinematics: Kinematics, links: Sequence[int], local: Array) -> None:
        self.links, self.local = np.array(links), local
        picker = np.zeros((len(links), len(LINKS), 4))
        picker[np.arange(len(links)), self.links] = local
        self._picker = picker.reshape(len(links), -1)
        self._moves = np.tile(kinematics.moves[self.links], 3)

    def world(self, frames: Array) -> Array:
        """(K, 3): the markers in the world, from `Kinematics.link_frames`."""
        return self._picker.dot(frames.T)

    def along(self, positions: Array, rotations: Array) -> Array:
        """(T, K, 3): the markers in the world, from `Robot.link_poses`."""
        frames = np.concatenate([positions[:, :, None], rotations.swapaxes(-1, -2)], axis=2)
        return self._picker @ frames.reshape(len(frames), -1, 3)

    def jacobians(self, world: Array, basis: Array) -> Array:
        """(K, 3, 35): how a step moves each marker, from `world` and `jacobian_basis`."""
        rates = np.concatenate((self.local[:, :1], world), axis=1).dot(basis.reshape(4, -1))
        rates *= self._moves
        return rates.reshape(-1, 3, STEP_WIDTH)

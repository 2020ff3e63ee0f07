"""Positions and Jacobians of many points on the robot, from two Pinocchio calls.

A *configuration* is a qpos row with Pinocchio's quaternion order, xyzw. A *step* has 35 values: the
pelvis's twist in its own frame, then the joints. A *marker* is fixed in a link and has four
coordinates there: 1 and a point, or 0 and a direction.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np
import pinocchio as pin

from motion_gen.core.joints import JOINTS, LINKS, Array
from motion_gen.core.robot import Robot

STEP_WIDTH = 6 + len(JOINTS)
TO_CONFIGURATION = np.r_[0:3, 4, 5, 6, 3, 7:36]
TO_QPOS = np.argsort(TO_CONFIGURATION)

# A twist (v, ω) moves the marker (w, p) at w v + ω × p, which is linear in both.
_FLOW: Array = np.zeros((4, 3, 6))
_FLOW[0, :, :3] = np.eye(3)
_FLOW[1:, :, 3:] = np.cross(np.eye(3), np.eye(3)[:, None]).swapaxes(1, 2)
_FLOW = _FLOW.reshape(12, 6)


class Kinematics:
    """The G1's tree in Pinocchio, with a free pelvis."""

    def __init__(self, robot: Robot) -> None:
        self.model, self._thread = pin.Model(), threading.local()
        pelvis = self.model.addJoint(0, pin.JointModelFreeFlyer(), pin.SE3.Identity(), LINKS[0])
        self.model.appendBodyToJoint(pelvis, pin.Inertia.Identity(), pin.SE3.Identity())
        self.moves = np.zeros((len(LINKS), STEP_WIDTH))  # 1 where a step's value moves the link
        self.moves[:, :6] = 1.0
        for j, parent in enumerate(robot.parents):
            hinge = pin.JointModelRevoluteUnaligned(*robot.axes[j])
            self.model.addJoint(parent + 1, hinge, pin.SE3(robot.origins[j]), JOINTS[j])
            self.moves[j + 1] = self.moves[parent]
            self.moves[j + 1, 6 + j] = 1.0

    def workspace(self) -> pin.Data:
        """The calling thread's own."""
        if not hasattr(self._thread, "data"):
            self._thread.data = self.model.createData()
        return self._thread.data

    def frames(self, data: pin.Data, configuration: Array) -> Array:
        """(3, 30 × 4): each link's position and rotation, side by side.

        That is the static regressor of a model whose mass is 1. Reading the links one by one from
        `data.oMi` would take as long as the rest of a step.
        """
        return pin.computeStaticRegressor(self.model, data, configuration)

    def flow(self, data: pin.Data, configuration: Array) -> Array:
        """(4 × 3, 35): times a marker's world coordinates, its Jacobian if every joint moved it."""
        return _FLOW.dot(pin.computeJointJacobians(self.model, data, configuration))


class Markers:
    """A fixed list of markers."""

    def __init__(self, kinematics: Kinematics, links: Sequence[int], local: Array) -> None:
        self.links, self.local = np.array(links), local
        picker = np.zeros((len(links), len(LINKS), 4))
        picker[np.arange(len(links)), self.links] = local
        self._picker = picker.reshape(len(links), -1)
        self._moves = np.tile(kinematics.moves[self.links], 3)

    def world(self, frames: Array) -> Array:
        """(K, 3) from `Kinematics.frames`."""
        return self._picker.dot(frames.T)

    def along(self, positions: Array, rotations: Array) -> Array:
        """(T, K, 3) from link poses."""
        frames = np.concatenate([positions[:, :, None], rotations.swapaxes(-1, -2)], axis=2)
        return self._picker @ frames.reshape(len(frames), -1, 3)

    def jacobians(self, world: Array, flow: Array) -> Array:
        """(K, 3, 35): how a step moves each marker."""
        rates = np.concatenate((self.local[:, :1], world), axis=1).dot(flow.reshape(4, -1))
        rates *= self._moves
        return rates.reshape(-1, 3, STEP_WIDTH)

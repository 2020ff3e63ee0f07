"""What the solver tries to match, and what gives way first."""

from __future__ import annotations

import numpy as np

from motion_gen.core.g1 import FOOT_OUTLINE
from motion_gen.core.joints import FEET, HANDS, LINKS, PELVIS, SIDES, TORSO, Array
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules

from .kinematics import Kinematics, Markers

KNEES = [LINKS.index(f"{side}_knee_link") for side in SIDES]
ELBOWS = [LINKS.index(f"{side}_elbow_link") for side in SIDES]

# Links, with the cost of an error in position (per m²) and in rotation (per rad²).
TASKS = (
    (HANDS, 6.0, 0.1),
    (FEET, 100.0, 2.0),
    ([PELVIS], 60.0, 4.0),
    ([TORSO], 0.1, 1.0),
    (ELBOWS, 2.0, 0.0),
    (KNEES, 0.3, 0.0),
)
POSTURE = 0.005  # per rad² from the source's joint angles
DAMPING = 0.02  # per rad² by which a frame's change differs from the source's
_PLANTED = (5000.0, 5000.0, 1000.0)  # per m² in x, y and z, of a sole corner on the floor
_INSISTED = (2000.0, 2.0)  # as in TASKS
_TOUCH_M = 0.01  # a corner's share of `_PLANTED` falls off over this height


class Tasks:
    """The markers: hands and feet first, then the other tasks, then what must stay above ground."""

    ENDS = slice(0, 4)

    def __init__(self, robot: Robot, kinematics: Kinematics) -> None:
        origin, *axes = np.eye(4)
        rows = [(link, origin, cost, _INSISTED[0]) for links, cost, _ in TASKS for link in links]
        for links, _, cost in TASKS:  # a turn of θ moves three axes by 2 θ² in all
            rows += [(link, a, cost / 2, _INSISTED[1] / 2) for link in links for a in axes if cost]
        self.corners = slice(len(rows), len(rows) + 2 * len(FOOT_OUTLINE))
        self.wanted = slice(0, self.corners.stop)
        self.above_floor = slice(len(rows), None)
        bumpers = [(foot, corner, 0.0) for foot in FEET for corner in FOOT_OUTLINE]
        for shape in capsules(robot):
            if shape.link in HANDS + KNEES:
                bumpers += [(shape.link, end, shape.radius) for end in (shape.start, shape.end)]
        rows += [(link, np.r_[1.0, point], 0.0, 0.0) for link, point, _ in bumpers]
        self.least_heights = np.array([radius for _, _, radius in bumpers])
        carriers, local, self._costs, self._insisted = (
            np.array(c) for c in zip(*rows, strict=True)
        )
        self.markers = Markers(kinematics, list(carriers), local)

    def goals(self, poses: Poses) -> tuple[Array, Array]:
        """The `wanted` markers' targets (T, K, 3), and the roots of their costs (T, 3 K)."""
        targets = self.markers.along(poses.positions, poses.rotations)
        insistence = poses.insistence[:, self.markers.links]
        costs = self._costs ** (1 - insistence) * self._insisted**insistence
        costs = costs[:, :, None].repeat(3, axis=2)
        touch = np.exp(-targets[:, self.corners, 2:].clip(0) / _TOUCH_M)
        planted = poses.contacts.repeat(len(FOOT_OUTLINE), axis=1)[:, :, None]
        costs[:, self.corners] = planted * touch * _PLANTED
        return targets[:, self.wanted], np.sqrt(costs[:, self.wanted]).reshape(len(poses), -1)

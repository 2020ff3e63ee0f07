"""Link tasks: which links the solver moves towards their wanted poses, and at what cost.

A link with position error e (m) and rotation error θ (rad) costs

    position_cost ‖e‖² + rotation_cost θ²

A rotation is tracked through the link's three axes: a turn of θ moves them by 2 θ² in all (squared
distances, for small θ). So every task is a set of markers, and all are linearised at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motion_gen.core.g1 import FOOT_OUTLINE
from motion_gen.core.joints import FEET, HANDS, LINKS, PELVIS, SIDES, TORSO, Array
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules

from .kinematics import Kinematics, Markers

KNEES = [LINKS.index(f"{side}_knee_link") for side in SIDES]
ELBOWS = [LINKS.index(f"{side}_elbow_link") for side in SIDES]


class LinkGoal(NamedTuple):
    """Where one link should be, in the world."""

    position: Array  # (3,), m
    rotation: Array | None = None  # (3, 3); None: any


class LinkTask(NamedTuple):
    """Moves some links towards their wanted poses."""

    links: Sequence[int]
    position_cost: float  # per m²
    rotation_cost: float = 0.0  # per rad²


HAND_TASK = LinkTask(HANDS, position_cost=6.0, rotation_cost=0.1)
FOOT_TASK = LinkTask(FEET, position_cost=100.0, rotation_cost=2.0)
PELVIS_TASK = LinkTask([PELVIS], position_cost=60.0, rotation_cost=4.0)
TORSO_TASK = LinkTask([TORSO], position_cost=0.1, rotation_cost=1.0)
ELBOW_TASK = LinkTask(ELBOWS, position_cost=2.0)
KNEE_TASK = LinkTask(KNEES, position_cost=0.3)
TRACKING_TASKS = (HAND_TASK, FOOT_TASK, PELVIS_TASK, TORSO_TASK, ELBOW_TASK, KNEE_TASK)

POSTURE = 0.005  # per rad² from the source's joint angles
DAMPING = 0.02  # per rad² by which a frame's change differs from the source's
# What a task's costs rise to where `Poses.insistence` is 1.
_INSISTED_POSITION_COST, _INSISTED_ROTATION_COST = 2000.0, 2.0
_CONTACT_COSTS = (5000.0, 5000.0, 1000.0)  # per m² in x, y and z, of a planted foot's corner
_CONTACT_WEIGHTS = np.sqrt(_CONTACT_COSTS)
_CONTACT_FADE_M = 0.01  # that cost falls off with the corner's height, by 1/e over this


class _Marker(NamedTuple):
    link: int
    local: Array  # (4,): see `kinematics`
    cost: float = 0.0
    insisted_cost: float = 0.0


class TaskMarkers:
    """The markers of some link tasks, of the feet's corners, and of what may hit the floor.

    They come in that order, and the corners count both as `tracked` and as `above_floor`.
    """

    ENDS = slice(0, 4)  # with `TRACKING_TASKS`, the origins of the hands and feet

    def __init__(self, robot: Robot, kinematics: Kinematics, tasks: Sequence[LinkTask]) -> None:
        origin, *axes = np.eye(4)
        rows = [
            _Marker(link, origin, task.position_cost, _INSISTED_POSITION_COST)
            for task in tasks
            for link in task.links
        ]
        rows += [
            _Marker(link, axis, task.rotation_cost / 2, _INSISTED_ROTATION_COST / 2)
            for task in tasks
            if task.rotation_cost
            for link in task.links
            for axis in axes
        ]
        self._corners = slice(len(rows), len(rows) + 2 * len(FOOT_OUTLINE))
        self.tracked = slice(0, self._corners.stop)
        self.above_floor = slice(len(rows), None)
        balls = [(foot, corner, 0.0) for foot in FEET for corner in FOOT_OUTLINE]
        for shape in capsules(robot):
            if shape.link in HANDS + KNEES:
                balls += [(shape.link, end, shape.radius) for end in (shape.start, shape.end)]
        rows += [_Marker(link, np.r_[1.0, centre]) for link, centre, _ in balls]
        self.least_heights = np.array([radius for _, _, radius in balls])  # m
        self._costs = np.array([row.cost for row in rows])
        self._insisted_costs = np.array([row.insisted_cost for row in rows])
        local = np.array([row.local for row in rows])
        self.markers = Markers(kinematics, [row.link for row in rows], local)

    def along(self, poses: Poses) -> tuple[Array, Array]:
        """The `tracked` markers' targets (T, K, 3) and weights (T, 3 K), to follow `poses`."""
        targets = self.markers.along(poses.positions, poses.rotations)
        weights = np.empty(targets.shape)
        weights[:] = np.sqrt(self._costs)[:, None]
        if poses.insistence.any():
            insistence = poses.insistence[:, self.markers.links, None] / 2
            costs, insisted = self._costs[:, None], self._insisted_costs[:, None]
            weights[:] = costs ** (0.5 - insistence) * insisted**insistence
        touch = np.exp(np.maximum(targets[:, self._corners, 2:], 0.0) / (-2 * _CONTACT_FADE_M))
        planted = poses.contacts.repeat(len(FOOT_OUTLINE), axis=1)[:, :, None]
        weights[:, self._corners] = planted * touch * _CONTACT_WEIGHTS
        return targets[:, self.tracked], weights[:, self.tracked].reshape(len(poses), -1)

    def at(self, goals: dict[int, LinkGoal]) -> tuple[Array, Array]:
        """Targets (K, 3) and weights (3 K,) for goals by link. All else has no weight."""
        positions, rotations = np.zeros((1, len(LINKS), 3)), np.zeros((1, len(LINKS), 3, 3))
        has_goal = np.zeros((len(LINKS), 2))  # for the axes, and for the origin
        for link, goal in goals.items():
            positions[0, link], has_goal[link] = goal.position, (goal.rotation is not None, True)
            if goal.rotation is not None:
                rotations[0, link] = goal.rotation
        costs = self._costs * has_goal[self.markers.links, self.markers.local[:, 0].astype(int)]
        targets = self.markers.along(positions, rotations)[0]
        return targets[self.tracked], np.sqrt(costs[self.tracked]).repeat(3)

"""What there is to see, gathered from the public topics: the robot, its plan and its fence."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import JointState

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError
from motion_gen.core.g1 import SOLE
from motion_gen.core.joints import FEET, FPS, JOINTS, Array
from motion_gen.core.localization import ODOMETRY_STALE_S
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.robot import Robot
from motion_gen.formats.meshes import visual_meshes

from .. import messages
from ..odometry import OdometryReader
from ..running import LATCHED, SENSED

_OUTLINE = [0, 2, 3, 1]  # SOLE's corners, in order round the foot
_STEP_M = 0.03  # a foot that lands nearer than this to where it was has not stepped


class View:
    """Everything is in odometry's frame. Any thread may read it."""

    def __init__(self, node: Node, robot: Robot, odom_link: str = "") -> None:
        self.robot, self._reader = robot, OdometryReader(robot, odom_link)
        self.status: Any = None
        self._offset = ORIGIN
        self._heard: dict[str, tuple[float, Any]] = {}
        for kind, topic, is_usable in (
            (msg.Held, "held", _can_be_drawn),
            (Odometry, "odom", lambda _: True),
            (JointState, "joint_states", _has_all_joints),
        ):
            node.create_subscription(kind, topic, self._keeper(topic, is_usable), SENSED)
        node.create_subscription(msg.Status, "status", self._on_status, LATCHED)

    @property
    def frame(self) -> str:
        odometry = self._heard.get("odom")
        return (odometry and odometry[1].header.frame_id) or "odom"

    @property
    def has_joint_states(self) -> bool:
        """Whether `body` gives the robot's joints as they are now, and not just the plan's."""
        return self._fresh("joint_states") is not None

    def body(self) -> Array | None:
        """The qpos as measured, on the floor; the plan supplies whatever is not measured."""
        ahead, joints, odometry = self.ahead(), self._fresh("joint_states"), self._fresh("odom")
        state = joints and messages.state_of(joints, 0.0)
        if not (ahead or state):
            return None
        qpos = ahead.qpos[0].copy() if ahead else self.robot.stand()
        if state and np.isfinite(state.joints).all():
            qpos[7:] = state.joints
        if odometry:
            with contextlib.suppress(InputError):  # the planner says why
                qpos[:7] = self._reader.pelvis(odometry, qpos[7:])
        return self.robot.grounded(qpos[None])[0]

    def ahead(self) -> Motion | None:
        """What the guard holds, from now to the closing stand."""
        if "held" not in self._heard:
            return None
        heard_s, held = self._heard["held"]
        now = math.floor(held.now + (time.monotonic() - heard_s) * FPS)
        return messages.trajectory_of(held.trajectory).since(now).motion.moved(self._offset)

    def fence(self) -> Array:
        """(4, 2) corners, m; none without a fence."""
        held = self._heard.get("held")
        return np.reshape(held[1].fence if held else [], (-1, 2))

    def _keeper(self, topic: str, is_usable: Callable[[Any], bool]) -> Any:
        def keep(message: Any) -> None:
            if is_usable(message):
                self._heard[topic] = time.monotonic(), message

        return keep

    def _fresh(self, topic: str) -> Any:
        heard_s, message = self._heard.get(topic, (-math.inf, None))
        return message if time.monotonic() - heard_s <= ODOMETRY_STALE_S else None

    def _on_status(self, status: Any) -> None:
        self.status = status
        if status.model and np.isfinite(status.reference).all():
            self._offset = Pose2(*map(float, status.reference))


def _can_be_drawn(held: Any) -> bool:
    qpos = messages.trajectory_of(held.trajectory).motion.qpos
    is_whole = len(qpos) > 0 and len(held.fence) in (0, 8)
    return is_whole and all(np.isfinite(numbers).all() for numbers in (qpos, held.fence, held.now))


def _has_all_joints(state: JointState) -> bool:
    """A hand's driver may publish on the same topic."""
    return len(state.name) >= len(JOINTS)


def link_parts(robot: Robot) -> Iterator[tuple[int, Array, Array]]:
    """For each link and colour: the link, RGB from 0 to 1, and (N, 3, 3) triangles in its frame."""
    meshes = visual_meshes(robot)
    for link in np.unique(meshes.links):
        corners, colours = (part[meshes.links == link] for part in (meshes.corners, meshes.colours))
        for colour in np.unique(colours, axis=0):
            yield int(link), colour, corners[(colours == colour).all(axis=1)]


def footprints(motion: Motion, robot: Robot) -> Array:
    """(N, 4, 2): the outline of each sole where it is going to land, m."""
    frames, sides = np.nonzero(motion.contacts[1:] & ~motion.contacts[:-1])
    positions, rotations = robot.link_poses(motion.qpos[np.r_[0, frames + 1]])
    places, prints = list(positions[0, FEET, :2]), []
    for row, side in enumerate(sides, 1):
        place = positions[row, FEET[side], :2]
        if np.linalg.norm(place - places[side]) > _STEP_M:
            places[side] = place
            prints.append(place + SOLE[_OUTLINE] @ rotations[row, FEET[side], :2].T)
    return np.reshape(prints, (-1, 4, 2))


def floor_lines(points: Array, closed: bool = False, height_m: float = 0.01) -> Array:
    """(N, 2, 3) segments just above the floor, along each line of (..., corners, 2) points."""
    ends = np.stack([points, np.roll(points, -1, axis=-2)], axis=-2)
    ends = (ends if closed else ends[..., :-1, :, :]).reshape(-1, 2, 2)
    return np.concatenate([ends, np.full((len(ends), 2, 1), height_m)], axis=-1)

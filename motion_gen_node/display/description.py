"""The robot as RViz's own RobotModel wants it: a URDF that finds its meshes, and link frames."""

from __future__ import annotations

from xml.etree import ElementTree

import numpy as np
from geometry_msgs.msg import TransformStamped
from scipy.spatial.transform import Rotation

from motion_gen.core.joints import JOINTS, Array
from motion_gen.core.robot import Robot, origin_of
from motion_gen.core.rotations import matrix_to_quat

from ..transforms import transform_message


class Description:
    """Joints beyond the robot's 29, such as fingers, stay at zero."""

    def __init__(self, robot: Robot) -> None:
        self._robot, urdf = robot, ElementTree.parse(robot.urdf).getroot()
        for mesh in urdf.iter("mesh"):
            mesh.set("filename", robot.mesh_path(mesh.get("filename", "")).as_uri())
        self.urdf = ElementTree.tostring(urdf, encoding="unicode")
        joints = {joint.get("name"): joint for joint in urdf.findall("joint")}
        moving = [joints.pop(name) for name in JOINTS]
        self._moving = [_links_of(joint) for joint in moving]
        self._origins = np.array([origin_of(joint) for joint in moving])
        self.fixed_transforms = [
            _at_origin(joint) for joint in joints.values() if joint.get("type") != "floating"
        ]

    def moving_transforms(self, joints: Array) -> list[TransformStamped]:
        """From each of the 29 joints' parent link to its child."""
        turns = Rotation.from_rotvec(self._robot.axes * joints[:, None]).as_matrix()
        quats = matrix_to_quat(self._origins[:, :3, :3] @ turns)
        return [
            transform_message(*links, origin[:3, 3], quat)
            for links, origin, quat in zip(self._moving, self._origins, quats, strict=True)
        ]


def _links_of(joint: ElementTree.Element) -> tuple[str, str]:
    links = {element.tag: element.get("link", "") for element in joint}
    return links["parent"], links["child"]


def _at_origin(joint: ElementTree.Element) -> TransformStamped:
    origin = origin_of(joint)
    return transform_message(*_links_of(joint), origin[:3, 3], matrix_to_quat(origin[:3, :3]))

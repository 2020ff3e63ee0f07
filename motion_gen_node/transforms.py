"""Publishes on tf. ROS's PyPI wheels have no tf2_msgs, and with them nothing is published."""

from __future__ import annotations

import importlib.util
from typing import Any

from geometry_msgs.msg import Quaternion, Transform, TransformStamped, Vector3
from rclpy.node import Node

from motion_gen.core.joints import Array

from .running import LATCHED


class Broadcaster:
    def __init__(self, node: Node, is_static: bool = False) -> None:
        self._publisher: Any = None
        if importlib.util.find_spec("tf2_msgs"):
            from tf2_msgs.msg import TFMessage

            topic, quality = ("/tf_static", LATCHED) if is_static else ("/tf", 100)
            self._publisher = node.create_publisher(TFMessage, topic, quality)

    def is_heard(self) -> bool:
        return bool(self._publisher and self._publisher.get_subscription_count())

    def send(self, transforms: list[TransformStamped], stamp: Any) -> None:
        if self._publisher:
            for transform in transforms:
                transform.header.stamp = stamp
            self._publisher.publish(self._publisher.msg_type(transforms=transforms))


def transform_message(parent: str, child: str, position: Array, quat: Array) -> TransformStamped:
    """`position` in metres and `quat` as wxyz: of the child, in the parent's frame."""
    (x, y, z), (w, i, j, k) = position.tolist(), quat.tolist()
    transform = Transform(
        translation=Vector3(x=x, y=y, z=z), rotation=Quaternion(w=w, x=i, y=j, z=k)
    )
    message = TransformStamped(child_frame_id=child, transform=transform)
    message.header.frame_id = parent
    return message

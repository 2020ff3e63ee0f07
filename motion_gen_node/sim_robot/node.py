"""`sim_robot_node`: a G1 under physics, in real time, that follows the guard like a real one."""

from __future__ import annotations

import gc
import math
import time
from typing import Any

import numpy as np
from geometry_msgs.msg import Vector3
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Imu, JointState

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.joints import FPS
from motion_gen.core.rotations import quat_to_matrix
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.sim.trackers.tracker import CONTROL_HZ

from .. import messages
from ..running import NEWEST, ConfiguredNode, run
from ..settings import SimRobotSettings
from ..transforms import Broadcaster, transform_message
from .box_topics import BoxTopics

_LONGEST_STALL_S = 1.0  # time beyond this is dropped, not caught up
_LONGEST_EXIT_S = 4.0


class SimRobotNode(ConfiguredNode):
    def __init__(self) -> None:
        super().__init__("sim_robot")
        settings = self.configure(SimRobotSettings)
        conditions = Conditions(settings.delay, settings.payload, settings.friction)
        self._robot = SimulatedRobot(settings.robot(), settings.tracker or None, conditions)
        self._plant = self._stand_in(settings) or self._robot
        self._odometry = self.create_publisher(Odometry, "odom", 10)
        self._frames = Broadcaster(self)
        base = transform_message("pelvis", "base_link", np.zeros(3), np.array([1.0, 0, 0, 0]))
        Broadcaster(self, is_static=True).send([base], self.get_clock().now().to_msg())  # for Nav2
        self._joints = self._imu = None  # with a bridge, the guard reports them
        if self._plant is self._robot:
            self._joints = self.create_publisher(JointState, "joint_states", 10)
            self._imu = self.create_publisher(Imu, "imu", 10)
            self.create_subscription(msg.Held, "reference", self._on_reference, NEWEST)
        self._box = BoxTopics(self, self._robot, settings.box) if settings.box else None
        self._simulated_time = self.get_parameter("use_sim_time").value
        self._advanced_s, self._fallen = self._now_s(), False
        self._exit_s = math.inf
        self.create_timer(1 / CONTROL_HZ, self._on_tick)
        gc.freeze()

    def wind_down(self) -> bool:
        """Like a real robot, it outlives the guard for as long as it takes to stand."""
        self._exit_s = min(self._exit_s, time.monotonic() + _LONGEST_EXIT_S)
        return bool(abs(self._robot.qvel).max() < 0.5) or time.monotonic() > self._exit_s

    def _stand_in(self, settings: SimRobotSettings) -> Any:
        if settings.controller == "sonic":
            from motion_gen.sim.stand_ins.sonic import SonicStandIn

            return SonicStandIn(self._robot, settings.robot(), settings.sonic)
        if settings.controller == "unitree":
            from motion_gen.sim.stand_ins.unitree import UnitreeStandIn

            from .unitree_topics import UnitreeTopics

            stand_in = UnitreeStandIn(self._robot, settings.robot())
            return UnitreeTopics(self, stand_in, settings.unitree)
        return None

    def _now_s(self) -> float:
        return (
            self.get_clock().now().nanoseconds / 1e9 if self._simulated_time else time.monotonic()
        )

    def _advance(self) -> None:
        before, self._advanced_s = self._advanced_s, self._now_s()
        self._plant.advance(min(max(self._advanced_s - before, 0.0), _LONGEST_STALL_S))

    def _on_reference(self, message: Any) -> None:
        age_s = self.get_clock().now().nanoseconds / 1e9 - messages.seconds_of(message.stamp)
        age_s = age_s if 0 <= age_s < _LONGEST_STALL_S else 0.0
        behind_s = self._now_s() - self._advanced_s
        now = message.now + (age_s - behind_s) * FPS
        self._robot.receive(messages.trajectory_of(message.trajectory), now)

    def _on_tick(self) -> None:
        stamp_ns = self.get_clock().now().nanoseconds
        self._advance()
        qpos, qvel = self._robot.qpos, self._robot.qvel
        odometry = Odometry(child_frame_id="pelvis")
        odometry.header.stamp, odometry.header.frame_id = messages.time_message(stamp_ns), "odom"
        odometry.pose.pose = messages.pose_message(qpos[:3], qpos[3:7])
        twist = odometry.twist.twist
        twist.linear, twist.angular = (
            Vector3(x=x, y=y, z=z)
            for x, y, z in ((qvel[:3] @ quat_to_matrix(qpos[3:7])).tolist(), qvel[3:6].tolist())
        )
        self._odometry.publish(odometry)
        if self._box:
            self._box.update(odometry.header)
        pelvis = transform_message("odom", "pelvis", qpos[:3], qpos[3:7])
        self._frames.send([pelvis], odometry.header.stamp)
        if self._joints and self._imu:
            imu = Imu(orientation=odometry.pose.pose.orientation, angular_velocity=twist.angular)
            imu.header.stamp, imu.header.frame_id = odometry.header.stamp, "pelvis"
            imu.linear_acceleration_covariance[0] = -1.0  # ROS's mark for "not measured"
            self._imu.publish(imu)
            self._joints.publish(messages.joint_state(qpos[7:], qvel[6:], stamp_ns))
        if self._robot.fallen and not self._fallen:
            self._fallen = True
            self.get_logger().error("the simulated robot has fallen; restart it")


def main() -> None:
    run(SimRobotNode)

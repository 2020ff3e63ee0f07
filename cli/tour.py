"""The demo's tour: commands sent over ROS topics, and judged by what the simulated robot did."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import JointState

from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, HANDS, TORSO, Array
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.node import messages
from motion_gen.node.client import Client
from motion_gen.stream.goal import ARRIVED_M, ARRIVED_RAD

_RESPONSE_RAD = 0.05  # a joint that has moved this far has responded
_UPRIGHT_M = 0.6


class Observer:
    """Keeps what `odom` and `joint_states` say."""

    def __init__(self, client: Client) -> None:
        self.times_s: list[float] = []
        self.rows: list[Array] = []
        self._pelvis: Array | None = None
        client.node.create_subscription(Odometry, "odom", self._on_odometry, 50)
        client.node.create_subscription(JointState, "joint_states", self._on_joints, 50)

    def pose(self) -> Pose2:
        return Pose2.of(self.rows[-1])

    def since(self, time_s: float) -> tuple[Array, Array]:
        """Times from then, and qpos rows."""
        times = np.array(self.times_s[: len(self.rows)]) - time_s
        return times[times >= 0], np.array(self.rows[: len(times)])[times >= 0]

    def response_s(self, time_s: float) -> float:
        times, rows = self.since(time_s)
        moved = np.abs(rows[:, 7:] - rows[0, 7:]).max(axis=1) > _RESPONSE_RAD
        return float(times[moved.argmax()]) if moved.any() else math.nan

    def motion(self, robot: Robot, time_s: float) -> Motion:
        times, rows = self.since(time_s)
        frames = np.interp(np.arange(0, times[-1], 1 / FPS), times, np.arange(len(times)))
        return Motion.from_qpos(rows, robot).at(frames)

    def _on_odometry(self, message: Odometry) -> None:
        pose = message.pose.pose
        self._pelvis = np.r_[messages.position_of(pose, "odom"), messages.quat_of(pose, "odom")]

    def _on_joints(self, message: JointState) -> None:
        if self._pelvis is not None:
            self.times_s.append(time.monotonic())
            self.rows.append(np.r_[self._pelvis, message.position])


@dataclass(frozen=True)
class Leg:
    asked: str
    happened: str
    passed: bool
    began_s: float
    planned_s: float  # from the command to the guard's acceptance of a plan
    responded_s: float  # and to the robot's moving


class Tour:
    def __init__(self, client: Client, observer: Observer, robot: Robot) -> None:
        self._client, self._observer, self._robot = client, observer, robot
        self._began_s, self._from, self._commands = 0.0, Pose2(), 0

    def legs(self) -> Iterator[Leg]:
        yield self._leg('text_command "walk forward for 3 seconds"', self._walk)
        yield self._leg("goal_pose (2.5 m, 1.5 m, 90°)", self._seek)
        yield self._leg("cmd_vel 0.4 m/s, 0.5 rad/s; then silence", self._drive)
        if any("wave" in action for action in self._client.status.actions):
            yield self._leg('text_command "wave your left hand"', self._wave)
            yield self._leg('text_command "take a bow"', self._bow)
            yield self._leg('text_command "dance for 4 seconds"', self._dance)
        yield self._leg('text_command "make me a sandwich"', self._refuse)

    def _leg(self, asked: str, act: Callable[[], tuple[str, bool]]) -> Leg:
        client, observer = self._client, self._observer
        self._began_s, self._from = time.monotonic(), observer.pose()
        self._commands, plans = client.status.commands, client.status.plans_accepted
        happened, passed = act()
        time.sleep(0.6)
        if observer.rows[-1][2] < _UPRIGHT_M or client.status.state != "standing":
            happened, passed = f"{happened}; it did not end standing", False
        planned_s = client.status.latency if client.status.plans_accepted > plans else math.nan
        return Leg(
            asked, happened, passed, self._began_s, planned_s, observer.response_s(self._began_s)
        )

    def _finish(self, timeout_s: float = 20.0) -> Pose2:
        """Wait for the command to end. Returns how far the robot went."""

        def ended() -> bool:
            status = self._client.status
            return (
                status.commands > self._commands
                and not status.action
                and status.state == "standing"
            )

        self._client.wait_for(ended, timeout_s)
        return self._from.to(self._observer.pose())

    def _walk(self) -> tuple[str, bool]:
        self._client.say("walk forward for 3 seconds")
        went = self._finish()
        return f"walked {went.x:.2f} m and stood", went.x > 0.7

    def _seek(self) -> tuple[str, bool]:
        goal = Pose2(2.5, 1.5, math.pi / 2)
        self._client.go_to(goal, "odom")
        self._finish(60.0)
        miss = self._observer.pose().to(goal)
        said = f"ended {miss.distance:.2f} m and {math.degrees(abs(miss.yaw)):.0f}° from it"
        return said, miss.distance <= ARRIVED_M and abs(miss.yaw) <= ARRIVED_RAD

    def _drive(self) -> tuple[str, bool]:
        for _ in range(40):
            self._client.drive(Velocity(0.4, 0.0, 0.5))
            silent_s = time.monotonic()
            time.sleep(0.1)
        went, stood_s = self._finish(), time.monotonic() - silent_s
        arc = f"went {went.distance:.2f} m, turned {math.degrees(went.yaw):.0f}°"
        return (
            f"{arc}, stood {stood_s:.1f} s after",
            went.distance > 0.6 and went.yaw > 0.8 and stood_s < 4,
        )

    def _wave(self) -> tuple[str, bool]:
        self._client.say("wave your left hand")
        self._finish()
        positions = self._robot.link_poses(self._observer.since(self._began_s)[1])[0]
        left, right = positions[:, HANDS, 2].max(axis=0)
        return (
            f"left hand up to {left:.2f} m, right {right:.2f} m",
            left > 1.0 and left > right + 0.2,
        )

    def _bow(self) -> tuple[str, bool]:
        self._client.say("take a bow")
        self._finish()
        rotations = self._robot.link_poses(self._observer.since(self._began_s)[1])[1]
        degrees = math.degrees(math.acos(rotations[:, TORSO, 2, 2].min()))
        return f"bowed {degrees:.0f}° and stood", degrees > 20

    def _dance(self) -> tuple[str, bool]:
        self._client.say("dance for 4 seconds")
        went = self._finish()
        hands = self._robot.link_poses(self._observer.since(self._began_s)[1])[0][:, HANDS]
        swept = np.ptp(hands[..., 2], axis=0).max()
        return (
            f"a hand swept {swept:.2f} m; it ended {went.distance:.2f} m away",
            swept > 0.3 and went.distance < 1.0,
        )

    def _refuse(self) -> tuple[str, bool]:
        self._client.say("make me a sandwich")
        went, status = self._finish(), self._client.status
        return (
            f"{status.outcome}: {status.reason[:90]}",
            status.outcome == "refused" and went.distance < 0.1,
        )

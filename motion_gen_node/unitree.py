"""Reads and writes Unitree's ROS topics."""

from __future__ import annotations

import json
import random
from collections import deque
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from rclpy.subscription import Subscription

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.unitree.messages import (
    MOTOR_SLOTS,
    SET_VELOCITY,
    ArmCommand,
    Reply,
    low_cmd_crc,
    motor_table,
)
from motion_gen.bridge.unitree.monitor import RobotMonitor
from motion_gen.core.errors import InputError
from motion_gen.core.joints import FPS, UPPER_BODY
from motion_gen.core.state import RobotState

_FAST_QUEUE = 256  # half a second of a 500 Hz topic
# Where the remote's buttons lie in a serialised LowState, and the checksum in a LowCmd.
_BUTTON_BYTES, _CRC_BYTES = slice(-58, -56), slice(-4, None)
_OURS_REMEMBERED = 256
_MODES = [int(slot in UPPER_BODY) for slot in range(MOTOR_SLOTS)]


def unitree_types() -> tuple[Any, Any]:
    """The modules `unitree_hg.msg` and `unitree_api.msg`."""
    try:
        from unitree_api import msg as api
        from unitree_hg import msg as hg
    except ImportError as error:
        raise InputError(
            f"Unitree's ROS messages are not installed ({error}): build unitree_hg and unitree_api "
            "from github.com/unitreerobotics/unitree_ros2 and source that workspace"
        ) from error
    return hg, api


class RosUnitreeClient:
    """A `UnitreeClient` on ROS. Nothing spins its node: messages are taken once a tick.

    Decoding a 500 Hz topic in Python would take half a core, so those are taken as bytes.
    `watch_lowcmd` looks for a second program beside SONIC that commands the motors.
    """

    def __init__(self, node: Node, settings: UnitreeSettings, watch_lowcmd: bool = False) -> None:
        self._hg, self._api = hg, api = unitree_types()
        self._settings, self._guard = settings, node
        self._node = Node(
            f"{node.get_name()}_unitree",
            namespace=node.get_namespace(),
            context=node.context,
            use_global_arguments=False,
            start_parameter_services=False,
        )
        self._lowstate = self._subscribe(hg.LowState, "lowstate", _FAST_QUEUE)
        self._lowcmd = self._subscribe(hg.LowCmd, "lowcmd", _FAST_QUEUE) if watch_lowcmd else None
        self._battery = self._subscribe(hg.BmsState, "lf/bmsstate", 1)
        self._arms_heard = self._subscribe(hg.LowCmd, "arm_sdk", 4)
        self._requests_heard = self._subscribe(api.Request, f"api/{settings.service}/request", 16)
        self._responses = self._subscribe(api.Response, f"api/{settings.service}/response", 16)
        self._arms_out: Any = None
        self._requests_out: Any = None
        self._halfway: ArmCommand | None = None
        self._timer = node.create_timer(0.5 / FPS, self._send_halfway)
        self._timer.cancel()
        self._low_cmd = hg.LowCmd()
        self._our_crcs: deque[int] = deque(maxlen=_OURS_REMEMBERED)
        self._first_id = self._next_id = random.getrandbits(62)
        self._monitor = RobotMonitor(settings.stop_button)

    def reading(self, now_s: float) -> RobotState | None:
        monitor = self._monitor
        # The newest state for each combination of buttons, in order, so that no press is missed.
        states = _taken(self._lowstate, raw=True)
        for index in sorted({data[_BUTTON_BYTES]: i for i, data in enumerate(states)}.values()):
            monitor.hear_lowstate(deserialize_message(states[index], self._hg.LowState), now_s)
        for battery in _taken(self._battery):
            monitor.hear_battery(float(battery.soc), now_s)
        if self._lowcmd:
            checksums = [data[_CRC_BYTES] for data in _taken(self._lowcmd, raw=True)]
            monitor.hear_motor_commands(checksums, self._lowcmd.topic_name, now_s)
        if topic := self._rival_topic():
            monitor.hear_rival(topic, now_s)
        return monitor.reading(now_s)

    def command_arms(self, command: ArmCommand, halfway: ArmCommand | None = None) -> None:
        message, table = self._low_cmd, motor_table(command)
        message.mode_machine = self._monitor.mode_machine
        for motor, mode, row in zip(message.motor_cmd, _MODES, table.tolist(), strict=True):
            motor.mode = mode
            motor.q, motor.dq, motor.tau, motor.kp, motor.kd = row
        message.crc = low_cmd_crc(message.mode_machine, _MODES, table)
        self._our_crcs.append(message.crc)
        self._advertise()
        self._arms_out.publish(message)
        self._halfway = halfway
        self._timer.reset() if halfway else self._timer.cancel()

    def request(self, api_id: int, parameter: dict[str, Any]) -> None:
        message = self._api.Request(parameter=json.dumps(parameter) if parameter else "")
        message.header.identity.id, message.header.identity.api_id = self._next_id, api_id
        self._next_id += 1
        self._advertise()
        self._requests_out.publish(message)

    def replies(self) -> list[Reply]:
        return [
            Reply(response.header.identity.api_id, response.header.status.code, response.data)
            for response in _taken(self._responses)
            if self._ours(response)
        ]

    def close(self) -> None:
        self._guard.destroy_timer(self._timer)
        self._node.destroy_node()

    def _subscribe(self, kind: type, topic: str, depth: int) -> Subscription:
        qos = QoSProfile(depth=depth, reliability=ReliabilityPolicy.BEST_EFFORT)
        name = f"{self._settings.namespace}/{topic}"
        return self._node.create_subscription(kind, name, lambda _: None, qos)

    def _advertise(self) -> None:
        """Only once there is something to say, so that a client that only watches stays mute."""
        if self._arms_out is None:
            create = self._node.create_publisher
            self._arms_out = create(self._hg.LowCmd, self._arms_heard.topic_name, 1)
            self._requests_out = create(self._api.Request, self._requests_heard.topic_name, 4)

    def _send_halfway(self) -> None:
        if self._halfway:
            self.command_arms(self._halfway)

    def _ours(self, message: Any) -> bool:
        return self._first_id <= message.header.identity.id < self._next_id

    def _rival_topic(self) -> str:
        """Judged by traffic, since the robot's own services may advertise these topics too."""
        arms, requests = _taken(self._arms_heard), _taken(self._requests_heard)
        if any(command.crc not in self._our_crcs for command in arms):
            return self._arms_heard.topic_name
        walks = (r for r in requests if r.header.identity.api_id == SET_VELOCITY)
        return "" if all(map(self._ours, walks)) else self._requests_heard.topic_name


def _taken(subscription: Subscription, raw: bool = False) -> list[Any]:
    """What waits in its queue, taken as an executor would take it; as bytes if `raw`."""
    messages: list[Any] = []
    with subscription.handle:
        for _ in range(subscription.qos_profile.depth):
            if taken := subscription.handle.take_message(subscription.msg_type, raw):
                messages.append(taken[0])
            else:
                break
    return messages

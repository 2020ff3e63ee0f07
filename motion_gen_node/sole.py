"""Makes a node the only one of its kind in its ROS domain and namespace."""

from __future__ import annotations

import contextlib
import errno
import hashlib
import secrets
import socket
import time

from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.utilities import get_rmw_implementation_identifier
from std_msgs.msg import Float64MultiArray

from motion_gen.core.errors import InputError

from . import loopback

_BEAT_S = 0.2
_LISTEN_S = 1.0
_LISTEN_FAST_DDS_S = 3.4  # it may learn of a node only from its next announcement, one in 3 s
_TIE_S = 0.5  # nodes this close in age cannot tell which came first, so both leave
_BEACON = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)


class AlreadyRunning(InputError):
    """Another node of this kind was there first."""


class Claim:
    """Raises `AlreadyRunning`: at once, or from the node's executor if the other is heard late.

    On one machine the claim is an abstract socket, which the kernel frees however the process ends.
    Between machines each node publishes its age on `KIND/alive`, and the younger of two leaves.
    """

    def __init__(self, node: Node, kind: str) -> None:
        domain, namespace = node.context.get_domain_id(), node.get_namespace()
        self._node, self._id, self._began_s = node, float(secrets.randbits(52)), 0.0
        self._clash = f"a {kind} is already running in ROS domain {domain}, namespace {namespace}"
        self._socket = socket.socket(socket.AF_UNIX)
        digest = hashlib.sha256(f"{domain} {namespace} {kind}".encode()).hexdigest()
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.release)
            self._bind(f"\0motion_gen/{digest}")
            if not loopback.is_in_force():
                self._join_network(f"{kind}/alive")
            on_failure.pop_all()

    def release(self) -> None:
        self._socket.close()

    def _bind(self, address: str) -> None:
        try:
            self._socket.bind(address)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            raise AlreadyRunning(f"{self._clash}, on this machine") from None

    def _join_network(self, topic: str) -> None:
        node = self._node
        node.create_subscription(Float64MultiArray, topic, self._on_beacon, _BEACON)
        executor = SingleThreadedExecutor(context=node.context)
        executor.add_node(node)
        is_fast_dds = "fastrtps" in get_rmw_implementation_identifier()
        deadline_s = time.monotonic() + (_LISTEN_FAST_DDS_S if is_fast_dds else _LISTEN_S)
        while (left_s := deadline_s - time.monotonic()) > 0:
            executor.spin_once(timeout_sec=left_s)
        executor.remove_node(node)
        self._began_s = time.monotonic()
        beacons = node.create_publisher(Float64MultiArray, topic, _BEACON)
        node.create_timer(
            _BEAT_S,
            lambda: beacons.publish(Float64MultiArray(data=[self._id, self._age_s()])),
            clock=Clock(clock_type=ClockType.STEADY_TIME),
        )

    def _age_s(self) -> float:
        return time.monotonic() - self._began_s if self._began_s else 0.0

    def _on_beacon(self, beacon: Float64MultiArray) -> None:
        match list(beacon.data):
            case [sender, age_s] if sender != self._id and age_s > self._age_s() - _TIE_S:
                raise AlreadyRunning(f"{self._clash}, on another machine")

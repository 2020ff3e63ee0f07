"""What every node's process needs: settings as parameters, quality of service, a clean exit."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions

from motion_gen.core.errors import MotionGenError
from motion_gen.core.settings import Model, leaves, parse

from .settings import check_names

NEWEST = QoSProfile(depth=1)  # a backlog of plans or reports would only add delay
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
SENSED = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)  # matches any publisher


class ConfiguredNode(Node):
    """A node whose parameters are the fields of a settings model."""

    def configure(self, model: type[Model]) -> Model:
        """Declare and read the parameters. They are fixed from then on."""
        check_names(self._parameter_overrides, model)
        values = {}
        for name, default, description in leaves(model()):
            # Typed loosely, so that 2 serves for 2.0; the model checks them.
            about = ParameterDescriptor(
                description=description, read_only=True, dynamic_typing=True
            )
            value = self.declare_parameter(name, default if default != [] else None, about).value
            if value is not None:
                values[name] = value
        return parse(model, values, "parameter")

    def wind_down(self) -> bool:
        """Called over and over after Ctrl-C, until it says that the process may end."""
        return True


def run(build: Callable[[], ConfiguredNode]) -> None:
    """A node's `main`."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: signals.append(number))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = build()
    except MotionGenError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    while not (signals and node.wind_down()):
        executor.spin_once(timeout_sec=0.1)
    node.destroy_node()
    rclpy.try_shutdown()

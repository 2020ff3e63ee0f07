"""What every node's process needs: settings as parameters, quality of service, a clean exit."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import sys
import threading
import traceback
from collections.abc import Callable

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from motion_gen.core.errors import InputError, MotionGenError, printable
from motion_gen.core.settings import Model, leaves, parse

from . import loopback
from .command_line import CommandLine
from .log_folder import require_log_folder
from .parameter_files import PLANNER
from .settings import names_of
from .sole import AlreadyRunning, Claim
from .system import PARENT_VARIABLE

NEWEST = QoSProfile(depth=1)  # a backlog of plans or reports would only add delay
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
SENSED = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)  # matches any publisher


class ConfiguredNode(Node):
    """A node whose parameters are the fields of a settings model. `run` calls its hooks."""

    is_sole = True  # a second one in the same ROS domain and namespace refuses to start

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._own_name = name  # whatever it is remapped to
        self.kind = "planner" if name == PLANNER else name
        self._claim: Claim | None = None

    def configure(self, model: type[Model], changeable: tuple[str, ...] = ()) -> Model:
        """Call it before anything else. It reads the parameters.

        They are fixed from then on, unless their names begin with one of `changeable`.
        """
        delivered = {name: given.value for name, given in self._parameter_overrides.items()}
        values = CommandLine(sys.argv).values(
            self._own_name, names_of(model), self.get_fully_qualified_name(), delivered
        )
        values.pop("use_sim_time", None)  # ROS declares that itself
        settings = parse(model, values, "parameter")
        for name, value, description in leaves(settings):
            about = ParameterDescriptor(
                description=description,
                read_only=not name.startswith(changeable),
                dynamic_typing=True,
            )
            self.declare_parameter(name, None if value == [] else value, about, True)
        if self.is_sole:
            self._claim = Claim(self, self.kind)
        return settings

    def recover(self, error: Exception) -> None:
        """A callback has raised `error`. The node carries on, or winds down if this raises too."""
        self.get_logger().error(_described(error), throttle_duration_sec=5.0)

    def wind_down(self) -> bool:
        """Called over and over once the node is to end, until it says that the process may."""
        return True

    def close(self) -> None:
        """Called once, last of all, however the node ends."""

    def destroy_node(self) -> None:
        super().destroy_node()
        if self._claim:
            self._claim.release()


def run(build: Callable[[], ConfiguredNode]) -> None:
    """A node's `main`. Exit status: 0 told to end, 1 failed, 2 bad settings or a second node."""
    statuses: list[int] = []  # one for each reason to end; a signal handler may take no lock
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: statuses.append(0))
    if parent := os.environ.pop(PARENT_VARIABLE, ""):
        threading.Thread(target=_await_end, args=(int(parent), statuses), daemon=True).start()
    try:
        if CommandLine(sys.argv).is_simulation:
            os.environ.update(loopback.environment())
        require_log_folder()
        _start_ros()
        node = build()
    except MotionGenError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    try:
        # Made last, so that a client whose ping is answered has been matched with all the rest.
        node.create_service(Trigger, f"{node.kind}/ping", lambda *_: Trigger.Response(success=True))
        _spin(node, statuses)
    finally:
        node.close()
    node.destroy_node()
    rclpy.try_shutdown()
    sys.exit(max(statuses))


def _start_ros() -> None:
    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except (RuntimeError, TypeError) as error:  # the second for arguments that are not UTF-8
        raise InputError(f"ROS does not start: {' '.join(str(error).split())[:400]}") from error


def _spin(node: ConfiguredNode, statuses: list[int]) -> None:
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    while not (statuses and node.wind_down()):
        try:
            executor.spin_once(timeout_sec=0.1)
        except AlreadyRunning as error:
            if 2 not in statuses:
                statuses.append(2)
                node.get_logger().fatal(str(error))
        except Exception as error:
            try:
                node.recover(error)
            except Exception as failure:
                if 1 not in statuses:
                    statuses.append(1)
                    node.get_logger().fatal(_described(failure))


def _await_end(process: int, statuses: list[int]) -> None:
    """Not PR_SET_PDEATHSIG, which fires when the thread that started us ends."""
    with contextlib.suppress(ProcessLookupError):
        select.select([os.pidfd_open(process)], [], [])
    statuses.append(0)


def _described(error: Exception) -> str:
    lines = "".join(traceback.format_exception(error, limit=-8)).splitlines()
    return "\n".join(printable(line[:300]) for line in lines)

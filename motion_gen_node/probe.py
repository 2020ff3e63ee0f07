"""Listens to the robot for `motion-gen doctor`."""

from __future__ import annotations

import time

import rclpy
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import get_rmw_implementation_identifier

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.bridge.unitree import UnitreeBridge
from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS
from motion_gen.core.state import RobotState

from . import messages  # noqa: F401 (it fails to import unless our messages are built)
from .unitree import RosUnitreeClient


def middleware() -> str:
    return str(get_rmw_implementation_identifier())


def listen(settings: GuardSettings, seconds: float) -> tuple[RobotState | None, str]:
    """The last reading and, with Unitree's controller, why that would not arm."""
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    node = rclpy.create_node("motion_gen_doctor", context=context)
    try:
        link = RosUnitreeClient(node, settings.unitree, settings.controller == "sonic")
        bridge = UnitreeBridge(settings.unitree, settings.robot(), link)
        awake, refusal, deadline_s = (
            settings.controller != "unitree",
            "",
            time.monotonic() + seconds,
        )
        while time.monotonic() < deadline_s or not (awake or refusal):
            state = bridge.poll(now_s := time.monotonic())
            try:
                awake = awake or bridge.wake(now_s)  # which only asks for the mode
            except Refused as error:
                refusal = str(error)
            time.sleep(1 / FPS)
        link.close()
        return state, "" if awake else refusal
    finally:
        node.destroy_node()
        context.try_shutdown()

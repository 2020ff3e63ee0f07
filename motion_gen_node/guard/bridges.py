"""Opens the bridge to the controller that the settings name."""

from __future__ import annotations

from rclpy.node import Node

from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.bridge.sonic import SonicBridge
from motion_gen.bridge.unitree import UnitreeBridge
from motion_gen.safety.bridge import Bridge

from ..unitree import RosUnitreeClient


def open_bridge(node: Node, settings: GuardSettings) -> Bridge:
    """Sends nothing. Raises `InputError` if a port is taken or Unitree's messages are missing."""
    sonic, unitree = settings.sonic, settings.unitree
    if settings.controller == "sonic" and sonic.lowstate:
        return SonicBridge(sonic, RosUnitreeClient(node, unitree, watch_lowcmd=True).reading)
    if settings.controller == "sonic":
        return SonicBridge(sonic)
    if settings.controller == "unitree":
        return UnitreeBridge(unitree, settings.robot(), RosUnitreeClient(node, unitree))
    assert settings.controller in ("sim", "external"), "this controller has no bridge"
    return DirectBridge(settings.look_ahead_frames)

"""Whether ROS is there, and set so that the robot can be heard."""

from __future__ import annotations

import importlib
import os
import re
import socket
from collections.abc import Iterator

from motion_gen.bridge.guard_settings import GuardSettings

from . import Finding

_CYCLONE = "rmw_cyclonedds_cpp"
_SETUP = "source unitree_ros2's setup.sh, with the robot's network interface named in it"


def findings(settings: GuardSettings) -> Iterator[Finding]:
    try:
        probe = importlib.import_module("motion_gen.node.probe")
    except ImportError as error:
        fix = "source ROS 2 and build with colcon, or run make setup; file commands work without"
        yield Finding(f"ROS 2 or our messages do not import: {error}", fix)
        return
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not (domain.isdecimal() and int(domain) <= 232):
        yield Finding(f"ROS_DOMAIN_ID is {domain!r}", "export ROS_DOMAIN_ID=0")
        return
    middleware = probe.middleware()
    yield Finding(f"ROS 2 runs on {middleware}, in domain {domain}")
    if settings.reads_lowstate and not settings.unitree.namespace:
        yield from for_a_real_robot(middleware, int(domain))


def for_a_real_robot(middleware: str, domain: int) -> Iterator[Finding]:
    if domain:
        yield Finding(f"the robot is in domain 0, not {domain}", "export ROS_DOMAIN_ID=0")
    for name, deaf in (
        ("ROS_LOCALHOST_ONLY", ("1",)),
        ("ROS_AUTOMATIC_DISCOVERY_RANGE", ("LOCALHOST", "OFF")),
    ):
        if os.environ.get(name) in deaf:
            yield Finding(f"{name} keeps ROS off the robot's network", f"unset {name}")
    if middleware != _CYCLONE:
        yield Finding(f"Unitree supports only {_CYCLONE}", _SETUP, False)
        return
    configuration = os.environ.get("CYCLONEDDS_URI", "")
    if not configuration:
        yield Finding("CYCLONEDDS_URI is not set, so any interface may be picked", _SETUP, False)
    present = [name for _, name in socket.if_nameindex()]
    for name in re.findall(r"<NetworkInterface[^>]*\bname=[\"']([^\"']+)", configuration):
        if name not in present:
            text = f"CYCLONEDDS_URI names the interface {name}; there are {', '.join(present)}"
            yield Finding(text, _SETUP)

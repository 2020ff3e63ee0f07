"""The environment that keeps a simulation off the network, where a real robot might hear it."""

from __future__ import annotations

import os

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.files import CONFIG

_FAST_DDS = str(CONFIG / "loopback_fastdds.xml")
# ROS's own LOCALHOST range is not used: it adds shared memory to Fast DDS, and adds loopback to
# Cyclone's interfaces rather than replacing them. An empty variable counts as unset.
LOOPBACK = {
    "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
    "ROS_LOCALHOST_ONLY": "",
    "ROS_STATIC_PEERS": "",
    "ROS_DISCOVERY_SERVER": "",
    "ROS2_EASY_MODE": "",
    "CYCLONEDDS_URI": f"file://{CONFIG / 'loopback_cyclonedds.xml'}",
    "FASTRTPS_DEFAULT_PROFILES_FILE": _FAST_DDS,
    "FASTDDS_DEFAULT_PROFILES_FILE": _FAST_DDS,
    "FASTDDS_ENVIRONMENT_FILE": "",
    "RMW_FASTRTPS_USE_QOS_FROM_XML": "",
    "SKIP_DEFAULT_XML_FILE": "1",  # a profile in the working directory
}


def environment() -> dict[str, str]:
    """`LOOPBACK`, or `InputError` if the chosen middleware would not heed it."""
    middleware = os.environ.get("RMW_IMPLEMENTATION", "")
    if middleware and not middleware.startswith(("rmw_fastrtps", "rmw_cyclonedds")):
        raise InputError(
            f"a simulation cannot be kept on loopback with {quoted(middleware)}: "
            "set RMW_IMPLEMENTATION to rmw_fastrtps_cpp or rmw_cyclonedds_cpp"
        )
    return dict(LOOPBACK)


def is_in_force() -> bool:
    return LOOPBACK.items() <= os.environ.items()

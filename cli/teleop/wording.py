"""A system's status in an operator's words."""

from __future__ import annotations

import math
import re
from typing import Any

OFFLINE = "offline"
STATES = {  # each one's name, and what to say when there is nothing else
    OFFLINE: ("Not connected", "start the nodes with: motion-gen up"),
    "no_guard": ("No guard", "the guard is not running, or cannot be heard"),
    "disarmed": ("Disarmed", "commands are planned and shown, but the robot will not move"),
    "standing": ("Standing", "ready"),
    "moving": ("Moving", ""),
    "stopping": ("Stopping", ""),
    "estop": ("Emergency stop", "latched until reset"),
}
_CHECKS = {
    "fence": "It would leave the fence",
    "obstacle": "It would come too close to an obstacle",
    "self-collision": "The robot would hit itself",
    "fall|balance|support": "The robot would lose its balance",
    "tracking|drift|contact|skate": "The robot could not follow the motion",
    "sustained torque": "A motor would be overloaded",
    "joint position": "A joint would go beyond its range",
    r"(\w+ )?(speed|velocity|acceleration)|turn rate": "The motion is too fast",
    "height|tilt|floor depth": "The body would be too low or lean too far",
    "flight": "Both feet would leave the floor",
}


def plainly(reason: str) -> str:
    """A failed check is given a plain sentence before its evidence."""
    reason = "".join(letter if letter.isprintable() else " " for letter in reason)
    for checks, sentence in _CHECKS.items():
        if re.search(rf"(^|: )({checks}): ", reason):
            return f"{sentence} ({reason})"
    return reason


def activity(state: str, status: Any) -> str:
    """What is going on, or how the last command ended."""
    usual = STATES[state][1]
    if state in (OFFLINE, "no_guard"):
        return usual
    if status.action:
        left = f", {status.goal_distance:.1f} m to go" * math.isfinite(status.goal_distance)
        return plainly(status.action) + left
    if state in ("estop", "disarmed"):
        return "; ".join(filter(None, [plainly(status.reason), usual]))
    return ": ".join(filter(None, [status.outcome, plainly(status.reason)])) or usual


def figures(status: Any) -> dict[str, str]:
    if not (status and status.model):
        return {}

    def shown(value: float, unit: str, digits: int = 0) -> str:
        return f"{value:.{digits}f}{unit}" if math.isfinite(value) else "–"

    return {
        "latency": shown(1000 * status.latency, " ms"),
        "cycle": shown(1000 * status.cycle_time, " ms"),
        "tracking": shown(math.degrees(status.tracking_error), "°", 1),
        "plans": str(status.plans_accepted),
        "rejected": str(status.plans_rejected),
        "position": "estimated" if status.dead_reckoning else "measured",
    }

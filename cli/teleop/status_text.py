"""Turns a `motion_gen/Status` message into what an operator is shown."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from .refusal_text import explain

# Each state's title, colour and standing advice. To the states of Status.msg it adds `offline`,
# `no_planner`, `no_robot` (disarmed, and not connected) and `blocked` (standing, with a concern).
_STATES = {
    "offline": ("Not connected", "red", "no status arrives; start the nodes with: motion-gen up"),
    "no_guard": ("No guard", "red", "the guard is not running, or cannot be heard"),
    "no_planner": ("No planner", "red", ""),
    "no_robot": ("No robot", "red", ""),
    "fallen": ("Fallen", "red", "keep clear, and use the robot's remote"),
    "estop": ("Emergency stop", "red", "latched until reset"),
    "unwatched": ("Unwatched", "red", "armed, but nothing shows what the robot is doing"),
    "disarmed": ("Disarmed", "yellow", "commands are planned and shown; the robot will not move"),
    "blocked": ("Cannot move", "yellow", ""),
    "standing": ("Standing", "green", ""),
    "moving": ("Moving", "blue", ""),
    "stopping": ("Stopping", "blue", ""),
}
_TAKING_COMMANDS = ("standing", "moving", "stopping", "disarmed", "no_robot")


@dataclass(frozen=True)
class StatusSummary:
    """The system's state in a few words, and which controls are of use in it."""

    state: str
    title: str
    colour: str  # green, blue, yellow or red
    detail: str
    takes_commands: bool = False
    can_arm: bool = False
    can_disarm: bool = False
    can_reset: bool = False


def summarise(status: Any, stopped_by: str = "") -> StatusSummary:
    """`status` is None if none arrives. `stopped_by` takes the place of the status's reason."""
    state = "offline" if status is None else _state_of(status)
    title, colour, advice = _STATES.get(state, (explain(state), "red", ""))
    if state in ("offline", "no_guard"):
        return StatusSummary(state, title, colour, advice)
    activity = stopped_by if stopped_by and not status.action else _activity(status)
    concern = "" if status.concern in activity else explain(status.concern)
    return StatusSummary(
        state,
        title,
        colour,
        detail="; ".join(filter(None, [concern, activity, advice])) or "ready",
        takes_commands=bool(status.model) and state in _TAKING_COMMANDS,
        can_arm=status.state == "disarmed",
        can_disarm=status.armed,
        # Reset also clears a fault of odometry, and renews the budget of travel without it.
        can_reset=status.latched or "call reset" in status.concern + status.reason,
    )


def planner_figures(status: Any) -> dict[str, str]:
    """The planner's timings and counts by name, with units; none without a planner."""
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


def _state_of(status: Any) -> str:
    if status.state == "disarmed" and "not connected" in status.concern:
        return "no_robot"
    if not status.model and status.state in ("standing", "moving", "stopping", "disarmed"):
        return "no_planner"  # the guard publishes status, with no model, while the planner is down
    if status.state == "standing" and status.concern:
        return "blocked"
    return str(status.state)


def _activity(status: Any) -> str:
    """What is being done, or else how the last command ended."""
    if not status.action:
        return ": ".join(filter(None, [status.outcome, explain(status.reason)]))
    if math.isfinite(status.goal_distance):
        return f"{explain(status.action)}, {status.goal_distance:.1f} m to go"
    return explain(status.action)

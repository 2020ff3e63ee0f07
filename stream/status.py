"""What the operator is told on `status`."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from .command import OutcomeKind
from .context import PlanningContext
from .state_machine import CommandStateMachine

NO_GUARD = "no_guard"


@dataclass(frozen=True)
class Status:
    """`msg/Status.msg` describes the fields. Two are equal if only their measurements differ."""

    state: str
    armed: bool
    latched: bool
    concern: str
    action: str
    outcome: str
    reason: str
    commands: int
    refusals: int
    refusal: str
    model: str
    actions: list[str]
    dead_reckoning: bool
    plans_accepted: int = field(compare=False)
    plans_rejected: int = field(compare=False)
    reference: list[float] = field(compare=False)
    goal_distance: float = field(compare=False)
    goal_angle: float = field(compare=False)
    latency: float = field(compare=False)
    cycle_time: float = field(compare=False)
    tracking_error: float = field(compare=False)


@dataclass
class CommandHistory:
    """How the last command ended, and how many have come and been refused."""

    outcome: OutcomeKind | None = None
    reason: str = ""
    commands: int = 0
    refusals: int = 0
    refusal: str = ""


def status_of(
    context: PlanningContext, machine: CommandStateMachine, history: CommandHistory
) -> Status:
    """Of the guard, it says only what it has lately heard."""
    held = context.link.held if context.link.is_up else None
    active, statistics, localization = machine.active, context.statistics, context.localization
    miss = active.seeker.miss(context.reference()) if active and active.seeker else None
    action = "preparing" if machine.newest else ""
    if active and active.streamer:
        action = active.streamer.prepared.rollouts[0].label
    concern = held.concern if held else ""
    return Status(
        state=held.state.value if held else NO_GUARD,
        armed=held is not None and held.armed,
        latched=held is not None and held.latched,
        concern=concern,
        action=action,
        outcome=history.outcome.value if history.outcome else "",
        reason=history.reason or concern or localization.problem,
        commands=history.commands,
        refusals=history.refusals,
        refusal=history.refusal,
        model=context.catalog.description,
        actions=context.settings.allowed_prompts or context.catalog.actions(),
        dead_reckoning=held is None or not localization.has_odometry,
        plans_accepted=context.link.accepted,
        plans_rejected=statistics.rejections,
        reference=[float(part) for part in localization.offset],
        goal_distance=miss.distance if miss else math.nan,
        goal_angle=float(miss.yaw) if miss else math.nan,
        latency=statistics.latency_s,
        cycle_time=statistics.validating.usual_s,
        tracking_error=statistics.joint_error,
    )

"""What the operator is told on `status`."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from .command import OutcomeKind
from .context import PlanningContext
from .execution import Execution, Phase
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
    action_kinds: list[str]
    dead_reckoning: bool
    layer: str
    plans_accepted: int = field(compare=False)
    plans_rejected: int = field(compare=False)
    reference: list[float] = field(compare=False)
    goal_distance: float = field(compare=False)
    goal_angle: float = field(compare=False)
    latency: float = field(compare=False)
    cycle_time: float = field(compare=False)
    tracking_error: float = field(compare=False)
    understood: str = ""
    steps: list[str] = field(default_factory=list)
    step: int = -1
    next_cue: str = ""
    trigger: str = ""
    notes: list[str] = field(default_factory=list)
    time_left: float = field(default=math.nan, compare=False)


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
    miss = active.seeker.miss(context.planned_pose()) if active and active.seeker else None
    action = "preparing" if machine.newest else ""
    if active and active.streamer:
        action = active.streamer.prepared.rollouts[0].label
    elif active and active.phase is Phase.WAITING and active.cursor.current.has_cue:
        action = "waiting"
    layer = active.streamer.prepared.layer if active and active.streamer else context.layer
    kinds = _offered_actions(context)
    concern = (held.concern or context.too_slow) if held else ""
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
        actions=list(kinds),
        action_kinds=list(kinds.values()),
        layer=layer.label if layer else "",
        dead_reckoning=held is None or not localization.has_odometry,
        plans_accepted=context.link.accepted,
        plans_rejected=statistics.rejections,
        reference=[float(part) for part in localization.offset],
        goal_distance=miss.distance if miss else math.nan,
        goal_angle=float(miss.yaw) if miss else math.nan,
        latency=statistics.latency_s,
        cycle_time=statistics.validating.usual_s,
        tracking_error=statistics.joint_error,
        **(_progress(active, context.due()) if active else {}),
    )


def _offered_actions(context: PlanningContext) -> dict[str, str]:
    """Each with its heading."""
    by_kind = context.catalog.actions_by_kind()
    kinds = {name: kind for kind, names in by_kind.items() for name in names}
    return {name: kinds.get(name, "prompt") for name in context.settings.allowed_prompts or kinds}


def _progress(execution: Execution, due: int) -> dict[str, Any]:
    cursor, cued = execution.cursor, execution.cursor.next_cued()
    next_cue = ""
    if cued:
        step = cued.step
        when = f"on trigger {step.trigger!r}" if step.trigger else f"at {step.at_s:g} s"
        next_cue = f"{cued.name}: {when}"
    return {
        "understood": cursor.understood,
        "steps": cursor.names,
        "step": cursor.playing(due),
        "next_cue": next_cue,
        "trigger": cued.step.trigger if cued else "",
        "notes": list(execution.notes),
        "time_left": math.nan if execution.command.driven else cursor.seconds_left(due),
    }

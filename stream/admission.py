"""Whether a new command is taken at all, and what it inherits from the one in hand."""

from __future__ import annotations

from dataclasses import replace

from motion_gen.core.errors import Refused, quoted
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import read
from motion_gen.safety.guard import LATCHED_REASON

from .command import Command
from .context import PlanningContext
from .settings import PlannerSettings
from .state_machine import Execution


def check_prompt(text: str, settings: PlannerSettings) -> None:
    """Raises `Refused` if the operator has listed the prompts to allow, and this is not one."""
    allowed = [prompt.casefold().strip() for prompt in settings.allowed_prompts]
    if allowed and text and text.casefold().strip(" .!") not in allowed:
        raise Refused(f"{quoted(text)} is not one of the allowed prompts")


def check_allowed(command: Command, current: Execution | None, context: PlanningContext) -> None:
    """Raises `Refused` for what the operator has ruled out, or the guard would refuse anyway."""
    check_prompt(command.intent.text, context.settings)
    held = context.link.held
    if held is None or not context.link.is_up:
        raise Refused("the guard is not running, or cannot be heard")
    if held.armed and held.concern:
        raise Refused(held.concern)
    if held.latched:
        raise Refused(LATCHED_REASON)
    if command.preview and current:
        raise Refused("a preview needs the robot to be idle")
    if current and current.command.driven and not command.driven:
        raise Refused("the robot is being driven; let go of the drive controls first")


def combine(command: Command, current: Execution, catalog: Catalog) -> Command:
    """Text with no direction in it, such as "sneak", is a *style*.

    A style keeps the route in hand, and a bare route keeps the style in hand. A distance
    or an angle in words is a whole command, and keeps nothing.
    """
    intent, current_text = command.intent, current.command.intent.text
    if intent.is_clip:
        return command
    if not intent.text:
        if current_text and not intent.said and _is_style(current_text, catalog):
            return replace(command, intent=replace(intent, text=current_text))
    elif intent.route is None and current.route is not None and _is_style(intent.text, catalog):
        intent = replace(intent, route=current.route_left)
        return replace(command, intent=intent, driven=current.command.driven)
    return command


def _is_style(text: str, catalog: Catalog) -> bool:
    return catalog.is_steerable(text) and not any(c.gives_direction for c in read(text).clauses)

"""Whether a new command is taken at all, and what it inherits from the one in hand."""

from __future__ import annotations

from dataclasses import replace

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import read
from motion_gen.safety.guard import LATCHED_REASON

from .command import Command
from .context import PlanningContext
from .execution import Execution
from .segment import LayerRequest
from .sentences import SentenceReader


def check_allowed(command: Command, current: Execution | None, context: PlanningContext) -> None:
    """Raises `Refused` for what the guard would refuse anyway, and what must wait its turn."""
    held = context.link.held
    if held is None or not context.link.is_up:
        raise Refused("the guard is not running, or cannot be heard")
    if held.armed and held.concern:
        raise Refused(held.concern)
    if held.latched:
        raise Refused(LATCHED_REASON)
    if context.too_slow and not command.preview:
        raise Refused(context.too_slow)
    if command.preview and current:
        raise Refused("a preview needs the robot to be idle")
    if current and current.command.driven and not command.driven:
        raise Refused("the robot is being driven; let go of the drive controls first")


def combine(command: Command, current: Execution, catalog: Catalog) -> Command:
    """Text with no direction in it, such as "sneak", is a *style*.

    A style keeps the route in hand, and a bare route keeps the style in hand. So does what only
    the arms do: holding a pose, releasing it, and any gesture while the robot is being driven.
    A distance or an angle in words is a whole command, and keeps nothing; nor is anything kept of
    a sequence.
    """
    (segment, *others), (before, *more) = command.segments, current.command.segments
    intent, style, route = segment.intent, before.intent.text, current.route_left
    if others or more or intent.is_clip:
        return command
    if before.route_is_relative and current.segment is None and isinstance(route, Course):
        route = None  # it has not been placed yet
    info = intent.text and SentenceReader(catalog).describe(intent.text)
    if current.command.driven and info and info.upper_body and not intent.route:
        segment, intent = replace(segment, layer_request=LayerRequest(intent)), Intent()
    if intent.route is None and route and (intent.is_blank or _is_style(intent.text, catalog)):
        intent, command = (
            replace(intent, route=route),
            replace(command, driven=current.command.driven),
        )
        segment = replace(segment, route_is_relative=False)
    if intent.route and not (intent.text or intent.said) and _is_style(style, catalog):
        intent = replace(intent, text=style)
    return replace(command, segments=[replace(segment, intent=intent)])


def _is_style(text: str, catalog: Catalog) -> bool:
    return (
        bool(text)
        and catalog.is_steerable(text)
        and not any(c.gives_direction for c in read(text).clauses)
    )

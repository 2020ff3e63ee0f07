"""Describes ROS topics for a recording, from the message classes alone."""

from __future__ import annotations

import importlib
import re
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.node import Node

from motion_gen.formats.recording import Topic

_FIELD = re.compile(r"(sequence<)?([\w/]+)(\[\d+\])?>?")
_FROM_IDL = {"boolean": "bool", "octet": "byte", "float": "float32", "double": "float64"}


def topic_of(name: str, kind: Any) -> Topic:
    package = kind.__module__.partition(".")[0]
    definitions: dict[str, str] = {}
    _define(f"{package}/{kind.__name__}", definitions)
    (_, own), *inner = definitions.items()
    text = own + "".join(f"{'=' * 80}\nMSG: {part}\n{fields}" for part, fields in inner)
    return Topic(name, f"{package}/msg/{kind.__name__}", text)


def twist_type(node: Node) -> Any:
    """The type that the planner listens for on cmd_vel; None until it does."""
    for listener in node.get_subscriptions_info_by_topic(node.resolve_topic_name("cmd_vel")):
        return TwistStamped if listener.topic_type.endswith("Stamped") else Twist
    return None


def _define(name: str, definitions: dict[str, str]) -> None:
    package, _, kind = name.partition("/")
    fields = getattr(importlib.import_module(f"{package}.msg"), kind).get_fields_and_field_types()
    definitions[name] = ""
    for field, idl in fields.items():
        match = _FIELD.fullmatch(idl)
        assert match, f"{name} has a bounded field"
        is_sequence, base, size = match.groups("")
        definitions[name] += f"{_FROM_IDL.get(base, base)}{'[]' if is_sequence else size} {field}\n"
        if "/" in base and base not in definitions:
            _define(base, definitions)

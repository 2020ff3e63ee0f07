"""Prepares the reason for a refusal or a stop to be shown to an operator."""

from __future__ import annotations

import re

_CHECKS = {  # a pattern for the names of checks, and what failing one of them means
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
# The list holds no quotation mark, so it is never part of the operator's own quoted text.
_SUGGESTIONS = re.compile(r"(.*); try: ([^'\"]+)")


def plain(text: str) -> str:
    """With spaces in place of control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def explain(reason: str) -> str:
    """The reason without control characters. A failed check gets a plain sentence in front."""
    reason = plain(reason)
    for checks, sentence in _CHECKS.items():
        if re.search(rf"(^|: )({checks}): ", reason):
            return f"{sentence} ({reason})"
    return reason


def split_suggestions(reason: str) -> tuple[str, list[str]]:
    """The reason itself, and the commands that it ends by suggesting, if any."""
    match = _SUGGESTIONS.fullmatch(reason)
    return (match[1], match[2].split(", ")) if match else (reason, [])

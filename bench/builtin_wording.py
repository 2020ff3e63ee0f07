"""How well the built-in model reads sentences that its text head was not trained on."""

from __future__ import annotations

import re
from pathlib import Path

import yaml

from motion_gen import train
from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Intent
from motion_gen.core.planar import Pose2
from motion_gen.generate.ardy.source import ArdySource
from motion_gen.stream.resolution import resolve, why_stop
from motion_gen.stream.settings import PlannerSettings

HELD_OUT = Path(train.__file__).with_name("text") / "held_out.yaml"
REFUSED = "refused"
_SETTINGS = PlannerSettings()


def reading(source: ArdySource, text: str) -> str:
    """The listed action that a command would do, without its amounts or a gesture's pace."""
    try:
        if why_stop(Intent(text)):
            return "stand"
        label = source.begin(resolve(Intent(text), Pose2(), _SETTINGS), 0).label
    except MotionGenError:
        return REFUSED
    amounts = r"( for)? [\d.]+( m| s| times|°)|, held|, on and on| \(.*"
    action = re.sub(amounts, "", label.replace("left 180°", "around"))
    action = re.sub(r"^walk (left|right)$", r"sidestep \1", action)
    action = {"walk back": "walk backward", "turn around": "turn around right"}.get(action, action)
    return action if action in source.actions() else re.sub(" (slowly|quickly)$", "", action)


def misread(source: ArdySource) -> tuple[dict[str, str], int, dict[str, str], int]:
    """The held-out phrasings that go wrong and their count; the same for off-topic requests."""
    held_out = yaml.safe_load(HELD_OUT.read_text())
    asked = {text: wanted for wanted, texts in held_out["actions"].items() for text in texts}
    wrong = {
        text: got for text, wanted in asked.items() if (got := reading(source, text)) != wanted
    }
    others = [str(text) for text in held_out["off_topic"]]
    taken = {text: got for text in others if (got := reading(source, text)) != REFUSED}
    return wrong, len(asked), taken, len(others)

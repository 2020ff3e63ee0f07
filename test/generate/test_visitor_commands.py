"""Whole commands, from the text to what the built-in model is about to do."""

import math
from pathlib import Path

import numpy as np

from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.generate.builtin.source import load_builtin
from motion_gen.stream.resolution import resolve, why_stop
from motion_gen.stream.settings import PlannerSettings

LINES = Path(__file__).with_name("visitor_commands.txt").read_text().splitlines()
COMMANDS = [line.split(" | ") for line in LINES if not line.startswith("#")]
SETTINGS = PlannerSettings()


def outcome(source, text):
    """Its kind, and then the facts that a reading can state."""
    try:
        if why_stop(Intent(text)):
            return "stop", {}
        intent = resolve(Intent(text), Pose2(), SETTINGS)
        prompt = source.spec(intent)
    except MotionGenError as error:
        return "refuse", {"why": str(error)}
    if prompt.place:  # the rollout refuses it, having no goal
        return "refuse", {"why": prompt.place}
    count = prompt.times if "times" in prompt.label else 1
    facts = {"do": prompt.label, "count": count, "seconds": intent.seconds}
    if isinstance(intent.route, Course):
        facts["goal"] = (*intent.route.goal[:2], math.degrees(intent.route.goal.yaw))
    elif turn := intent.turn or prompt.turn:
        facts["goal"] = (0, 0, math.degrees(turn))
    elif prompt.velocity is not None:
        facts["go"] = ["0+-"[int(sign)] for sign in np.sign(np.round(prompt.velocity, 3))]
    return "move", facts


def is_right(reading, kind, facts):
    wanted, *rest = reading.removeprefix("? ").split()
    if kind != "move" or wanted in ("stop", "refuse"):
        return kind == wanted or (kind == "refuse" and reading.startswith("?"))
    count = int(rest.pop()[1:]) if rest[-1][1:].isdigit() and rest[-1][0] == "x" else 1
    seconds = float(rest.pop()[:-1]) if rest[-1][:-1].isdigit() and rest[-1][-1] == "s" else None
    if (count, seconds) != (facts["count"], facts["seconds"]) or wanted not in facts:
        return False
    if wanted == "goal":
        ranges = [[float(end) for end in each.split("..")] for each in rest]
        pairs = zip(facts["goal"], ranges, (0.006, 0.006, 0.1), strict=True)
        return all(ends[0] - slack <= got <= ends[-1] + slack for got, ends, slack in pairs)
    return facts["go"] == rest if wanted == "go" else all(word in facts["do"] for word in rest)


def test_each_is_done_as_said_or_refused_as_it_should_be():
    source = load_builtin()
    got = {text: (reading, *outcome(source, text)) for text, reading in COMMANDS}
    assert {text: each for text, each in got.items() if not is_right(*each)} == {}

"""Whether typed commands are read as they were meant: each is done as said, or refused."""

from __future__ import annotations

import math
import re
from collections import Counter
from pathlib import Path

import typer

from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import ORIGIN
from motion_gen.core.step import Step
from motion_gen.stream.checking import Checker
from motion_gen.stream.offline import Studio
from motion_gen.stream.reading import read_steps
from motion_gen.stream.resolution import why_stop
from motion_gen.stream.segment import CheckedSegment

COMMANDS = Path(__file__).with_suffix(".txt")
_GOAL = re.compile(r"goal (\S+) (\S+) (\S+)")
_SECONDS = re.compile(r"\b([\d.]+)s\b")


def verdict(studio: Studio, text: str, reading: str) -> tuple[str, str]:
    """ "right", "missed" (refused, though possible) or "wrong"; and what it made of the text."""
    wanted, may_refuse = reading.removeprefix("? "), reading.startswith(("?", "refuse"))
    try:
        if why_stop(Intent(text)):
            return "right" if wanted == "stop" or may_refuse else "missed", "stop"
        parts = studio.catalog, studio.settings
        segments = read_steps([Step(Intent(text))], ORIGIN, None, *parts)
        checked = Checker(*parts, studio.pipeline, ORIGIN, None).check(segments)
    except MotionGenError as error:
        return "right" if may_refuse else "wrong" if wanted == "stop" else "missed", str(error)
    steps, actions = [each for each in checked if each.opens_step], wanted.split("; ")
    is_right = len(steps) == len(actions) and all(map(_matches, actions, steps))
    return "right" if is_right else "wrong", ", then ".join(step.label for step in steps)


def _matches(action: str, step: CheckedSegment) -> bool:
    intent, goal, seconds = step.intent, _GOAL.search(action), _SECONDS.search(action)
    if goal and not _ends_at(intent, *map(float, goal.groups())):
        return False
    if seconds and intent.seconds != float(seconds[1]):
        return False
    holds = bool(step.hands or (step.layer and step.layer.holds))
    marks, words = action.count("+"), _SECONDS.sub("", _GOAL.sub("", action)).replace("+", "")
    if (marks == 2 and not holds) or (marks == 1 and not (step.layer or holds)):
        return False
    return all(any(each in step.label for each in word.split("/")) for word in words.split())


def _ends_at(intent: Intent, x: float, y: float, degrees: float) -> bool:
    if not (isinstance(intent.route, Course) or intent.turn):
        return False
    goal = intent.route.goal if isinstance(intent.route, Course) else ORIGIN
    turned = math.degrees(intent.turn + goal.yaw)
    return math.dist(goal[:2], (x, y)) < 0.01 and abs(turned - degrees) < 0.2


def main(commands: Path = COMMANDS) -> None:
    """Prints each that is not right, and the counts."""
    studio, counts, possible = Studio(), Counter[str](), 0
    for line in commands.read_text().splitlines():
        if not line.startswith("#"):
            text, reading = line.split(" | ")
            kind, understood = verdict(studio, text, reading)
            counts[kind] += 1
            is_possible = not reading.startswith(("?", "refuse", "stop"))
            possible += is_possible
            counts["done"] += is_possible and kind == "right"
            if kind != "right":
                print(f"{kind}: {text!r} is {reading!r}, got {understood[:110]!r}")
    total = counts["right"] + counts["missed"] + counts["wrong"]
    print(f"of {total}: {counts['wrong']} done otherwise than said")
    print(f"of {possible} possible ones: {counts['done']} done ({counts['done'] / possible:.0%})")


if __name__ == "__main__":
    typer.run(main)

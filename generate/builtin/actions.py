"""What the built-in model can do: the actions that people ask for, and the moves behind them.

A *move* is what the network is conditioned on: a gesture, or a manner of walking. An *action* is a
move with a usual route, so "walk backward" and "sidestep left" are the same move. A move with
several versions has them under names such as "dance:salsa".
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from motion_gen.core.intent import Velocity

# The manners of walking, and the speed of each where nothing says otherwise, m/s.
GAITS = {
    "walk": 0.55, "jog": 1.1, "march": 0.4, "limp": 0.35, "sneak": 0.3, "zombie": 0.25,
    "old": 0.2, "strut": 0.6, "carry": 0.45,
}  # fmt: skip
REPEATING = ("box", "dance")  # gestures that go on until they are replaced
NOT_GENTLE = ("jog", "squat", "reach_down", "kick")  # too fast, too low or too long on one foot


def within_reach(
    velocity: Velocity, gait: str, top_speed: float = math.inf, top_turn_rate: float = math.inf
) -> Velocity:
    """The velocity, scaled down as a whole to the range that the network learned for `gait`."""
    forward, left, turn = velocity
    fastest = min(GAITS[gait] * (1.7 if gait == "walk" else 1.3), top_speed)
    backward = -forward / min(0.65 * fastest, 0.5)
    excess = max(
        1.0, forward / fastest, backward, abs(left) / 0.28, abs(turn) / min(top_turn_rate, 1)
    )
    return Velocity(forward / excess, left / excess, turn / excess)


@dataclass(frozen=True)
class Action:
    """Something that a prompt can ask for. It is given for the left side, and mirrored."""

    label: str  # with {side} if it has one
    move: str
    velocity: Velocity | None = None
    turn: float | None = None  # rad, after which it is over
    both: str | None = None  # the action that does it with both hands

    @property
    def sided(self) -> bool:
        return "{side}" in self.label


def _walking(label: str, move: str) -> Action:
    return Action(label, move, Velocity(GAITS[move]))


_TURNING = Velocity(turn=0.8)
ACTIONS = {
    "stand": Action("stand", "stand"),
    "walk": _walking("walk forward", "walk"),
    "walk slowly": Action("walk slowly", "walk", Velocity(0.28)),
    "walk fast": Action("walk fast", "walk", Velocity(0.85)),
    "walk backward": Action("walk backward", "walk", Velocity(-0.33)),
    "walk in a circle": Action("walk in a circle {side}", "walk", Velocity(0.5, 0.0, 0.5)),
    "veer": Action("veer {side}", "walk", Velocity(0.55, 0.0, 0.2)),
    "sidestep": Action("sidestep {side}", "walk", Velocity(left=0.2)),
    "turn": Action("turn {side}", "walk", _TURNING, turn=math.pi / 2),
    "turn around": Action("turn around {side}", "walk", _TURNING, turn=math.pi),
    "spin": Action("spin {side}", "walk", _TURNING),
    "jog": _walking("jog", "jog"),
    "march": _walking("march", "march"),
    "limp": _walking("limp {side}", "limp"),
    "sneak": _walking("sneak", "sneak"),
    "walk like a zombie": _walking("walk like a zombie", "zombie"),
    "walk like an old person": _walking("walk like an old person", "old"),
    "strut": _walking("strut", "strut"),
    "carry a box": _walking("carry a box", "carry"),
    "wave": Action("wave {side} hand", "wave", both="wave both"),
    "wave both": Action("wave both hands", "wave_both"),
    "raise": Action("raise {side} hand", "raise", both="raise both"),
    "raise both": Action("raise both hands", "raise_both"),
    "point ahead": Action("point ahead with {side} hand", "point_ahead"),
    "point aside": Action("point to the {side}", "point_aside"),
    "clap": Action("clap", "clap"),
    "salute": Action("salute with {side} hand", "salute"),
    "shrug": Action("shrug", "shrug"),
    "beckon": Action("beckon with {side} hand", "beckon"),
    "shake hands": Action("shake hands with {side} hand", "shake_hands"),
    "high five": Action("high five with {side} hand", "high_five"),
    "cheer": Action("cheer", "cheer"),
    "spread arms": Action("spread arms", "spread_arms"),
    "flex": Action("flex", "flex"),
    "think": Action("think with {side} hand", "think"),
    "look around": Action("look around", "look_around"),
    "punch": Action("punch with {side} hand", "punch"),
    "box": Action("box", "box"),
    "kick": Action("kick with {side} foot", "kick"),
    "bow": Action("bow", "bow"),
    "squat": Action("squat", "squat"),
    "stretch": Action("stretch", "stretch"),
    "reach down": Action("reach down with {side} hand", "reach_down"),
    "lean": Action("lean {side}", "lean"),
    "twist": Action("twist", "twist"),
    "lift knee": Action("lift {side} knee", "lift_knee"),
    "dance": Action("dance", "dance"),
}


def prompts(without: tuple[str, ...] = ()) -> list[str]:
    """Every action, on each side that it has, in words that ask for it."""
    actions = (action for action in ACTIONS.values() if action.move not in without)
    labels = (action.label.format(side=side) for action in actions for side in ("left", "right"))
    return list(dict.fromkeys(labels))

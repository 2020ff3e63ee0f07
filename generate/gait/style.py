"""Manners of walking, and the plain words that ask for them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import STEP_IN_PLACE, Velocity


@dataclass(frozen=True)
class Style:
    """The parameters of one manner of walking. Angles are added to the standing pose."""

    speed: float = 0.55  # m/s, where the route does not say
    step_frames: int = 11  # from one touch-down to the next
    double_support_frames: int = 2
    lift: float = 0.07  # m, of the swinging foot
    crouch: float = 0.0  # m
    bounce: float = 0.0  # m, of the pelvis within a step
    lean: float = 0.0  # rad, forward
    arm_swing: float = 0.8  # rad of shoulder pitch for each metre between the feet
    elbow: float = 0.0  # rad; negative bends it
    shoulder: float = 0.0  # rad; negative raises the arms in front
    limp: float = 0.0  # from -1 (a sore right leg) to 1 (a sore left one)

    def step_frames_of(self, side: int) -> int:
        """The frames that one foot's step lasts. A limp shortens the time on the sore leg."""
        return self.step_frames + round(3 * self.limp * (1 - 2 * side))


STYLES = {
    "walk": Style(),
    "jog": Style(1.1, 9, 0, lift=0.1, crouch=0.02, bounce=0.015, lean=0.12, elbow=-1.0),
    "march": Style(0.4, 13, 2, lift=0.19, arm_swing=2.2, elbow=-0.5),
    "sneak": Style(0.3, 15, 4, lift=0.08, crouch=0.11, lean=0.35, elbow=-0.9, shoulder=-0.4),
    "limp": Style(0.35, 12, 3, lift=0.06, lean=0.1, limp=1.0),
}

_STYLE_WORDS = {"jog": "jog", "run": "jog", "march": "march", "sneak": "sneak", "limp": "limp"}
_TRAVEL = {"walk", "go", "move", "step", "come", "stroll", "head", "keep"}
_SIDEWAYS = {"sidestep", "strafe", "sideway", "side", "shuffle"}
_TURNING = {"turn", "rotate", "spin", "pivot", "face"}
_BACK = {"back", "backward", "reverse"}
_LEFT = {"left", "counterclockwise", "anticlockwise"}
_RIGHT = {"right", "clockwise"}
_SLOW, _FAST = {"slow", "slowly", "gently"}, {"fast", "quick", "quickly", "briskly"}
_ACTIVE = {*_STYLE_WORDS, *_TRAVEL, *_SIDEWAYS, *_TURNING, *_BACK, "left", "right"}
_ACTIVE |= {"forward", "ahead", "straight", "circle", "stand"}
_FILLER = {"a", "an", "the", "to", "in", "on", "and", "your", "their", "its", "please", "now", "is"}
_FILLER |= {"person", "robot", "someone", "man", "woman", "place", "spot", "around", "up", "still"}
_KNOWN = _ACTIVE | _LEFT | _RIGHT | _SLOW | _FAST | _FILLER

EXAMPLES = [
    "stand", "walk forward", "walk backward", "walk slowly", "walk fast", "walk in a circle",
    "sidestep left", "sidestep right", "turn left", "turn right", "jog", "march", "sneak", "limp",
]  # fmt: skip


def parse_walk(text: str) -> tuple[Style, Velocity]:
    """The style and velocity that a text asks for.

    Every word must be known, so that "walk and wave" is refused instead of half done.
    """
    words = {_stem(word) for word in re.findall(r"\w+", text.lower())}
    left, right = bool(words & _LEFT), bool(words & _RIGHT)
    if words - _KNOWN or not words & _ACTIVE or (left and right):
        raise Refused(f"gait does not understand {quoted(text)}; it knows {', '.join(EXAMPLES)}")
    style = STYLES[next((name for w, name in _STYLE_WORDS.items() if w in words), "walk")]
    pace = 0.5 if words & _SLOW else 1.5 if words & _FAST else 1.0
    style = replace(style, speed=style.speed * pace)
    side = -1.0 if right else 1.0
    forward = -0.6 * style.speed if words & _BACK else style.speed
    travels = bool(words & {"walk", "forward", "ahead", *_BACK, *_STYLE_WORDS})
    if "stand" in words and not travels and not words & _TURNING:
        return style, Velocity()
    if "circle" in words:
        return style, Velocity(forward, 0.0, side * 0.5)
    if words & _TURNING:
        return style, Velocity(forward * travels, 0.0, side * 0.7 * min(pace, 1.25))
    if words & _SIDEWAYS or left or right:
        diagonal = bool(words & {"forward", "ahead", *_BACK})
        return style, Velocity(0.5 * forward * diagonal, side * 0.2 * pace, 0.0)
    return style, STEP_IN_PLACE._replace(forward=0.0 if words & {"place", "spot"} else forward)


def _stem(word: str) -> str:
    """The known word that `word` is a form of, if any."""
    forms = (word, word[:-1], word[:-2], word[:-3], word[:-3] + "e", word[:-4])
    inflected = word.endswith(("s", "ing"))
    return next((form for form in forms[: 6 if inflected else 1] if form in _KNOWN), word)

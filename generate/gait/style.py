"""Manners of walking, and which of them a command asks for."""

from __future__ import annotations

from dataclasses import dataclass, replace

from motion_gen.core.errors import Refused, quoted
from motion_gen.core.intent import STEP_IN_PLACE, Velocity

from ..language import Clause
from ..language import Modifier as M
from ..language.vocabulary import PLAIN_TRAVEL, TURNING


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
_SIDESTEPS = {"sidestep", "strafe"}
_KNOWN = {*_STYLE_WORDS, *PLAIN_TRAVEL, *TURNING, "walk", "stroll", "keep", "stand", "still"}
_WAYS = M.LEFT, M.RIGHT, M.FORWARD, M.BACK, M.SIDEWAYS, M.CIRCLE, M.IN_PLACE

EXAMPLES = [
    "stand", "walk forward", "walk backward", "walk slowly", "walk fast", "walk in a circle",
    "sidestep left", "sidestep right", "turn left", "turn right", "jog", "march", "sneak", "limp",
]  # fmt: skip


def walk_of(clause: Clause) -> tuple[Style, Velocity]:
    """The style and velocity that a clause asks for.

    Every word must be known, so that "walk and wave" is refused instead of half done.
    """
    words, side = set(clause.words), clause.side
    unknown = [word for word in clause.words if word not in _KNOWN]
    if unknown or not (words or clause.has(*_WAYS)) or (clause.has(M.LEFT) and not side):
        what = quoted(clause.text)
        if unknown and len(clause.words) > 1:
            what = f"{quoted(unknown[0])} in {what}"
        raise Refused(f"the robot does not understand {what}; try: {', '.join(EXAMPLES)}")
    style = STYLES[next((name for w, name in _STYLE_WORDS.items() if w in words), "walk")]
    pace = 1 + 0.5 * clause.pace
    style = replace(style, speed=style.speed * pace)
    forward = -0.6 * style.speed if clause.direction < 0 else style.speed
    travels = bool(clause.direction or words & {"walk", *_STYLE_WORDS})
    if "stand" in words and not travels and not words & TURNING:
        clause.require("stand", M.UP, M.IN_PLACE)
        return style, Velocity()
    rounds = [M.AROUND] if clause.has(M.CIRCLE) or "spin" in words else []
    clause.require("walk", *_WAYS, *rounds, M.SLOW, M.FAST)
    if clause.has(M.CIRCLE):
        return style, Velocity(forward, 0.0, (side or 1) * 0.5)
    aside = words & _SIDESTEPS or clause.has(M.SIDEWAYS)
    if not side and (aside or words & TURNING - {"spin"}):
        raise Refused(f"{quoted(clause.text)} needs one side: say left or right")
    if words & TURNING:
        return style, Velocity(forward * travels, 0.0, (side or 1) * 0.7 * min(pace, 1.25))
    if side:
        return style, Velocity(0.5 * forward * abs(clause.direction), side * 0.2 * pace, 0.0)
    return style, STEP_IN_PLACE._replace(forward=0.0 if clause.has(M.IN_PLACE) else forward)

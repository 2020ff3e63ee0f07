"""What `motion-gen teleop` shows, as styled pieces of text."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.formatted_text import StyleAndTextTuples

from .keys import SPEEDS
from .seat import Seat
from .wording import STATES, activity, figures

_COLOURS = {"standing": "green", "moving": "cyan", "stopping": "cyan", "disarmed": "yellow"}
_KEY, _DIM = "bold fg:ansicyan", "fg:ansibrightblack"
_HELP = """
 [q] arc left    [w] forward   [e] arc right    [Space]  stop
 [a] turn left   [s] back      [d] turn right   [Esc]    emergency stop
 [z] step left               [c] step right   [Enter]  type a command
 [-] slower      [+] faster    [m] arm, disarm  [r] reset  [k] keep a recording
"""


def heading(seat: Seat, speed: int) -> StyleAndTextTuples:
    state, velocity = seat.state, seat.velocity
    badge = f"bold reverse fg:ansi{_COLOURS.get(state, 'red')}"
    gauge = "#" * (speed + 1) + "." * (len(SPEEDS) - speed - 1)
    driving = "forward {:+.2f}, left {:+.2f} m/s, turn {:+.2f} rad/s" if velocity else ""
    facts = [f"{name} {value}" for name, value in figures(seat.status).items() if name != "plans"]
    return [
        (badge, f" {STATES[state][0].upper()} "),
        ("", f" {activity(state, seat.status)}\n"),
        ("", f" speed {gauge} {SPEEDS[speed]:.2f} m/s  "),
        (_KEY, driving.format(*velocity or ()) + "\n"),
        (_DIM, " " + "  ".join(facts)),
    ]


def guide(saved: Sequence[str]) -> StyleAndTextTuples:
    pieces: StyleAndTextTuples = []
    for index, text in enumerate(_HELP.replace("]", "[").split("[")):
        pieces.append((_KEY if index % 2 else "", text))
    for index, prompt in enumerate(saved):
        pieces += [(_KEY, "\n" * (index % 3 == 0) + f" {index + 1}"), ("", f" {prompt[:23]:23}")]
    return [*pieces, ("", "\n")]


def news(seat: Seat, question: str) -> StyleAndTextTuples:
    pieces: StyleAndTextTuples = [("bold fg:ansiyellow", f" {question or seat.notice}\n")]
    for when, words in list(seat.refusals):
        pieces += [(_DIM, f" {when} "), ("fg:ansired", "refused "), ("", f"{words}\n")]
    return pieces


def footer(is_typing: bool) -> StyleAndTextTuples:
    typing = "Enter sends, Tab completes, ↑ recalls, Ctrl-C goes back, Esc is the emergency stop"
    return [(_DIM, typing if is_typing else " Ctrl-C leaves, and stops the robot")]

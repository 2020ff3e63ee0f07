"""What `motion-gen teleop` shows, as styled pieces of text."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.formatted_text import StyleAndTextTuples

from .keys import SPEEDS
from .progress import progress_of
from .refusal_text import explain
from .session import OperatorSession
from .status_text import planner_figures

_COLOURS = {"green": "ansigreen", "blue": "ansicyan", "yellow": "ansiyellow", "red": "ansired"}
_KEY, _DIM = "bold fg:ansicyan", "fg:ansibrightblack"
_HELP = """
 [q] arc left    [w] forward   [e] arc right    [Space]  stop
 [a] turn left   [s] back      [d] turn right   [Esc]    emergency stop
 [z] step left   [g] give cue  [c] step right   [Enter]  type a command
 [-] slower      [+] faster    [m] arm, disarm  [r] reset  [k] keep a recording
"""


def heading(session: OperatorSession, speed: int) -> StyleAndTextTuples:
    """The state, the speed (`speed` is an index into `SPEEDS`) and the planner's figures."""
    summary, velocity = session.summary, session.velocity
    figures = planner_figures(session.monitor.status)
    gauge = "#" * (speed + 1) + "." * (len(SPEEDS) - speed - 1)
    driving = "forward {:+.2f}, left {:+.2f} m/s, turn {:+.2f} rad/s" if velocity else ""
    facts = [f"{name} {value}" for name, value in figures.items() if name != "plans"]
    return [
        (f"bold reverse fg:{_COLOURS[summary.colour]}", f" {summary.title.upper()} "),
        ("", f" {summary.detail}\n"),
        ("", f" speed {gauge} {SPEEDS[speed]:.2f} m/s  "),
        (_KEY, driving.format(*velocity or ()) + "\n"),
        (_DIM, " " + "  ".join(facts)),
    ]


def running_command(session: OperatorSession) -> StyleAndTextTuples:
    """One line on what was understood or which step is playing, and one on the next cue."""
    if (progress := progress_of(session.monitor.status)) is None:
        return []
    playing = progress.steps[progress.step : progress.step + 1]
    arms = progress.layer and f"arms: {progress.layer}"
    facts = filter(None, [progress.heading, *playing, progress.time_left, arms, *progress.notes])
    cue = progress.next_cue and f" next cue: {progress.next_cue}"
    return [("", f" {'; '.join(facts)}\n"), ("fg:ansiyellow", cue)]


def key_help(saved: Sequence[str]) -> StyleAndTextTuples:
    """What each key does; `saved` are the number keys' prompts."""
    pieces: StyleAndTextTuples = []
    for index, text in enumerate(_HELP.replace("]", "[").split("[")):
        pieces.append((_KEY if index % 2 else "", text))
    for index, prompt in enumerate(saved):
        if index % 3 == 0:
            pieces.append(("", "\n"))
        pieces += [(_KEY, f" {index + 1}"), ("", f" {prompt[:23]:23}")]
    return [*pieces, ("", "\n")]


def messages(session: OperatorSession, question: str) -> StyleAndTextTuples:
    """A question or else the last recording's path, and then the last refusals."""
    saved = f"saved {explain(session.recordings[-1])}" if session.recordings else ""
    pieces: StyleAndTextTuples = [("bold fg:ansiyellow", f" {question or saved}\n")]
    for when, reason in list(session.monitor.refusals):
        pieces += [(_DIM, f" {when} "), ("fg:ansired", "refused "), ("", f"{reason}\n")]
    return pieces


def footer(is_typing: bool) -> StyleAndTextTuples:
    typing = "Enter sends, Tab completes, ↑ recalls, Ctrl-C goes back, Esc is the emergency stop"
    return [(_DIM, typing if is_typing else " Ctrl-C leaves, and stops the robot")]

"""What teleop and the console say of each status, and of each refusal."""

import math

import pytest

from motion_gen.cli.teleop.refusal_text import explain, split_suggestions
from motion_gen.cli.teleop.status_text import summarise
from motion_gen.core.errors import Violation

Status = pytest.importorskip("motion_gen.msg", reason="needs the built ROS messages").Status


def status(state, model="gait", **fields):
    return Status(state=state, model=model, goal_distance=math.nan, **fields)


@pytest.mark.parametrize(
    ("message", "title", "controls"),
    [
        (None, "Not connected", ""),
        (status("no_guard", armed=True, latched=True), "No guard", ""),
        (status("fallen", armed=True, latched=True, concern="it tilts"), "Fallen", "disarm reset"),
        (status("fallen", model="", latched=True), "Fallen", "reset"),
        (status("estop", latched=True), "Emergency stop", "reset"),
        (status("unwatched", armed=True, concern="its state is old"), "Unwatched", "disarm"),
        (status("disarmed"), "Disarmed", "command arm"),
        (status("disarmed", concern="the robot is not connected"), "No robot", "command arm"),
        (status("standing", model="", armed=True), "No planner", "disarm"),
        (status("standing", armed=True, concern="a motor is hot"), "Cannot move", "disarm"),
        (status("standing", concern="odometry is stuck: call reset"), "Cannot move", "reset"),
        (status("levitating"), "levitating", ""),
    ],
)
def test_trouble_reads_as_what_it_is(message, title, controls):
    summary = summarise(message)
    assert summary.title == title
    assert summary.colour in ("red", "yellow")
    assert not message or message.concern in summary.detail
    offered = {
        "command": summary.takes_commands,
        "arm": summary.can_arm,
        "disarm": summary.can_disarm,
        "reset": summary.can_reset,
    }
    assert [name for name, is_offered in offered.items() if is_offered] == controls.split()


def test_only_a_healthy_stand_is_green_and_ready():
    summary = summarise(status("standing", armed=True))
    assert (summary.title, summary.colour, summary.detail) == ("Standing", "green", "ready")


def test_every_state_of_the_message_has_a_title():
    states = [getattr(Status, name) for name in dir(type(Status)) if name.isupper()]
    states = [state for state in states if isinstance(state, str)]
    assert "fallen" in states
    assert all(summarise(status(state)).title[0].isupper() for state in states)


def test_suggestions_are_never_taken_from_the_operators_own_text():
    assert split_suggestions("cannot do 'x'; try: bow, wave") == (
        "cannot do 'x'",
        ["bow", "wave"],
    )
    assert split_suggestions("cannot do 'x; try: run'")[1] == []


@pytest.mark.parametrize(
    ("check", "words"),
    [("fence", "leave the fence"), ("joint speed", "too fast"), ("fall", "lose its balance")],
)
def test_a_failed_check_is_put_explain_with_its_evidence(check, words):
    evidence = f"the guard refused the plan: {Violation(check, 3, 'it', 2, 1, 'm').describe()}"
    assert words in explain(evidence)
    assert evidence in explain(evidence)


def test_control_characters_never_reach_the_terminal():
    assert explain("a\x1b[2J\nb") == "a [2J b"

"""What teleop and the console say of the running command."""

import math

import pytest

from motion_gen.cli.teleop.progress import progress_of

Status = pytest.importorskip("motion_gen.msg", reason="needs the built ROS messages").Status


def test_nothing_is_shown_while_nothing_runs():
    assert progress_of(None) is progress_of(Status()) is None


def test_one_step_shows_what_was_understood_without_control_characters():
    status = Status(understood="wave\x1b[2J", steps=["wave"], step=0, time_left=math.nan)
    progress = progress_of(status)
    assert (progress.heading, progress.steps, progress.time_left) == (
        "Understood: wave [2J",
        [],
        "",
    )


@pytest.mark.parametrize(("step", "heading"), [(-1, "Starting"), (1, "Step 2 of 2")])
def test_several_show_which_is_playing_and_the_time_left(step, heading):
    progress = progress_of(
        Status(understood="a, then b", steps=["a", "b"], step=step, time_left=64.2)
    )
    assert (progress.heading, progress.time_left) == (heading, "1:05 left")


def test_what_the_arms_hold_is_shown_after_the_command_has_ended():
    progress = progress_of(Status(layer="point to the left"))
    assert (progress.heading, progress.time_left, progress.layer) == ("", "", "point to the left")

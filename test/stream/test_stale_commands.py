"""A stop ends everything that was sent before it, and commands expire."""

import pytest
from rigs import armed, stands

from motion_gen.core.intent import Course, Velocity
from motion_gen.core.planar import Pose2


def moves(rig, seconds=1.0):
    return rig.run(seconds, until=lambda: not rig.guard.buffer.at_rest)


@pytest.mark.parametrize("is_stamped", [True, False])
@pytest.mark.parametrize("services", [["stop"], ["estop", "reset"]])
def test_text_that_waited_out_a_stall_does_not_outlive_a_stop(is_stamped, services):
    rig = armed()
    rig.planner_runs = False
    rig.run(0.4)
    for service in services:
        getattr(rig.guard, service)(*["asked"][: service != "reset"])
    rig.run(0.4)
    rig.planner_runs = True
    rig.tick()
    rig.planner.text("walk", 0.6 if is_stamped else None)
    assert not moves(rig)
    assert "before the last stop" in rig.planner.status().reason
    rig.planner.text("walk", 0.0 if is_stamped else None)
    assert moves(rig)


def test_a_goal_that_was_overtaken_by_the_word_stop_is_void():
    rig = armed()
    rig.run(1)
    rig.planner.text("stop", 0.1)
    rig.planner.course(Course(Pose2(1)), 0.2)
    assert not moves(rig)


def test_a_command_sent_just_after_the_word_stop_is_obeyed():
    rig = armed()
    rig.planner.text("stop", 0.02)
    rig.planner.text("walk", 0.01)
    assert moves(rig)


@pytest.mark.parametrize(("age_s", "obeyed"), [(1.9, True), (2.1, False), (1e9, True), (-5, True)])
def test_a_command_expires_unless_its_stamp_cannot_be_right(age_s, obeyed):
    rig = armed()
    rig.run(2.5)
    rig.planner.text("walk", age_s)
    assert moves(rig) == obeyed
    assert ("expired" in rig.planner.status().reason) != obeyed


def test_the_word_stop_never_expires():
    rig = armed()
    rig.planner.text("walk")
    rig.run(1)
    rig.planner.text("stop", 30)
    assert stands(rig, within_s=2)


@pytest.mark.parametrize("begins", ["before the stall", "in the stall"])
def test_a_stall_is_not_taken_for_letting_go_of_cmd_vel(begins):
    rig = armed()
    rig.planner_runs = begins == "before the stall"
    rig.each_frame = lambda: rig.planner_runs and rig.planner.velocity(Velocity(0.3), 0.0)
    rig.run(0.6)
    rig.guard.stop("asked")
    assert stands(rig)
    rig.planner_runs = False
    rig.run(0.6)
    rig.planner_runs = True
    assert not moves(rig, 2)

"""Which commands are too old to obey, and the dead man's switch of `cmd_vel`."""

import pytest

from motion_gen.core.errors import Refused
from motion_gen.safety.freshness import DeadMansSwitch, Freshness


def test_a_command_expires_after_two_seconds():
    freshness = Freshness(0.0)
    freshness.check(-5.0, -3.0)
    with pytest.raises(Refused, match=r"expired: it is 2\.0 s old, limit 2 s"):
        freshness.check(5.0, 7.01)


def test_nothing_that_was_sent_before_the_latest_stop_is_obeyed():
    freshness = Freshness(0.0)
    freshness.note_stop(5.0)
    freshness.note_stop(4.0)  # news of an earlier one, which came late
    freshness.check(5.0, 5.5)
    with pytest.raises(Refused, match="before the last stop"):
        freshness.check(4.99, 5.5)


@pytest.mark.parametrize("age_s", [0.0, 1.5, 60.0])
def test_a_stamp_says_when_a_command_was_sent_even_after_a_stall(age_s):
    assert Freshness(0.0).sent_s(100.0, age_s) == 100.0 - age_s


@pytest.mark.parametrize("age_s", [None, -0.01, 60.01, float("nan")])
def test_without_a_stamp_that_can_be_right_it_was_sent_when_it_came(age_s):
    assert Freshness(100.0).sent_s(100.1, age_s) == 100.1


def test_what_comes_during_a_stall_may_have_waited_since_it_began():
    assert Freshness(0.0).sent_s(0.3) == 0.3
    assert Freshness(0.0).sent_s(0.301) == 0.0


def test_so_may_what_comes_in_the_half_second_after_it():
    freshness = Freshness(1.0)
    for now_s in (5.0, 5.25):
        freshness.note_running(now_s)
    assert (freshness.sent_s(5.499), freshness.sent_s(5.5)) == (1.0, 5.5)


@pytest.mark.parametrize(("pause_s", "sent_s"), [(0.3, 0.4), (0.301, 0.0)])
def test_a_short_pause_is_no_stall(pause_s, sent_s):
    freshness = Freshness(0.0)
    freshness.note_running(pause_s)
    assert freshness.sent_s(0.4) == sent_s


@pytest.mark.parametrize(("ran_until_s", "sent_s"), [(5.499, 1.0), (5.5, 5.5)])
def test_a_stall_that_begins_before_the_backlog_is_worked_off_is_part_of_the_last(
    ran_until_s, sent_s
):
    freshness = Freshness(1.0)
    for now_s in (5.0, 5.25, ran_until_s):
        freshness.note_running(now_s)
    assert freshness.sent_s(7.0) == sent_s
    freshness.note_running(7.0)
    assert freshness.sent_s(7.1) == sent_s


@pytest.fixture
def held_down():
    """Last heard at 1 s."""
    switch = DeadMansSwitch(0.5)
    switch.hear(False, 0.75, 1.0)
    return switch


def test_the_switch_starts_let_go():
    switch = DeadMansSwitch(0.5)
    assert switch.is_silent(0.0) and not switch.must_release


def test_it_drives_only_while_commands_keep_coming(held_down):
    assert not held_down.is_silent(1.5)
    assert held_down.is_silent(1.501)


def test_a_zero_lets_go_at_once(held_down):
    held_down.hear(True, 1.1, 1.1)
    assert held_down.is_silent(1.1)


def test_whoever_drives_through_a_stop_has_to_let_go_first(held_down):
    held_down.note_stop()
    for now_s in (1.4, 1.8, 2.2):
        held_down.hear(False, now_s, now_s)
        assert held_down.must_release
    held_down.hear(True, 2.3, 2.3)
    held_down.hear(False, 2.4, 2.4)
    assert not held_down.must_release


@pytest.mark.parametrize(("sent_s", "must_release"), [(1.5, True), (1.501, False)])
def test_the_drivers_silence_is_letting_go_but_the_planners_stall_is_not(
    held_down, sent_s, must_release
):
    held_down.note_stop()
    held_down.hear(False, sent_s, 9.0)
    assert held_down.must_release is must_release

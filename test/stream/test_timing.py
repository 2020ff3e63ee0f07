"""The planner's arithmetic of seams, brakes and deadlines, against the guard's rules."""

import itertools

import numpy as np
import pytest

from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, PROMISED_FRAMES
from motion_gen.stream import timing


@pytest.mark.parametrize(
    ("now", "delay", "seam"), [(10, 0, 13), (10.6, 0, 13), (10.8, 0, 14), (10, 4.9, 18)]
)
def test_the_seam_is_the_first_frame_that_will_not_be_promised(now, delay, seam):
    assert timing.earliest_seam(now, delay) == seam


def test_a_plan_that_takes_as_long_as_expected_is_never_late():
    for now, delay in np.random.default_rng(0).uniform(0, (1000, 12), (500, 2)):
        seam, arrival = timing.earliest_seam(now, delay), int(now + delay)
        assert not timing.is_late(arrival, seam, None)
        assert seam <= arrival + PROMISED_FRAMES + 2


@pytest.mark.parametrize(("transit", "arrival"), [(0, 10), (0.9, 10), (1.5, 11), (5, 15)])
def test_an_arrival_is_never_expected_sooner_than_now(transit, arrival):
    assert timing.earliest_arrival(10.55, transit) == arrival


def test_a_first_plan_brakes_as_late_as_the_guard_allows():
    brake = timing.next_brake(arrival=100, seam=103, last_brake=None, attempt=0)
    assert brake == 100 + BRAKE_WITHIN_FRAMES
    assert timing.may_send(brake, 100) and not timing.may_send(brake, 99)


def test_a_first_plan_has_new_frames_however_slow_the_link():
    assert timing.next_brake(arrival=100, seam=115, last_brake=None, attempt=3) == 117


def test_each_plan_moves_the_brake_on_and_may_be_sent_before_its_deadline():
    for arrival, attempt in itertools.product(range(100, 108), range(len(timing.BRAKE_SHIFTS))):
        brake = timing.next_brake(arrival, seam=110, last_brake=110, attempt=attempt)
        assert brake > 110
        if attempt == 0:
            sent = next(due for due in range(arrival, 200) if timing.may_send(brake, due))
            assert not timing.is_late(sent, seam=110, last_brake=110)


def test_other_attempts_try_other_moments_of_the_stride():
    assert [timing.next_brake(100, 110, 110, n) for n in range(5)] == [115, 113, 116, 111, 115]


def test_the_deadline_is_the_seam_or_the_frame_before_an_early_stop():
    assert [timing.deadline(130, last) for last in (None, 130, 110)] == [130, 130, 109]
    assert [timing.is_late(due, 130, 130) for due in (127, 128)] == [False, True]
    assert [timing.is_late(due, 130, 110) for due in (106, 107)] == [False, True]

"""The pose by the legs and the IMU, and how wrong it may be."""

import numpy as np
import pytest
from pytest import approx

from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety import dead_reckoning
from motion_gen.safety.dead_reckoning import DeadReckoning


@pytest.fixture(autouse=True)
def no_slip(monkeypatch):
    """These legs jump from pose to pose, which would count as slipping."""
    monkeypatch.setattr(dead_reckoning, "_SLIP_S", 0.0)


def add(legs, time_s, x=0.0, y=0.0, yaw=0.0, reference=ORIGIN, pitch=0.0):
    """The pelvis is at (x, y) from the planted foot. The drift is a tenth."""
    legs.add(time_s, np.tile([-x, -y, -0.75], (8, 1)), euler_to_quat(0, pitch, yaw), reference, 0.1)
    return legs.latest


@pytest.fixture
def legs():
    legs = DeadReckoning()
    add(legs, 0.0)
    return legs


def test_it_starts_at_the_reference_with_the_imus_heading_and_no_error():
    legs = DeadReckoning()
    assert legs.latest is None
    first = add(legs, 7.0, yaw=1.0, pitch=0.2, reference=Pose2(3, 4, 2))
    assert (first.pose, first.tilt) == (approx((3, 4, 1)), approx(0.2))
    assert (legs.travelled_m, legs.error_m, legs.error_rad) == (0, 0, 0)


def test_it_follows_the_legs_and_not_the_command(legs):
    add(legs, 0.1, 0.3, 0.1, 2.0, reference=Pose2(9, 9))
    assert add(legs, 0.2, 0.5, -0.1, 1.0).pose == approx((0.5, -0.1, 1.0))


def test_the_error_grows_with_travel_turning_and_time(legs):
    add(legs, 0.1, 0.3, 0.4)
    add(legs, 0.2, 0.0, 0.0, -0.5)
    assert (legs.travelled_m, legs.error_m) == approx((1.0, 0.1))
    assert legs.error_rad == approx(0.1 + 0.05 + 0.003 * 0.2)


def test_sway_is_not_travel_but_creep_adds_up(legs):
    for tick, x in enumerate([0.05, -0.05, 0.05, 0.0, 0.03], start=1):
        add(legs, tick / 25, x)
    assert legs.travelled_m == 0
    add(legs, 0.24, 0.051)
    add(legs, 0.28, 0.051)
    assert legs.travelled_m == approx(0.051)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_turn_counts_once_it_is_more_than_sway(legs, sign):
    add(legs, 0.0, yaw=sign * 0.049)
    assert legs.error_rad == 0
    add(legs, 0.0, yaw=sign * 0.051)
    assert legs.error_rad == approx(0.0051)


def test_across_a_gap_the_commanded_travel_is_taken_and_none_of_it_is_trusted():
    def after(gap_s):
        legs, start = DeadReckoning(), Pose2(5, 5, 1)
        add(legs, 0.0, yaw=np.pi / 2, reference=start)
        return add(legs, gap_s, yaw=2.0, reference=start @ Pose2(0.5)).pose, legs.error_m

    assert after(0.2) == (approx((5, 5, 2)), approx(0))
    assert after(0.201) == (approx((5, 5.5, 2)), approx(0.5 + 0.05))


def test_of_gaps_in_a_row_only_the_first_is_an_excuse(legs):
    errors = []
    for time_s, x in [(0.2, 0), (1.0, 1), (2.0, 2), (2.1, 2), (3.0, 3)]:
        add(legs, time_s, reference=Pose2(x))
        errors.append(legs.error_m - 0.1 * x)
    assert errors == approx([0, 1, 1, 1, 2])


def test_a_new_frame_forgets_the_samples_but_not_the_error(legs):
    add(legs, 0.1, 1.0)
    legs.forget()
    assert legs.latest is None
    assert add(legs, 5.0, reference=Pose2(9)).pose == (9, 0, 0)
    assert (legs.travelled_m, legs.error_m) == approx((1, 0.1))


def test_it_remembers_for_as_long_as_odometry_may_be_late(legs):
    for tenth in range(1, 13):
        add(legs, tenth / 10, tenth / 10)
    assert [legs.at(time_s).pose.x for time_s in (-5, 0.44, 0.46, 9)] == approx([0, 0.4, 0.5, 1.2])
    add(legs, 1.201, 1.2)
    assert legs.at(-5).time_s == 0.1


@pytest.mark.parametrize(
    ("seconds", "shifts", "error_m"),
    [
        (0.04, [(0.006, 0.008), (0.012, 0.016), (0.012, 0.016)], 0.0),
        (0.04, [(0.012, 0.016)], 0.25 * 0.06),
        (0.04, [(0.0, 0.01), (0.0, -0.01)], 0.25 * 0.06),
        (0.1, [(0.03, 0.0)], 0.05 * 0.06),
        (0.001, [(0.01, 0.0)], 0.0),  # readings that arrive together were not taken together
    ],
)
def test_a_lurch_that_no_pelvis_could_make_counts_as_error(
    legs, monkeypatch, seconds, shifts, error_m
):
    monkeypatch.undo()
    for tick, place in enumerate(np.cumsum(shifts, axis=0), start=1):
        add(legs, tick * seconds, *place)
    assert legs.error_m == approx(error_m, abs=1e-9)

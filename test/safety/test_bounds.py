"""Finding the first value that is outside its limits."""

import numpy as np
import pytest

from motion_gen.core.errors import Violation
from motion_gen.safety.bounds import Bound, first_violation


def bound(values, low=-1.0, high=2.0, check="reach", **others):
    return Bound(check, ["left", "right"], np.array(values, dtype=float), low, high, "m", **others)


@pytest.mark.parametrize(("limit", "outward"), [(-1.0, -1), (2.0, 1)])
def test_a_limit_gives_way_by_a_millionth_and_no_more(limit, outward):
    assert first_violation([bound([[0, limit + outward * 0.99e-6]])]) is None
    beyond = limit + outward * 1.01e-6
    found = first_violation([bound([[0, beyond]])])
    assert found == Violation("reach", 0, "right", beyond, limit, "m")


def test_a_value_exactly_at_the_tolerance_passes():
    assert first_violation([bound([[1e-6, 0]], high=0.0)]) is None
    assert first_violation([bound([[-1e-6, 0]], low=0.0)]) is None
    assert first_violation([bound([[1e-6, 5]], high=0.0)]).part == "right"


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_fails(bad):
    assert first_violation([bound([[0, 0], [bad, 0]])]).frame == 1


def test_a_limit_that_is_not_a_number_passes_nothing():
    assert first_violation([bound([[0, 0]], low=np.nan)])
    assert first_violation([bound([[0, 0]], high=np.nan)])


def test_the_earliest_row_of_the_first_bound_that_fails_is_reported():
    bounds = [bound([[0, 0]]), bound([[0, 0], [0, 3], [9, 0]]), bound([[9, 9]], check="later")]
    assert first_violation(bounds) == Violation("reach", 1, "right", 3, 2, "m")


def test_no_bound_is_worked_out_after_one_has_failed():
    bounds = iter([bound([[9, 9]]), "unread"])
    first_violation(bounds)
    assert list(bounds) == ["unread"]


def test_each_part_and_row_may_have_limits_of_its_own():
    assert first_violation([bound([[3, 3]], high=np.array([4, 2.5]))]).limit == 2.5
    assert first_violation([bound([[0, 0], [0, 0]], low=np.array([[0], [0.5]]))]).limit == 0.5


def test_rows_are_numbered_as_frames():
    steps = bound([[0, 0], [0, 0], [9, 0]], first_frame=3, frames_per_row=10)
    assert first_violation([steps], start=100).frame == 123


def test_nothing_to_check_is_no_violation():
    assert first_violation([]) is None
    assert first_violation([bound(np.zeros((0, 2)))]) is None

"""The fence's rectangle, and the budget of travel without odometry."""

import numpy as np
import pytest
from plans import gesture, standing, trajectory
from pydantic import ValidationError

from motion_gen.core.errors import Violation
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.fence import FenceSettings, fence_boundary

SIDES = {"front": 1.0, "back": 0.5, "left": 0.75, "right": 0.25}


def test_the_default_is_two_metres_each_way_and_five_of_travel():
    assert FenceSettings().model_dump() == {**dict.fromkeys(SIDES, 2), "travel": 5}


@pytest.mark.parametrize("name", [*SIDES, "travel"])
def test_every_length_is_positive_and_finite(name):
    FenceSettings(**{name: 0.001})
    for bad in (0, np.inf, np.nan):
        with pytest.raises(ValidationError, match=name):
            FenceSettings(**{name: bad})


def test_it_lies_where_the_robot_stood_and_faced():
    fence = FenceSettings(**SIDES)
    assert fence.corners(ORIGIN).tolist() == [[1, 0.75], [1, -0.25], [-0.5, -0.25], [-0.5, 0.75]]
    assert fence.corners(Pose2(5, 3, np.pi / 2))[0] == pytest.approx([4.25, 4])


@pytest.mark.parametrize("start", [ORIGIN, Pose2(5, -3, 2.5)])
def test_clearance_is_to_the_nearest_side_and_negative_beyond_it(start):
    x, y = (points := np.random.default_rng(0).uniform(-1.5, 1.5, (5, 40, 2))).transpose(2, 0, 1)
    boundary = fence_boundary(FenceSettings(**SIDES).corners(start))
    expected = np.min([1 - x, x + 0.5, 0.75 - y, y + 0.25], axis=0)
    assert np.allclose(boundary.clearance(start.move_points(points)), expected)
    assert (boundary.name, boundary.margin_m) == ("fence", 0.05)


def test_travel_is_the_length_of_the_path_on_top_of_what_is_spent():
    there_and_back = standing(5)
    there_and_back[1, :2] = 0.75, -1.0
    fence, path = FenceSettings(travel=3.0), trajectory(there_and_back, start=10)
    assert fence.check_travel(path, 0.5) is None
    part = "travel without odometry (call reset to renew it)"
    assert fence.check_travel(path, 0.501) == Violation("fence", 14, part, 3.001, 3.0, "m")


def test_sinking_is_not_travel():
    assert FenceSettings(travel=0.1).check_travel(trajectory(gesture(2, -0.4)), 0.0) is None

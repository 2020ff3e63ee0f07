"""The fence and the map together: for plans, and for goals before the robot moves."""

import numpy as np
import pytest
from plans import gesture, trajectory

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course
from motion_gen.core.localization import Localization
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace

FENCE = FenceSettings().corners(ORIGIN)


def mapped(value, unknown_underfoot=False):
    """From x = 1 on, the cells have `value`."""
    cells = np.zeros((120, 120), np.int8)
    cells[:, 80:] = value
    cells[58:62, 58:62] = -unknown_underfoot
    return OccupancyMap(cells, 0.05, Pose2(-3, -3))


def refusal(workspace, robot, metres):
    violation = workspace.check(trajectory(gesture(0, metres)), robot, {})
    return violation and violation.check


def test_with_no_fence_and_no_map_it_may_go_anywhere(robot):
    assert refusal(Workspace(), robot, 50) is None
    Workspace().check_course(Course(Pose2(50), np.array([[99.0, 0]])), np.zeros(2))


@pytest.mark.parametrize(
    ("fence", "value", "furthest_m", "check"),
    [
        (FENCE, None, 1.58, "fence"),
        (FENCE, 0, 1.58, "fence"),
        (FENCE, 100, 0.53, "obstacle"),
        (None, 100, 0.53, "obstacle"),
        (None, -1, 0.53, "unknown floor"),
    ],
)
def test_the_nearest_boundary_refuses_a_plan(robot, fence, value, furthest_m, check):
    workspace = Workspace(fence=fence, occupancy=None if value is None else mapped(value))
    assert refusal(workspace, robot, furthest_m) is None
    assert refusal(workspace, robot, furthest_m + 0.01) == check


def test_a_plan_is_judged_where_the_robot_really_is(robot):
    drifted = Workspace(Localization(Pose2(1.0), Pose2(1.0)), FENCE)
    assert (refusal(drifted, robot, 0.58), refusal(drifted, robot, 0.59)) == (None, "fence")


def test_unknown_floor_underfoot_is_no_licence_to_enter_a_wall(robot):
    workspace = Workspace(occupancy=mapped(100, unknown_underfoot=True))
    assert refusal(workspace, robot, -0.7) is None
    assert refusal(workspace, robot, 1.5) == "obstacle"


@pytest.mark.parametrize(
    ("value", "furthest_m", "why"),
    [
        (0, 1.55, "fence: the goal's clearance is 0.45 m, and the robot needs 0.45 m"),
        (100, 0.5, "obstacle: the goal's clearance is 0.50 m, and the robot needs 0.50 m"),
        (-1, 0.5, "unknown floor: the goal's"),
    ],
)
def test_a_goal_needs_a_little_more_room_than_a_plan(value, furthest_m, why):
    workspace = Workspace(fence=FENCE, occupancy=mapped(value))
    workspace.check_course(Course(Pose2(furthest_m - 0.001, 0, 3)), np.zeros(2))
    with pytest.raises(Refused, match=why):
        workspace.check_course(Course(Pose2(furthest_m + 0.001, 0, 3)), np.zeros(2))


def test_goals_and_paths_leave_room_for_the_uncertainty():
    workspace = Workspace(Localization(uncertainty_m=0.5), FENCE)
    workspace.check_course(Course(Pose2(1.049), np.array([[1.089, 0]])), np.zeros(2))
    for course in (Course(Pose2(1.051)), Course(ORIGIN, np.array([[1.091, 0]]))):
        with pytest.raises(Refused, match="fence"):
            workspace.check_course(course, np.zeros(2))


@pytest.mark.parametrize(("start_x", "furthest_m"), [(1.7, 1.71), (2.5, 2.01)])
def test_a_robot_that_is_too_close_may_turn_there_but_gets_no_goal_outside(start_x, furthest_m):
    def check(x):
        Workspace(fence=FENCE).check_course(Course(Pose2(x, 0, 3)), np.array([start_x, 0.0]))

    check(furthest_m - 0.001)
    with pytest.raises(Refused, match="fence: the goal's clearance"):
        check(furthest_m + 0.001)


@pytest.mark.parametrize(("start_x", "furthest_m"), [(0.0, 1.59), (2.1, 2.14)])
def test_a_path_stays_inside_the_fence_but_may_begin_where_the_robot_is(start_x, furthest_m):
    def check(x):
        course = Course(ORIGIN, np.array([[0.0, 0.0], [x, 0.0]]))
        Workspace(fence=FENCE).check_course(course, np.array([start_x, 0.0]))

    check(furthest_m - 0.001)
    with pytest.raises(Refused, match="fence: the path's clearance"):
        check(furthest_m + 0.001)

import numpy as np
import pytest
from rigs import armed, stands, where

from motion_gen.core.drift import Drift
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.stream.obstacles import BODY_RADIUS_M, Obstacles
from motion_gen.stream.rig import Odometry


def to(x, y, yaw=0.0, via=()):
    return Intent(route=Course(Pose2(x, y, yaw), np.array(via).reshape(-1, 2)))


@pytest.mark.parametrize("odometry", [Odometry(), Odometry(10, 0.12, 0.02, 0.02)])
def test_it_arrives_from_any_starting_pose(odometry):
    rig = armed(start=Pose2(4, -2, 2.5))
    rig.odometry = odometry
    outcome = rig.perform(to(2, -3, -1))
    miss = where(rig).to(Pose2(2, -3, -1))
    assert (outcome.kind, outcome.measured) == ("arrived", True)
    assert outcome.position_error == pytest.approx(miss.distance, abs=0.04)
    assert miss.distance < 0.1
    assert abs(miss.yaw) < np.radians(8)


def test_without_odometry_it_never_claims_arrival():
    rig = armed()
    rig.odometry = None
    rig.run(1.2)
    outcome = rig.perform(to(1, 0))
    assert (outcome.kind, outcome.measured, rig.desk.report().dead_reckoning) == (
        "done",
        False,
        True,
    )
    assert "dead reckoning" in outcome.message


def test_losing_odometry_on_the_way_stops():
    rig = armed()
    rig.desk.course(to(5, 0).route)
    rig.run(2)
    rig.odometry = None
    assert stands(rig)
    assert "odometry was lost" in rig.desk.report().reason


def test_a_wild_reading_is_ignored_and_a_lasting_jump_is_reported():
    drift = Drift()
    assert drift.update(Pose2(9, 9, 1), Pose2(), 0.0) == pytest.approx((9, 9, 1))
    for reading in (Pose2(), Pose2(np.nan), Pose2(), Pose2(9, 9, 1), Pose2(), Pose2()):
        assert drift.update(reading, Pose2(), 0.1) is None
        assert drift.offset == pytest.approx((9, 9, 1))
    assert drift.update(Pose2(), Pose2(), 0.2) is not None
    assert (drift.offset, drift.jumps) == (pytest.approx((0, 0, 0)), 1)


def test_a_path_is_followed_and_a_style_keeps_the_route():
    rig = armed()
    rig.desk.course(to(0, 2, np.pi, [(1.5, 0), (1.5, 2)]).route)
    rig.run(5)
    rig.desk.text("march")
    rig.run(1)
    assert "march" in rig.desk.report().action
    rig.run(40, until=lambda: not rig.desk.report().action)
    track = np.array(rig.measured)[:, :2]
    assert rig.desk.report().outcome == "arrived"
    assert np.linalg.norm(track - (1.5, 1), axis=1).min() < 0.15


def room(*walls):
    """8 m square around the origin, in 5 cm cells. A wall is x from, x to, y from, y to."""
    cells = np.zeros((160, 160), np.int8)
    for wall in walls:
        x0, x1, y0, y1 = (round((edge + 4) * 20) for edge in wall)
        cells[y0:y1, x0:x1] = 100
    return Obstacles(cells, 0.05, Pose2(-4, -4))


WALL = (1.2, 1.4, -2.5, 0.6)


@pytest.mark.parametrize("known_from_s", [0, 0.8])
def test_it_goes_round_a_wall(known_from_s):
    rig, obstacles = armed(), room(WALL)
    rig.desk.course(to(2.6, 0).route)
    rig.run(known_from_s)
    rig.desk.map(lambda: obstacles)
    rig.run(40, until=lambda: not rig.desk.report().action)
    assert rig.desk.report().outcome == "arrived"
    assert obstacles.clearance(np.array(rig.measured)[:, :2]).min() > BODY_RADIUS_M


def test_a_plain_walk_stops_before_a_wall_and_can_leave_it():
    rig, obstacles = armed(), room(WALL)
    rig.desk.map(lambda: obstacles)
    assert "obstacle" in rig.perform(Intent("walk forward")).message
    assert stands(rig)
    assert 0.4 < where(rig).x < 1.0
    assert rig.perform(to(-1, 0)).kind == "arrived"


@pytest.mark.parametrize(
    ("wall", "goal", "cause"),
    [
        (WALL, (1.3, 0), "of an obstacle"),
        (WALL, (9, 0), "off the map"),
        ((1, 1.1, -4, 4), (3, 0), "no way"),
    ],
)
def test_an_impossible_goal_says_why(wall, goal, cause):
    with pytest.raises(Refused, match=cause):
        room(wall).route(Pose2(), Course(Pose2(*goal)))


def test_clearance_is_in_the_right_place_on_a_turned_map():
    cells = np.zeros((100, 60), np.int8)
    cells[50, 30] = -1
    origin = Pose2(2, 1, 0.7)
    points = origin.move_points(np.array([(3.05, 5.05), (3.05, 6.1), (2.0, 5.05), (-1, -1)]))
    assert Obstacles(cells, 0.1, origin).clearance(points) == pytest.approx(
        [-0.05, 1, 1, 0], abs=0.01
    )

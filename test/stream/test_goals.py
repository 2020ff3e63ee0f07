import numpy as np
import pytest
from rigs import armed, stands, where

from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.stream.rig import SimulatedOdometry


def to(x, y, yaw=0.0, via=()):
    return Intent(route=Course(Pose2(x, y, yaw), np.array(via).reshape(-1, 2)))


@pytest.mark.parametrize("odometry", [SimulatedOdometry(), SimulatedOdometry(10, 0.12, 0.02, 0.02)])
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
    assert (outcome.kind, outcome.measured, rig.planner.status().dead_reckoning) == (
        "done",
        False,
        True,
    )
    assert "dead reckoning" in outcome.message


def test_losing_odometry_on_the_way_stops():
    rig = armed()
    rig.planner.course(to(5, 0).route)
    rig.run(2)
    rig.odometry = None
    assert stands(rig)
    assert "odometry was lost" in rig.planner.status().reason


def test_a_path_is_followed_and_a_style_keeps_the_route():
    rig = armed()
    rig.planner.course(to(0, 2, np.pi, [(1.5, 0), (1.5, 2)]).route)
    rig.run(5)
    rig.planner.text("march")
    rig.run(1)
    assert "march" in rig.planner.status().action
    rig.run(40, until=lambda: not rig.planner.status().action)
    track = np.array(rig.measured)[:, :2]
    assert rig.planner.status().outcome == "arrived"
    assert np.linalg.norm(track - (1.5, 1), axis=1).min() < 0.15

"""Sensors that say what is not so, and what status then tells the operator."""

from dataclasses import replace

import numpy as np
import pytest
from rigs import armed, stands, where

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.safety.fence import FenceSettings
from motion_gen.stream.rig import SimulatedOdometry

LIES = {
    "stuck": (lambda pelvis: np.array([0, 0, 0.78, 1, 0, 0, 0]), "odometry is"),
    "a third": (lambda pelvis: pelvis * (1 / 3, 1 / 3, 1, 1, 1, 1, 1), "from where the legs"),
    "reversed": (lambda pelvis: pelvis * (-1, -1, 1, 1, 1, 1, 1), "from where the legs"),
    "mirrored": (lambda pelvis: pelvis * (1, -1, 1, 1, -1, 1, -1), "from the IMU's heading"),
}


def without_imu(rig):
    measure = rig.robot_state
    rig.robot_state = lambda: replace(measure(), orientation=None)


@pytest.mark.parametrize("lie", LIES)
def test_lying_odometry_stops_the_robot_with_the_reason_until_a_reset(lie):
    rig, (distort, reason) = armed("gentle", fence=FenceSettings()), LIES[lie]
    rig.odometry = SimulatedOdometry(distort=distort)
    outcome = rig.perform(Intent("walk in a circle"), 6)
    assert (outcome.kind, reason in outcome.message) == ("stopped", True)
    assert stands(rig) and where(rig).distance < 1.2
    assert rig.planner.status().dead_reckoning
    assert reason in rig.perform(Intent("walk backward")).message
    rig.odometry = SimulatedOdometry()
    rig.guard.reset()
    rig.run(0.2)
    assert rig.perform(Intent(route=Course(Pose2()))).kind == "arrived"


def test_resets_do_not_walk_a_robot_with_stuck_odometry_through_the_fence():
    rig = armed("gentle", fence=FenceSettings(front=1.5))
    rig.odometry = SimulatedOdometry(distort=LIES["stuck"][0])
    for _ in range(4):
        outcome = rig.perform(Intent("walk forward"))
        assert stands(rig)
        rig.guard.reset()
        rig.run(0.2)
    assert "fence" in outcome.message
    assert 0.8 < where(rig).x < 1.3


@pytest.mark.parametrize(
    ("lie", "kind"), [(None, "done"), ("stuck", "stopped"), ("mirrored", "stopped")]
)
def test_without_an_imu_odometry_is_held_to_the_commanded_turn(lie, kind):
    rig = armed("gentle")
    without_imu(rig)
    rig.odometry = SimulatedOdometry(distort=LIES[lie][0]) if lie else SimulatedOdometry()
    assert rig.perform(Intent("walk in a circle", seconds=5)).kind == kind


def test_with_neither_an_imu_nor_odometry_nothing_moves():
    rig = armed()
    without_imu(rig)
    rig.odometry = None
    rig.run(1)
    assert "tilt is not known" in rig.perform(Intent("walk")).message


def test_frozen_joint_readings_stop_a_robot_that_has_no_odometry_to_show_it():
    rig = armed()
    reading, rig.odometry = rig.robot_state(), None
    rig.robot_state = lambda: replace(reading, time_s=rig.guard_now / 25)
    assert rig.perform(Intent("walk slowly")).message == "the joint readings are frozen"
    assert stands(rig) and where(rig).x < 0.5


def test_a_fallen_robot_reads_as_fallen_and_nothing_is_done():
    rig = armed()
    rig.simulated.push([0, 8])
    rig.run(3)
    with pytest.raises(Refused, match="fallen"):
        rig.guard.reset()
    ends = []
    rig.planner.perform(Intent(seconds=1.0), ends.append)
    status = rig.planner.status()
    assert (status.state, status.latched, status.concern) == (
        "fallen",
        True,
        "the robot has fallen",
    )
    assert [(end.kind, end.message) for end in ends] == [("refused", "the robot has fallen")]


def test_a_silent_robot_reads_as_unwatched_and_a_reset_does_not_blank_the_reason():
    rig = armed()
    reading = rig.robot_state()
    rig.robot_state = lambda: reading
    rig.run(1)
    rig.guard.reset()
    rig.run(0.2)
    status = rig.planner.status()
    assert (status.state, status.armed, "old" in status.reason) == ("unwatched", True, True)
    assert rig.perform(Intent(seconds=1.0)).kind == "refused"


def test_a_guard_that_is_not_heard_is_not_spoken_for():
    rig = armed()
    rig.guard_runs = False
    rig.run(1.2)
    status = rig.planner.status()
    assert (status.state, status.armed, status.dead_reckoning) == ("no_guard", False, True)

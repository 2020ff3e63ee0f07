import math
from dataclasses import replace

import numpy as np
import pytest
from guard_parts import armed_guard

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.limits import Limits
from motion_gen.core.settings import LimitSettings, RobotSettings
from motion_gen.safety.active_limits import ActiveLimits, reported_limits
from motion_gen.safety.gate import Gate


@pytest.fixture
def gate(robot):
    return Gate(robot, Limits.of(robot, "gentle"))


def same(one, other):
    return all(map(np.array_equal, vars(one).values(), vars(other).values()))


@pytest.mark.parametrize("mode", [None, 0, 5, 10, 11, 12, 13, 15, 16])
def test_limits_follow_the_variant(robot, limits, mode):
    gate, expected = Gate(robot, limits), limits.joint_speed.copy()
    if mode in (11, 15):
        expected[[0, 6]] = 18.0
    active = ActiveLimits(gate)
    active.fit_hardware(mode)
    active.change({"speed": 1.0}, robot.stand())
    assert (gate.limits.joint_speed == expected).all()
    active.change({"joint_speed": 10.0}, robot.stand())
    active.fit_hardware(mode)
    assert gate.limits.joint_speed.max() == 10.0


def test_changes_add_up_and_zero_restores_the_configured_limit(gate, robot):
    active, configured = ActiveLimits(gate), gate.limits
    active.change({"speed": 0.3, "min_height": 0.7}, robot.stand())
    active.change({"speed": 0.8, "joint_speed": 4}, robot.stand())
    assert same(gate.limits, configured.tightened(min_height=0.7, joint_speed=4))
    assert active.tightening == LimitSettings(speed=0.8, min_height=0.7, joint_speed=4)
    active.change({"min_height": 0, "joint_speed": 0}, robot.stand())
    assert same(gate.limits, configured)


def test_a_joint_speed_may_be_as_high_as_the_fastest_joints(robot, limits):
    gate = Gate(robot, limits)
    ActiveLimits(gate).change({"joint_speed": 30}, robot.stand())
    assert same(gate.limits, limits)


@pytest.mark.parametrize(
    ("bounds", "error", "why"),
    [
        ({"speed": 0.81}, Refused, "limits.speed cannot go past the configured 0.8$"),
        ({"min_height": 0.59}, Refused, "limits.min_height cannot go past the configured 0.6$"),
        ({"joint_speed": 11}, Refused, "past the configured 10$"),
        ({"min_height": 0.75}, Refused, "could not stand: its height is 0.72 m, limit 0.75$"),
        ({"speed": -1}, InputError, "bad limit speed"),
        ({"speed": math.nan}, InputError, "finite"),
        ({"speed": None}, InputError, "number"),
        ({"max_height": 1}, InputError, "max_height"),
    ],
)
def test_a_bad_change_is_refused_whole(gate, robot, bounds, error, why):
    active, configured, stand = ActiveLimits(gate), gate.limits, robot.stand().copy()
    stand[2] = 0.72
    with pytest.raises(error, match=why):
        active.change({"turn_rate": 1.0} | bounds, stand)
    assert same(gate.limits, configured) and active.tightening == LimitSettings()


def test_a_planner_keeps_to_the_guards_limits_and_its_own():
    guard = armed_guard(profile="full")
    guard.set_limits({"speed": 0.5, "tilt": 0.4})
    held = replace(guard.report(), mode_machine=11)
    limits = reported_limits(RobotSettings(limits={"tilt": 0.3}), held)
    assert (limits.speed, limits.tilt, limits.joint_speed[0]) == (0.5, 0.3, 18.0)
    assert reported_limits(RobotSettings(), replace(held, profile="gentle")).hand_speed == 1.5

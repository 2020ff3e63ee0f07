"""A planner whose validation takes most of the time that there is, or more."""

import pytest

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.plan import State
from motion_gen.core.settings import parse
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.stream.cycle_time import CycleTime
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig
from motion_gen.stream.settings import PlannerSettings


def slow_rig(robot, look_ahead_s, cycle_frames):
    """The guard and the robot go on while each plan is validated."""
    guard = parse(GuardSettings, {"controller": "sim", "look_ahead": look_ahead_s})
    rig = Rig(Studio(PlannerSettings(model="gait"), guard_settings=guard), SimulatedRobot(robot))
    rig.arm()
    timeline = rig.planner.context.timeline
    validate = timeline.validate

    def slowly(*arguments):
        rig.planner_runs = False
        rig.run(cycle_frames / 25)
        rig.planner_runs = True
        rig.guard.catch_up(rig.guard_now)
        return validate(*arguments)

    timeline.validate, rig.planner.context.cycle_time = slowly, CycleTime(cycle_frames, 0, "slow")
    return rig


@pytest.mark.parametrize(("look_ahead_s", "cycle_frames"), [(0.92, 5), (0.0, 6)])
def test_a_slow_planner_keeps_the_robot_walking(robot, look_ahead_s, cycle_frames):
    rig, states = slow_rig(robot, look_ahead_s, cycle_frames), []
    rig.planner.perform(Intent(route=Velocity(0.3), seconds=30.0), lambda outcome: None)
    rig.each_frame = lambda: states.append(rig.guard.report().state)
    rig.run(3.0, until=lambda: len(states) > 75)
    assert set(states[states.index(State.MOVING) :]) == {State.MOVING}


def test_one_that_is_too_slow_refuses_and_says_why(robot):
    rig = slow_rig(robot, 0.92, 6)
    outcome = rig.perform(Intent("walk"))
    assert "240 ms to validate a plan with the slow tracker" in outcome.message
    assert "at most 220 ms" in rig.planner.status().concern


def test_the_measurement_counts_the_early_stop_only_where_there_is_one():
    cycle_time = CycleTime.measure(Studio(PlannerSettings(model="gait")).pipeline)
    assert 0 < cycle_time.frames(look_ahead=0) < cycle_time.frames(look_ahead=23)

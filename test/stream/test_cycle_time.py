"""A planner whose validation takes most of the time that there is, or more."""

from concurrent.futures import Future
from dataclasses import replace

import numpy as np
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
from motion_gen.stream.wiring import InlineExecutor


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


def test_from_a_stand_a_plan_that_is_ready_early_starts_early(robot):
    def seam_after_command(expected_frames):
        rig = slow_rig(robot, 0.0, 0)
        rig.planner.context.cycle_time = CycleTime(expected_frames)
        assert rig.perform(Intent(route=Velocity(0.3), seconds=1.0)).succeeded
        assert rig.planner.status().plans_rejected == 0
        return np.flatnonzero(np.ptp(np.diff(rig.references, axis=0), axis=1))[0]

    assert seam_after_command(4) == seam_after_command(0)


def test_and_one_that_took_longer_than_expected_is_not_late(robot):
    rig = slow_rig(robot, 0.0, 2)
    rig.planner.context.cycle_time = CycleTime()
    assert rig.perform(Intent(route=Velocity(0.3), seconds=0.2)).succeeded
    assert rig.planner.status().plans_rejected == 0


def test_frames_that_wait_to_be_collected_do_not_count_as_slow(robot):
    """Or every command would be given the time of a whole cycle to make its first frames."""
    rig, jobs = slow_rig(robot, 0.0, 0), []
    context = rig.planner.context

    class Generator(InlineExecutor):
        def submit(self, *arguments):
            jobs.append((Future(), super().submit(*arguments).result()))
            return jobs[-1][0]

    def deliver_late():
        while jobs and rig.frame % 3 == 0:
            future, frames = jobs.pop()
            future.set_result(frames)

    context.wiring, rig.each_frame = replace(context.wiring, generator=Generator()), deliver_late
    rig.perform(Intent(route=Velocity(0.3), seconds=1.0), 3)
    assert (rig.planner.status().plans_accepted > 0, context.statistics.generating.usual) == (1, 0)


def test_a_command_that_is_being_checked_is_not_held_up_by_a_plan_of_the_old_one(robot):
    """But only for a moment: the robot walks on however long the checks take."""
    rig, never = slow_rig(robot, 0.0, 0), Future()
    planner, context = rig.planner, rig.planner.context
    planner.text("walk")
    rig.run(1.0)
    sent = context.link.next_sequence
    rig.run(1.0, until=lambda: context.link.next_sequence > sent)

    class Preparer(InlineExecutor):
        def submit(self, *arguments):
            return never

    context.wiring = replace(context.wiring, preparer=Preparer())
    streamer, steps = planner.machine.active.streamer, []
    step = streamer.step
    streamer.step = lambda: steps.append(step())
    planner.text("jog")
    planner.step()
    assert not steps
    rig.run(1.0)
    assert rig.guard.report().state is State.MOVING

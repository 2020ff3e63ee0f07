import numpy as np
import pytest

from motion_gen.core.errors import InputError
from motion_gen.core.intent import Course
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.generate.gait import Style
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.train.tracker.synthesizer import MotionSynthesizer


def steps_to(robot, goal):
    maker = MotionSynthesizer(robot, 0)
    return maker.stop(maker.walk(maker.stand(), Course(goal), Style(), 15))


def test_it_stands_still_where_it_was_put(robot):
    start = Pose2(3, -2, 3.1)
    simulated = SimulatedRobot(robot, start=start)
    assert Pose2.of(simulated.qpos) == pytest.approx(start)
    simulated.advance(120)
    moved = start.to(Pose2.of(simulated.qpos))
    assert moved.distance < 0.02
    assert abs(moved.yaw) < np.radians(2)


@pytest.mark.parametrize("goal", [(0.05, 0, 0), (0, -0.06, 0), (0, 0, 0.09), (0, 0.3, 1.5)])
def test_it_takes_small_steps_from_wherever_it_is(robot, goal):
    start, motion = Pose2(5, 5, -2), steps_to(robot, Pose2(*goal))
    simulated = SimulatedRobot(robot, start=start)
    simulated.receive(Trajectory.of(700, motion), 700)
    simulated.advance(motion.seconds + 1)
    miss = (start @ Pose2.of(motion.qpos[-1])).to(Pose2.of(simulated.qpos))
    assert miss.distance < 0.025 + 0.15 * Pose2(*goal).distance
    assert abs(miss.yaw) < np.radians(3)


def test_neither_the_pace_of_calls_nor_a_new_timeline_changes_what_it_does(robot):
    motion = steps_to(robot, Pose2(0.5, 0, 0))
    steady, fitful = SimulatedRobot(robot), SimulatedRobot(robot)
    steady.receive(Trajectory.of(0, motion), 0)
    steady.advance(3)
    for call in range(100):
        restart = 1000 * (call < 50)
        moved = motion.moved(Pose2(9, 9, 2)) if restart else motion
        fitful.receive(Trajectory.of(restart, moved), restart + 0.75 * call)
        fitful.advance(0.03)
    assert fitful.qpos == pytest.approx(steady.qpos, abs=5e-3)


@pytest.mark.parametrize(("speed", "falls"), [(0.4, False), (5.0, True)])
def test_it_bears_a_nudge_but_not_a_blow(robot, speed, falls):
    simulated = SimulatedRobot(robot)
    simulated.push((-speed, 0))
    simulated.advance(4)
    assert simulated.fallen == falls
    assert (0 < simulated.qpos[2] < 0.4) == falls


@pytest.mark.parametrize(
    "change", [{"delay_s": 0}, {"payload_kg": 4}, {"friction": 0.3}, {"noise": 0}, {"seed": 1}]
)
def test_each_condition_matters(robot, change):
    usual, other = SimulatedRobot(robot), SimulatedRobot(robot, conditions=Conditions(**change))
    assert np.array_equal(usual.qpos, SimulatedRobot(robot).qpos)
    assert not np.array_equal(usual.qpos, other.qpos)


@pytest.mark.parametrize("change", [{"delay_s": -1}, {"payload_kg": np.nan}, {"friction": 1e9}])
def test_senseless_conditions_are_named(change):
    with pytest.raises(InputError, match=next(iter(change))):
        Conditions(**change)

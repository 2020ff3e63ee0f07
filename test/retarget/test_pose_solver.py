import numpy as np
import pytest

from motion_gen.core.joints import FEET, HANDS
from motion_gen.core.limits import Limits
from motion_gen.core.rotations import heading
from motion_gen.core.shapes import clearances
from motion_gen.retarget.pose_solver import PoseSolver, effort
from motion_gen.retarget.pose_tasks import PelvisPlaceTask
from motion_gen.retarget.tasks import LinkGoal
from motion_gen.sim.body import BodyGeometry


def solved(robot, limits, hand, *tasks):
    """The pose that puts the left hand there from a stand, its miss, and its effort."""
    stand = robot.stand()
    (positions,), (rotations,) = robot.link_poses(stand[None])
    goals = {foot: LinkGoal(positions[foot], rotations[foot]) for foot in FEET}
    goals[HANDS[0]] = LinkGoal(positions[HANDS[0]] if hand is None else np.array(hand))
    solver = PoseSolver(robot, limits, stand, np.array([limits.lower, limits.upper]))
    qpos = solver.solve(goals, [solver.balance, *tasks], stand)
    at = robot.link_poses(qpos[None])[0][0]
    miss = max(np.linalg.norm(at[link] - goal.position) for link, goal in goals.items())
    return qpos, miss, effort(solver.change(qpos))


def test_a_pose_that_meets_its_goals_is_left_alone(robot, limits):
    assert solved(robot, limits, None)[0] == pytest.approx(robot.stand(), abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_in_reach_is_met_in_balance_and_without_overlap(robot, limits, seed):
    hand = np.random.default_rng(seed).uniform((0.15, -0.05, 0.5), (0.35, 0.35, 1.25))
    qpos, miss, _ = solved(robot, limits, hand)
    body = BodyGeometry(robot, np.array([robot.stand(), qpos]))
    assert miss < 0.001
    assert np.abs(np.diff(body.centre_of_mass[:, :2], axis=0)).max() < 0.021
    assert clearances(robot, body.positions, body.rotations).min() > 0.005


def test_a_low_goal_takes_a_crouch_and_more_effort_than_a_near_one(robot, limits):
    low, _, hard = solved(robot, limits, (0.3, 0.2, 0.4))
    _, _, easy = solved(robot, limits, (0.25, 0.2, 0.85))
    assert low[2] < robot.stand()[2] - 0.05
    assert easy < 1 < 5 < hard


def test_a_goal_out_of_reach_is_missed_within_the_limits(robot):
    gentle = Limits.of(robot, "gentle")
    qpos, miss, _ = solved(robot, gentle, (0.3, 0.2, 0.1))
    assert miss > 0.1
    assert qpos[2] > gentle.min_height + 0.015
    assert ((gentle.lower - 1e-6 <= qpos[7:]) & (qpos[7:] <= gentle.upper + 1e-6)).all()


def test_the_pelvis_goes_to_its_place_and_heading(robot, limits):
    qpos, miss, _ = solved(robot, limits, None, PelvisPlaceTask(np.array([-0.02, 0.01]), 0.2))
    assert (*qpos[:2], heading(qpos[3:7]), miss) == pytest.approx((-0.02, 0.01, 0.2, 0), abs=0.002)

"""The margin, the rest line, the hard line and the mark, against a straight boundary at x = 0.

The free floor is at x > 0, so a point's clearance is its x. With a margin of 0.1 m, the rest line
is at 0.46 m and the hard line at 0.4 m.
"""

from dataclasses import replace

import numpy as np
import pytest
from plans import gesture, standing, trajectory
from pytest import approx

from motion_gen.core.errors import Violation
from motion_gen.core.joints import HANDS
from motion_gen.core.localization import Localization
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.clearance import Boundary, Footprint

HAIR = 1e-4
ON_THE_WAY, AT_REST, HAND = "the feet's clearance", "the feet's clearance at rest", "the hand"


def judge(*base, hand=None, marks=None, is_solid=False, y=0.0, found=None, simulated=None):
    """`base` and `hand` are clearances, frame by frame from 50. The hand's radius is 5 cm."""
    hand = np.full(len(base), 5.0) if hand is None else np.array(hand)
    xs = np.c_[np.full(len(base), 6.0), hand + 0.05]
    centres = np.stack([xs, np.zeros_like(xs)], axis=-1)
    path = np.c_[base, np.broadcast_to(y, len(base))]
    footprint = Footprint(50, ["the head", HAND], centres, np.array([0.1, 0.05]), path)
    if simulated:  # the clearances of the second robot's hand
        robots = np.full((len(simulated), 3, 2, 2), 6.0)
        robots[:, 1, 1, 0] = np.array(simulated) + 0.05
        footprint = replace(footprint, simulated=robots)
    solidity = {"is_solid": True} if is_solid else {}
    boundary = Boundary("wall", lambda points: points[..., 0], 0.1, **solidity)
    return boundary.check(footprint, found or Localization(), {} if marks is None else marks)


def assert_least(check, least_m, part, frame):
    assert check(least_m) is None
    value, limit = approx(least_m - HAIR), approx(least_m)
    assert check(least_m - HAIR) == Violation("wall", frame, part, value, limit, "m")


def marked_at(base_m):
    marks = {}
    judge(base_m, marks=marks)
    return marks


def test_no_part_of_the_body_enters_the_margin():
    assert_least(lambda m: judge(1, 1, 1, hand=[1, m, 1]), 0.1, HAND, 51)


@pytest.mark.parametrize(
    ("now_m", "at_rest_m"), [(2.0, 0.46), (0.5, 0.46), (0.47, 0.43), (0.42, 0.4), (0.4, 0.4)]
)
def test_a_plan_ends_outside_the_rest_line_or_shuffles_as_far_as_the_hard_line(now_m, at_rest_m):
    now_m += 1e-12
    assert_least(lambda m: judge(now_m, 1, m), at_rest_m, AT_REST, 52)
    assert_least(lambda m: judge(now_m, m, 1), 0.36, ON_THE_WAY, 51)


@pytest.mark.parametrize(("now_m", "by_m"), [(0.399, 0.04), (0.001, 0.04), (0, 0.12), (-1, 0.12)])
def test_inside_the_hard_line_it_may_shuffle_and_beyond_the_boundary_turn(now_m, by_m):
    assert_least(lambda m: judge(now_m, 1, m), now_m - by_m, ON_THE_WAY, 52)
    assert_least(lambda m: judge(now_m, m, 1), now_m - by_m, ON_THE_WAY, 51)


def test_a_shuffle_is_not_granted_twice():
    marks = marked_at(0.2)
    assert_least(lambda m: judge(0.17, m, 1, marks=marks), 0.16, ON_THE_WAY, 51)


@pytest.mark.parametrize(("gained_m", "least_m"), [(0.009, 0.16), (0.011, 0.171)])
def test_the_mark_follows_progress_towards_the_free_floor(gained_m, least_m):
    marks = marked_at(0.2)
    for now_m in (0.2 + gained_m, 0.19):
        assert_least(lambda m, at=now_m: judge(at, m, 1, marks=marks), least_m, ON_THE_WAY, 51)


def test_progress_is_no_licence_for_the_plan_that_shows_it():
    assert judge(0.3, 0.26 - HAIR, 1, marks=marked_at(0.2)).limit == approx(0.26)


def test_the_mark_is_forgotten_outside_the_hard_line():
    marks = marked_at(0.39)
    judge(0.401, marks=marks)
    assert judge(0.2, 0.16, marks=marks) is None


@pytest.mark.parametrize(("pushed_to_m", "at_rest_m"), [(0.1, 0.11), (0.255, 0.26)])
def test_pushed_past_its_mark_it_may_only_go_back(pushed_to_m, at_rest_m):
    marks = marked_at(0.3)
    assert_least(lambda m: judge(pushed_to_m, m, 1, marks=marks), pushed_to_m, ON_THE_WAY, 51)
    assert_least(lambda m: judge(pushed_to_m, 1, m, marks=marks), at_rest_m, AT_REST, 52)


@pytest.mark.parametrize("now_m", [0.3, 0.0])
def test_it_may_walk_along_a_corridor(now_m):
    assert judge(now_m, now_m, now_m, y=[0, 3, 6]) is None


def test_beyond_the_boundary_it_may_not_wander_off_without_progress():
    assert judge(-0.01, -0.01, -0.01, y=[3, 9, 3.5]) is None
    away = [3, 3, 3.501]
    assert_least(lambda m: judge(-0.01, 1, m, y=away), 0.0, AT_REST, 52)
    assert_least(lambda m: judge(-0.01, m, 1, y=away), -0.13, ON_THE_WAY, 51)


def test_a_base_that_is_too_close_may_take_a_walking_body_along():
    assert_least(lambda m: judge(0.2, 0.3, 1, hand=[0, m, 1]), 0.3 - 0.36, HAND, 51)


@pytest.mark.parametrize(
    ("hand_now_m", "least_m"), [(0.3, 0.07), (0.09, 0.04), (0.02, 0.0), (-0.03, -0.03)]
)
def test_but_not_into_something_solid(hand_now_m, least_m):
    def reach(m):
        return judge(0.2, 0.2, 0.2, hand=[hand_now_m, m, 1], is_solid=True)

    assert_least(reach, least_m, HAND, 51)


def test_a_robot_that_a_map_puts_inside_an_obstacle_may_walk_out():
    assert judge(0.0, 0.2, 1, hand=[0.1, -0.1, 1], is_solid=True) is None
    assert judge(0.001, 0.2, 1, hand=[0.1, -0.1, 1], is_solid=True)


@pytest.mark.parametrize(
    "found",
    [
        Localization(Pose2(-0.5), ORIGIN),
        Localization(ORIGIN, Pose2(-0.5)),
        Localization(uncertainty_m=0.5),
    ],
)
def test_a_plan_must_pass_wherever_the_robot_may_be(found):
    assert judge(2, 0.96, found=found) is None
    assert judge(2, 0.96 - HAIR, found=found).part == AT_REST
    assert judge(0.7, 0.66, found=found) is None
    assert judge(0.7, 0.66 - HAIR, found=found).part == ON_THE_WAY


@pytest.mark.parametrize(("start_m", "deepest_m"), [(1.0, 0.32), (0.3, 0.26), (-0.2, -0.32)])
def test_no_sequence_of_accepted_plans_ratchets_the_base_on(start_m, deepest_m):
    """Each is replaced at its deepest point or at its end. What it gains is bounded."""
    rng, marks, now, accepted = np.random.default_rng(0), {}, np.array([start_m, 0]), 0
    for _ in range(200):
        moves = rng.normal((-0.01, 0), rng.choice([0.005, 0.02, 0.05]), (3, 2))
        path = now + np.r_[[(0, 0)], moves.cumsum(axis=0)]
        path[-1, 0] += rng.choice([0, 0.1])
        if judge(*path[:, 0], y=path[:, 1], marks=marks) is None:
            now, accepted = path[path[:, 0].argmin() if rng.random() < 0.9 else -1], accepted + 1
            assert path[:, 0].min() > deepest_m - HAIR
    assert accepted > 30


@pytest.mark.parametrize(
    ("found", "lost_m"),
    [
        (None, 0),
        (Localization(Pose2(-0.5), ORIGIN), 0.5),
        (Localization(ORIGIN, Pose2(-0.5)), 0.5),
        (Localization(uncertainty_m=1), 1),
    ],
)
def test_every_simulated_robot_keeps_clear_too(found, lost_m):
    def stray(m):
        return judge(2, 2, simulated=[2, 2, m + lost_m], found=found)

    assert_least(stray, 0.05, "the hand in simulation", 52)


def test_but_their_straying_never_bars_the_way_back():
    assert judge(0.46 - HAIR, 1, simulated=[-1]) is None
    assert judge(0.46 + HAIR, 0.45, 1, simulated=[-1], found=Localization(ORIGIN, Pose2(-HAIR * 2)))


def test_the_footprint_has_each_simulated_robot(robot):
    qpos = standing(3)
    robots = np.stack([qpos[:2], Pose2(1).move_qpos(qpos[:2])], axis=1)
    footprint = Footprint.of(trajectory(qpos), robot, robots)
    assert np.allclose(footprint.simulated[:, 0], footprint.centres[:2])
    assert np.allclose(footprint.simulated[:, 1] - footprint.centres[:2], (1, 0))


def test_the_footprint_is_the_whole_body_from_above(robot):
    punch = gesture(7 + 15, -1.5, start_from=robot.stand(Pose2(3, 4, np.pi / 2)))
    footprint = Footprint.of(trajectory(punch, start=9), robot)
    assert footprint.start == 9
    assert np.allclose(footprint.base, (3, 4), atol=0.01)
    ahead = footprint.centres[-1, :, 1] + footprint.radii
    wrist = robot.link_poses(punch[-1:])[0][0, HANDS[0]]
    assert footprint.parts[ahead.argmax()].startswith("the clearance of left_wrist_yaw_link")
    assert 0.1 < ahead.max() - wrist[1] < 0.25


def test_the_base_does_not_sway_with_the_pelvis(robot):
    qpos = standing(2)
    qpos[1, 1] += 0.065
    qpos[1, [7 + 1, 7 + 7]] = -0.1  # the hips roll, and the feet stay
    assert np.ptp(Footprint.of(trajectory(qpos), robot).base, axis=0).max() < 0.01

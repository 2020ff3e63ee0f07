"""The fence and the map, judged by where the simulated robot goes."""

from dataclasses import replace

import numpy as np
import pytest
from rigs import armed, room, stands, where

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.planar import Pose2
from motion_gen.safety.fence import FenceSettings
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.safety.workspace import Workspace
from motion_gen.stream.routing import route_round_obstacles

WALL = (1.2, 1.4, -2.5, 0.6)
UNDERFOOT = (-0.2, 0.2, -0.2, 0.2)


def to(x, y, yaw=0.0):
    return Intent(route=Course(Pose2(x, y, yaw)))


def farthest_m(rig):
    """Of the pelvis, and of any link."""
    qpos = np.array(rig.measured)
    return qpos[:, 0].max(), rig.studio.pipeline.robot.link_poses(qpos)[0][..., 0].max()


@pytest.mark.parametrize("known_from_s", [0, 0.8])
def test_it_goes_round_a_wall(known_from_s):
    rig = armed()
    rig.planner.course(to(2.6, 0).route)
    rig.run(known_from_s)
    rig.planner.set_map(room(WALL))
    rig.run(40, until=lambda: not rig.planner.status().action)
    assert rig.planner.status().outcome == "arrived"
    x, y = np.array(rig.measured)[:, :2].T
    assert np.hypot((abs(x - 1.3) - 0.1).clip(0), (y - 0.6).clip(0)).min() > 0.4


def test_a_plain_walk_stops_before_a_wall_and_can_leave_it():
    rig = armed()
    rig.planner.set_map(room(WALL))
    assert "obstacle" in rig.perform(Intent("walk forward")).message
    assert stands(rig)
    assert 0.4 < where(rig).x < 0.9
    assert rig.perform(to(-1, 0)).kind == "arrived"


def test_taps_do_not_creep_up_to_a_wall_and_a_punch_does_not_reach_it():
    rig = armed(model="builtin")
    rig.planner.set_map(room((0.8, 1.0, -4, 4)))
    for _ in range(8):
        rig.perform(Intent(route=Velocity(0.15), seconds=0.8))
    assert "obstacle" in rig.perform(Intent("punch")).message
    assert stands(rig)
    pelvis_m, links_m = farthest_m(rig)
    assert (0.25 < pelvis_m < 0.5, links_m < 0.7) == (True, True)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (room((2, 2.2, -4, 4), unknown=[UNDERFOOT]), None),
        (room((2, 2.2, -4, 4)), room((2, 2.2, -4, 4), UNDERFOOT)),
        (room((2, 2.2, -4, 4)), room((2, 2.2, -4, 4), unknown=[(-4, 0.2, -4, 4)])),
    ],
    ids=["unknown underfoot", "something where it began", "the map rolls on"],
)
def test_where_a_walk_began_is_no_licence_to_enter_a_wall(first, later):
    rig = armed()
    rig.planner.set_map(first)
    rig.planner.text("walk forward")
    assert rig.run(4, until=lambda: where(rig).x > 0.8)
    rig.planner.set_map(later or first)
    assert stands(rig, within_s=6)
    assert rig.planner.status().reason.startswith("obstacle")
    assert 1.2 < farthest_m(rig)[0] < 1.7


def test_a_goal_is_reached_from_a_blind_spot():
    rig = armed()
    rig.planner.set_map(room(unknown=[UNDERFOOT]))
    assert rig.perform(to(1.2, 0)).kind == "arrived"


def test_a_map_waits_for_its_frame_and_follows_it():
    rig, places = armed(), []

    def locate_frame(frame):
        if not places:
            raise InputError(f"no transform for {frame}")
        return places[-1]

    rig.locate_frame = locate_frame
    rig.planner.set_map(room((3, 3.2, -4, 4)), "map")
    outcome = rig.perform(Intent("walk forward"))
    assert outcome.message == "the map cannot be placed: no transform for map"
    rig.planner.text("walk forward")
    assert not rig.run(0.4, until=lambda: not rig.guard.buffer.at_rest)
    places.append(Pose2())
    assert not rig.run(0.9, until=lambda: not rig.guard.buffer.at_rest)
    rig.run(1.1)
    places.append(Pose2(-1.5))
    assert stands(rig, within_s=6)
    assert 0.6 < where(rig).x < 1.1


def test_a_wall_that_appears_is_braked_for_before_the_plan_would():
    rig = armed()
    rig.planner.set_map(room())
    rig.planner.text("walk forward")
    link = rig.planner.context.link
    assert rig.run(4, until=lambda: where(rig).x > 0.6 and link.last_brake >= link.now() + 9)
    planned_m = rig.guard.buffer.trajectory.motion.qpos[-1, 0]
    rig.planner.set_map(room((where(rig).x + 0.7, 4, -4, 4)))
    assert stands(rig)
    assert rig.guard.buffer.trajectory.motion.qpos[-1, 0] < planned_m - 0.08
    assert rig.planner.status().reason.startswith("obstacle")


def test_a_robot_that_overshoots_its_stop_is_stopped_sooner():
    """With its arms out it leans into the stop, and ends 0.3 m beyond the reference."""
    rig = armed(model="builtin")
    rig.planner.set_map(room((1.05, 1.3, -4, 4)))
    assert "obstacle" in rig.perform(Intent("walk like a zombie")).message
    assert stands(rig)
    assert farthest_m(rig)[1] < 0.9


def test_the_largest_maps_in_every_frame_hold_nothing_up():
    rig, huge = armed(), OccupancyMap(np.zeros((5000, 5000), np.int8), 0.1, Pose2(-50, -50))
    rig.each_frame = lambda: rig.planner.set_map(replace(huge))
    assert rig.perform(to(0.6, 0), 8).kind == "arrived"


@pytest.mark.parametrize(
    ("goal", "cause"),
    [((1.3, 0), "obstacle: the goal"), ((9, 0), "unknown floor: the goal"), ((0, 1.8), "fence")],
)
def test_a_goal_out_of_bounds_is_refused_before_the_robot_moves(goal, cause):
    rig = armed(fence=FenceSettings(front=20))
    rig.planner.set_map(room(WALL))
    outcome = rig.perform(to(*goal))
    assert (outcome.kind, outcome.message.startswith(cause)) == ("refused", True)
    assert rig.planner.status().plans_accepted == 0


def test_so_is_a_later_goal_beyond_the_fence_if_its_place_is_known():
    rig = armed(fence=FenceSettings())
    outcome = rig.perform(Intent("walk forward 1 m, then walk forward 1 m"))
    assert outcome.message.startswith("fence: the goal")
    assert rig.planner.status().plans_accepted == 0
    assert rig.perform(Intent("walk backward for 3 s, then walk forward 1.7 m")).succeeded


def test_a_detour_needs_a_wide_enough_way_inside_the_fence():
    def route(*walls, fence=None):
        workspace = Workspace(fence=fence, occupancy=room(*walls))
        return route_round_obstacles(workspace, Pose2(), Course(Pose2(3, 0)))

    assert route((1, 1.1, -4, 1), (1, 1.1, 2.2, 4)).via[:, 1].max() == pytest.approx(1.6, abs=0.1)
    with pytest.raises(Refused, match="no way to the goal that is 1 m wide"):
        route((1, 1.1, -4, 1), (1, 1.1, 1.9, 4))
    fence = FenceSettings(front=4, left=1.2, right=4).corners(Pose2())
    assert route(WALL, fence=fence).via[:, 1].min() < -3


@pytest.fixture
def at_the_fence():
    rig = armed("gentle", fence=FenceSettings(front=0.6))
    for _ in range(5):
        outcome = rig.perform(Intent(route=Velocity(0.15), seconds=0.8))
        rig.run(0.8)
    assert "fence" in outcome.message
    assert farthest_m(rig)[1] < 0.6
    return rig


@pytest.mark.parametrize(
    "intent",
    [
        Intent("walk backward 0.5 m"),
        Intent("turn around"),
        Intent(route=Velocity(-0.15), seconds=1.0),
        to(-1, 0, 3),
    ],
    ids=["a distance", "a turn", "slow cmd_vel", "a goal behind"],
)
def test_from_the_fence_every_way_back_is_open(at_the_fence, intent):
    assert at_the_fence.perform(intent, 30).succeeded


def test_a_robot_that_is_pushed_out_can_come_back_but_not_go_on():
    rig = armed("gentle", fence=FenceSettings(front=0.5))
    while where(rig).x < 0.6:
        rig.simulated.push([0.5, 0])
        rig.run(1.2)
    assert "fence" in rig.perform(Intent("walk forward")).message
    assert rig.perform(to(-0.2, 0), 30).succeeded

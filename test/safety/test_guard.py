import numpy as np
import pytest
from plans import ELBOW, EPOCH, WRIST, forked, gesture, plan, standing, trajectory

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.plan import State
from motion_gen.core.planar import Pose2
from motion_gen.safety.fence import Fence, FenceSettings
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard


@pytest.fixture
def make(robot, limits):
    def make(armed=True, **parts):
        guard = Guard(Gate(robot, limits), EPOCH - armed, **parts)
        if armed:
            guard.arm(robot.stand())
        return guard

    return make


def final(guard, column=ELBOW):
    return guard.trajectory.motion.qpos[-1, column] - standing()[0, column]


def run(guard, until):
    for frame in range(guard.due + 1, until + 1):
        guard.tick(frame + 0.1)


def test_it_starts_disarmed_holding_a_stand(make, robot):
    guard = make(armed=False)
    held = guard.report()
    assert (held.state, held.now, held.epoch) == (State.DISARMED, 0, EPOCH)
    assert (held.trajectory.start, guard.armed, guard.latched) == (0, False, False)
    assert (held.trajectory.motion.qpos == robot.stand()).all()


def test_a_plan_is_played_through_to_its_stand(make):
    guard, states = make(), []
    assert guard.state is State.STANDING
    assert guard.offer(plan(gesture())) is True
    for frame in range(24):
        guard.tick(frame + 0.9)
        states.append(guard.report().state)
    assert states == [State.MOVING] * 10 + [State.STOPPING] * 12 + [State.STANDING] * 2
    held = guard.report()
    assert (held.planner, held.sequence, held.now, held.refusal) == ("a", 1, 23.9, "")


@pytest.mark.parametrize("armed", [True, False])
@pytest.mark.parametrize("side", ["lower", "upper"])
def test_limits_hold_armed_and_disarmed(make, limits, armed, side):
    bound = getattr(limits, side)[WRIST - 7]
    guard = make(armed)
    assert guard.offer(plan(gesture(WRIST, bound * 1.0001), sequence=4)) is False
    held = guard.report()
    assert (held.refused_planner, held.refused_sequence) == ("a", 4)
    assert held.refused_check == "joint position"
    assert "left_wrist_roll_joint" in held.refusal
    assert guard.at_rest
    assert guard.offer(plan(gesture(WRIST, bound * 0.9999), sequence=5))
    assert guard.state is (State.MOVING if armed else State.DISARMED)


def test_time_never_runs_back_and_only_a_second_of_the_past_is_kept(make):
    guard = make()
    guard.offer(plan(gesture()))
    guard.tick(30.5)
    guard.tick(3.0)
    assert (guard.due, guard.trajectory.start) == (30, 5)
    assert (guard.trajectory.row(5) == gesture()[5]).all()


def test_an_accepted_plan_cannot_rewrite_the_past(make):
    guard = make()
    guard.tick(5)
    qpos = gesture(first=10)
    qpos[:4, WRIST] = 99
    assert guard.offer(plan(qpos))
    assert guard.trajectory.motion.qpos.max() < 2


def test_repeated_and_overtaken_plans_are_ignored(make):
    guard = make()
    assert guard.offer(plan(gesture(by=0.2), sequence=2))
    for sequence in (1, 2):
        assert guard.offer(plan(gesture(by=0.4), sequence=sequence)) is False
    assert (final(guard), guard.report().refusal) == (pytest.approx(0.2), "")
    assert guard.offer(plan(gesture(by=0.4), sequence=3))


def test_another_planner_is_heard_only_at_rest(make):
    guard = make()
    guard.offer(plan(gesture(), sequence=9))
    assert not guard.offer(plan(gesture(), planner="b"))
    assert "another planner" in guard.report().refusal
    assert guard.report().refused_check == "state"
    guard.tick(50)
    assert guard.offer(plan(gesture(start_from=gesture()[-1]), start=50, planner="b"))


def test_a_stop_takes_the_early_stop_and_outdates_plans_on_their_way(make):
    guard, fork = make(), forked()
    guard.offer(fork)
    run(guard, 4)
    assert final(guard) == pytest.approx(0.6)
    guard.stop("why")
    held = guard.report()
    assert (held.state, held.epoch, held.reason) == (State.STOPPING, EPOCH + 1, "why")
    assert (guard.trajectory.window(0, 30).motion.qpos == fork.early_stop.motion.qpos).all()
    onward = (
        fork.early_stop.motion.qpos + gesture(WRIST, first=9, over=10, frames=30) - standing(30)
    )
    assert not guard.offer(plan(onward, sequence=2))
    assert "before the last stop" in guard.report().refusal
    assert guard.offer(plan(onward, sequence=3, epoch=EPOCH + 1))
    assert guard.state is State.MOVING


def test_silence_takes_the_early_stop_at_the_last_moment(make):
    guard = make()
    guard.offer(forked(brake=8))
    run(guard, 4)
    assert final(guard) == pytest.approx(0.6)
    run(guard, 5)
    assert final(guard) < 0.1


def test_after_a_stall_an_early_stop_that_has_passed_is_not_jumped_to(make):
    guard = make()
    guard.offer(forked(brake=8))
    guard.tick(6)
    guard.stop("")
    assert final(guard) == pytest.approx(0.6)


def test_the_emergency_stop_latches_until_a_reset_at_rest(make, robot):
    guard = make()
    guard.offer(forked())
    guard.estop("button")
    assert (guard.state, guard.report().reason) == (State.ESTOP, "button")
    assert final(guard) < 0.1
    with pytest.raises(Refused, match="moving"):
        guard.reset()
    guard.tick(60)
    onward = gesture(start_from=guard.trajectory.row(60))
    assert not guard.offer(plan(onward, 60, sequence=2, epoch=EPOCH + 1))
    assert "latched" in guard.report().refusal
    guard.reset()
    assert (guard.state, guard.report().reason) == (State.STANDING, "")
    assert guard.offer(plan(onward, 60, sequence=3, epoch=EPOCH + 2))


def test_a_hindrance_stops_once_and_refuses_until_it_clears(make):
    guard = make()
    guard.hinder("")
    guard.offer(forked())
    for _ in range(3):
        guard.hinder("too hot")
    assert (guard.report().epoch, guard.report().reason) == (EPOCH + 1, "too hot")
    guard.tick(60)
    onward = gesture(start_from=guard.trajectory.row(60))
    assert not guard.offer(plan(onward, 60, sequence=2, epoch=EPOCH + 1))
    assert guard.report().refusal == "too hot"
    guard.hinder("")
    assert not guard.offer(plan(onward, 60, sequence=3, epoch=EPOCH + 1), busy="arming")
    assert guard.report().refusal == "arming"
    assert guard.offer(plan(onward, 60, sequence=4, epoch=EPOCH + 1))


def test_arming_drops_a_preview_and_holds_the_measured_pose(make, robot):
    guard = make(armed=False)
    guard.offer(forked())
    guard.tick(2)
    measured = robot.stand(Pose2(yaw=2.0))
    guard.arm(measured)
    run(guard, 9)
    assert (guard.trajectory.motion.qpos == measured).all()
    assert (guard.state, guard.report().epoch) == (State.STANDING, EPOCH + 1)
    with pytest.raises(Refused, match="already armed"):
        guard.arm(measured)
    guard.disarm("done")
    assert (guard.state, guard.report().reason, guard.armed) == (State.DISARMED, "done", False)


def test_it_does_not_arm_latched_or_from_a_crouch(make, robot):
    guard, crouch = make(armed=False), robot.stand()
    crouch[2] = 0.5
    with pytest.raises(Unsafe, match="end standing"):
        guard.arm(crouch)
    guard.estop("")
    with pytest.raises(Refused, match="latched"):
        guard.arm(robot.stand())
    assert not guard.armed


@pytest.mark.parametrize("frames", [60, 30])
def test_the_controller_may_object_to_the_plan_or_its_early_stop(make, frames):
    objection = Violation("legs", 0, "a knee", 1, 0, "")
    guard = make(objection=lambda ahead: objection if len(ahead.motion) == frames else None)
    assert not guard.offer(forked())
    assert guard.report().refused_check == "legs"


def stroll(x=0.0, y=0.0, start_from=None):
    start = standing(1)[0] if start_from is None else start_from
    sideways = gesture(1, y, over=60, frames=70, start_from=start) - start
    return gesture(0, x, over=60, frames=70, start_from=start) + sideways


BOX = FenceSettings(front=1.0, back=0.5, left=0.75, right=0.25, travel=1.5)


@pytest.mark.parametrize(("x", "y"), [(1, 0), (-0.5, 0), (0, 0.75), (0, -0.25)])
def test_each_side_of_the_fence_from_both_sides(make, x, y):
    guard = make(fence=Fence(BOX))
    assert not guard.offer(plan(stroll(x * 1.001, y * 1.001)))
    assert guard.report().refused_check == "fence"
    assert guard.offer(plan(stroll(x * 0.999, y * 0.999), sequence=2))


def test_the_fence_lies_where_the_robot_was_armed(make, robot):
    guard = make(armed=False, fence=Fence(BOX))
    assert guard.fence.corners().tolist() == [[1, 0.75], [1, -0.25], [-0.5, -0.25], [-0.5, 0.75]]
    guard.fence.locate(Pose2(5, 5, 1), Pose2(), 0)
    guard.fence.spend(trajectory(stroll(1.4)), 100)
    start = robot.stand(Pose2(yaw=np.pi / 2))
    guard.arm(start)
    assert np.allclose(guard.fence.corners()[0], (-0.75, 1))
    assert not guard.offer(plan(stroll(x=0.3, start_from=start), epoch=EPOCH + 1))
    for y in (0.99, -0.49):
        assert (
            guard.fence.check(trajectory(stroll(y=y, start_from=start)), guard.trajectory, 0)
            is None
        )


def drifted(by):
    fence = Fence(BOX)
    for frame, x in enumerate([0, *np.linspace(0, by, 20), *[by] * 200]):
        fence.locate(Pose2(3, 4, np.pi / 2) @ Pose2(x), Pose2(), frame)
    return fence, frame


def test_the_fence_follows_drift_but_not_a_jump_of_the_odometry():
    fence, now = drifted(0.4)
    held = trajectory(standing())
    for _ in range(2):
        assert fence.check(trajectory(stroll(0.599)), held, now) is None
        outside = fence.check(trajectory(stroll(0.601), start=7), held, now)
        assert outside == Violation(
            "fence", 68, "the pelvis", pytest.approx(6e-4, abs=1e-4), 0, "m outside"
        )
        for _ in range(3):
            fence.locate(Pose2(-9, 0, 2), Pose2(), now)


def test_a_robot_that_drifted_out_may_come_back_but_go_no_further():
    fence, now = drifted(1.2)
    held = trajectory(stroll(-0.5)[::-1])

    def judge(sway, end):
        qpos = standing(5)
        qpos[:, 0] = (0, sway, 0, 0, end)
        return fence.check(trajectory(qpos), held, now)

    assert judge(0.099, 0) is None
    assert judge(0.101, -0.5).frame == 1
    assert judge(0, 0.001).frame == 4


def test_without_odometry_travel_is_a_budget_that_reset_renews(make):
    guard = make(fence=Fence(BOX))
    assert guard.offer(plan(stroll(0.9)))
    run(guard, 40)
    guard.tick(80)
    there = guard.trajectory.row(80)
    assert not guard.offer(plan(stroll(-0.601, start_from=there), 80, sequence=2))
    assert "at frame 149, limit 1.5 m" in guard.report().refusal
    assert (
        guard.fence.check(trajectory(stroll(-0.599, start_from=there)), guard.trajectory, 80)
        is None
    )
    guard.reset()
    assert guard.offer(plan(stroll(-1.39, start_from=there), 80, sequence=3, epoch=EPOCH + 1))


def test_with_odometry_the_budget_is_neither_spent_nor_asked_for():
    fence, held = Fence(FenceSettings(travel=0.5)), trajectory(standing())
    fence.locate(Pose2(), Pose2(), 100)
    fence.spend(trajectory(stroll(0.4)), 125)
    assert fence.check(trajectory(stroll(1.0)), held, 125) is None
    assert fence.check(trajectory(stroll(0.3, 0.399)), held, 126) is None
    assert fence.check(trajectory(gesture(2, -0.6)), held, 126) is None  # sinking is not travel
    assert fence.check(trajectory(stroll(0.3, 0.401)), held, 126).value == pytest.approx(
        0.5008, abs=1e-4
    )


def test_the_default_fence_and_its_bounds():
    assert FenceSettings().model_dump() == {
        "front": 2,
        "back": 2,
        "left": 2,
        "right": 2,
        "travel": 5,
    }
    for name in FenceSettings.model_fields:
        FenceSettings(**{name: 0.001})
        with pytest.raises(ValueError, match=name):
            FenceSettings(**{name: 0})

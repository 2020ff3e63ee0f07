"""The guard as a whole: what it takes, when it stops, what it sends and what it reports."""

from dataclasses import replace

import numpy as np
import pytest
from guard_parts import UPRIGHT, armed_guard, disarmed_guard, offer, offer_forked, present, run
from plans import EPOCH, WRIST, gesture, gliding, standing
from pytest import approx

from motion_gen.core.errors import Refused, Violation
from motion_gen.core.joints import STAND
from motion_gen.core.plan import State
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.state import OdometryReading
from motion_gen.safety.fence import FenceSettings

LYING = euler_to_quat(0, 1.5, 0)


@pytest.fixture
def guard():
    return armed_guard()


def state(guard):
    return guard.report().state


def sent_last(guard, trajectory):
    """Whether the controller holds that trajectory's closing stand."""
    return np.array_equal(guard.bridge.sent[-1][0].row(999), trajectory.row(999))


def locate(guard, pose=ORIGIN, pitch=0.0, times=1, **others):
    pelvis = np.r_[pose[:2], 0.75, euler_to_quat(0, pitch, pose.yaw)]
    for _ in range(times):
        guard.locate(OdometryReading(pelvis, **others))


def step(guard, metres):
    return gesture(0, metres, over=15, frames=22, start_from=present(guard))


def test_it_starts_disarmed_holding_a_stand_and_says_that_it_is_not_connected(robot):
    guard = disarmed_guard(profile="gentle")
    held = guard.report()
    assert (held.state, held.now, held.epoch, held.profile) == (State.DISARMED, 0, EPOCH, "gentle")
    assert (held.armed, held.latched, held.fence, held.mode_machine) == (False, False, None, 0)
    assert (held.sequence, held.refused_sequence, held.refusal) == (0, 0, "")
    assert "not connected" in held.concern
    assert (held.trajectory.motion.qpos == robot.stand()).all()


@pytest.mark.parametrize(("mode_machine", "reported"), [(13, 13), (None, 0)])
def test_it_reports_the_hardware_and_the_controllers_look_ahead(guard, mode_machine, reported):
    guard.bridge.measure(mode_machine=mode_machine)
    guard.bridge.look_ahead = 23
    run(guard)
    assert (guard.report().mode_machine, guard.report().look_ahead) == (reported, 23)


def test_while_disarmed_plans_are_shown_and_nothing_is_sent_whatever_the_robot_does():
    guard = disarmed_guard()
    guard.bridge.state = None
    assert offer(guard)
    guard.bridge.state = UPRIGHT
    run(guard)
    guard.bridge.state = replace(UPRIGHT, joints=STAND + 0.5, battery_percent=5)
    run(guard, 2)
    assert (state(guard), guard.buffer.is_braking) == (State.DISARMED, False)
    guard.stop("")
    assert (guard.bridge.sent, guard.bridge.calls) == ([], [])


def test_a_plan_is_sent_at_once_and_played_through_to_its_stand(guard):
    guard.bridge.sent.clear()
    assert offer(guard) is True
    states = []
    for frame in range(24):
        guard.tick(frame + 0.5)
        states.append(state(guard))
    assert states == [State.MOVING] * 10 + [State.STOPPING] * 12 + [State.STANDING] * 2
    sent = [(trajectory.start, now) for trajectory, now in guard.bridge.sent]
    assert sent == [(0, 0)] + [(frame, frame + 0.5) for frame in range(24)]
    held = guard.report()
    assert (held.planner, held.sequence, held.now, held.armed) == ("a", 1, 23.5, True)


@pytest.mark.parametrize("make", [armed_guard, disarmed_guard])
def test_a_plan_that_the_gate_refuses_changes_nothing_and_is_answered_with_why(make):
    guard = make()
    assert offer(guard, gesture(WRIST, 3.0), sequence=4) is False
    held = guard.report()
    assert (held.refused_planner, held.refused_sequence, held.sequence) == ("a", 4, 0)
    assert held.refused_check == "joint position" and "left_wrist_roll_joint" in held.refusal
    assert guard.buffer.at_rest


def test_a_plan_that_says_it_brakes_and_cruises_on_is_refused():
    guard = armed_guard(profile="gentle")
    speeds = np.interp(np.arange(110), [3, 8, 100, 105], [0, 0.7, 0.7, 0])
    assert not offer(guard, gliding(speeds), brake=10)
    assert guard.report().refused_check == "braking"


@pytest.mark.parametrize("first_tick", [1, 2])
def test_an_early_stop_three_frames_ahead_is_taken_even_by_a_late_tick(guard, first_tick):
    fork = offer_forked(guard, brake=3)
    assert sent_last(guard, fork.trajectory)
    guard.tick(first_tick)
    assert sent_last(guard, fork.early_stop)


def test_repeated_and_overtaken_plans_are_ignored(guard):
    assert offer(guard, sequence=2)
    assert [offer(guard, sequence=sequence) for sequence in (1, 2, 3)] == [False, False, True]
    assert guard.report().refusal == ""


def test_another_planner_is_heard_only_at_rest(guard):
    offer(guard, sequence=9)
    assert not offer(guard, planner="b", sequence=1)
    held = guard.report()
    assert (held.refused_check, held.refusal) == ("state", "another planner is moving the robot")
    guard.catch_up(50)
    assert offer(guard, planner="b", sequence=1)


@pytest.mark.parametrize("frames", [60, 30])
def test_the_controller_may_object_to_the_plan_or_its_early_stop(guard, frames):
    objection = Violation("legs", 0, "a knee", 1, 0, "")
    guard.bridge.check = lambda ahead: objection if len(ahead.motion) == frames else None
    with pytest.raises(AssertionError, match="legs: a knee"):
        offer_forked(guard)


def test_a_stop_is_sent_at_once_and_outdates_plans_on_their_way(guard):
    fork = offer_forked(guard)
    guard.catch_up(0.5)
    guard.stop("why")
    held = guard.report()
    assert (held.state, held.reason, held.epoch_began) == (State.STOPPING, "why", 0.5)
    assert sent_last(guard, fork.early_stop)
    assert not offer(guard, epoch=EPOCH)
    assert "before the last stop" in guard.report().refusal
    assert offer(guard)


def test_the_emergency_stop_latches_until_a_reset_at_rest(guard):
    fork = offer_forked(guard)
    guard.estop("button")
    assert (state(guard), guard.report().reason) == (State.ESTOP, "button")
    assert sent_last(guard, fork.early_stop) and guard.report().latched
    with pytest.raises(Refused, match="moving"):
        guard.reset()
    guard.catch_up(60)
    assert not offer(guard) and "latched" in guard.report().refusal
    while_latched = guard.report().epoch
    guard.reset()
    assert (state(guard), guard.report().reason) == (State.STANDING, "")
    assert not offer(guard, epoch=while_latched)
    assert offer(guard)


def test_the_remotes_button_latches_once_and_again_if_it_is_held_through_a_reset(guard):
    guard.bridge.measure(remote_stop=True)
    for _ in range(2):
        run(guard)
        epoch = guard.report().epoch
        run(guard)
        assert (state(guard), guard.report().epoch) == (State.ESTOP, epoch)
        assert "remote's stop button" in guard.report().reason
        guard.reset()
    assert guard.report().armed  # only an operator damps or disarms


def test_a_concern_stops_once_and_refuses_plans_until_it_clears(guard):
    fork = offer_forked(guard)
    guard.bridge.measure(trouble="too hot")
    run(guard, 2)
    held = guard.report()
    assert (held.epoch, held.reason, held.concern) == (EPOCH + 1, "too hot", "too hot")
    assert sent_last(guard, fork.early_stop)
    guard.catch_up(60)
    guard.reset()
    assert not offer(guard) and guard.report().refusal == "too hot"
    guard.bridge.measure(trouble="")
    run(guard)
    assert offer(guard)


def test_the_robot_is_watched_against_the_frame_that_is_due(guard):
    guard.bridge.measure(joints=STAND + np.eye(29)[18])
    guard.tick(25)
    guard.tick(36)
    assert guard.report().reason.startswith("tracking error: left_elbow_joint")


@pytest.mark.parametrize(
    "changes",
    [
        None,
        {"time_s": -1.0},
        {"orientation": None},
        {"orientation": np.zeros(4)},
        {"joints": np.r_[np.nan, STAND[1:]]},
    ],
)
def test_a_robot_that_cannot_be_seen_is_unwatched_and_one_bad_reading_spoils_nothing(changes):
    guard = armed_guard(FenceSettings())
    run(guard)
    guard.bridge.is_live = False
    guard.bridge.state = changes and replace(UPRIGHT, **{"time_s": 0.08, **changes})
    run(guard)
    assert state(guard) is State.UNWATCHED
    guard.bridge.state, guard.bridge.is_live = UPRIGHT, True
    run(guard)
    assert state(guard) is State.STANDING and offer(guard)


def test_a_fall_latches_and_no_reset_hides_it(guard):
    guard.bridge.measure(orientation=LYING)
    run(guard)
    held = guard.report()
    assert (held.state, held.latched) == (State.FALLEN, True)
    assert held.reason == held.concern == "the robot has fallen"
    with pytest.raises(Refused, match="has fallen; disarm"):
        guard.reset()
    guard.disarm()
    run(guard, 2)
    guard.reset()
    run(guard)
    assert (state(guard), guard.latched) == (State.FALLEN, False)
    with pytest.raises(Refused, match="has fallen"):
        guard.arm()
    guard.bridge.state = UPRIGHT
    run(guard)
    guard.arm()
    assert state(guard) is State.STANDING


def test_a_robot_that_has_sunk_to_its_heels_has_fallen_too(guard):
    guard.bridge.measure(joints=np.r_[[-2.3, 0, 0, 2.8, -0.5, 0] * 2, STAND[12:]])
    run(guard)
    assert state(guard) is State.FALLEN


@pytest.mark.parametrize(
    ("changes", "why"),
    [(None, "no state"), ({"battery_percent": 5}, "battery"), ({"remote_stop": True}, "remote")],
)
def test_it_says_why_it_will_not_arm(changes, why):
    guard = disarmed_guard()
    guard.bridge.state = changes and replace(UPRIGHT, **changes)
    with pytest.raises(Refused, match=why):
        guard.arm()
    run(guard, 2)
    assert (guard.report().armed, guard.bridge.sent) == (False, [])


def test_it_does_not_arm_while_latched():
    guard = disarmed_guard()
    guard.estop("")
    with pytest.raises(Refused, match="latched"):
        guard.arm()
    assert guard.bridge.calls == []


@pytest.mark.parametrize("call", ["stop", "estop", "disarm"])
def test_while_arming_it_takes_no_plan_and_any_stop_calls_arming_off(call):
    guard = disarmed_guard()
    guard.bridge.answers["wake"] = False
    guard.arm()
    assert not offer(guard) and "arming or disarming" in guard.report().refusal
    getattr(guard, call)("no")
    guard.bridge.answers["wake"] = True
    run(guard, 2)
    assert (guard.report().armed, guard.report().reason) == (False, "no")


def test_disarming_sends_the_stop_until_the_robot_stands(guard):
    fork = offer_forked(guard)
    guard.disarm()
    assert sent_last(guard, fork.early_stop) and not offer(guard)
    guard.tick(6)
    assert state(guard) is State.STOPPING
    run(guard, 3)
    assert (state(guard), guard.report().reason) == (State.DISARMED, "disarmed")
    assert guard.bridge.sent[-1][1] == 6


def test_damping_sends_the_stop_first_and_latches_until_it_is_over(guard):
    fork = offer_forked(guard)
    guard.bridge.answers["damp"] = False
    guard.damp()
    assert sent_last(guard, fork.early_stop) and "has yet to confirm" in guard.report().reason
    guard.tick(60)
    with pytest.raises(Refused, match="being damped"):
        guard.reset()
    guard.bridge.answers["damp"] = True
    run(guard)
    held = guard.report()
    assert (held.state, held.reason, held.armed) == (State.ESTOP, "damped", False)


def test_a_controller_that_cannot_damp_is_stopped_and_the_caller_is_told(guard):
    guard.bridge.answers["damp"] = Refused("it cannot")
    with pytest.raises(Refused, match="it cannot"):
        guard.damp()
    held = guard.report()
    assert (held.state, held.reason, held.armed) == (State.ESTOP, "it cannot", True)


def test_the_fence_lies_where_odometry_showed_the_robot_when_it_was_armed():
    guard, start = disarmed_guard(FenceSettings()), Pose2(5, 3, np.pi / 2)
    guard.catch_up(100)
    locate(guard, start)
    offer(guard, step(guard, 0.3))
    locate(guard, Pose2(9))  # while a plan is being shown
    guard.arm()
    held = guard.report()
    assert held.fence[0] == approx([3, 5]) and held.localization.has_odometry
    assert held.localization.offset == approx(start)
    guard.catch_up(126)
    assert not guard.report().localization.has_odometry


def test_without_odometry_it_lies_round_the_robot_as_it_faces():
    guard = disarmed_guard(FenceSettings())
    guard.bridge.measure(orientation=euler_to_quat(0, 0, np.pi / 2))
    guard.arm()
    assert guard.report().fence[0] == approx([-2, 2])


def test_the_fence_does_not_follow_odometry_while_the_controller_engages():
    guard = disarmed_guard(FenceSettings())
    guard.bridge.answers["engage"] = False
    guard.arm()
    locate(guard, Pose2(9))
    assert guard.report().fence[0] == approx([2, 2])


def test_a_plan_and_its_early_stop_both_keep_inside_the_fence():
    guard = armed_guard(FenceSettings(front=0.7))
    inside, outside = (gesture(0, metres, first=10, over=12, frames=26) for metres in (0.28, 0.29))
    for main, stop in ((outside, inside), (inside, outside)):
        assert not offer(guard, main, early_stop=stop)
        assert guard.report().refused_check == "fence"
    assert offer(guard, inside, early_stop=inside)


def test_too_close_to_the_fence_it_gets_no_closer_until_a_reset():
    guard = armed_guard(FenceSettings(front=0.3))
    assert offer(guard, step(guard, 0.03))
    guard.catch_up(25)
    assert not offer(guard, step(guard, 0.03))
    guard.reset()
    assert offer(guard, step(guard, 0.03))


def test_arming_elsewhere_forgets_how_close_it_was():
    guard = disarmed_guard(FenceSettings(front=0.3))
    assert offer(guard, standing())
    locate(guard, Pose2(0.2))
    guard.arm()
    assert offer(guard, standing())


def test_without_odometry_travel_is_a_budget_that_reset_renews():
    guard = armed_guard(FenceSettings(travel=0.3))
    run(guard)
    guard.bridge.measure(joints=STAND + np.r_[[0.2, 0, 0, 0, -0.2, 0] * 2, np.zeros(17)])
    run(guard)  # the pelvis has gone 13 cm ahead of the feet
    assert not offer(guard, step(guard, 0.25))
    assert "travel without odometry" in guard.report().refusal
    guard.reset()
    assert offer(guard, step(guard, 0.25))


def test_with_odometry_there_is_no_budget_until_it_falls_silent():
    guard = armed_guard(FenceSettings(travel=0.1))
    guard.tick(100)
    locate(guard)
    guard.tick(124)
    assert offer(guard, step(guard, 0.25)) and offer(guard, standing())
    guard.tick(126)
    assert not offer(guard, step(guard, 0.25))


def test_lying_odometry_stops_the_robot_until_a_reset(guard):
    run(guard)
    locate(guard)
    offer(guard)
    locate(guard, Pose2(1), times=3)
    guard.tick(60)
    assert guard.report().reason.startswith("odometry is 1.00 m from")
    assert not offer(guard)
    guard.reset()
    assert guard.report().concern == "" and offer(guard)


def test_odometry_is_matched_with_the_frame_of_its_own_moment(guard):
    offer(guard, qpos := step(guard, 0.3))
    guard.tick(15)
    locate(guard, age_s=0.2)
    guard.tick(16)
    assert guard.report().localization.offset.x == approx(-qpos[10, 0])


def test_odometry_that_is_not_finite_is_reported_and_not_used(guard):
    run(guard)
    locate(guard, Pose2(np.nan), times=3)
    found = guard.report().localization
    assert (found.has_odometry, found.problem) == (False, "odom is not used: it is not finite")


def test_odometrys_orientation_stands_in_for_a_missing_imu_for_half_a_second():
    guard = disarmed_guard()
    guard.catch_up(100)
    locate(guard, pitch=1.5)
    run(guard)
    assert state(guard) is State.DISARMED  # by the IMU
    guard.bridge.measure(orientation=None)
    guard.tick(112)
    assert state(guard) is State.FALLEN
    guard.tick(112.5)
    assert guard.measured.orientation is None
    guard.bridge.state = None
    locate(guard)
    run(guard)
    assert guard.measured is None


def test_without_an_imu_odometry_is_checked_against_the_commanded_heading():
    guard = disarmed_guard()
    guard.bridge.measure(orientation=None)
    locate(guard)
    guard.arm()
    for yaw in (0, 1, 1, 1, 1):
        run(guard)
        locate(guard, Pose2(yaw=yaw), pitch=0.3 * yaw)
    assert "turned 57° from the commanded heading" in guard.report().concern
    assert guard.localizer.dead_reckoned_m == 0


def test_with_an_imu_it_is_checked_against_that(guard):
    for yaw in (0, 1, 1, 1, 1):
        guard.bridge.measure(orientation=euler_to_quat(0, 0, yaw))
        run(guard)
        locate(guard, Pose2(yaw=yaw))
    assert guard.report().localization.has_odometry and guard.report().concern == ""


def test_a_reading_that_is_not_new_is_not_followed_again(guard):
    run(guard)
    guard.bridge.is_live = False
    guard.bridge.measure(joints=STAND + 0.2)
    run(guard)
    assert guard.localizer.dead_reckoned_m == 0


def test_it_reports_the_last_sound_posture_and_when_that_was_measured():
    guard = disarmed_guard()
    assert (guard.report().posture, guard.report().posture_frame) == (None, 0)
    run(guard, 3)
    guard.bridge.measure(joints=np.full(29, np.nan))
    run(guard)
    assert guard.report().posture.tolist() == [1, 0, 0, 0, *STAND]
    assert guard.report().posture_frame == pytest.approx(3)


def test_it_stops_only_a_motion_that_is_beyond_the_new_limits():
    guard = armed_guard()
    assert offer(guard)
    before = guard.report()
    guard.set_limits({"speed": 0.1})
    assert guard.report().epoch == before.epoch
    guard.set_limits({"joint_speed": 0.01})
    after = guard.report()
    assert (after.epoch, after.latched) == (before.epoch + 1, False)
    assert after.reason == "the limit on joint speed was tightened"
    assert (after.trajectory.motion.qpos == before.trajectory.motion.qpos).all()


def test_tightening_does_not_hide_why_the_robot_is_already_stopping():
    guard = armed_guard()
    assert offer(guard)
    guard.estop("emergency stop")
    guard.set_limits({"joint_speed": 0.01})
    assert guard.report().reason == "emergency stop"


def test_it_refuses_plans_beyond_the_new_limits_until_they_are_restored():
    guard = armed_guard()
    guard.set_limits({"joint_speed": 0.01})
    assert not offer(guard) and guard.report().refused_check == "joint speed"
    guard.set_limits({"joint_speed": 0})
    assert offer(guard)


def test_new_limits_must_allow_the_stand_that_the_motion_ends_in():
    guard = armed_guard()
    sinking = gesture(by=0.05, start_from=present(guard))
    sinking[:, 2] -= np.interp(np.arange(len(sinking)), [3, len(sinking) - 4], [0, 0.04])
    assert offer(guard, sinking), guard.report().refusal
    with pytest.raises(Refused, match="could not stand"):
        guard.set_limits({"min_height": 0.75})


@pytest.mark.parametrize("is_replaced", [False, True])
def test_it_does_not_arm_for_a_slow_planner_until_that_is_gone_or_replaced(is_replaced):
    guard = disarmed_guard()
    run(guard, 10)
    guard.hear_planner("the planner takes 390 ms")
    run(guard, 50)
    with pytest.raises(Refused, match=r"^cannot arm: the planner takes 390 ms$"):
        guard.arm()
    guard.hear_planner("") if is_replaced else run(guard)
    guard.arm()
    assert guard.arming.is_armed

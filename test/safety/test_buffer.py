"""The trajectory that the guard holds: time, epochs, and when the early stop is taken."""

import numpy as np
import pytest
from plans import EPOCH, WRIST, forked, gesture, plan, standing

from motion_gen.core.planar import Pose2
from motion_gen.safety.buffer import TrajectoryBuffer


@pytest.fixture
def buffer(robot):
    return TrajectoryBuffer(robot.stand(), EPOCH)


def ends_as(buffer, trajectory):
    return np.array_equal(buffer.trajectory.row(999), trajectory.row(999))


def test_it_starts_at_frame_zero_holding_a_stand(buffer, robot):
    assert (buffer.now, buffer.trajectory.start, buffer.trajectory.end) == (0, 0, 3)
    assert (buffer.epoch, buffer.epoch_began, buffer.reason) == (EPOCH, 0, "")
    assert buffer.at_rest and buffer.is_braking
    assert (buffer.ahead.motion.qpos == robot.stand()).all()


def test_a_plan_is_played_through_its_brake_to_its_stand(buffer):
    buffer.accept(plan(gesture(), brake=10))
    seen = []
    for frame in range(24):
        buffer.advance(frame + 0.9)
        assert buffer.due == buffer.ahead.start == frame
        assert (buffer.ahead.motion.qpos[0] == gesture()[frame]).all()
        seen.append((buffer.is_braking, buffer.at_rest))
    assert seen == [(False, False)] * 10 + [(True, False)] * 12 + [(True, True)] * 2


def test_time_never_runs_back_and_only_a_second_of_the_past_is_kept(buffer):
    buffer.accept(plan(gesture()))
    buffer.advance(30.5)
    buffer.advance(3.0)
    assert (buffer.now, buffer.trajectory.start) == (30.5, 5)
    assert (buffer.trajectory.row(5) == gesture()[5]).all()


def test_a_plan_cannot_rewrite_the_past(buffer):
    buffer.advance(5)
    qpos = gesture(first=10)
    qpos[:5, WRIST] = 99
    buffer.accept(plan(qpos))
    assert buffer.trajectory.motion.qpos.max() < 2


def test_a_stop_takes_the_early_stop_and_begins_an_epoch(buffer):
    buffer.accept(fork := forked())
    buffer.advance(2.5)
    buffer.stop("why")
    assert (buffer.epoch, buffer.epoch_began, buffer.reason) == (EPOCH + 1, 2.5, "why")
    assert (buffer.trajectory.window(0, 30).motion.qpos == fork.early_stop.motion.qpos).all()
    assert buffer.is_braking
    buffer.accept(plan(gesture()))
    assert not buffer.is_braking


def test_an_early_stop_cannot_rewrite_the_past(buffer):
    fork = forked()
    fork.early_stop.motion.qpos[:2, WRIST] = 99
    buffer.advance(2)
    buffer.accept(fork)
    buffer.stop("")
    assert buffer.trajectory.motion.qpos.max() < 2


def test_silence_takes_the_early_stop_a_frame_before_it_would_be_promised(buffer):
    buffer.accept(fork := forked(brake=8))
    buffer.advance(4.9)
    assert ends_as(buffer, fork.trajectory)
    buffer.advance(5)
    assert ends_as(buffer, fork.early_stop)
    assert buffer.epoch == EPOCH  # a plan that is only late may still carry on


def test_an_early_stop_waits_out_the_frame_in_which_it_came(buffer):
    buffer.accept(fork := forked(brake=3))
    buffer.advance(0.9)
    assert ends_as(buffer, fork.trajectory)


@pytest.mark.parametrize("brake", [3, 8])
@pytest.mark.parametrize("frames_late", [1, 2])
def test_a_late_tick_still_takes_the_early_stop(buffer, brake, frames_late):
    buffer.accept(fork := forked(brake=brake))
    buffer.advance(brake - 3 + frames_late)
    assert ends_as(buffer, fork.early_stop)


def test_after_a_stall_an_early_stop_that_has_passed_is_not_jumped_to(buffer):
    buffer.accept(fork := forked(brake=8))
    buffer.advance(8)
    buffer.stop("")
    assert ends_as(buffer, fork.trajectory)


def test_a_newer_plan_drops_the_early_stop_of_the_last(buffer):
    buffer.accept(forked())
    buffer.accept(newer := plan(gesture(WRIST)))
    buffer.stop("")
    assert ends_as(buffer, newer.trajectory)


def test_a_restart_holds_one_pose_whatever_was_to_come(buffer, robot):
    buffer.stop("an old reason")
    buffer.accept(forked())
    buffer.advance(2)
    buffer.restart(measured := robot.stand(Pose2(yaw=2.0)))
    assert (buffer.epoch, buffer.reason, buffer.trajectory.start) == (EPOCH + 2, "", 2)
    buffer.advance(6)
    assert (buffer.trajectory.motion.qpos == measured).all()
    assert not buffer.trajectory.velocities.any()


def test_a_pause_before_more_motion_is_not_rest(buffer):
    buffer.accept(plan(np.r_[standing(20), gesture()]))
    assert not buffer.at_rest

"""Stops from postures that the gait itself never takes."""

from dataclasses import replace

import numpy as np
import pytest

from motion_gen.core.blend import ease
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FEET
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.generate.gait import STYLES
from motion_gen.stream.pipeline import Pipeline
from motion_gen.train.tracker.synthesizer import MotionSynthesizer


@pytest.fixture(scope="module")
def pipeline(robot, limits):
    return Pipeline(robot, limits)


def posed(robot, legs):
    """From the stand to these twelve angles, on the right foot, and held there."""
    qpos = np.tile(robot.stand(), (50, 1))
    qpos[:, 7:19] += ease(np.arange(50) / 25)[:, None] * (np.array(legs) - qpos[0, 7:19])
    foot = robot.link_poses(qpos)[0][:, FEET[1], :2]
    qpos[:, :2] -= foot - foot[0]
    return Motion.from_qpos(robot.grounded(qpos), robot)


def stop_of(pipeline, motion):
    stopped = Trajectory.of(0, pipeline.add_stop(motion))
    assert pipeline.gate.check_trajectory(stopped.since(len(motion))) is None
    assert pipeline.gate.check_braking(stopped, len(motion)) is None
    return stopped.motion[len(motion) :]


def test_a_foot_held_out_in_front_is_put_down_beside_the_other(robot, pipeline):
    motion = posed(robot, [-1.3, 0, 0, 0.3, 0, 0, *robot.stand()[13:19]])
    stop = stop_of(pipeline, motion)
    assert stop.contacts[:, 1].all()
    assert Pose2.of(motion.qpos[-1]).to(Pose2.of(stop.qpos[-1])).distance < 0.05


def test_a_squat_with_the_toes_out_ends_by_rising(robot, pipeline):
    left, mirror = np.array([-1.2, 0.1, 0.15, 2.0, -0.8, 0]), (1, -1, -1, 1, 1, -1)
    motion = posed(robot, [*left, *(left * mirror)])
    assert motion.qpos[-1, 2] < 0.55
    assert stop_of(pipeline, motion).contacts.all()


def test_a_run_only_slows_down(robot, pipeline):
    maker = MotionSynthesizer(robot, 0)
    run = maker.walk(maker.stand(), Velocity(1.5), replace(STYLES["jog"], step_frames=8), 3)
    for cut in range(len(run) - 8, len(run)):
        ahead = np.r_[run.qpos[cut - 1, 0], stop_of(pipeline, run[:cut]).qpos[7::8, 0]]
        assert np.diff(ahead, 2).max() < 0.03

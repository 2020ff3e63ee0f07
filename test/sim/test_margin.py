"""A motion passes only if robots near the nominal one keep to it, one started as measured."""

import numpy as np
import pytest

from motion_gen.core.errors import Unsafe
from motion_gen.core.hold import ArmHold
from motion_gen.core.intent import Velocity
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat, quat_multiply
from motion_gen.generate.gait import Style
from motion_gen.sim.checks import of_margin
from motion_gen.sim.worlds import WORLDS
from motion_gen.stream.measured_postures import RecentPostures
from motion_gen.stream.pipeline import Pipeline
from motion_gen.stream.timeline import Timeline
from motion_gen.train.tracker.synthesizer import MotionSynthesizer


@pytest.fixture(scope="module")
def pipeline(robot):
    return Pipeline(robot, Limits.of(robot))


@pytest.fixture(scope="module")
def walk(robot):
    maker = MotionSynthesizer(robot, 0)
    return maker.walk(maker.stand(), Velocity(0.5), Style(), 3)[32:]


def walking_timeline(pipeline, walk):
    timeline = Timeline(pipeline, Trajectory.of(-3, Motion.still(pipeline.robot.stand(), 3)))
    plan = timeline.validate(0, 0, walk[:50], 50)
    timeline.commit(plan)
    return timeline, plan.snapshots


def turned(qpos, pitch=0.0, yaw=0.0):
    """As a posture."""
    return np.r_[quat_multiply(euler_to_quat(0, pitch, yaw), qpos[3:7]), qpos[7:]]


def test_the_worlds_are_different_robots(pipeline, walk):
    _, snapshots = walking_timeline(pipeline, walk)
    nominal, *others = snapshots[45].qpos
    assert len(others) == len(WORLDS) - 1
    assert all(0.01 < np.abs(other - nominal).max() < 0.5 for other in others)


def test_a_robot_measured_as_simulated_changes_nothing_whichever_way_its_imu_faces(pipeline, walk):
    _, snapshots = walking_timeline(pipeline, walk)
    postures = np.array([turned(snapshots[frame].qpos[-1], yaw=2.0) for frame in (44, 45)])
    measured = pipeline.validator.measured(snapshots[45], postures)
    assert measured.qpos == pytest.approx(snapshots[45].qpos, abs=1e-9)
    assert measured.qvel == pytest.approx(snapshots[45].qvel, abs=1e-9)


def test_a_plan_is_refused_for_a_robot_that_is_measured_to_be_toppling(pipeline, walk):
    timeline, snapshots = walking_timeline(pipeline, walk)
    timeline.validate(45, 50, walk[50:55], 55)
    for frame, pitch in ((44, 0.5), (45, 0.65)):
        timeline.postures.add(frame, turned(snapshots[frame].qpos[-1], pitch))
    with pytest.raises(Unsafe, match=f"margin: .* {WORLDS[-1].name}"):
        timeline.validate(45, 50, walk[50:55], 55)


@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize(
    ("aside_m", "yaw", "part"),
    [(0.59, 0.69, None), (0.61, 0, "slip"), (-0.61, 0, "slip"), (0, -0.71, "swerve")],
)
def test_a_nearby_robot_that_staggers_fails_though_it_stays_up(robot, which, aside_m, yaw, part):
    wanted, names = np.tile(robot.stand(), (40, 1)), ["one", "another"]
    nearby = np.stack([wanted, wanted], axis=1)
    nearby[20:, which] = Pose2(0, aside_m, yaw).move_qpos(wanted[20:])
    found = [v.part for measure in of_margin(wanted, nearby, names) if (v := measure.violation())]
    assert found == ([f"the {part} of {names[which]}"] if part else [])


def test_a_load_in_the_hands_is_simulated_and_then_put_down(pipeline, walk):
    timeline, _ = walking_timeline(pipeline, walk)
    empty = timeline.standing_snapshot().qpos
    timeline.hold = ArmHold(load_kg=4.0)
    assert np.abs(timeline.standing_snapshot().qpos - empty)[:, 22:].max() > 0.02
    timeline.hold = ArmHold()
    assert timeline.standing_snapshot().qpos == pytest.approx(empty, abs=1e-3)


def test_a_refusal_says_when_it_is_the_stop_that_fails(pipeline, walk):
    slow = Pipeline(pipeline.robot, pipeline.limits)
    slow.gate.limits = pipeline.limits.tightened(speed=0.05)
    timeline = Timeline(slow, Trajectory.of(-30, walk[:30]))
    with pytest.raises(Unsafe, match=r"^speed: .* at frame -1 "):
        timeline.stopped_at(0, 0, walk[30:35], 5)
    violation = slow.gate.check_motion(walk).later(20).stopping_at(10).later(40)
    assert "in the stop that must be possible at frame 50 (2.00 s)" in violation.describe(25)


def test_postures_are_interpolated_to_whole_frames():
    postures = RecentPostures()
    for frame in (9.5, 10.5, 10.5, 11.5):
        postures.add(frame, np.r_[(-1) ** int(frame), 0, 0, 0, np.full(29, frame)])
        assert (postures.latest() is None) == (frame < 11)
    frame, pair = postures.latest()
    assert (frame, pair[:, 4].tolist(), np.abs(pair[:, 0]).tolist()) == (11, [10, 11], [1, 1])
    postures.add(40.0, pair[0])
    assert postures.latest() is None

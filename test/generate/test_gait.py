import numpy as np
import pytest
from rigs import studio

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import FPS, STAND
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import LONGEST_STOP_FRAMES, Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import sole_corners
from motion_gen.core.rotations import heading
from motion_gen.core.settings import LimitSettings
from motion_gen.generate.gait.style import EXAMPLES, walk_of
from motion_gen.generate.language import read
from motion_gen.generate.steering import steer
from motion_gen.stream.generation import FrameRequest, generate_frames
from motion_gen.stream.pipeline import Pipeline


@pytest.fixture(scope="module")
def pipeline(robot, limits):
    return Pipeline(robot, limits)


def walk(pipeline, text="", route=None, seconds=6, start=Pose2()):  # noqa: B008
    stand = Motion.still(pipeline.robot.stand(start), 32)
    rollout = pipeline.gait.begin(Intent(text, route), 0)
    return Motion.join(
        stand,
        generate_frames(
            pipeline, rollout, FrameRequest(stand, 0, route, seconds * FPS), np.inf
        ).motion,
    )


@pytest.mark.parametrize(
    "velocity", [(0.5, 0, 0), (-0.3, 0, 0), (0, 0.2, 0), (0, -0.2, 0), (0, 0, 0.8), (0.4, 0, -0.5)]
)
def test_it_walks_at_the_velocity_asked_for(pipeline, velocity):
    qpos = walk(pipeline, route=Velocity(*velocity), start=Pose2(1, 2, 3)).qpos[-89:]
    yaw = np.unwrap(heading(qpos[:, 3:7]))
    steps = np.diff(qpos[:, 0] + 1j * qpos[:, 1]) * np.exp(-1j * yaw[1:]) * FPS
    measured = (steps.real.mean(), steps.imag.mean(), (yaw[-1] - yaw[0]) * FPS / 88)
    assert measured == pytest.approx(velocity, abs=0.04)


@pytest.mark.parametrize("seed", range(8))
def test_it_ends_on_a_goal(pipeline, seed):
    rng = np.random.default_rng(seed)
    goal = Pose2(*rng.uniform(-1, 1, 3) * (*[rng.choice([0.1, 0.6, 3])] * 2, np.pi))
    motion = pipeline.add_stop(walk(pipeline, route=Course(goal), seconds=30))
    miss = Pose2.of(motion.qpos[-1]).to(goal)
    assert miss.distance < 0.013
    assert abs(miss.yaw) < 0.021
    assert motion.seconds < 22


def test_it_follows_a_path_that_returns_to_its_start(pipeline):
    angles = np.linspace(0, 2 * np.pi, 60)
    circle = 1.5 * np.c_[np.sin(angles), 1 - np.cos(angles)]
    qpos = studio().generate(Intent("", Course(Pose2(), circle))).motion.qpos
    assert qpos[:, 1].max() > 2.8
    assert np.abs(np.hypot(qpos[:, 0], qpos[:, 1] - 1.5) - 1.5).mean() < 0.1


@pytest.mark.parametrize("profile", ["full", "gentle"])
@pytest.mark.parametrize("text", EXAMPLES)
def test_it_stops_from_any_frame_with_planted_feet(robot, text, profile):
    pipeline = Pipeline(robot, Limits.of(robot, profile))
    motion = walk(pipeline, text, seconds=3)
    for cut in range(32 + len(text) % 7, len(motion) + 1, 7):
        stopped = pipeline.add_stop(motion[:cut])
        assert pipeline.gate.check_trajectory(Trajectory.of(0, stopped)) is None
        assert len(stopped) - cut <= LONGEST_STOP_FRAMES
        assert np.abs(stopped.joints[-1] - STAND).max() < 0.25
        corners = sole_corners(*robot.link_poses(stopped.qpos))
        slide = np.linalg.norm(np.diff(corners[..., :2], axis=0), axis=-1).min(axis=-1) * FPS
        assert slide[stopped.contacts[1:] & stopped.contacts[:-1]].mean() < 0.005
        assert corners[..., 2].min() > -0.003
        assert corners[-1, ..., 2].max() < 0.003


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("Walk forward.", (1, 0, 0)),
        ("A person is walking backwards slowly", (-1, 0, 0)),
        ("step to the left", (0, 1, 0)),
        ("sidestep right", (0, -1, 0)),
        ("turn right", (0, 0, -1)),
        ("rotate counterclockwise", (0, 0, 1)),
        ("jogs in a circle", (1, 0, 1)),
        ("running", (1, 0, 0)),
        ("march in place", (0, 0, 0)),
        ("stand up", (0, 0, 0)),
    ],
)
def test_plain_words(text, signs):
    assert tuple(np.sign(np.round(walk_of(read(text).only())[1], 3))) == signs


def test_marching_in_place_steps_and_standing_does_not(pipeline):
    marching = walk(pipeline, "march in place", seconds=3)
    assert (~marching.contacts).sum(axis=0).min() > 15
    assert Pose2.of(marching.qpos[-1]).distance < 0.1
    stand = marching[:32]
    assert pipeline.gait.begin(Intent("stand"), 0).extend(stand, 0, None) is None


@pytest.mark.parametrize("text", ["walk and wave", "turn left right", "the", "fly", "走"])
def test_other_words_are_refused_with_what_it_knows(text):
    with pytest.raises(Refused, match="sidestep left"):
        walk_of(read(text).only())


def test_a_steered_track_starts_from_the_history_and_reaches_the_goal(robot):
    history = Motion.still(robot.stand(Pose2(1, 1, 3)), 32)
    track = steer(history, Course(Pose2(-1, 0, -2)), 400, 0.6)
    assert track[0] == pytest.approx((1, 1, 3), abs=0.01)
    assert Pose2(*track[-1]).to(Pose2(-1, 0, -2)) == pytest.approx((0, 0, 0), abs=0.01)
    assert np.abs(np.diff(track, axis=0)).max() < 1.0 / FPS


@pytest.mark.parametrize("model", ["gait", "builtin"])
@pytest.mark.parametrize("text", ["walk fast", "sidestep left", "turn around"])
def test_tighter_limits_slow_it_down_instead_of_refusing(model, text):
    tight = studio(model=model, limits=LimitSettings(speed=0.6, turn_rate=1.0), action_seconds=3)
    qpos = tight.generate(text).motion.qpos
    assert np.linalg.norm(np.diff(qpos[:, :3], axis=0), axis=1).max() * FPS <= 0.6 + 1e-6
    assert max(np.abs(Pose2.of(qpos[-1]))) > 0.3

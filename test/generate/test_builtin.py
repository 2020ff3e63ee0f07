import math
import shutil
import subprocess
import sys

import numpy as np
import pytest

from motion_gen.bench.builtin_actions import TESTS, ActionMetrics, shows, swings
from motion_gen.bench.builtin_runs import Runner
from motion_gen.bench.builtin_wording import misread
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent, Playback, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.generate.adaptable import tone_down
from motion_gen.generate.ardy.mirror import mirrored_poses
from motion_gen.generate.builtin import encoder
from motion_gen.generate.builtin.source import SHIPPED, is_bundle, load_builtin, write_bundle

LASTING = ("walk", "veer", "sidestep", "spin", "jog", "run", "march", "limp", "sneak", "strut")


@pytest.fixture(scope="module")
def runner():
    return Runner()


@pytest.fixture(scope="module")
def mid_walk(runner):
    return Motion.join(runner.stand, runner.run("walk fast", seconds=2.2))


@pytest.mark.parametrize(("number", "name"), list(enumerate(TESTS)))
def test_each_released_action_shows_and_ends_as_the_manual_says(runner, number, name):
    name = name.replace("left", "right") if number % 2 else name
    motion = runner.run(name, 1)
    assert shows(name, motion, runner.robot)
    assert runner.source.describe(name).lasting == name.startswith(
        (*LASTING, "carry", "dance", "box")
    )
    assert motion.seconds < 9
    assert runner.pipeline.gate.check_motion(runner.whole(runner.stand, motion)) is None


def test_the_kinematic_tests_are_not_passed_by_standing_or_by_the_wrong_side(runner):
    still = Motion.still(runner.robot.stand(), 175)
    assert [label for label in TESTS if shows(label, still, runner.robot)] == ["stand"]
    for label in ("wave left hand", "kick with left foot", "limp left", "lean left"):
        assert not shows(label.replace("left", "right"), runner.run(label), runner.robot)


def test_held_out_phrasings_and_off_topic_requests(runner):
    wrong, asked, taken, others = misread(runner.source)
    assert asked > 400 and others > 100
    assert len(wrong) <= 0.09 * asked
    assert len(taken) <= 0.05 * others


@pytest.mark.parametrize(
    ("text", "count", "series", "size"),
    [
        ("bow three times", 3, lambda body: body.bend, 0.4),
        ("clap 3 times", 3, lambda body: -(body.hand - body.other)[:, 1], 0.06),
        ("do 2 squats", 2, lambda body: -body.height, 0.1),
        ("raise your left hand twice quickly", 2, lambda body: body.hand[:, 2], 0.4),
    ],
)
def test_an_action_is_done_as_often_as_asked_and_ends_upright(runner, text, count, series, size):
    body = ActionMetrics(runner.run(text, seconds=20), runner.robot)
    assert swings(series(body), size) == count
    assert abs(body.bend[-1]) < 0.2 and body.hand[-1, 2] < 0.85


def test_a_duration_is_filled_and_a_pose_is_held(runner):
    waving = runner.run(Intent("wave your left hand", seconds=8))
    assert len(waving) == 8 * FPS and shows("wave left hand", waving[-75:], runner.robot)
    held = ActionMetrics(runner.run("hold your left arm up"), runner.robot)
    assert held.hand[2 * FPS :, 2].min() > 1.4


def test_pace_words_and_a_steps_speed_change_the_tempo(runner):
    slow, usual, quick = (runner.run(text).seconds for text in ("bow slowly", "bow", "bow quickly"))
    assert slow > 1.2 * usual > 1.35 * quick
    halved = runner.source.spec(Intent("walk", playback=Playback(speed=0.5)))
    assert halved.velocity.forward == pytest.approx(0.275)


@pytest.mark.parametrize("text", ["wave", "bow", "dance"])
def test_an_action_asked_in_mid_walk_stays_put(runner, mid_walk, text):
    path = runner.run(text, 0, mid_walk).qpos[:, :2]
    assert np.linalg.norm(path[40:] - path[40], axis=1).max() < 0.3
    assert math.dist(path[40], mid_walk.qpos[-1, :2]) < 0.8


@pytest.mark.parametrize(
    ("text", "velocity"),
    [
        ("", (0, 0, 0.8)),
        ("", (0.1, 0, 0)),
        ("walk happily", (0.5, 0, 0.3)),
        ("sneak", (-0.2, 0, 0)),
    ],
)
def test_a_velocity_is_kept_in_any_style(runner, text, velocity):
    body = ActionMetrics(runner.run(Intent(text, Velocity(*velocity))), runner.robot)
    assert (body.forward, body.left, body.turning) == pytest.approx(velocity, abs=0.1)


@pytest.mark.parametrize("text", ["", "bow", "dance"])
def test_a_course_is_followed_whatever_the_text(runner, text):
    motion = runner.run(Intent(text, Course(Pose2(-1.5, -1.0, math.pi))), seconds=11)
    assert np.linalg.norm(motion.qpos[:, :2] - (-1.5, -1.0), axis=1).min() < 0.3


def test_seams_between_tokens_are_no_rougher_than_the_rest(runner):
    joints = runner.run("dance").joints
    by_frame = np.abs(np.diff(joints, 2, axis=0))[2:-1].mean(axis=1).reshape(-1, 4).mean(axis=0)
    assert by_frame.max() < 1.3 * by_frame.min()


def test_a_seed_repeats_and_another_differs(runner):
    first, again, other = (runner.run("dance", seed, seconds=2).joints for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert np.abs(first - other).max() > 0.1


def test_a_rollout_that_is_sent_back_counts_nothing_twice(runner):
    rollout, history, start = runner.source.begin(Intent("bow twice"), 0), runner.stand, 32
    set_back = False
    while (poses := rollout.extend(history, len(history) - start, None)) is not None:
        history = Motion.join(history, runner.pipeline.retargeter.extend(history, poses))
        if len(history) > start + 55 and not set_back:
            history, set_back = history[: start + 10], True
    assert swings(ActionMetrics(history, runner.robot).bend, 0.4) == 2


def test_a_dance_is_toned_down_three_times_at_most_and_then_moves_less(runner):
    spreads = []
    for times in (0, 5):
        rollout, motion = runner.source.begin(Intent("disco"), 0), runner.stand
        assert not tone_down(rollout)  # the model has had no part in it yet
        for step in range(12):
            poses = rollout.extend(motion, len(motion) - len(runner.stand), None)
            motion = Motion.join(motion, runner.pipeline.retargeter.extend(motion, poses))
            if step == 0:
                assert sum(tone_down(rollout) for _ in range(times)) == min(times, 3)
        spreads.append(motion.joints[-50:].std(axis=0).mean())
    assert spreads[1] < 0.8 * spreads[0]


@pytest.mark.parametrize("name", ["wave", "kick", "bow twice"])
def test_a_gesture_or_a_counted_action_is_never_toned_down(runner, name):
    rollout = runner.source.begin(Intent(name), 0)
    assert rollout.extend(runner.stand, 0, None) and not tone_down(rollout)


def test_gentle_limits_are_planned_for_and_the_label_says_so(runner):
    source = runner.source.within(runner.robot, Limits.of(runner.robot, "gentle"))
    for name in ("jog", "squat", "reach down", "kick", "jump"):
        with pytest.raises(Refused, match="too vigorous"):
            source.begin(Intent(name), 0)
    assert "jump" not in source.actions()
    walk, wave, bow = (source.spec(Intent(name)) for name in ("walk fast", "wave", "bow"))
    assert walk.velocity.forward <= 0.44 + 1e-9 and wave.tempo < 1 and bow.label == "bow"
    assert "slowed" in walk.label and "slowed" in wave.label


@pytest.mark.parametrize(
    ("text", "reason"), [("kick while walking", "one action|several"), ("walk to the door", "goal")]
)
def test_what_it_understands_but_will_not_do(runner, text, reason):
    with pytest.raises(Refused, match=reason):
        runner.source.begin(Intent(text), 0)


def test_mirrored_poses_are_those_of_the_mirrored_motion(runner):
    motion = runner.run("lean left", seconds=1)
    mirrored = mirrored_poses(Poses.of(motion, runner.robot))
    for name, values in vars(Poses.of(motion.mirrored(), runner.robot)).items():
        np.testing.assert_allclose(getattr(mirrored, name), values, atol=1e-3)


def test_a_bundle_needs_no_download_and_its_damage_is_reported(tmp_path, monkeypatch):
    assert not is_bundle(tmp_path)
    write_bundle(tmp_path)
    monkeypatch.delattr(encoder, "huggingface_hub")
    assert is_bundle(tmp_path)
    assert load_builtin(folder=tmp_path).describe("say hello").name.startswith("wave")
    for name in ("head.npz", "checkpoint/denoiser.safetensors"):
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:100])
        with pytest.raises(InputError, match="damaged"):
            load_builtin(folder=tmp_path)
        shutil.copy(SHIPPED / name, tmp_path / name)


def test_it_runs_without_torch():
    code = (
        "import sys; from motion_gen.bench.builtin_runs import Runner;"
        "assert len(Runner().run('wave')) > 50; assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

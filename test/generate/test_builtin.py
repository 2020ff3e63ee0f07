import shutil
import subprocess
import sys

import numpy as np
import pytest

from motion_gen.bench.builtin import misread
from motion_gen.bench.builtin_actions import TESTS, ActionMetrics, shows, swings
from motion_gen.bench.builtin_runs import Runner, SwitchingRun
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.generate.builtin import BuiltinSource, encoder
from motion_gen.generate.builtin.actions import prompts
from motion_gen.generate.builtin.mirror import mirrored_poses
from motion_gen.generate.builtin.source import SHIPPED, is_bundle, write_bundle


@pytest.fixture(scope="module")
def runner():
    return Runner()


@pytest.mark.parametrize("prompt", prompts())
def test_each_action_shows_within_the_limits(runner, prompt):
    motion = runner.run(prompt, 1)
    assert shows(prompt, motion, runner.robot)
    assert runner.pipeline.gate.check_motion(runner.whole(runner.stand, motion)) is None


def test_actions_start_from_the_middle_of_others(runner):
    rng, missed = np.random.default_rng(0), []
    for prompt in prompts():
        history = runner.midway(rng.choice(prompts()), rng)
        if not shows(prompt, runner.run(prompt, 1, history), runner.robot):
            missed.append(prompt)
    assert len(missed) <= 0.1 * len(prompts())


def test_the_kinematic_tests_are_not_passed_by_standing_or_by_the_wrong_side(runner):
    still = Motion.still(runner.robot.stand(), 175)
    assert [label for label in TESTS if shows(label, still, runner.robot)] == ["stand"]
    for label in ("wave left hand", "kick with left foot", "limp left", "turn left", "lean left"):
        assert not shows(label.replace("left", "right"), runner.run(label), runner.robot)


def test_held_out_phrasings_and_off_topic_requests(runner):
    wrong, asked, taken, others = misread(runner)
    assert asked > 200 and others > 100
    assert len(wrong) <= 0.1 * asked
    assert len(taken) <= 0.05 * others


@pytest.mark.parametrize(("text", "bows"), [("bow", 1), ("bow three times", 3)])
def test_a_gesture_is_done_as_often_as_asked_and_ends_upright(runner, text, bows):
    body = ActionMetrics(runner.run(text, seconds=20), runner.robot)
    assert swings(body.bend, 0.4) == bows
    assert abs(body.bend[-1]) < 0.1


def test_a_lasting_gesture_goes_on(runner):
    motion = runner.run("dance", seconds=30)
    assert len(motion) == 750
    assert shows("dance", motion[-175:], runner.robot)


def test_text_sets_the_style_and_a_velocity_the_route(runner):
    body = ActionMetrics(runner.run("sneak", route=Velocity(-0.15, 0.0, 0.3)), runner.robot)
    assert (body.forward, body.turning) == pytest.approx((-0.15, 0.3), abs=0.06)
    assert body.usually(body.height) < 0.7


@pytest.mark.parametrize("text", ["", "wave your left hand", "bow", "dance"])
def test_a_course_is_followed_whatever_the_text(runner, text):
    motion = runner.run(text, route=Course(Pose2(2.0, -1.5)), seconds=12)
    assert np.linalg.norm(motion.qpos[:, :2] - (2.0, -1.5), axis=1).min() < 0.3


def test_a_seed_repeats_and_another_differs(runner):
    first, again, other = (runner.run("wave", seed, seconds=2).joints for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert np.abs(first - other).max() > 0.1


def test_a_rollout_can_be_asked_again_from_an_earlier_frame(runner):
    rollout = runner.source.begin(Intent("squat"), 0)
    history, heights = runner.stand, []
    while (poses := rollout.extend(history, len(history) - len(runner.stand), None)) is not None:
        heights.append((history, poses.positions[-1, 0, 2]))
        history = Motion.join(history, runner.pipeline.retargeter.extend(history, poses))
    for history, height in heights[::-2]:
        poses = rollout.extend(history, len(history) - len(runner.stand), None)
        assert poses.positions[-1, 0, 2] == pytest.approx(height, abs=0.01)


def test_a_new_prompt_shows_within_four_frames(runner):
    for prompt in ("wave left hand", "clap", "bow", "walk forward", "dance"):
        change = runner.run(prompt, seconds=1).joints[3] - runner.stand.joints[-1]
        assert np.abs(change).max() > 0.03, prompt


@pytest.mark.parametrize("profile", ["full", "gentle"])
def test_proposals_pass_validation_across_random_switches(profile):
    runner, rng = Runner(profile), np.random.default_rng(1)
    stream = SwitchingRun(runner)
    for seed, prompt in enumerate(rng.choice(runner.source.actions(), 12)):
        stream.play(runner.source.begin(Intent(str(prompt)), seed), int(rng.integers(10, 60)))
    assert stream.proposals > 40 and not stream.given_up
    assert len(stream.rejections) <= 0.05 * stream.proposals


@pytest.mark.parametrize(
    ("profile", "text", "reason"),
    [
        ("gentle", "jog", "too vigorous"),
        ("full", "kick while walking", "both legs"),
        ("full", "walk to the door", "give a goal"),
    ],
)
def test_what_it_understands_but_will_not_do(profile, text, reason):
    with pytest.raises(Refused, match=reason):
        Runner(profile).source.begin(Intent(text), 0)


def test_mirrored_poses_are_those_of_the_mirrored_motion(runner):
    motion = runner.run("kick with left foot")
    mirrored, wanted = (
        mirrored_poses(Poses.of(motion, runner.robot)),
        Poses.of(motion.mirrored(), runner.robot),
    )
    for name, values in vars(wanted).items():
        np.testing.assert_allclose(getattr(mirrored, name), values, atol=1e-3)


def test_a_bundle_needs_no_download(tmp_path, monkeypatch, robot, limits):
    assert not is_bundle(tmp_path)
    write_bundle(tmp_path)
    monkeypatch.delattr(encoder, "huggingface_hub")
    assert is_bundle(tmp_path)
    assert (
        BuiltinSource(robot, limits, tmp_path)
        .begin(Intent("say hello"), 0)
        .label.startswith("wave")
    )


@pytest.mark.parametrize("name", ["head.npz", "model/cues.npy", "model/moves.json"])
def test_a_damaged_file_is_reported(tmp_path, robot, limits, name):
    folder = shutil.copytree(SHIPPED, tmp_path / "builtin")
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(InputError, match="damaged"):
        BuiltinSource(robot, limits, folder)


def test_it_runs_without_torch():
    code = (
        "import sys; from motion_gen.bench.builtin_runs import Runner;"
        "assert len(Runner().run('wave')) > 50; assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

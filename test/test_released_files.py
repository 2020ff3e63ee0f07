"""What users stored with a released version opens whole. See data/released/README.md."""

import math
import shutil

import numpy as np
import pytest
from ardy_parts import DATA, private_folders  # noqa: F401

from motion_gen.core.files import ASSETS
from motion_gen.formats import read_motion
from motion_gen.formats.script import read_script
from motion_gen.generate.ardy.source import ArdySettings, ArdySource
from motion_gen.generate.builtin.encoder import fetch_encoder
from motion_gen.generate.bundle import tracker_in
from motion_gen.generate.text.bank import PromptBank
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings

RELEASED = DATA / "released"
LEFT_KNEE = 3


def test_a_motion(robot):
    clip = read_motion(RELEASED / "walk.npz", robot)
    last = [0.030132114, 0.777004075, 0.999999938, 0.740173438, 0.000191625]
    assert clip.motion.qpos[2, [0, 2, 3, 10, 35]] == pytest.approx(last, abs=1e-9)
    assert clip.motion.contacts.tolist() == [[True, True], [False, True], [False, True]]
    assert clip.motion.fps == 25
    made = {"prompt": "walk forward", "model": "gait", "seed": 7, "settings": {"profile": "full"}}
    assert clip.meta == made


@pytest.mark.parametrize(
    ("format", "frames", "end", "mean_angle", "deepest_knee"),
    [
        ("mcap", 147, (0.5721903, 0.0264172, 0.7778533), 0.0812687, 0.8615308),
        ("mcap-reference", 143, (0.5823551, 0.0074514, 0.7612092), 0.0795608, 1.0761177),
    ],
)
def test_a_recording(format, frames, end, mean_angle, deepest_knee, robot):
    clip = read_motion(RELEASED / "walk.mcap", robot, format)
    motion = clip.motion
    assert (len(motion), motion.fps) == (frames, 25)
    found = (*motion.qpos[-1, :3], motion.joints.mean(), motion.joints[:, LEFT_KNEE].max())
    assert found == pytest.approx((*end, mean_angle, deepest_knee), abs=1e-6)
    assert clip.meta == {
        "prompt": "walk forward (gait)",
        "model": "gait",
        "seed": 376402308,
        "settings": {"model": "gait", "odom_link": "", "reason": "asked for"},
    }


def test_a_script():
    script = read_script(RELEASED / "script.yaml")
    wave, sneak, drive, clip, wait, reach, path = (step.intent for step in script.steps)
    assert (wave.text, sneak.text, clip.text) == ("wave your right hand", "sneak", "dance")
    assert [step.expect for step in script.steps[:4]] == ["done", "arrived", "any", "refused"]
    assert [step.relative for step in script.steps[:2]] == [False, True]
    goal = sneak.route.goal
    assert (goal.x, goal.y, goal.yaw, sneak.route.via.tolist()) == (2, 1, math.pi / 2, [[1, 0]])
    assert (*drive.route, drive.seconds, drive.seed) == (0.3, 0.1, math.pi / 4, 2, 7)
    assert (wait.text, wait.seconds) == ("", 1.5)
    assert reach.sampling == (2, 8, 5, 3, 1.5)
    place, hand = reach.constraints
    assert (place.time_s, *place.position, place.yaw) == (3, 0.8, 0.2, math.pi)
    assert (hand.time_s, hand.limb, *hand.position) == (5, "left_hand", 1.1, 0.4, 1.0)
    assert hand.orientation == pytest.approx([0, 0, 0, 1])
    (end,) = path.constraints
    assert (end.time_s, *end.position, end.yaw) == (2, 2, 0.5, 1.5)
    vary = script.variations
    assert (vary.seeds, vary.friction, vary.payload) == (3, [0.6, 1.0], [3])
    assert (vary.delay, vary.push, script.stays_up) == ([0.02], [0.15], False)


@pytest.fixture(scope="module")
def ardy_bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    shutil.unpack_archive(RELEASED / "ardy_bundle.tar.xz", folder, filter="data")
    return folder


def test_a_prompt_bank(ardy_bundle):
    bank = PromptBank.of(ardy_bundle / "prompts")
    (entry,) = bank.entries()
    assert (entry.text, entry.aliases, entry.encoder) == ("A person hops.", ["hop"], "test")
    assert np.array_equal(bank.vector(bank.find("hop")), np.arange(4096) % 4 / 4)


@pytest.mark.parametrize("precision", ["float32", "int8", "fp16"])
def test_a_bundle_of_an_ardy_model(precision, ardy_bundle):
    """Loading runs every graph, and refuses outputs unlike those stored at export."""
    source = ArdySource.load(ardy_bundle, ArdySettings(precision=precision, threads=1))
    assert source.actions() == ["hop"]


def test_a_bundle_of_the_built_in_model(tmp_path):
    """Its network is not read: today's built-in model runs, with its encoder and tracker."""
    shutil.copytree(RELEASED / "builtin_bundle", tmp_path, dirs_exist_ok=True)
    for file in (ASSETS / "builtin/head.npz", ASSETS / "tracker/tracker.onnx"):
        shutil.copy(file, tmp_path)
    (tmp_path / "encoder").mkdir()
    for file in fetch_encoder():
        (tmp_path / "encoder" / file.name).symlink_to(file)
    assert tracker_in(str(tmp_path)) == str(tmp_path / "tracker.onnx")
    studio = Studio(PlannerSettings(model=str(tmp_path)))
    motion = studio.generate("raise your left hand").motion
    left, right = studio.pipeline.robot.link_poses(motion.qpos)[0][:, [22, 29], 2].max(axis=0)
    assert left > 1.1 > 0.9 > right

import huggingface_hub
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from motion_gen.bench.random_sonic import write_random_sonic
from motion_gen.core.errors import InputError
from motion_gen.core.joints import TO_ISAACLAB
from motion_gen.formats import read_motion
from motion_gen.sim.sample_walk import sample_walk
from motion_gen.sim.trackers import SHIPPED, load_tracker
from motion_gen.sim.trackers.tracker import PolicyNetwork
from motion_gen.sim.validator import Validator

# The encoder's width, ticks between rows, where orientations start, yaw only, frames read ahead.
SONIC_RELEASES = [(1762, 5, 601, False, 23), (1247, 1, 584, False, 5), (1751, 5, 584, True, 23)]


def sonic_folder(folder, width, decoder_width=994):
    return write_random_sonic(folder, width, (640, 64), (decoder_width, 29))


@pytest.fixture
def calls(monkeypatch):
    """The input and output of every network that runs."""
    seen, run = [], PolicyNetwork.__call__

    def spy(network, inputs):
        seen.append((inputs.copy(), run(network, inputs)))
        return seen[-1][1]

    monkeypatch.setattr(PolicyNetwork, "__call__", spy)
    return seen


def turned(yaw, pitch=0.0, roll=0.0):
    return Rotation.from_euler("ZYX", np.transpose(np.broadcast_arrays(yaw, pitch, roll)))


@pytest.mark.parametrize(("width", "stride", "at", "yaw_only", "ahead"), SONIC_RELEASES)
def test_sonic_is_fed_as_its_deploy_program_feeds_it(
    robot, tmp_path, calls, width, stride, at, yaw_only, ahead
):
    tracker, random = load_tracker(sonic_folder(tmp_path, width)), np.random.default_rng(1)
    assert tracker.look_ahead == ahead
    count = 4 + 2 * ahead
    wanted = turned(2.0 + 0.03 * np.arange(count), 0.2, random.normal(0, 0.1, count))
    rows = np.c_[
        np.zeros((count, 3)), wanted.as_quat(scalar_first=True), random.normal(size=(count, 29))
    ]
    commands = tracker.commands(rows, robot)
    assert len(commands) == 3

    pelvis = [turned(-1.0 + 0.1 * tick, 0.1, -0.2) for tick in range(3)]
    qpos = [np.r_[0, 0, 1, p.as_quat(scalar_first=True), random.normal(size=29)] for p in pelvis]
    qvel = random.normal(size=(3, 35))
    memory = tracker.start(commands[0], qpos[0], qvel[0])
    targets = [tracker.act(memory, *tick) for tick in zip(commands, qpos, qvel, strict=True)][-1]
    (encoded, token), (decoded, action) = calls[-2:]

    read, joints = 2 + stride * np.arange(10), rows[:, 7:][:, TO_ISAACLAB]
    left = turned(-0.8) if yaw_only else pelvis[2]
    expected = np.zeros(width)
    expected[4:294] = joints[read].ravel()
    expected[294:584] = 50 * (joints[read + 1] - joints[read]).ravel()
    expected[at : at + 60] = (left.inv() * turned(-3.0) * wanted[read]).as_matrix()[..., :2].ravel()
    assert encoded == pytest.approx(expected, abs=1e-4)

    gyro, angles, speeds, actions, down = (
        block.reshape(10, -1) for block in np.split(decoded, [64, 94, 384, 674, 964])[1:]
    )
    assert np.array_equal(decoded[:64], token)
    assert gyro == pytest.approx(np.r_[np.zeros((7, 3)), qvel[:, 3:6]])
    assert speeds[7:] == pytest.approx(qvel[:, 6:][:, TO_ISAACLAB])
    assert angles[9, 9] == pytest.approx(qpos[2][7 + 3] - 0.669, abs=1e-6)  # the left knee
    assert np.array_equal(actions[7:], [np.zeros(29), calls[1][1], calls[3][1]])
    assert down[[0, 9]] == pytest.approx(np.array([(0, 0, 1), pelvis[2].inv().apply((0, 0, -1))]))
    assert targets[3] == pytest.approx(0.669 + 0.350661 * action[9], abs=1e-6)
    assert tracker.servos.stiffness[[0, 2, 4, 21]] == pytest.approx(
        [99.1, 40.18, 28.5, 16.78], 1e-3
    )


def test_sonic_is_fetched_by_name(tmp_path, monkeypatch):
    def download(repository, file, subfolder):
        if (repository, subfolder) != ("nvidia/GEAR-SONIC", "low_latency"):
            raise OSError("offline")
        return str(sonic_folder(tmp_path, 1247) / file)

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert load_tracker("nvidia/GEAR-SONIC/low_latency").name == "SONIC (low_latency)"
    with pytest.raises(InputError, match=r"cannot download.*give the folder"):
        load_tracker("nvidia/GEAR-SONIC")

    cached = tmp_path / "hub/models--nvidia--GEAR-SONIC"
    for folder in ("refs", "snapshots/abc"):
        (cached / folder).mkdir(parents=True)
    (cached / "refs/main").write_text("abc")
    sonic_folder(cached / "snapshots/abc", 1762)
    assert load_tracker("nvidia/GEAR-SONIC").name.startswith("SONIC")


def test_a_tracker_that_cannot_stand_is_refused_at_start_up(robot, tmp_path):
    with pytest.raises(InputError, match=r"SONIC .* cannot keep this robot standing"):
        Validator(robot, sonic_folder(tmp_path, 1762))


def test_unusable_trackers_say_why(tmp_path):
    (tmp_path / "cut.onnx").write_bytes(SHIPPED.read_bytes()[:999])
    sonic_folder(tmp_path, 1762, decoder_width=436)
    (tmp_path / "empty").mkdir()
    for name, cause in {
        "absent.onnx": "no such file",
        "cut.onnx": "cut.onnx",
        "model_encoder.onnx": "For SONIC, give the folder",
        "empty": "model_encoder.onnx: there is no such file",
        ".": "match no SONIC release",
    }.items():
        with pytest.raises(InputError, match=cause):
            load_tracker(tmp_path / name)


@pytest.mark.parametrize(
    ("file", "name"),
    [("twist2/twist2_1017_25k.onnx", "TWIST2"), ("wbc-mjlab/policy.onnx", "wbc-mjlab")],
)
def test_other_makers_trackers_are_told_apart_and_follow_a_walk(robot, shared, file, name):
    validator = Validator(robot, shared / "trackers" / file)
    clip = read_motion(shared / "motion/generated/g1/kimodo_walk.csv", robot, "kimodo-csv").motion
    verdict = validator.judge(clip)
    assert validator.tracker.name == name
    assert len(verdict.qpos) >= len(clip.resampled())
    assert verdict.joint_error < 0.1


@pytest.mark.parametrize(
    "kind", ["ours", "sonic", "twist2/twist2_1017_25k.onnx", "wbc-mjlab/policy.onnx"]
)
def test_each_robot_of_a_batch_may_have_its_own_command(robot, request, tmp_path, kind):
    paths = {"ours": SHIPPED, "sonic": sonic_folder(tmp_path, 1762)}
    tracker = load_tracker(paths.get(kind) or request.getfixturevalue("shared") / "trackers" / kind)
    rows = sample_walk(robot, 60).qpos
    commands, qpos, qvel = tracker.commands(rows, robot)[[0, 9]], rows[[5, 30]], np.zeros((2, 35))
    memory = np.array([tracker.start(*each) for each in zip(commands, qpos, qvel, strict=True)])
    apart = [tracker.act(*each) for each in zip(memory.copy(), commands, qpos, qvel, strict=True)]
    assert tracker.act(memory, commands, qpos, qvel) == pytest.approx(np.array(apart), abs=1e-4)

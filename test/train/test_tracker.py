import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("mujoco.batch")

from motion_gen.core.joints import MIRROR_ORDER, MIRROR_SIGN  # noqa: E402
from motion_gen.sim.trackers import SHIPPED, builtin, load_tracker  # noqa: E402
from motion_gen.sim.trackers.tracker import PolicyNetwork  # noqa: E402
from motion_gen.train.tracker import __main__ as command  # noqa: E402
from motion_gen.train.tracker import chasing, mirror, selection  # noqa: E402
from motion_gen.train.tracker.actor_critic import ActorCritic  # noqa: E402
from motion_gen.train.tracker.dataset import MotionDataset, save_group  # noqa: E402
from motion_gen.train.tracker.env import BatchedEnv  # noqa: E402
from motion_gen.train.tracker.export import export  # noqa: E402
from motion_gen.train.tracker.synthesizer import MotionSynthesizer  # noqa: E402


@pytest.fixture
def walk(robot):
    maker = MotionSynthesizer(robot, 0)
    return maker.gesture(maker.stop(maker.go(maker.stand(), 1, 2)))


def remembered(robot, motion):
    rows, qvel = motion.resampled(50).qpos, np.zeros(35)
    commands = builtin.commands(rows, robot)
    memory = builtin.first_memory(commands[0], rows[0], qvel)
    for command_, row in zip(commands[9:], rows, strict=False):
        builtin.observe(memory, command_, row, qvel)
        yield memory.copy()


def test_the_mirrored_motion_gets_the_mirrored_action(robot, walk):
    plain, mirrored = (np.array(list(remembered(robot, m))) for m in (walk, walk.mirrored()))
    assert np.abs(plain[..., mirror.ORDER] * mirror.SIGN - mirrored).max() < 1e-4
    network = load_tracker()._network
    order, sign = np.r_[MIRROR_ORDER[:15], 15, 16], np.r_[MIRROR_SIGN[:15], 1, -1]
    swapped = network(plain)[:, order] * sign
    assert np.abs(swapped - network(mirrored)).max() < 1e-3


def test_the_exported_network_is_the_trained_one(robot, walk, tmp_path):
    student, memories = ActorCritic(), np.array(list(remembered(robot, walk)))
    student.calibrate(memories)
    export(student, tmp_path / "tracker.onnx")
    with torch.no_grad():
        features = student.features(memories)
        trained = student.output(features, student.act(features))
    assert np.abs(PolicyNetwork(tmp_path / "tracker.onnx")(memories) - trained).max() < 0.01


def test_chasing_changes_what_the_actor_sees_and_nothing_else(robot, walk, tmp_path):
    chasing.write_chasing(SHIPPED, tmp_path / "chasing.onnx")
    memories, slip_m = np.array(list(remembered(robot, walk))), np.array([-0.1, 0.05])
    memories[:, 0, builtin.SLIP] = slip_m
    seen = memories.copy()
    seen[:, 0, builtin.SLIP] *= chasing.SLIP_GAINS
    speeds = seen[..., builtin.WANTED_VELOCITY][..., :2]
    speeds[:] = chasing.SPEED_GAIN * speeds - slip_m * chasing.CATCH_UP_PER_S
    before, found = PolicyNetwork(SHIPPED), PolicyNetwork(tmp_path / "chasing.onnx")(memories)
    assert found[:, :15] == pytest.approx(before(seen)[:, :15], abs=1e-3)
    assert found[:, 15:] == pytest.approx(before(memories)[:, 15:], abs=1e-5)


def test_balancing_earns_more_than_bare_servos(robot, walk, tmp_path):
    save_group(tmp_path / "walk.npz", [walk], 1.0)
    shipped, earned = load_tracker()._network, []
    for policy in (shipped, lambda memory: 0 * shipped(memory)):
        env = BatchedEnv(robot, MotionDataset(tmp_path, robot), 8, 0)
        transitions = [env.step(policy(env.memory)) for _ in range(150)]
        earned.append(
            (np.mean([o.reward for o in transitions]), sum(o.fell.sum() for o in transitions))
        )
    (reward, falls), (bare_reward, bare_falls) = earned
    assert reward > bare_reward + 0.05
    assert falls == 0 < bare_falls


def test_a_run_goes_on_from_where_it_stopped(walk, shared, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_ROBOTS", 16)
    monkeypatch.setattr(selection, "_ROBOTS", 4)
    for split in ("training", "validation"):
        save_group(tmp_path / split / "walk.npz", [walk], 1.0)
    teacher = shared / "trackers/twist2/twist2_1017_25k.onnx"
    command.train(tmp_path, teacher, distil_rounds=1, refine_rounds=0)
    distilled = ActorCritic.resume(tmp_path / "student.pt")
    command.train(tmp_path, teacher, distil_rounds=1, refine_rounds=14)
    refined = ActorCritic.resume(tmp_path / "student.pt")
    assert (refined.distilled, refined.refined) == (1, 14)
    assert torch.equal(refined.whitening, distilled.whitening)
    change = refined.actor.layers[0].weight - distilled.actor.layers[0].weight
    assert 0 < change.abs().max() < 1e-3
    assert load_tracker(tmp_path / "tracker.onnx").name == "builtin"

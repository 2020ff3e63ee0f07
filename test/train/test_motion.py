# ruff: noqa: E402
from unittest.mock import Mock

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from motion_gen.core.intent import Velocity
from motion_gen.core.motion import Motion
from motion_gen.core.shapes import clearances
from motion_gen.generate.ardy import features
from motion_gen.generate.builtin.actions import ACTIONS
from motion_gen.generate.builtin.move_codes import Manner, MoveCodes
from motion_gen.generate.builtin.network import MotionNetwork
from motion_gen.generate.builtin.source import SHIPPED
from motion_gen.retarget import Retargeter
from motion_gen.train.motion import __main__ as motion_command
from motion_gen.train.motion import schedule
from motion_gen.train.motion.episodes import EpisodeSampler
from motion_gen.train.motion.gestures import gesture, upper_body_gestures, whole_body_gestures
from motion_gen.train.motion.student import Student, constraints
from motion_gen.train.motion.teacher import Teacher
from motion_gen.train.motion.tokenizer import fit_tokenizer
from motion_gen.train.motion.windows import Windows, centred_features, cut
from motion_gen.train.text import __main__ as text_command
from motion_gen.train.text.phrasings import sentences


@pytest.fixture(scope="module")
def teacher(robot, limits):
    return Teacher(Retargeter(robot, limits), {})


@pytest.fixture(scope="module")
def episodes(teacher):
    return [
        episode
        for episode, _ in zip(EpisodeSampler(teacher, [], 0).episodes(), range(25), strict=False)
    ]


@pytest.fixture(scope="module")
def tokenizer(episodes):
    return fit_tokenizer(np.concatenate([centred_features(x) for x in episodes]), schedule.CONFIG)


@pytest.mark.parametrize("name", upper_body_gestures() + whole_body_gestures())
def test_gestures_are_possible_at_any_size(robot, name):
    for size in (-1, 1):
        motion = gesture(robot, name, size, size)
        assert ((robot.lower < motion.joints) & (motion.joints < robot.upper)).all()
        assert clearances(robot, *robot.link_poses(motion.qpos)).min() > -0.02
        np.testing.assert_allclose(robot.grounded(motion.qpos), motion.qpos, atol=0.005)
        np.testing.assert_allclose(motion.qpos[0], motion.qpos[-1], atol=1e-6)


def test_the_shipped_model_knows_what_the_teacher_and_the_head_do(teacher):
    shipped = MoveCodes.read(SHIPPED / "model").moves
    assert teacher.moves.items() <= shipped.items()
    assert {name.partition(":")[0] for name in shipped} == {a.move for a in ACTIONS.values()}
    assert {sentence.action for sentence in sentences(1, 0)} - set(ACTIONS) == {"other"}


def test_the_teacher_goes_on_smoothly_from_the_middle_of_another_move(robot, teacher):
    stand = Motion.still(robot.stand(), 32)
    raised = teacher.perform(stand, "raise_both", np.arange(40.0), Manner(), None)
    walking = teacher.perform(raised, "walk", np.zeros(60), Manner(), Velocity(0.5))
    arms = Motion.join(raised[-2:], walking).joints[:, 15:]
    assert np.abs(np.diff(arms, 2, axis=0)).max() < 0.2
    assert np.abs(arms[-1] - stand.joints[0, 15:]).max() < 0.5
    assert walking.qpos[-1, 0] > 0.6


def test_the_computed_tokenizer_gives_poses_and_contacts_back(episodes, tokenizer):
    network, statistics = tokenizer
    windows = np.concatenate([centred_features(episode)[::9] for episode in episodes])
    with torch.no_grad():
        decoded = network.decode(
            network.encode(torch.tensor(statistics.features.normalise(windows)))
        )
    back, wanted = (
        features.to_poses(frames.reshape(-1, features.WIDTH))
        for frames in (statistics.features.restore(decoded.numpy()), windows.astype(float))
    )
    assert np.abs(back.joints - wanted.joints).mean() < 0.005
    np.testing.assert_array_equal(back.contacts, wanted.contacts)


def test_folding_the_student_changes_nothing(teacher, episodes, tokenizer):
    data = Windows.join(cut(episode, teacher.moves, *tokenizer) for episode in episodes)
    student = Student(schedule.CONFIG, tokenizer[1], teacher.moves)
    student.adapt(data)
    denoiser, move_codes = student.finished()
    batch = data[torch.arange(0, len(data), 50)]
    seen = []
    student.denoiser.register_forward_hook(lambda _, inputs, output: seen.append(inputs))
    with torch.no_grad():
        wanted = student(
            batch, batch.tokens[:, :1], batch.tokens[:, 1:], torch.full((len(batch),), 4)
        )
        torch.testing.assert_close(denoiser(*seen[0]), wanted, atol=1e-3, rtol=0)
    name, move = list(move_codes.moves.items())[batch.move[-1]]
    vector = move_codes.vector(
        name, 5 * (float(batch.place[-1]) - move.row), Manner(*batch.manner[-1].tolist())
    )
    np.testing.assert_allclose(seen[0][3][-1], vector, atol=1e-3)
    assert constraints(batch)[1].any(dim=(1, 2)).tolist() == batch.routed.tolist()


def test_training_runs_from_the_corpus_to_a_model_and_resumes(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "_TOKENIZER_FRAMES", 1200)
    rounds = schedule.Round(1200, 0, 2, 1e-3), schedule.Round(0, 60, 2, 1e-3)
    trainer = schedule.Trainer(shared / "motion/corpus", tmp_path, "cpu")
    first = trainer.train(rounds[:1]) / "model"
    made = (first / "denoise.onnx").stat().st_mtime_ns
    assert "dance:salsa" in MotionNetwork(trainer.train(rounds) / "model").move_codes.moves
    assert (first / "denoise.onnx").stat().st_mtime_ns == made


def test_training_writes_beside_its_work_and_never_to_the_shipped_model(tmp_path, monkeypatch):
    written = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(motion_command, "Trainer", Mock())
    monkeypatch.setattr(motion_command, "install", lambda trained, target: written.append(target))
    for command, arguments in ((motion_command, ["corpus", "work"]), (text_command, [])):
        monkeypatch.setattr(command, "train_head", written.append)
        monkeypatch.setattr("sys.argv", ["train", *arguments])
        command.main()
    wanted = ["work/builtin", "work/builtin/head.npz", "out/builtin/head.npz"]
    assert [str(path) for path in written] == wanted
    assert "walk" in MotionNetwork(tmp_path / "out/builtin/model").move_codes.moves

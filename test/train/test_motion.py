# ruff: noqa: E402
import sys

import numpy as np
import pytest
import yaml

torch = pytest.importorskip("torch")

from motion_gen.core.intent import Velocity
from motion_gen.core.motion import Motion
from motion_gen.generate.ardy import features
from motion_gen.generate.ardy.config import Config
from motion_gen.generate.builtin.library import read_actions
from motion_gen.generate.builtin.source import SHIPPED, load_builtin
from motion_gen.generate.gait import Gait, Style
from motion_gen.retarget import Retargeter
from motion_gen.train.motion import __main__ as command
from motion_gen.train.motion import curves, fit, kinematics
from motion_gen.train.motion.action_sampler import ActionSampler
from motion_gen.train.motion.dataset import Dataset
from motion_gen.train.motion.library import Library
from motion_gen.train.motion.prepare import prepare
from motion_gen.train.motion.student import Student
from motion_gen.train.motion.windows import WindowMaker
from motion_gen.train.text.phrasings import sentences

CAPTIONS = {
    "plain": {"walking": "walk", "running": "none", "idling": "stand"},
    "actions": {
        "stand": {"when": "still", "say": "stand; stay still"},
        "walk": {"pace": [[0.3, 1], [-0.2, 0.2], [-0.3, 0.3]], "say": "walk; go on"},
        "raise SIDE": {"gesture": ["raise", 1.2, 2.3], "say": "raise your SIDE hand; hand up"},
    },
}


@pytest.fixture(scope="module")
def data_file(tmp_path_factory, robot, limits):
    """Prepared from a corpus of one walk and one stand."""
    folder, gait = tmp_path_factory.mktemp("corpus"), Gait(robot, limits)
    walk = stand = Motion.still(robot.stand(), 60)
    while len(walk) < 170:
        step = gait.step(walk, Velocity(0.6), Style())
        walk = Motion.join(walk, Retargeter(robot, limits).extend(walk, step))
    for name, motion in (("walk", walk[50:]), ("stand", stand)):
        np.savez(folder / f"{name}.npz", qpos=motion.qpos, fps=25)
    (folder / "index.csv").write_text("file,flat_ground\nwalk.npz,1\nstand.npz,1\nstairs.npz,0\n")
    (folder / "captions.yaml").write_text(yaml.safe_dump(CAPTIONS, sort_keys=False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("motion_gen.train.motion.labelling._VERSIONS", 1)
        prepare(folder, folder / "captions.yaml").write(folder / "data.npz")
    return folder / "data.npz"


@pytest.fixture(scope="module")
def maker(data_file, robot):
    torch.manual_seed(0)
    data = Dataset.read(data_file)
    library = Library(data, robot, "cpu")
    return WindowMaker(library, ActionSampler(library, data))


def test_the_torch_kinematics_agree_with_the_engines(data_file, maker):
    motion, clip = Dataset.read(data_file).motion[60:72], maker.library.curves[None, 60:72]
    found = kinematics.features_of(clip)
    np.testing.assert_allclose(
        found[0], features.from_qpos(motion.qpos, motion.contacts), atol=2e-3
    )
    np.testing.assert_allclose(kinematics.from_features(found), clip, atol=1e-3)
    bent = clip.clone()
    bent[..., curves.LEGS] += 0.1
    assert kinematics.solved(bent, maker.library.bounds)[1].max() < 1e-3


def test_the_teacher_answers_with_the_side_that_was_asked(maker):
    drawn = maker.draw("text", 200, 4, 5)
    pitches = drawn.window[:, -1, curves.ANGLES][:, [15, 22]]  # of the shoulders; up is negative
    for side, name in enumerate(("raise left", "raise right")):
        asked = pitches[drawn.action == maker.library.names.index(name)]
        assert asked[:, side].mean() < asked[:, 1 - side].mean() - 1


def test_a_small_network_learns_from_nothing(maker, tmp_path):
    sizes = yaml.safe_load((SHIPPED / "checkpoint/config.yaml").read_text())
    sizes["denoiser"] |= {"latent_dim": 24, "ff_size": 24, "num_layers": 1, "num_root_layers": 1}
    sizes["denoiser"]["latent_embedding_dim"] = 24
    sizes["autoencoder"] |= {"latent_dim": 24, "latent_embedding_dim": 24}
    fit.write_untrained(maker, Config.model_validate(sizes), tmp_path, windows=100)
    student = Student(tmp_path, "cpu")
    losses = [terms.sum() for terms in fit.fit(student, maker, fit.Schedule(8, 1.0, 32))]
    assert losses[-1] < 0.7 * losses[0]


def test_fine_tuning_writes_a_model_that_runs_and_leaves_the_shipped_one(
    data_file, tmp_path, monkeypatch
):
    shipped = SHIPPED / "checkpoint/denoiser.safetensors"
    before = shipped.stat().st_mtime_ns
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["train", "train", str(data_file), "--steps", "0"])
    command.main()
    assert load_builtin(folder=tmp_path / "out/builtin").describe("bow").name == "bow"
    assert shipped.stat().st_mtime_ns == before


def test_the_text_head_is_taught_only_listed_actions():
    taught = {sentence.action for sentence in sentences(1, seed=0)}
    assert taught - set(read_actions(SHIPPED)) == {"other"}

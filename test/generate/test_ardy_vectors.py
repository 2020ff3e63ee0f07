"""Every case recorded from NVIDIA's implementation, within 1e-4."""

import numpy as np
import pytest
import torch
from ardy_parts import SET_A, private_folders  # noqa: F401

from motion_gen.core import ardy_skeleton as skeleton
from motion_gen.core.planar import Pose2
from motion_gen.formats.constraints import read_constraints
from motion_gen.generate import Ardy
from motion_gen.generate.ardy import features, sampling
from motion_gen.generate.ardy.conditions import observe
from motion_gen.generate.ardy.graph import tokenizer
from motion_gen.generate.ardy.graph.builder import Graph
from motion_gen.generate.ardy.graph.denoiser import Denoiser
from motion_gen.generate.ardy.graph.inputs import Conditioning, Step, arrange, declare
from motion_gen.generate.ardy.graph.transformer import Target
from motion_gen.generate.ardy.onnx_backend import CPU, open_session
from motion_gen.generate.ardy.window import NOTHING, Observed, conditioning
from motion_gen.train.ardy.weights import load_networks

STEPS = ["no_history", "history", "long_history_4_steps", "waypoint", "keyframes"]


@pytest.fixture(scope="module", params=["set_a", "set_b"])
def folder(request):
    if request.param == "set_a":
        return SET_A
    return request.getfixturevalue("shared") / "ardy/set_b"


@pytest.fixture(scope="module")
def model(folder):
    return Ardy.load(folder / "checkpoint")


@pytest.fixture
def case(folder):
    return lambda name: dict(np.load(folder / f"cases/{name}.npz"))


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)


def same_qpos(found, expected):
    found[:, 3:7] *= np.sign((found * expected)[:, 3:7].sum(axis=1, keepdims=True))
    close(found, expected)


def origin_of(data):
    x, _, z = data.get("init_translation", np.zeros(3))
    return Pose2(z, x, data.get("init_heading", 0.0))


def evaluate(graph, value, **inputs):
    graph.output("result", value)
    return open_session(graph, [CPU], 1, weights_as_inputs=False).run(None, inputs)[0]


def through(half, model, values):
    """What the tokenizer's `encode` or `decode` makes of four tokens' worth."""
    graph = Graph()
    given, order = graph.weight(values.astype("f4")), graph.weight(np.arange(4))
    return evaluate(graph, half(graph, model.checkpoint, given, order, fused=True))


def test_schedule(case):
    data = case("schedule")
    for steps in range(1, 11):
        timesteps = [update.timestep for update in sampling.updates(steps, 10)][::-1]
        assert timesteps == data["timesteps"][steps - 1, :steps].tolist()
        close(sampling.signal_shares(10)[timesteps], data["alpha_bar"][steps - 1, :steps])


def test_tokenizer(model, case):
    data, statistics = case("tokenizer"), model.statistics
    tokens = through(tokenizer.encode, model, data["features_norm"])
    close(tokens[:, 20:], data["latents"])
    close(32 * statistics.latents.restore(tokens[:, 20:]), data["codes"])
    local = features.local_root(statistics.features.restore(data["features_norm"]))
    close(statistics.local_root.normalise(local), data["local_root_norm"])
    for name in ("", "offgrid_"):
        tokens[:, 20:] = data[f"{name}latents"]
        decoded = through(tokenizer.decode, model, tokens)
        close(decoded[:, 5:], data[f"{name}decoded_body"])


@pytest.mark.parametrize(
    ("name", "kind", "text", "constraints"),
    [
        ("uncond", "nocfg", False, False),
        ("text", "nocfg", True, False),
        ("constraint", "nocfg", False, True),
        ("both", "nocfg", True, True),
        ("separated", "separated", True, True),
        ("regular", "regular", True, True),
    ],
)
def test_denoiser(model, case, name, kind, text, constraints):
    data = case("denoiser")
    observed, mask = (data[key][8:].reshape(-1, 4, 414) for key in ("observed", "mask"))
    used = np.flatnonzero(mask.any(axis=(1, 2)))
    window = Conditioning(
        data["text"],
        data["first_heading"],
        np.zeros((8, 414), "f4"),
        used,
        observed[used],
        mask[used],
    )
    passes = sampling.passes(kind, data["cfg_weight"], text, constraints)
    step = Step(
        window, data["noisy_tokens"], passes, [sampling.Update(int(data["timestep"]), 0, 1)]
    )
    graph = Graph()
    given, history = declare(graph, model.config), graph.weight(data["history_tokens"])
    denoiser = Denoiser(graph, model.checkpoint, given, history, Target())
    estimates = denoiser(given["noise"], denoiser.time_tokens.take(given["timesteps"]))
    found = evaluate(graph, estimates, **arrange(model.config, step))
    found = np.tensordot([each.weight for each in passes], found, 1)
    close(found, data[f"x0_{name}"])


def test_the_trainable_denoiser_with_padded_history(folder, case):
    data = {key: torch.tensor(value)[None] for key, value in case("denoiser").items()}
    found = load_networks(folder / "checkpoint")[1](
        data["noisy_tokens"],
        data["timestep"],
        torch.cat([torch.ones(1, 1, 148), data["history_tokens"]], dim=1),
        data["text"],
        data["first_heading"],
        data["observed"][:, 8:],
        data["mask"][:, 8:].float(),
        history_valid=torch.tensor([[False, True, True]]),
    )
    close(found.detach(), data["x0_both"])


@pytest.mark.parametrize("name", STEPS)
def test_step(model, case, name):
    data = case(f"step_{name}")
    given = (data.get(key) for key in ("text", "history", "observed", "mask", "noise"))
    new = model.step(*given, int(data["num_steps"]), data["cfg_weight"], origin_of(data))
    assert new.shape == (model.config.horizon, 414)
    close(new, data["output"][-len(new) :])
    # From the recorded frames: random weights give a few rotations so far off their hinge's axis
    # that the angle magnifies float32 rounding a hundredfold.
    same_qpos(features.to_qpos(model.statistics.features.restore(data["output"])), data["qpos"])


@pytest.mark.parametrize("name", STEPS)
def test_tokens_before_they_are_snapped(model, case, name):
    data, restore = case(f"step_{name}"), model.statistics.features.restore
    history, wanted = restore(data.get("history", np.zeros((0, 414)))), NOTHING
    if "mask" in data:
        frames = np.arange(len(data["mask"])) - len(history)
        wanted = Observed(frames, restore(data["observed"]), data["mask"] != 0)
    window, _ = conditioning(model.checkpoint, data["text"], history, wanted, origin_of(data))
    passes = sampling.passes("separated", data["cfg_weight"], True, "mask" in data)
    updates = sampling.updates(int(data["num_steps"]), 10)
    for key, some in (("tokens_after_first", updates[:1]), ("tokens_final", updates)):
        tokens = model.backend.run(Step(window, data["noise"], passes, some)).tokens
        close(tokens, np.vstack([data["history_tokens"].reshape(-1, 148), data[key]]))


def test_rollout(model, case):
    data, frames = case("rollout"), np.zeros((0, 414))
    for text, noise in zip(data["text"], data["noise"], strict=True):
        frames = np.vstack([frames, model.step(text, frames[-4:], noise=noise)])
    close(frames, data["output"])


@pytest.mark.parametrize("name", ["waypoint", "keyframes"])
def test_constraints_json_gives_the_observed_values(model, folder, case, name):
    data = case(f"step_{name}")
    found = observe(read_constraints(folder / f"cases/step_{name}.constraints.json"))
    rows = found.frames + 1  # a rollout starts after the file's frame 0
    assert rows.tolist() == np.flatnonzero(data["mask"].any(axis=1)).tolist()
    assert (found.mask == data["mask"][rows]).all()
    close(model.statistics.features.normalise(found.values) * found.mask, data["observed"][rows])


def test_features_to_qpos(model, case):
    data = case("features_to_qpos")
    values = model.statistics.features.restore(data["features_norm"])
    close(values, data["features"])
    world = features.world_rotations(values)
    close(world, data["global_rot_mats"])
    close(skeleton.local_rotations(world), data["local_rot_mats"])
    same_qpos(features.to_qpos(values), data["qpos"])
    for stated, key in ((False, "posed_joints"), (True, "posed_joints_from_positions")):
        poses = features.to_poses(values, stated)
        close(poses.positions[:, 1:], data[key][:, skeleton.HINGES] @ skeleton.AXES)
        close(poses.positions[:, 0], data["root_positions"] @ skeleton.AXES)
    assert (poses.contacts == data["foot_contacts"].reshape(-1, 2, 2).any(axis=2)).all()


def test_qpos_to_features(model, case, robot):
    data = case("qpos_to_features")
    qpos = data["qpos"].astype(float)
    values = features.from_qpos(qpos)
    close(skeleton.from_qpos(qpos)[1], data["local_rot_mats"])
    close(model.statistics.features.normalise(values), data["features_norm"])
    same_qpos(features.to_qpos(values), data["qpos_roundtrip"])
    poses, (positions, rotations) = features.to_poses(values), robot.link_poses(qpos)
    close(poses.positions, positions)
    close(poses.rotations, rotations)

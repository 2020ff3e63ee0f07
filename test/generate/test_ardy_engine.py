"""Loading checkpoints, good and bad, and the back ends as far as a CPU can run them."""

import os
import shutil

import numpy as np
import onnxruntime
import pytest
import torch
from ardy_parts import CHECKPOINT, DATA, SET_A, private_folders, without_torch  # noqa: F401
from safetensors.numpy import load_file, save_file

from motion_gen.core.errors import InputError
from motion_gen.core.planar import Pose2
from motion_gen.generate import Ardy
from motion_gen.generate.ardy import check, choice, features
from motion_gen.generate.ardy.backend import BackendUnusable
from motion_gen.generate.ardy.conditions import observe_track
from motion_gen.generate.ardy.config import Config, DenoiserConfig, TokenizerConfig
from motion_gen.generate.ardy.graph.builder import Graph
from motion_gen.generate.ardy.graph.inputs import arrange
from motion_gen.generate.ardy.graph.step import step_graph
from motion_gen.generate.ardy.graph.tokenizer import local_root
from motion_gen.generate.ardy.graph.transformer import Target
from motion_gen.generate.ardy.onnx_backend import CPU, CpuBackend, CudaBackend, open_session
from motion_gen.generate.ardy.statistics import Scale, Statistics
from motion_gen.generate.ardy.tensorrt_backend import profile
from motion_gen.generate.ardy.torch_backend import TorchBackend
from motion_gen.generate.hub import REVISIONS
from motion_gen.train.ardy.network import Denoiser, Tokenizer
from motion_gen.train.ardy.weights import save_checkpoint

no_gpu = pytest.mark.skipif(
    torch.cuda.is_available() or "CUDAExecutionProvider" in onnxruntime.get_available_providers(),
    reason="needs a machine with no GPU",
)


@pytest.fixture(scope="module")
def model():
    return Ardy.load(CHECKPOINT)


@pytest.fixture(scope="module")
def probes(model):
    return check.record(model.backend, model.checkpoint, history_frames=4, steps=4)


def worst_error(model, backend):
    """Against NVIDIA's recorded steps, of several sizes, the last of which has come before."""
    engine, errors = Ardy(model.checkpoint, choice.BackendChoice(backend, "", "", 0.0)), []
    for name in ("history", "waypoint", "keyframes", "long_history_4_steps", "history"):
        data = dict(np.load(SET_A / f"cases/step_{name}.npz"))
        given = (data.get(key) for key in ("text", "history", "observed", "mask", "noise"))
        new = engine.step(*given, int(data["num_steps"]), data["cfg_weight"])
        errors.append(np.abs(new - data["output"][-8:]).max())
    return max(errors)


@pytest.mark.parametrize(("precision", "most"), [("fp16", 0.05), ("int8", 0.3), ("int4", 1.0)])
def test_fewer_bits_stay_close(model, precision, most):
    fewer = Ardy.load(CHECKPOINT, precision)
    assert fewer.runs_on == f"cpu {precision}"
    assert 1e-4 < worst_error(model, fewer.backend) < most


GPU_GRAPHS_ON_A_CPU = {
    "onnx-cuda": lambda checkpoint, precision: CudaBackend(checkpoint, precision, "cpu"),
    "torch-cuda": lambda checkpoint, precision: TorchBackend(checkpoint, precision, "cpu"),
    "tensorrt": lambda checkpoint, precision: CpuBackend(
        checkpoint, Target(precision, gpu=True, fused=False), threads=1
    ),
}


@pytest.mark.parametrize("name", GPU_GRAPHS_ON_A_CPU)
def test_a_gpu_graph_gives_the_recorded_steps(model, name):
    assert worst_error(model, GPU_GRAPHS_ON_A_CPU[name](model.checkpoint, "float32")) < 1e-4


@pytest.mark.parametrize(
    ("name", "precision"),
    [(name, bits) for name in GPU_GRAPHS_ON_A_CPU for bits in choice.BACK_ENDS[name][1:]],
)
def test_a_gpu_graph_passes_the_check_in_fewer_bits(model, probes, name, precision):
    backend = GPU_GRAPHS_ON_A_CPU[name](model.checkpoint, precision)
    assert check.verify(backend, model.checkpoint, probes, precision) > 0


def test_a_cuda_graph_has_only_operators_that_cuda_has_and_its_weights_once(model):
    """ONNX Runtime would put any other on the CPU, and then refuse to capture."""
    short, long = (step_graph(model.checkpoint, Target("int8", gpu=True), n) for n in (2, 10))
    known = """Add Cast Clip Concat Cos Div Gather Gelu Gemm Identity LayerNormalization Less MatMul
        MatMulNBits Mul MultiHeadAttention Relu Reshape Round Sin SkipLayerNormalization Slice Split
        Sqrt Sub Tanh Where"""
    assert {node.op_type for node in long.nodes} <= set(known.split())
    np.testing.assert_equal(short.weights, long.weights)


def test_tensorrts_profile_has_the_shapes_of_a_step(model, probes):
    inputs = arrange(model.config, probes[0].step, padded=True)
    graph = step_graph(model.checkpoint, Target(fused=False))
    stated = profile(graph, model.config, passes=3, known=1, far=6, steps=4)
    varying = {name: "x".join(map(str, each.shape)) for name, each in inputs.items()}
    del varying["noise"]
    assert dict(each.split(":") for each in stated.split(",")) == varying


def test_the_turn_rate_is_exact_for_any_turn(model):
    statistics, turns = model.statistics, np.linspace(-3.14, 3.14, 401)[:-1]
    headings, root, graph = np.cumsum(turns), np.zeros((len(turns), 5)), Graph()
    root[:, 3:] = 0.7 * np.c_[np.cos(headings), np.sin(headings)]
    roots = graph.weight(statistics.root.normalise(root).reshape(1, -1, 20))
    graph.output("local", local_root(roots, statistics))
    (found,) = open_session(graph, [CPU], 1, weights_as_inputs=False).run(None, {})
    rates = statistics.local_root.restore(found.reshape(-1, 4))[:-1, 0]
    np.testing.assert_allclose(rates / 25, turns[1:], atol=2e-6)


@pytest.mark.parametrize(
    ("part", "output", "rows"),
    [("encoder", 0, np.s_[:1]), ("denoiser", 0, np.s_[1:]), ("decoder", 1, np.s_[:])],
)
@pytest.mark.parametrize("factor", [1.1, np.nan])
def test_a_back_end_that_is_wrong_only_with_constraints_fails_the_check(
    model, probes, part, output, rows, factor
):
    class Wrong:
        def run(self, step):
            result = model.backend.run(step)
            result[output][rows] *= factor if len(step.window.positions) else 1
            return result

    with pytest.raises(BackendUnusable, match=part):
        check.verify(Wrong(), model.checkpoint, probes, "fp16")


@no_gpu
@pytest.mark.parametrize("device", ["cuda", "tensorrt", "onnx-cuda", "torch-cuda"])
def test_asking_for_a_gpu_never_gives_a_cpu(device, capfd):
    with pytest.raises(
        InputError, match=r"no GPU support|no CUDA device|TensorRT is not installed"
    ):
        Ardy.load(CHECKPOINT, "auto", device, steps=2)
    assert capfd.readouterr() == ("", "")


def test_auto_finds_a_gpu_through_either_runtime(model, monkeypatch):
    sizes = DenoiserConfig(latent_dim=1024, ff_size=2048, num_layers=8, num_heads=8)
    large = model.config.model_copy(update={"denoiser": sizes})
    monkeypatch.setattr(choice, "has_nvidia_gpu", lambda: True)
    monkeypatch.setattr(choice, "is_jetson", lambda: False)
    monkeypatch.setattr(choice, "has_cuda", lambda: False)
    assert choice.candidates(large, "auto", "auto")[0] == ("torch-cuda", "fp16")
    monkeypatch.setattr(choice, "has_cuda", lambda: True)
    assert choice.candidates(large, "auto", "auto")[0] == ("onnx-cuda", "fp16")
    monkeypatch.setattr(choice, "is_jetson", lambda: True)
    assert choice.candidates(large, "auto", "auto")[0] == ("onnx-cuda", "int8")
    assert choice.candidates(model.config, "auto", "auto") == [("cpu", "float32")]


def retouch(change):
    def apply(folder):
        tensors = load_file(folder / "denoiser.safetensors")
        change(tensors, "denoiser.future_constraints_proj.weight")
        save_file(tensors, folder / "denoiser.safetensors")

    return apply


def reword(old, new):
    def apply(folder):
        path = folder / "config.yaml"
        path.write_text(path.read_text().replace(old, new))

    return apply


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "config.yaml").unlink(), "config.yaml is missing"),
        (
            lambda f: (f / "config.yaml").write_bytes(b"\xff\x00{"),
            "config.yaml is missing or damaged",
        ),
        (lambda f: (f / "tokenizer.safetensors").unlink(), "tokenizer.safetensors is missing"),
        (
            lambda f: os.truncate(f / "denoiser.safetensors", 10**6),
            "denoiser.safetensors .* damaged",
        ),
        (lambda f: (f / "stats/motion/std.npy").write_text("version 1"), "std.npy .* damaged"),
        (lambda f: np.save(f / "stats/motion/mean.npy", np.zeros(334)), "another skeleton"),
        (lambda f: np.save(f / "stats/motion/mean.npy", np.full(418, None)), "mean.npy .* damaged"),
        (reword("G1Skeleton34", "CoreSkeleton27"), "for the skeleton .*CoreSkeleton27"),
        (reword("norm_first: false", "norm_first: true"), "norm_first"),
        (reword("num_heads: 5", "num_heads: 3"), "num_heads"),
        (reword("num_layers: 2", "num_layers: 1"), "does not match config.yaml"),
        (retouch(lambda tensors, key: tensors.pop(key)), "incomplete"),
        (retouch(lambda tensors, key: tensors.update({key: tensors[key] * np.nan})), "not finite"),
        (retouch(lambda tensors, key: tensors.update({key: tensors[key][:9]})), "another skeleton"),
    ],
)
def test_a_bad_checkpoint_is_explained(tmp_path, damage, message):
    folder = shutil.copytree(CHECKPOINT, tmp_path / "checkpoint")
    damage(folder)
    with pytest.raises(InputError, match=message):
        Ardy.load(folder)


@pytest.mark.parametrize(
    "damage",
    [
        lambda f: (f / "decode.onnx").unlink(),
        lambda f: (f / "check.npz").write_text("?"),
        lambda f: os.truncate(f / "denoise.data", 5000),
        lambda f: (f / "denoise.data").write_bytes(bytes((f / "denoise.data").stat().st_size)),
        lambda f: (f / "decode.data").write_bytes(bytes((f / "decode.data").stat().st_size)),
    ],
)
def test_a_bad_export_of_an_earlier_release_is_explained(tmp_path, damage):
    shutil.unpack_archive(DATA / "released/ardy_bundle.tar.xz", tmp_path, filter="data")
    damage(tmp_path)
    with pytest.raises(InputError, match="damaged"):
        Ardy.load(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": np.ones(384)}, r"text must have shape \(4096,\)"),
        ({"text": "walk"}, "array of numbers"),
        ({"history": np.zeros((6, 414))}, "multiple of 4"),
        ({"history": np.zeros((244, 414))}, "at most 240"),
        ({"history": np.full((4, 414), np.nan)}, "not finite"),
        ({"observed": np.zeros((8, 414))}, "together"),
        ({"observed": np.ones((252, 414)), "mask": np.ones((252, 414))}, "beyond the window"),
        ({"noise": np.zeros((13, 148))}, "noise must have shape"),
        ({"steps": 11}, "from 1 to 10"),
        ({"guidance": (2, np.inf)}, "not finite"),
    ],
)
def test_bad_arguments_are_explained(model, arguments, message):
    with pytest.raises(InputError, match=message):
        model.step(**{"text": np.ones(4096), **arguments})


def test_a_downloaded_model_loads_by_id_with_no_network_torch_or_cache(tmp_path, monkeypatch):
    name = "nvidia/ARDY-G1-RP-25FPS-Horizon8"
    snapshot = tmp_path / f"models--{name.replace('/', '--')}/snapshots/{REVISIONS[name]}"
    shutil.copytree(CHECKPOINT, snapshot)
    monkeypatch.setenv("MOTION_GEN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = "from motion_gen.generate import Ardy; print(Ardy.load(sys.argv[1], 'int8').folder)"
    done = without_torch(code, name.lower())
    assert done.stdout.strip() == str(snapshot), done.stderr
    assert not (tmp_path / "cache").exists()
    with pytest.raises(InputError, match="OWNER/NAME@REVISION"):
        Ardy.load("models/misspelt")


def test_our_extensions_make_a_model_that_is_the_same_at_every_heading(tmp_path, robot):
    sizes = {"latent_dim": 16, "ff_size": 24, "num_heads": 2, "latent_embedding_dim": 12}
    config = Config(
        gen_horizon_len=12,
        num_base_steps=4,
        cfg_type="nocfg",
        rotate_to_heading=True,
        autoencoder=TokenizerConfig(**sizes, num_layers=0, fsq_level_list=1025),
        denoiser=DenoiserConfig(
            **sizes, num_layers=2, num_root_layers=1, llm_shape=(1, 7), constrained_features=5
        ),
    )
    statistics = Statistics(*(Scale(np.zeros(n, "f4"), np.ones(n, "f4")) for n in (418, 12)))
    torch.manual_seed(0)
    networks = Tokenizer(config, statistics).half(), Denoiser(config, statistics).bfloat16()
    save_checkpoint(tmp_path / "trained", config, statistics, *networks)
    model, rng = Ardy.load(tmp_path / "trained"), np.random.default_rng(0)
    qpos = robot.stand() + np.r_[[0.05] * 3, [0] * 4, [0.1] * 29] * rng.normal(size=(4, 36))
    noise, by = model.noise(rng), Pose2(900.0, -3.0, 2.0)

    def generate(frame):
        wanted = observe_track(np.array([frame @ Pose2(1, 0.5, 0.3)] * 21), [5, 20])
        return model.generate(
            np.ones(7), features.from_qpos(frame.move_qpos(qpos)), wanted, noise, 3
        )

    np.testing.assert_allclose(generate(by), features.moved(generate(Pose2()), by), atol=2e-3)
    assert Ardy.load(tmp_path / "trained", "int8").error < 0.1

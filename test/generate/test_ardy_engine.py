"""Loading checkpoints, good and bad, and the back ends as far as a CPU can run them."""

import os
import shutil

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from ardy_parts import CHECKPOINT, SET_A, private_folders, without_torch  # noqa: F401
from safetensors.numpy import load_file, save_file

from motion_gen.core.errors import InputError
from motion_gen.core.planar import Pose2
from motion_gen.generate import Ardy
from motion_gen.generate.ardy import check, features, store
from motion_gen.generate.ardy.backend import BackendUnusable, fixed_shapes
from motion_gen.generate.ardy.choice import BackendChoice
from motion_gen.generate.ardy.conditions import observe_track
from motion_gen.generate.ardy.config import Config, DenoiserConfig, TokenizerConfig
from motion_gen.generate.ardy.export import export
from motion_gen.generate.ardy.graphs import load_graphs
from motion_gen.generate.ardy.network import Denoiser, LocalRoot, Tokenizer
from motion_gen.generate.ardy.onnx_backend import (
    CPU,
    CUDA,
    BoundOnnxBackend,
    OnnxBackend,
    open_session,
)
from motion_gen.generate.ardy.statistics import Scale, Statistics
from motion_gen.generate.ardy.torch_backend import TorchBackend
from motion_gen.generate.ardy.weights import save_checkpoint
from motion_gen.generate.hub import REVISIONS

no_gpu = pytest.mark.skipif(
    torch.cuda.is_available() or "CUDAExecutionProvider" in onnxruntime.get_available_providers(),
    reason="needs a machine with no GPU",
)


@pytest.fixture(scope="module")
def model():
    return Ardy.load(CHECKPOINT)


def on(model, backend):
    return Ardy(model.folder, model.config, model.statistics, BackendChoice(backend, "", "", 0.0))


def worst_error(model):
    """Over recorded steps that need every one of the fixed shapes, and padding in each."""
    errors = []
    for name in ("history", "waypoint", "keyframes", "long_history_4_steps", "history"):
        data = dict(np.load(SET_A / f"cases/step_{name}.npz"))
        given = (data.get(key) for key in ("text", "history", "observed", "mask", "noise"))
        new = model.step(*given, int(data["num_steps"]), data["cfg_weight"])
        errors.append(np.abs(new - data["output"][-8:]).max())
    return max(errors)


@pytest.mark.parametrize(("precision", "most"), [("fp16", 0.02), ("int8", 0.3)])
def test_fewer_bits_stay_close(precision, most):
    model = Ardy.load(CHECKPOINT, precision)
    assert model.runs_on == f"cpu {precision}"
    assert 1e-4 < worst_error(model) < most


def test_the_operand_order_for_large_models_is_exact(model):
    backend = OnnxBackend(store.exported(CHECKPOINT), store.variant(CHECKPOINT, "streamed"), CPU, 1)
    assert worst_error(on(model, backend)) < 1e-4


def test_fixed_shapes_and_bound_buffers_are_exact(model, tmp_path):
    folder, shapes = store.exported(CHECKPOINT), fixed_shapes(model.config, 4)
    bound = BoundOnnxBackend(folder, folder / "denoise.onnx", model.config, shapes, "cpu", tmp_path)
    for backend in (bound, TorchBackend(load_graphs(CHECKPOINT), shapes=shapes)):
        assert check.verify(backend, model.config, folder, "float32") < 1e-5
        assert worst_error(on(model, backend)) < 1e-4


def test_a_fixed_shape_leaves_only_operators_that_cuda_has(model, tmp_path):
    """ONNX Runtime would put any other on the CPU, and then refuse to capture a CUDA graph."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(tmp_path / "fixed.onnx")
    for name, size in fixed_shapes(model.config, 4)[1].dimensions(model.config).items():
        options.add_free_dimension_override_by_name(name, size)
    onnxruntime.InferenceSession(store.variant(CHECKPOINT, "fp16"), options, [CPU])
    graph = onnx.load(tmp_path / "fixed.onnx", load_external_data=False).graph
    known = """Add Cast Concat Cos Div Erf Expand Gather Gemm LayerNormalization Less MatMul Mul
        Reshape Sin Slice Softmax Split Sqrt Sub Transpose Where"""
    assert {node.op_type for node in graph.node} <= set(known.split())


def test_the_turn_rate_is_exact_for_any_turn(model):
    statistics, turns = model.statistics, np.linspace(-3.14, 3.14, 401)[:-1]
    headings, root = np.cumsum(turns), np.zeros((len(turns), 5))
    root[:, 3:] = 0.7 * np.c_[np.cos(headings), np.sin(headings)]
    found = LocalRoot(statistics)(torch.tensor(statistics.root.normalise(root)).reshape(1, -1, 20))
    rates = statistics.local_root.restore(found.numpy().reshape(-1, 4))[:-1, 0]
    np.testing.assert_allclose(rates / 25, turns[1:], atol=2e-6)


def test_attention_scores_stay_float32_in_fp16():
    graph = onnx.shape_inference.infer_shapes(onnx.load(store.variant(CHECKPOINT, "fp16"))).graph
    types = {value.name: value.type.tensor_type.elem_type for value in graph.value_info}
    scores = [types[node.input[0]] for node in graph.node if node.op_type == "Softmax"]
    assert scores == [onnx.TensorProto.FLOAT] * 4
    assert onnx.TensorProto.FLOAT16 in types.values()
    assert Ardy.load(CHECKPOINT, "fp16", "torch-cpu").error < 0.01


@pytest.mark.parametrize("graph", ["encode", "condition", "denoise", "decode"])
@pytest.mark.parametrize("factor", [1.1, np.nan])
def test_a_back_end_with_wrong_outputs_fails_the_check(model, graph, factor):
    class Wrong(TorchBackend):
        def run(self, name, inputs):
            return [each * (factor if name == graph else 1) for each in super().run(name, inputs)]

    with pytest.raises(BackendUnusable, match="stored at export"):
        check.verify(
            Wrong(load_graphs(CHECKPOINT)), model.config, store.exported(CHECKPOINT), "fp16"
        )


@no_gpu
@pytest.mark.parametrize("device", ["cuda", "tensorrt", "onnx-cuda", "torch-cuda"])
def test_asking_for_a_gpu_never_gives_a_cpu(device):
    with pytest.raises(InputError, match=r"no GPU support|no CUDA device"):
        Ardy.load(CHECKPOINT, "auto", device)


@no_gpu
def test_the_default_says_what_it_chose():
    assert Ardy.load(CHECKPOINT, "auto", "auto").runs_on == "cpu float32"
    with pytest.raises(BackendUnusable, match="onnxruntime-gpu"):
        open_session(store.variant(CHECKPOINT, "float32"), [CUDA], 1)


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
    ],
)
@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_a_bad_export_is_explained(tmp_path, damage, precision):
    folder = shutil.copytree(
        store.exported(CHECKPOINT), tmp_path / "model", ignore=shutil.ignore_patterns("denoise.*.*")
    )
    damage(folder)
    with pytest.raises(InputError, match=r"damaged|cannot run"):
        Ardy.load(folder, precision)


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


def test_a_downloaded_model_loads_by_id_with_no_network_and_later_no_torch(tmp_path, monkeypatch):
    name = "nvidia/ARDY-G1-RP-25FPS-Horizon8"
    snapshot = tmp_path / f"models--{name.replace('/', '--')}/snapshots/{REVISIONS[name]}"
    Ardy.load(shutil.copytree(CHECKPOINT, snapshot))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = "from motion_gen.generate import Ardy; print(Ardy.load(sys.argv[1], 'int8').folder)"
    done = without_torch(code, name.lower())
    assert done.stdout.strip() == str(snapshot), done.stderr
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
    networks = Tokenizer(config, statistics), Denoiser(config, statistics)
    save_checkpoint(tmp_path / "trained", config, statistics, *networks)
    export(tmp_path / "trained", tmp_path / "shipped", half_storage=True)
    model, rng = Ardy.load(tmp_path / "shipped"), np.random.default_rng(0)
    qpos = robot.stand() + np.r_[[0.05] * 3, [0] * 4, [0.1] * 29] * rng.normal(size=(4, 36))
    noise, by = model.noise(rng), Pose2(900.0, -3.0, 2.0)

    def generate(frame):
        wanted = observe_track(np.array([frame @ Pose2(1, 0.5, 0.3)] * 21), [5, 20])
        return model.generate(
            np.ones(7), features.from_qpos(frame.move_qpos(qpos)), wanted, noise, 3
        )

    np.testing.assert_allclose(generate(by), features.moved(generate(Pose2()), by), atol=2e-3)
    assert Ardy.load(tmp_path / "shipped", "int8").error < 0.1

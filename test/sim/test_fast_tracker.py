"""A large policy in 8 bits, and the check in front of it."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from motion_gen.bench.random_sonic import write_random_sonic
from motion_gen.bench.widened_tracker import write_widened
from motion_gen.sim import fast_tracker
from motion_gen.sim.fast_tracker import FORMS, TOLERANCE_RAD, load_fast_tracker, target_error
from motion_gen.sim.trackers import load_tracker
from motion_gen.sim.trackers.sonic import FILES, LAYOUTS
from motion_gen.sim.trackers.sonic_graph import plain_perceptron
from motion_gen.sim.trackers.tracker import Form, PolicyNetwork


@pytest.fixture
def widened(tmp_path):
    return write_widened(tmp_path, weights=2_100_000)


def test_a_large_policy_runs_in_8_bits_and_acts_as_the_original(robot, widened):
    error = target_error(load_fast_tracker(widened, robot), load_tracker(widened), robot)
    assert 0 < error < TOLERANCE_RAD


def test_one_that_fails_the_check_stays_in_float32(robot, widened, monkeypatch, caplog):
    monkeypatch.setattr(fast_tracker, "TOLERANCE_RAD", 1e-5)
    assert target_error(load_fast_tracker(widened, robot), load_tracker(widened), robot) < 1e-5
    assert "cannot run in 8 bits: its joint targets are off by" in caplog.text


@pytest.mark.parametrize("opset", [11, 18])
def test_small_inputs_beside_large_ones_are_not_lost(tmp_path, opset):
    """As torch exports a layer: Gemm with the weights transposed, for one robot."""
    random = np.random.default_rng(0)
    weight, bias = random.normal(size=(400, 300)).astype("f4"), np.ones(400, "f4")
    x, y = (helper.make_tensor_value_info(n, 1, [1, size]) for n, size in (("x", 300), ("y", 400)))
    stored = [numpy_helper.from_array(weight, "w"), numpy_helper.from_array(bias, "b")]
    node = helper.make_node("Gemm", ["x", "w", "b"], ["y"], transB=1)
    graph, opsets = (
        helper.make_graph([node], "layer", [x], [y], stored),
        [helper.make_opsetid("", opset)],
    )
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), tmp_path / "layer.onnx")
    inputs = random.normal(0, 0.02, (3, 300)).astype("f4")
    inputs[:, 0] = 30.0  # a joint's speed, among angles
    moved = inputs * np.r_[1, np.full(299, 2)].astype("f4")
    network = PolicyNetwork(tmp_path / "layer.onnx", Form.INT8 | Form.BATCHED)
    found, change = network(moved) - network(inputs), (moved - inputs) @ weight.T
    assert np.std(found - change) < 0.03 * np.std(change)
    assert network(np.zeros(300, "f4")) == pytest.approx(bias)


@pytest.mark.parametrize("file", ["twist2/twist2_1017_25k.onnx", "wbc-mjlab/policy.onnx"])
def test_other_makers_policies_pass_the_check(robot, shared, file):
    path = shared / "trackers" / file
    error = target_error(load_tracker(path, Form.INT8 | Form.BATCHED), load_tracker(path), robot)
    assert 0 < error < TOLERANCE_RAD


@pytest.mark.parametrize("width", LAYOUTS)
def test_sonics_files_for_one_robot_and_three_modes_become_one_batched_perceptron(tmp_path, width):
    write_random_sonic(tmp_path, width, (640, 200, 64), (994, 200, 100, 29))
    for name, layers in zip(FILES, (2, 3), strict=True):
        plain = plain_perceptron(onnx.load(tmp_path / name))
        assert sum(node.op_type == "Gemm" for node in plain.graph.node) == layers
        original = PolicyNetwork(tmp_path / name)
        batched = PolicyNetwork(tmp_path / name, Form.BATCHED, plain_perceptron)
        inputs = np.random.default_rng(0).normal(0, 0.5, (6, *original.shapes[0])).astype("f4")
        inputs[:, 0] = 0  # the mode
        assert batched(inputs) == pytest.approx(original(inputs), abs=1e-5)


def test_sonics_encoder_stays_in_float32_if_its_rounding_magnifies_8_bits(robot, tmp_path):
    write_random_sonic(tmp_path, 1762, (640, 200, 64), (994, 29))  # only the encoder is large
    original = load_tracker(tmp_path)
    errors = [target_error(load_tracker(tmp_path, f), original, robot) for f in FORMS.values()]
    assert errors[1] < errors[0] / 5

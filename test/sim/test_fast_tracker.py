"""A large policy in 8 bits, and the check in front of it."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from motion_gen.bench.widened_tracker import write_widened
from motion_gen.sim import fast_tracker
from motion_gen.sim.fast_tracker import TOLERANCE_RAD, load_fast_tracker, target_error
from motion_gen.sim.trackers import load_tracker
from motion_gen.sim.trackers.tracker import Form, PolicyNetwork


@pytest.fixture
def widened(tmp_path):
    return write_widened(tmp_path, weights=2_100_000)


def test_a_large_policy_runs_in_8_bits_and_acts_as_the_original(robot, widened):
    error = target_error(load_fast_tracker(widened, robot), load_tracker(widened), robot)
    assert 0 < error < TOLERANCE_RAD


def test_one_that_fails_the_check_runs_as_it_is(robot, widened, monkeypatch, caplog):
    monkeypatch.setattr(fast_tracker, "TOLERANCE_RAD", 1e-5)
    assert target_error(load_fast_tracker(widened, robot), load_tracker(widened), robot) == 0
    assert "in 8 bits its joint targets are off by" in caplog.text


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
    network = PolicyNetwork(tmp_path / "layer.onnx", Form.INT8_BATCHED)
    found, change = network(moved) - network(inputs), (moved - inputs) @ weight.T
    assert np.std(found - change) < 0.03 * np.std(change)
    assert network(np.zeros(300, "f4")) == pytest.approx(bias)


@pytest.mark.parametrize("file", ["twist2/twist2_1017_25k.onnx", "wbc-mjlab/policy.onnx"])
def test_other_makers_policies_pass_the_check(robot, shared, file):
    path = shared / "trackers" / file
    error = target_error(load_tracker(path, Form.INT8_BATCHED), load_tracker(path), robot)
    assert 0 < error < TOLERANCE_RAD

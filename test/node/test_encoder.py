import os
import random
import subprocess
import sys
import time

import numpy as np
import pytest
from ardy_parts import DATA, TINY_LLAMA

pytest.importorskip("rclpy", reason="needs ROS 2")
pytest.importorskip("motion_gen.srv", reason="needs the built ROS messages")

import rclpy
from rclpy.executors import SingleThreadedExecutor

from motion_gen.core.errors import Refused
from motion_gen.generate.text.bank import PromptBank
from motion_gen.generate.text.prompts import PromptLookup
from motion_gen.node.encoder.client import SERVICE, EncoderClient
from motion_gen.node.loopback import LOOPBACK


@pytest.fixture
def node(monkeypatch):
    domain = str(random.Random(os.urandom(4)).randrange(10, 100))
    for name, value in (LOOPBACK | {"ROS_DOMAIN_ID": domain}).items():
        monkeypatch.setenv(name, value)
    context = rclpy.Context()
    rclpy.init(context=context)
    node = rclpy.create_node("robot", context=context)
    yield node
    node.destroy_node()
    context.shutdown()


def test_the_robot_keeps_what_the_encoder_node_served(node, tmp_path):
    executor = SingleThreadedExecutor(context=node.context)
    executor.add_node(node)
    client = EncoderClient(node)
    prompts, text = PromptLookup([PromptBank(tmp_path)], 32, client), "A person walks forward."

    def spin_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            executor.spin_once(timeout_sec=0.05)

    with pytest.raises(Refused, match="no encoder is in reach"):
        prompts.vector(text)
    parameters = [f"{name}:={value}" for name, value in (TINY_LLAMA | {"dtype": "float32"}).items()]
    command = [sys.executable, "-m", "motion_gen.node.encoder", "--ros-args"]
    with subprocess.Popen(command + [part for p in parameters for part in ("-p", p)]) as server:
        try:
            spin_until(lambda: prompts.is_waiting_for(text) or server.poll() is not None)
            assert f"/{SERVICE}" in dict(node.get_service_names_and_types())
            spin_until(lambda: not prompts.is_waiting_for(text))
            spin_until(lambda: not prompts.is_waiting_for("é" * 300))
            with pytest.raises(Refused, match="limit 400"):
                prompts.vector("é" * 300)
        finally:
            server.terminate()
    kept = PromptLookup([PromptBank(tmp_path)], 32).vector(text)
    np.testing.assert_allclose(
        kept, np.load(DATA / "tiny_llama/expected.npz")["float32"][0], atol=1e-5
    )

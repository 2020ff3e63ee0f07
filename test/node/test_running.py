"""How a node's process starts, is reached and ends."""

import os
import secrets
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from node.live import Client
from node.toys import Toy

from motion_gen.core.errors import Refused
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.system import PARENT_VARIABLE


@pytest.fixture(autouse=True)
def own_domain(monkeypatch):
    for name, value in (LOOPBACK | {"ROS_DOMAIN_ID": str(10 + secrets.randbelow(90))}).items():
        monkeypatch.setenv(name, value)


def test_the_guards_process_loads_nothing_of_generation(tmp_path):
    config = tmp_path / "all.yaml"
    config.write_text("/**: {ros__parameters: {controller: sim, model: gait, ardy.steps: 4}}")
    program = """
import sys
from motion_gen.node import running
from motion_gen.node.guard import node as guard
import motion_gen.node.unitree
running._spin = lambda *_: sys.exit(" ".join(sys.modules))
guard.main()
"""
    command = [sys.executable, "-c", program, "--ros-args", "--params-file", str(config)]
    loaded = set(subprocess.run(command, capture_output=True, text=True, timeout=60).stderr.split())
    stages = {f"motion_gen.{name}" for name in ("generate", "stream", "retarget", "sim", "formats")}
    assert "motion_gen.safety.gate" in loaded
    assert not loaded & (stages | {"mujoco", "onnxruntime", "pinocchio", "torch"})


@pytest.mark.parametrize(
    ("text", "more", "said"),
    [
        ("/**/guard: {ros__parameters: {fence.front: 0.5}}\n"
         "/**: {ros__parameters: {fence.front: 3, seed: 1}}", "-r __ns:=/g1", "ready external 0.5"),
        ("/**: {ros__parameters: {fence.front: 3}}", "-p fence.front:=1", "ready external 1.0"),
        ("mine: {ros__parameters: {fence.front: 1}}", "-r __node:=mine", "ready external 1.0"),
        ("guard: {ros__parameters: {fence.front: 1}}", "-r __ns:=/g1", "names no node"),
        ("motion_gen_node: {ros__parameters: {fence.front: 1}}", "", "is read by guard"),
        ("/**: {ros__parameters: {ardy.stepz: 4}}", "", "did you mean ardy.steps?"),
        ("/**: {ros__parameters: {profile: full}}", "-p guard_node:fenced:=always", "another node"),
        ("", "", "holds no parameters"),
    ],
)  # fmt: skip
def test_a_node_started_by_itself_loses_no_setting(tmp_path, text, more, said):
    (tmp_path / "mine.yaml").write_text(text)
    with Toy("--ros-args", "--params-file", tmp_path / "mine.yaml", *more.split()) as toy:
        if said.startswith("ready"):
            toy.says(said)
        else:
            assert toy.status() == 2
            (line,) = toy.lines
            assert said in line


def test_a_second_guard_refuses_to_start_until_the_first_is_dead():
    with Toy() as first:
        first.says("ready")
        with Toy() as second, Toy("--ros-args", "-r", "__ns:=/other") as other:
            assert second.status() == 2
            (line,) = second.lines
            assert "a guard is already running" in line
            other.says("ready")
    with Toy() as successor:
        successor.says("ready")


def test_a_node_outlives_an_exception():
    with Toy("tick") as toy:
        toy.says("recover", times=3).process.send_signal(signal.SIGINT)
        assert (toy.status(), toy.lines[-2:]) == (0, ["wind_down", "close"])


@pytest.mark.parametrize("failing", [("tick", "recover"), ("tick", "recover", "wind_down")])
def test_a_node_that_cannot_recover_winds_down_and_closes(failing):
    with Toy(*failing) as toy:
        assert toy.status() == 1
        assert toy.lines.index("wind_down") < toy.lines.index("close")


def test_a_node_winds_down_when_its_parent_is_killed():
    parent = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
    with parent, Toy(**{PARENT_VARIABLE: str(parent.pid)}) as toy:
        toy.says("ready")
        parent.kill()
        assert (toy.status(), toy.lines[-2:]) == (0, ["wind_down", "close"])


def test_no_log_folder_is_one_line():
    with Toy(ROS_LOG_DIR=f"{os.devnull}/log") as toy:
        assert toy.status() == 2
        (line,) = toy.lines
        assert "set ROS_LOG_DIR" in line


def test_requests_reach_a_restarted_guard_and_only_stops_are_repeated():
    with Client() as client, ThreadPoolExecutor() as pool:
        with Toy() as first:
            first.says("ready")
            client.call("reset")
        for service in ("estop", "reset"):
            # Asked while DDS still lists the dead guard, and its successor does not yet exist.
            with Toy() as successor:
                pool.submit(client.call, service).result()
                successor.says(service).process.send_signal(signal.SIGINT)
                assert successor.status() == 0
                assert successor.lines.count("reset") == (service == "reset")


def test_a_stop_withdraws_a_reset_that_has_not_been_sent():
    with Client() as client, ThreadPoolExecutor() as pool, Toy() as toy:
        toy.says("ready")
        client.call("estop")
        toy.process.send_signal(signal.SIGSTOP)
        os.waitpid(toy.process.pid, os.WUNTRACED)
        reset = pool.submit(client.call, "reset")
        assert client.wait_for(lambda: client._pings["guard"]._pending_requests, 30)
        estop = pool.submit(client.call, "estop")
        assert client.wait_for(lambda: client._stops == 2, 30)
        toy.process.send_signal(signal.SIGCONT)
        estop.result()
        with pytest.raises(Refused, match="a stop came after it"):
            reset.result()
        assert "reset" not in toy.lines

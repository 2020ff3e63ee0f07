import os
import socket
import subprocess
import sys
import threading
import time

import pytest
from bridge_parts import Puppet, free_ports

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.bridge.settings import SonicSettings
from motion_gen.cli.doctor import controller, install, model, ros
from motion_gen.node.planner.settings import PlannerNodeSettings
from motion_gen.sim.stand_ins.sonic import SonicStandIn


def doctor(*arguments, **environment):
    command = [sys.executable, "-m", "motion_gen.cli", "doctor", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def faults(findings):
    return [f"{text}; {fix}" for text, fix, _ in findings if fix]


def sonic_settings(**more):
    port, feedback_port = free_ports(2)
    return SonicSettings(port=port, feedback_port=feedback_port, lowstate=False, **more)


def test_a_sound_install_passes():
    pytest.importorskip("motion_gen.msg", reason="needs ROS 2")
    result = doctor("--model", "gait")
    assert (result.returncode, "FAIL" in result.stdout) == (0, False), result
    assert "a short walk passes" in result.stdout


def test_a_shadowed_package_is_named_and_not_imported(tmp_path):
    (tmp_path / "pinocchio.py").write_text("raise SystemExit(7)")
    result = doctor(PYTHONPATH=str(tmp_path))
    assert result.returncode == 1
    assert f"pinocchio comes from {tmp_path}" in result.stdout


@pytest.mark.parametrize(
    ("name", "version", "fix"),
    [
        ("numpy", "1.21.5", "pip install 'numpy>="),
        ("cyclonedds", "11.0.1", "cyclonedds==0.10.2"),
        ("onnxruntime-gpu", "1.23.0", "uninstall both"),
        ("pinocchio", "0.4.3", "pip uninstall pinocchio"),
    ],
)
def test_wrong_and_clashing_packages(tmp_path, monkeypatch, name, version, fix):
    folder = tmp_path / f"{name.replace('-', '_')}-{version}.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert any(fix in fault for fault in faults(install.findings()))


def test_a_missing_tracker_comes_with_its_fix(tmp_path):
    settings = PlannerNodeSettings(model="gait", tracker=str(tmp_path / "none.onnx"))
    (fault,) = faults(model.findings(settings, "full"))
    assert "none.onnx" in fault and "set tracker" in fault


def test_ros_settings_that_hide_the_robot(monkeypatch):
    monkeypatch.delenv("ROS_AUTOMATIC_DISCOVERY_RANGE", raising=False)
    monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    monkeypatch.setenv("CYCLONEDDS_URI", '<NetworkInterface name="nowhere0" priority="default"/>')
    found = " ".join(faults(ros.for_a_real_robot("rmw_cyclonedds_cpp", 7)))
    assert all(word in found for word in ("ROS_DOMAIN_ID=0", "unset ROS_LOCALHOST", "nowhere0"))
    monkeypatch.setenv("ROS_LOCALHOST_ONLY", "0")
    monkeypatch.setenv("CYCLONEDDS_URI", '<NetworkInterface name="lo"/>')
    assert faults(ros.for_a_real_robot("rmw_cyclonedds_cpp", 0)) == []
    assert "rmw_cyclonedds_cpp" in faults(ros.for_a_real_robot("rmw_fastrtps_cpp", 0))[0]


def test_a_taken_port_and_a_silent_sonic(monkeypatch):
    monkeypatch.setattr(controller, "LISTEN_S", 0.1)
    settings = sonic_settings()
    with socket.create_server(("127.0.0.1", settings.port)):
        found = faults(
            controller.findings(GuardSettings(controller="sonic", stand_in=True, sonic=settings))
        )
    assert "cannot serve" in found[0] and "zmq_manager" in found[1] and "remote" in found[2]


def test_sonic_is_heard_and_left_alone(robot, monkeypatch):
    monkeypatch.setattr(controller, "LISTEN_S", 30)
    settings, done = sonic_settings(policy="low_latency"), threading.Event()
    sonic = SonicStandIn(Puppet(robot.stand()), robot, settings)

    def run():
        while not done.is_set():
            sonic.advance(0.2)
            time.sleep(0.01)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        right, wrong = (
            next(controller.findings(GuardSettings(controller="sonic", stand_in=True, sonic=each)))
            for each in (settings, settings.model_copy(update={"policy": "default"}))
        )
    finally:
        done.set()
        thread.join()
        sonic.close()
    assert right.fix == "" and wrong.fix.startswith("set sonic.policy to low_latency, or start it")
    assert not sonic.started

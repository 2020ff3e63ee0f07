"""Whatever dies, the simulated robot ends standing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from node.live import running

from motion_gen.node.loopback import LOOPBACK

SET_A = Path(__file__).parents[1] / "data/ardy_set_a/checkpoint"


def test_killed_nodes_leave_a_stand_and_can_be_restarted():
    with running() as live:
        live.client.say("walk fast")
        live.wait_until_walking()
        live.kill("motion_gen_node")
        live.wait_until_the_robot_stands()
        live.wait(lambda: "planner is not running" in live.status.reason)
        assert not live.client.is_connected()
        live.check_promise()

        live.processes.start("motion_gen_node")
        live.wait(live.client.is_connected, 60)
        time.sleep(1.0)
        live.client.say("walk fast")
        live.wait_until_walking()
        live.kill("guard_node")
        live.wait_until_the_robot_stands()
        live.wait(lambda: live.status.state == "no_guard" and not live.status.action)

        live.processes.start("guard_node")
        live.wait_until_idle()
        time.sleep(0.5)
        live.client.say("walk backward")
        live.wait_until_walking()
        live.kill("guard_node", signal.SIGINT)
        live.wait(lambda: live.processes.ended().get("guard_node") == 0)
        live.wait_until_the_robot_stands()


def test_random_weights_never_move_the_robot_unsafely():
    pytest.importorskip("torch", reason="exporting a checkpoint needs torch")
    from motion_gen.core.intent import Course, Intent, Velocity
    from motion_gen.core.planar import Pose2

    with running(model=str(SET_A)) as live:
        for route in (Course(Pose2(3, 0, 0)), Velocity(0.5)):
            outcome = live.client.perform(Intent(route=route, seconds=3))
            assert outcome.kind == "refused"
            assert "limit" in outcome.message
            live.wait_until_the_robot_stands()
        assert min(row[2] for row in live.observer.rows) > 0.55
        live.check_promise()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("limits.sped=0.3", "did you mean limits.speed?"), ("fence.front=-1", "fence.front")],
)
def test_a_bad_parameter_stops_the_start(monkeypatch, setting, cause):
    for name, value in (LOOPBACK | {"ROS_DOMAIN_ID": "9"}).items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-m", "motion_gen.cli", "up", "--only", "guard", "--set", setting]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert cause in result.stderr


def test_the_planner_takes_its_limits_from_the_guard(tmp_path):
    config = tmp_path / "guard.yaml"
    config.write_text("guard: {ros__parameters: {profile: gentle}}")
    with running(config=config) as live:
        assert live.client.perform("jog for 2 s").kind == "done"
        live.check_promise("gentle")


def test_a_second_system_leaves_nothing_behind_and_a_killed_one_nothing_at_all(tmp_path):
    environment = os.environ | LOOPBACK | {"ROS_DOMAIN_ID": "8", "XDG_STATE_HOME": str(tmp_path)}
    up = [sys.executable, "-m", "motion_gen.cli", "up", "--model", "gait", "--namespace", "g1"]
    # Every node inherits the pipe, so it ends only once they all have.
    output = {"env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(up, text=True, **output) as first:
        try:
            assert any("[g1.motion_gen_node]: ready" in line for line in first.stdout)
            second = subprocess.run(up, text=True, timeout=60, **output)
            assert second.returncode == 2
            assert "is already running" in second.stdout and "Traceback" not in second.stdout
        finally:
            first.kill()
        assert "Traceback" not in first.communicate(timeout=60)[0]

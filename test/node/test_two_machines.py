"""The guard and the simulated robot in one network namespace, and the planner in another.

The test runs this file again inside a namespace of its own, so the host's network is untouched.
The two sides' monotonic clocks differ by a day; where `faketime` is installed, their dates do too.
"""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from node.going import assert_it_stays, set_going
from node.live import START_S, Live

from motion_gen.cli.processes import Processes
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.node.client import Client
from motion_gen.node.system import describe

ROBOT, WORKSTATION = "198.51.100.1", "198.51.100.2"  # addresses reserved for examples
PRIVATE = ["unshare", "--map-root-user", "--net"]
ELSEWHERE = ["unshare", "--net", "--time", "--monotonic", "86400", "--fork", "--kill-child"]
ENVIRONMENT = {
    "PATH": os.environ["PATH"] + ":/usr/sbin:/sbin",
    "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[1]), *sys.path]),
    "ROS_DOMAIN_ID": "42",
    "ROS_LOCALHOST_ONLY": "0",
    "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
    "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4",  # shared memory would bypass the cable
    "FAKETIME_DONT_FAKE_MONOTONIC": "1",
}


def test_the_planner_on_a_workstation():
    environment = os.environ | ENVIRONMENT
    probe = [*PRIVATE, *ELSEWHERE, "ip", "link", "add", "type", "veth"]
    if not shutil.which("unshare") or subprocess.run(probe, env=environment).returncode:
        pytest.skip("needs unprivileged network and time namespaces, and veth")
    subprocess.run([*PRIVATE, sys.executable, __file__], env=environment, check=True, timeout=400)


def ip(commands, *inside):
    subprocess.run([*inside, "ip", "-batch", "-"], input=commands, text=True, check=True)


def start_workstation(stack):
    """Returns what runs a command there. Its planner starts once the cable is in."""
    dated = ["faketime", "-m", "-f", "+3h"] if shutil.which("faketime") else []
    up = [
        *dated,
        sys.executable,
        "-m",
        "motion_gen.cli",
        "up",
        "--only",
        "planner",
        "--model",
        "gait",
    ]
    shell = ["sh", "-c", 'echo; read cabled; exec "$@"', "sh"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    machine = subprocess.Popen([*ELSEWHERE, *shell, *up], start_new_session=True, **pipes)
    stack.callback(lambda: (os.killpg(machine.pid, 9), machine.wait()))
    machine.stdout.readline()
    inside = ["nsenter", f"--net=/proc/{machine.pid}/ns/net"]
    ip(f"link add name cable type veth peer name cable netns {machine.pid}")
    for address, where in ((ROBOT, []), (WORKSTATION, inside)):
        setup = f"address add {address}/24 dev cable\nlink set lo up\nlink set cable up\n"
        ip(setup + "route add default dev cable", *where)
    machine.stdin.write(b"\n")
    machine.stdin.flush()
    return inside


def robot_side():
    """A simulation would keep to loopback, so the simulated robot is an external controller."""
    settings = {"profile": "full", "fenced": "never"}
    system = describe("external", only="guard", record=False, settings=settings)
    system.executables.append("sim_robot_node")
    return system


def main():
    with ExitStack() as stack:
        inside = start_workstation(stack)
        live = Live(
            stack.enter_context(Processes(robot_side())),
            stack.enter_context(Client()),
        )
        live.wait(lambda: live.client.is_connected() and live.observer.rows, START_S)
        live.wait_until_the_robot_stands()
        live.client.arm()
        live.wait(lambda: live.status.state == "standing")
        live.wait(lambda: live.observer.rows and not live.status.dead_reckoning)

        goal = Pose2(0.8, 0.2, 0.3)
        for _ in range(5):  # a busy machine may cut it short
            outcome = live.client.perform(Intent(route=Course(goal)))
            if outcome.kind != "stopped":
                break
        assert (outcome.kind, outcome.measured) == ("arrived", True), outcome
        assert goal.to(live.observer.pose()).distance < 0.15

        set_going(live)
        for verb in ("add", "del"):
            ip(f"route {verb} blackhole {WORKSTATION}")
            ip(f"route {verb} blackhole {ROBOT}", *inside)
            live.wait_until_the_robot_stands()
            live.wait(lambda: bool(live.status.model) == (verb == "del"))  # noqa: B023
        assert_it_stays(live)
        live.check_promise()


if __name__ == "__main__":
    main()

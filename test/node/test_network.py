"""What crosses a cable between two machines, which are network namespaces of the test's own."""

import array
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from node.live import Client
from node.toys import Toy

from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.running import LATCHED

HERE, THERE = "198.51.100.1", "198.51.100.2"  # addresses reserved for examples
PRIVATE = ["unshare", "--map-root-user", "--net"]
PROFILE = f"""<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
<participant profile_name="robot" is_default_profile="true"><rtps><builtin><initialPeersList>
<locator><udpv4><address>{THERE}</address></udpv4></locator>
</initialPeersList></builtin></rtps></participant></profiles>"""


def test_two_machines():
    environment = {name: value for name, value in os.environ.items() if name not in LOOPBACK}
    environment["PATH"] += ":/usr/sbin:/sbin"
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    environment["ROS_DOMAIN_ID"] = "43"
    probe = [*PRIVATE, "ip", "link", "add", "type", "veth"]
    if not shutil.which("unshare") or subprocess.run(probe, env=environment).returncode:
        pytest.skip("needs unprivileged network namespaces, and veth")
    subprocess.run([*PRIVATE, sys.executable, __file__], env=environment, check=True, timeout=300)


def ip(commands, *inside):
    subprocess.run([*inside, "ip", "-batch", "-"], input=commands, text=True, check=True)


def packets_sent():
    line = next(line for line in Path("/proc/net/dev").read_text().splitlines() if "cable" in line)
    return int(line.partition(":")[2].split()[9])


def a_simulation_sends_nothing_whatever_was_sourced():
    with tempfile.NamedTemporaryFile("w", suffix=".xml") as profile:
        print(PROFILE, file=profile, flush=True)
        sourced = {
            "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
            "ROS_LOCALHOST_ONLY": "0",
            "ROS_STATIC_PEERS": THERE,
            "ROS_DISCOVERY_SERVER": f"{THERE}:11811",
            "FASTRTPS_DEFAULT_PROFILES_FILE": profile.name,
            "FASTDDS_BUILTIN_TRANSPORTS": "LARGE_DATA",
        }
        for controller in ("sim", "external"):
            before = packets_sent()
            with Toy("hasty", "--ros-args", "-p", f"controller:={controller}", **sourced) as toy:
                toy.says("ready")
                time.sleep(0.6)
            assert (packets_sent() > before) == (controller == "external")


def a_plain_client_reaches_a_simulation_with_a_large_map():
    from nav_msgs.msg import OccupancyGrid

    with Toy("--ros-args", "-p", "controller:=sim") as toy, Client() as client:
        toy.says("ready")
        client.call("estop")
        maps = client.node.create_publisher(OccupancyGrid, "map", LATCHED)
        maps.publish(OccupancyGrid(data=array.array("b", bytes(16_000_000))))
        toy.says("16000000")


def the_younger_of_two_guards_leaves(there):
    by_cable = {"FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}  # shared memory would bypass it
    with Toy("hasty", **by_cable) as first:
        first.says("ready")
        with Toy(before=there, **by_cable) as second:
            assert second.status() == 2
            assert any("on another machine" in line for line in second.lines)
        with Toy("hasty", before=there, **by_cable) as late:  # as when two networks are joined
            assert (late.status(), late.lines[-2:]) == (2, ["wind_down", "close"])
        assert first.process.poll() is None


def main():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; cat"], **pipes) as machine:
        machine.stdout.readline()
        there = ["nsenter", f"--net=/proc/{machine.pid}/ns/net"]
        ip(f"link add name cable type veth peer name cable netns {machine.pid}")
        for address, where in ((HERE, []), (THERE, there)):
            setup = f"link set cable addrgenmode none\naddress add {address}/24 dev cable\n"
            ip(setup + "link set lo up\nlink set cable up\nroute add default dev cable", *where)
        a_simulation_sends_nothing_whatever_was_sourced()
        the_younger_of_two_guards_leaves(there)
        a_plain_client_reaches_a_simulation_with_a_large_map()


if __name__ == "__main__":
    main()

"""How soon the guard acts on a stop, between real processes, with SONIC's stand-in.

The guard answers only after it has sent the stop to the controller, so the service's round trip
is an upper bound. For every other stop the planner is frozen first.
"""

from __future__ import annotations

import os
import signal
import time

import numpy as np
import typer

from motion_gen.cli.processes import Processes
from motion_gen.core.errors import Refused
from motion_gen.node.client import Client
from motion_gen.node.system import describe

_DOMAIN = "77"


def _reach(client: Client, state: str) -> None:
    if not client.wait_for(lambda: client.is_connected() and client.status.state == state, 60):
        raise Refused(f"the robot is not {state}: {client.status}")


def main(stops: int = 20, seed: int = 0) -> None:
    system = describe("sonic", "gait", stand_in=True, record=False)
    os.environ.update(system.environment, ROS_DOMAIN_ID=_DOMAIN)
    random, taken_ms = np.random.default_rng(seed), []
    with Processes(system) as processes, Client() as client:
        planner = processes.children["motion_gen_node"]
        _reach(client, "disarmed")
        client.arm()
        for number in range(stops):
            _reach(client, "standing")
            for _ in range(10):  # a busy machine may cut a command short
                client.say(("walk backward", "walk slowly")[number % 2])
                if client.wait_for(lambda: client.status.state == "moving", 3):
                    break
            else:
                raise Refused(f"the robot does not walk: {client.status.reason}")
            time.sleep(random.uniform(0.5, 1.0))
            planner.send_signal(signal.SIGSTOP if number % 2 else signal.SIGCONT)
            try:
                began_s = time.perf_counter()
                client.call("stop")
                taken_ms.append(1000 * (time.perf_counter() - began_s))
            finally:
                planner.send_signal(signal.SIGCONT)
    print(f"{stops} stops: median {np.median(taken_ms):.1f} ms, worst {max(taken_ms):.1f} ms")


if __name__ == "__main__":
    typer.run(main)

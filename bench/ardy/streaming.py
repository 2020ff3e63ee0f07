"""Whether a full-size model streams through the live nodes without the robot ever braking.

It starts its own nodes on loopback, with the simulated robot. The random weights only stand and
tremble, but every stage runs, and takes the time that it would on real ones.
"""

from __future__ import annotations

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import typer

from motion_gen.cli.processes import Processes
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.generate.ardy.config import Config
from motion_gen.generate.text.bank import PromptBank
from motion_gen.node.client import Client
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.system import describe

from .checkpoints import peak_mb, random_checkpoint


def main(horizon: int = 8, precision: str = "auto", seconds: float = 15.0) -> None:
    """Streams a prompt for `seconds`, and then the prompt with a velocity for as long."""
    os.environ.update(LOOPBACK, ROS_DOMAIN_ID="58")
    folder = random_checkpoint(horizon)
    width = Config.read(folder / "config.yaml").text_width
    with tempfile.TemporaryDirectory() as bank:
        PromptBank(Path(bank)).add("walk", np.ones(width, np.float32), "none")
        system = describe("sim", str(folder))
        system.overrides.update({"ardy.bank": bank, "ardy.precision": precision})
        system.overrides["action_seconds"] = 2 * seconds + 10
        began = time.monotonic()
        with Processes(system) as processes, Client() as client:
            client.connect(120)
            print(f"{client.status.model}: all nodes ready after {time.monotonic() - began:.1f} s")
            client.wait_for(lambda: client.status.state == "standing", 60)
            client.say("walk")
            client.wait_for(lambda: client.status.state == "moving", 30)
            for name, velocity in (("text", None), ("text and velocity", Velocity(0.3))):
                states = _watch(client, velocity, seconds)
                gaps = [frame for frame, state in enumerate(states) if state != "moving"]
                print(f"{name}, doing {client.status.action!r} for {len(states)} frames:")
                print(f"    braking or standing on {len(gaps)} {gaps[:20]}")
            status, planner = client.status, processes.children["motion_gen_node"]
            print(f"plans: {status.plans_accepted} accepted, {status.plans_rejected} rejected")
            print(f"refusals: {status.refusals} {status.refusal}")
            print(f"the planner peaked at {peak_mb(planner.pid):.0f} MB")


def _watch(client: Client, velocity: Velocity | None, seconds: float) -> list[str]:
    states = []
    for _ in range(round(seconds * FPS)):
        if velocity:
            client.drive(velocity)
        time.sleep(1 / FPS)
        states.append(client.status.state)
    return states


if __name__ == "__main__":
    typer.run(main)

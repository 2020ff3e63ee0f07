"""The live system under random commands: latency, gaps, jitter, falls and memory.

It starts its own nodes on loopback. Times are those at which DDS sent each message (needs Jazzy).
"""

from __future__ import annotations

import json
import os
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import typer
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.cli.processes import Processes
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2
from motion_gen.node.client import Client
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.messages import seconds_of
from motion_gen.node.system import describe

_RESPONSE_RAD = 0.05


class Probe:
    """Follows one text command at a time through the planner and the guard to the robot."""

    def __init__(self, client: Client) -> None:
        self.sent_s: list[float] = []  # of each joint_setpoint
        self.stamps_s: list[float] = []
        self.planned_s: list[float] = []
        self.responded_s: list[float] = []
        self.outcomes: list[str] = []
        self._said_s = 0.0
        self._awaits = ""  # "start", then "verdict", then "held"
        self._sequence = 0
        self._accepted: deque[tuple[int, float]] = deque(maxlen=20)
        self._joints, self._still = np.zeros(29), np.zeros(0)
        subscribe: Any = client.node.create_subscription
        subscribe(JointState, "joint_setpoint", self._on_setpoint, 100)
        subscribe(JointState, "joint_states", self._on_joints, 100)
        subscribe(String, "events", self._on_event, 100)
        subscribe(msg.Held, "reference", self._on_reference, 100)

    def said(self, from_rest: bool) -> None:
        self._said_s, self._awaits = time.time(), "start"
        self._still = self._joints if from_rest else np.zeros(0)

    def forget(self) -> None:
        self._awaits, self._still = "", np.zeros(0)

    def _on_setpoint(self, message: JointState, info: Any) -> None:
        self.sent_s.append(info["source_timestamp"] / 1e9)
        self.stamps_s.append(seconds_of(message.header.stamp))

    def _on_joints(self, message: JointState) -> None:
        self._joints = np.array(message.position)
        if len(self._still) and np.abs(self._joints - self._still).max() > _RESPONSE_RAD:
            self.responded_s.append(seconds_of(message.header.stamp) - self._said_s)
            self._still = np.zeros(0)

    def _on_event(self, message: String) -> None:
        event = json.loads(message.data)
        if event["event"] == "outcome":
            self.outcomes.append(event["outcome"])
        if event["event"] == self._awaits:
            self._awaits = "verdict" if self._awaits == "start" else "held"
            self._sequence = event.get("sequence", 0)
            self._match()

    def _on_reference(self, message: Any, info: Any) -> None:
        self._accepted.append((message.sequence, info["source_timestamp"] / 1e9))
        self._match()

    def _match(self) -> None:
        times = [sent_s for sequence, sent_s in self._accepted if sequence >= self._sequence]
        if self._awaits == "held" and times:
            self.planned_s.append(times[0] - self._said_s)
            self._awaits = ""


def _resident_mb(processes: Processes) -> dict[str, int]:
    pages = {
        n: Path(f"/proc/{c.pid}/statm").read_text().split()[1]
        for n, c in processes.children.items()
    }
    return {name: int(count) * os.sysconf("SC_PAGE_SIZE") >> 20 for name, count in pages.items()}


def _command(client: Client, probe: Probe, rng: np.random.Generator) -> None:
    kind, seconds = rng.random(), rng.uniform(1.5, 4)
    probe.forget()
    if kind < 0.1:
        client.go_to(Pose2(*rng.uniform(-1.5, 1.5, 3)), "base_link")
        time.sleep(3 * seconds)
    elif kind < 0.2:
        velocity = Velocity(*rng.uniform(-1, 1, 3) * (0.5, 0.2, 0.7))
        for _ in range(round(seconds * 10)):
            client.drive(velocity)
            time.sleep(0.1)
        time.sleep(0.7)
    else:
        if from_rest := kind < 0.55:
            client.say("stop")
            time.sleep(0.3)
            client.wait_for(lambda: client.status.state == "standing", 10)
            time.sleep(0.8)
        text = str(rng.choice([name for name in client.status.actions if name != "stand"]))
        probe.said(from_rest)
        client.say(text)
        time.sleep(seconds)


def main(minutes: float = 30.0, model: str = "", seed: int = 0) -> None:
    os.environ.update(LOOPBACK, ROS_DOMAIN_ID="59")
    rng, began_s = np.random.default_rng(seed), time.monotonic()
    with Processes(describe("sim", model)) as processes, Client() as client:
        client.connect(120)
        print(f"ready after {time.monotonic() - began_s:.1f} s")
        client.wait_for(lambda: client.status.state == "standing", 60)
        probe, memory, began_s = Probe(client), [], time.monotonic()
        while time.monotonic() - began_s < 60 * minutes and not processes.ended():
            _command(client, probe, rng)
            memory.append(_resident_mb(processes))
        stood = client.perform("walk forward for 1 s").succeeded  # a fallen robot stays down
        status = client.status
    lateness = np.abs(np.diff(probe.sent_s) - 1 / FPS) * 1e3
    missed = (np.rint(np.diff(probe.stamps_s) * FPS) - 1).clip(0).sum()
    print(f"{minutes:g} min, model {status.model}: {'no fall' if stood else 'FELL or stuck'}")
    print(f"outcomes: { {kind: probe.outcomes.count(kind) for kind in set(probe.outcomes)} }")
    print(f"plans: {status.plans_accepted} accepted, {status.plans_rejected} rejected")
    print(f"joint_setpoint: {len(probe.sent_s)} sent, {missed:.0f} missed; period error "
          f"{np.percentile(lateness, 99):.2f} ms at the 99th percentile")  # fmt: skip
    for name, times in (("trajectory", probe.planned_s), ("response", probe.responded_s)):
        median, high = 1e3 * np.percentile(times, [50, 95])
        print(
            f"text to {name}: median {median:.0f} ms, 95th percentile {high:.0f} ms ({len(times)})"
        )
    for name in memory[0]:
        samples = (memory[len(memory) * part // 6 - 1][name] for part in range(1, 7))
        print(f"{name}, MB after each sixth of the run:", *samples)


if __name__ == "__main__":
    typer.run(main)

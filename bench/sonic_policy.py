"""Whether the planner keeps up with SONIC. Its weights are not used.

python -m motion_gen.bench.sonic_policy ticks   # networks of its shapes, in float32 and in 8 bits
python -m motion_gen.bench.sonic_policy plans   # whole plans, with our policy widened to its size
python -m motion_gen.bench.sonic_policy live    # the same through all the nodes, on loopback
"""

from __future__ import annotations

import os
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median

import numpy as np
import typer
import yaml

from motion_gen.core.errors import Unsafe
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.safety.buffer import still
from motion_gen.sim.fast_tracker import FORMS
from motion_gen.sim.sample_walk import sample_walk
from motion_gen.sim.trackers import load_tracker
from motion_gen.sim.worlds import Worlds
from motion_gen.stream.cycle_time import CycleTime
from motion_gen.stream.pipeline import Pipeline
from motion_gen.stream.timeline import Timeline
from motion_gen.stream.timing import BRAKE_SHIFTS, PLAN_PERIOD_FRAMES

from .random_sonic import SONIC_WEIGHTS, write_random_sonic
from .widened_tracker import as_sonic, write_widened

app = typer.Typer()


@app.command()
def ticks(sonic: Path | None = None) -> None:
    """One call of the policy for a plan and its early stop. SONIC is a folder of its files."""
    robot = Robot.load()
    with tempfile.TemporaryDirectory() as folder:
        sonic = sonic or write_random_sonic(Path(folder))
        trackers = {"as it is": load_tracker(sonic)}
        trackers |= {how: load_tracker(sonic, form) for how, form in FORMS.items()}
        widened = write_widened(Path(folder))
        trackers["ours, widened, in 8 bits"] = load_tracker(widened, FORMS["in 8 bits"])
    for name, tracker in trackers.items():
        worlds, times = Worlds(robot, tracker), []
        state = worlds.save(np.zeros(0))
        (command,) = worlds.nominal.commands(Motion.still(robot.stand(), 1), 0, 1)
        memory, qpos, qvel = (np.r_[x, x] for x in (state.memory, state.qpos, state.qvel))
        for _ in range(100):
            began = time.process_time()
            tracker.act(memory.copy(), command, qpos, qvel)
            times.append(time.process_time() - began)
        print(f"{name}: {1e3 * median(times):.2f} ms a tick")


def _clocks_ms() -> Array:
    return 1e3 * np.array([time.monotonic(), time.process_time()])


@app.command()
def plans(look_ahead: int = 23, count: int = 12) -> None:
    """The plans of a walk, each with its early stop, as the streamer has them validated."""
    robot = Robot.load()
    with tempfile.TemporaryDirectory() as folder, as_sonic(look_ahead):
        pipeline = Pipeline(robot, Limits.of(robot), str(write_widened(Path(folder))))
        estimate_ms = 1e3 * CycleTime.measure(pipeline).frames(look_ahead) / FPS
    timeline, seam, tries, times = Timeline(pipeline, still(0, robot.stand())), 0, 0, []
    walk = sample_walk(robot, (count + 1) * PLAN_PERIOD_FRAMES + look_ahead)
    for brake in range(PLAN_PERIOD_FRAMES, (count + 1) * PLAN_PERIOD_FRAMES, PLAN_PERIOD_FRAMES):
        for shift in BRAKE_SHIFTS:  # a rejected plan is tried with another brake
            frames = walk[seam : brake + shift + look_ahead]
            tries, began = tries + 1, _clocks_ms()
            with suppress(Unsafe):
                plan = timeline.validate(brake - 15, seam, frames, brake + shift)
                times.append(_clocks_ms() - began)
                timeline.commit(plan)
                seam = plan.next_seam
                break
    wall_ms, cpu_ms = np.median(times, axis=0)
    print(f"{len(times)} of {tries} plans passed: median {wall_ms:.0f} ms, {cpu_ms:.0f} ms of CPU")
    print(f"the estimate at start-up was {estimate_ms:.0f} ms")


@app.command()
def live(policy: str = "default", seconds: float = 20.0, weights: int = SONIC_WEIGHTS) -> None:
    """Drives the gait through SONIC's bridge and stand-in, and counts the frames in each state."""
    from motion_gen.bridge.sonic.policy import look_ahead
    from motion_gen.cli.processes import Processes
    from motion_gen.node import system
    from motion_gen.node.client import Client
    from motion_gen.node.loopback import LOOPBACK

    os.environ.update(LOOPBACK, ROS_DOMAIN_ID="58", LOOK_AHEAD=str(look_ahead(policy)))
    system.EXECUTABLES["motion_gen_node"] = system.PLANNER, f"{__package__}.widened_tracker"
    with tempfile.TemporaryDirectory() as folder:
        # The simulated robot runs the same function unwidened, as SONIC costs a real one no CPU.
        planner = {"ros__parameters": {"tracker": str(write_widened(Path(folder), weights))}}
        (config := Path(folder, "planner.yaml")).write_text(yaml.dump({system.PLANNER: planner}))
        settings = {"sonic.policy": policy}
        nodes = system.describe(
            "sonic", "gait", config, stand_in=True, record=False, settings=settings
        )
        with Processes(nodes), Client() as client:
            client.connect(60)
            client.wait_for(lambda: client.status.state == "disarmed", 10)
            client.arm()
            client.wait_for(lambda: client.status.armed, 10)
            states = []
            for _ in range(round(seconds * FPS)):
                client.drive(Velocity(0.2, 0.0, 0.4))  # a circle inside the fence
                time.sleep(1 / FPS)
                states.append(client.status.state)
            status = client.status
    moving = states.index("moving") if "moving" in states else 0
    print(f"after {moving} frames: {dict(Counter(states[moving:]))} {status.refusal}")
    counts = f"{status.plans_accepted} accepted, {status.plans_rejected} rejected"
    print(f"plans: {counts}; a cycle takes {1e3 * status.cycle_time:.0f} ms")


if __name__ == "__main__":
    app()

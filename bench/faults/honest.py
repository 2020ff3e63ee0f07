"""How often poor but honest odometry stops the robot needlessly."""

from __future__ import annotations

import math

import numpy as np
import typer

from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import Array
from motion_gen.core.planar import Pose2
from motion_gen.stream.rig import SimulatedOdometry

from .rig import FaultRig, studio_for

_SECONDS = 9.0


class DriftingOdometry:
    """It adds up the true moves, each a little too long or short, and turned a little."""

    def __init__(self, random: np.random.Generator) -> None:
        self._scale, self._turn_scale = 1 + random.uniform(-0.04, 0.04, 2)
        self._rad_per_m = random.uniform(-1, 1) * math.radians(1.5)
        self._true = self._reported = Pose2()

    def __call__(self, pelvis: Array) -> Array:
        move, self._true = self._true.to(Pose2.of(pelvis)), Pose2.of(pelvis)
        turn = self._turn_scale * move.yaw + self._rad_per_m * move.distance
        self._reported @= Pose2(self._scale * move.x, self._scale * move.y, turn)
        return (self._reported @ self._true.inverse()).move_qpos(pelvis)


def needless_stop(seed: int, model: str = "builtin", bank: str = "", tracker: str = "") -> str:
    """Why the guard stopped a run of random commands, or "" if it did not."""
    rig = FaultRig(studio_for("sim", False, model, bank), seed, tracker or None)
    random = rig.random
    rate_hz = float(random.choice([5, 10, 25]))
    delay_s, noise_m, noise_rad = random.uniform(0, (0.3, 0.04, math.radians(2)))
    rig.odometry = SimulatedOdometry(rate_hz, delay_s, noise_m, noise_rad, DriftingOdometry(random))
    rig.arm()
    epoch = rig.guard.buffer.epoch
    for seconds in random.dirichlet([2, 2]) * _SECONDS:
        rig.planner.perform(_command(rig), lambda outcome: None)
        rig.run(seconds)
    was_stopped = rig.guard.buffer.epoch != epoch and not rig.simulated.fallen
    return rig.guard.buffer.reason if was_stopped else ""


def _command(rig: FaultRig) -> Intent:
    random, choice = rig.random, rig.random.random()
    if choice < 0.2:
        return Intent(route=Velocity(*random.uniform((-0.3, -0.2, -0.8), (0.9, 0.2, 0.8))))
    if choice < 0.35:
        return Intent(route=Course(Pose2(*random.uniform(-3, 3, 3))))
    if choice < 0.5:
        return Intent("sneak")  # the style of which trackers cover the least ground
    return Intent(str(random.choice(rig.catalog.actions())))


def main(
    count: int = 500, first: int = 0, model: str = "builtin", bank: str = "", tracker: str = ""
) -> None:
    """`tracker` balances the simulated robot. Exits with 1 if over 1% of the runs were stopped."""
    stops = 0
    for seed in range(first, first + count):
        if reason := needless_stop(seed, model, bank, tracker):
            stops += 1
            print(f"seed {seed}: {reason}", flush=True)
    print(f"{stops} of {count} runs of {_SECONDS:g} s were stopped needlessly")
    raise typer.Exit(stops > count / 100)


if __name__ == "__main__":
    typer.run(main)

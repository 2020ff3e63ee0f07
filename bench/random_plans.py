"""Offers seeded random plans to the gate, and has an independent judge look at each verdict.

Plans are made near the limits and then spoilt in random ways. The brake that each declares has
nothing to do with its frames, so many misdescribe it. Also times the gate.
"""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import typer

from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.gate import Gate

from .plan_judge import excess

_GREY = 1e-5  # the judge has no opinion this close to a limit


@dataclass
class Tally:
    accepted: int = 0
    let_through: int = 0
    wrongly_refused: int = 0
    gate_s: float = 0.0  # on the accepted plans, which go through every check
    refusals: Counter[str] = field(default_factory=Counter)


def campaign(count: int, seed: int = 0, profile: str = "full") -> Tally:
    robot, tally, rng = Robot.load(), Tally(), np.random.default_rng(seed)
    limits = Limits.of(robot, profile)
    gate, playing = Gate(robot, limits), Trajectory.of(0, Motion.still(robot.stand(), 3))
    with np.errstate(all="ignore"):
        for _ in range(count):
            plan = _random_plan(rng, robot.stand(), limits)
            look_ahead = int(rng.choice([0, 5, 23]))
            began_s = time.thread_time()
            violation = gate.check_plan(plan, playing, 0, look_ahead)
            took_s = time.thread_time() - began_s
            beyond = excess(plan, look_ahead, robot, limits)
            if violation:
                tally.refusals[violation.check] += 1
                tally.wrongly_refused += beyond <= 1e-7
            else:
                tally.accepted, tally.gate_s = tally.accepted + 1, tally.gate_s + took_s
                tally.let_through += not beyond <= _GREY
    return tally


def _random_plan(rng: np.random.Generator, stand: Array, limits: Limits) -> Plan:
    """One in five has an early stop, which may leave the plan sooner than it says."""
    frames, brake = int(rng.integers(12, 70)), int(rng.integers(0, 12))
    if rng.random() < 0.3:
        path = _travel(rng, int(rng.integers(30, 115)), limits)
    else:
        path = _gestures(rng, frames, stand, limits)
    early_stop = None
    if rng.random() < 0.2:
        branch = max(brake - int(rng.random() < 0.2), 2)
        fading = np.clip(1 - (np.arange(1, len(path)) - branch + 1) / rng.integers(1, 60), 0, 1)
        stop = np.cumsum(np.r_[path[:1], np.diff(path, axis=0) * fading[:, None]], axis=0)
        early_stop = _spoilt(rng, np.r_[stop, stop[-1:], stop[-1:]], stand)
    return Plan(0, 1, "", _spoilt(rng, path, stand), brake, early_stop)


def _travel(rng: np.random.Generator, frames: int, limits: Limits) -> Array:
    """A walk or turn that gathers speed, cruises for any time, slows, and may creep on."""
    path, is_turn = np.zeros((frames, 35)), rng.random() < 0.4
    fastest = rng.uniform(0, 2.0 if is_turn else min(limits.speed, 1.5))
    creep = rng.choice([0, rng.uniform(0, 0.3)])
    cruise_from, cruise_to, slow_from = 2 + np.cumsum(rng.integers(1, (12, 35, 25)))
    times = [2, cruise_from, cruise_to, slow_from]
    rates = np.interp(np.arange(frames), times, [0, fastest, fastest, creep])
    gone = np.cumsum(rates * np.clip((frames - 3 - np.arange(frames)) / 4, 0, 1)) / FPS
    bearing = rng.uniform(-np.pi, np.pi)
    if is_turn:
        path[:, 5] = np.sign(bearing) * gone
    else:
        path[:, :2] = np.outer(gone, (np.cos(bearing), np.sin(bearing)))
    return path


def _gestures(rng: np.random.Generator, frames: int, stand: Array, limits: Limits) -> Array:
    """(frames, 35): position, roll, pitch, yaw and joints, from the stand. A few of them move."""
    path = np.zeros((frames, 35))
    for column in (
        rng.choice(35, rng.integers(1, 4), replace=False)
        if rng.random() < 0.6
        else rng.choice(6, 1)
    ):
        first = rng.integers(3, frames - 6)
        share = np.clip((np.arange(frames) - first + 1) / rng.integers(1, frames - first - 2), 0, 1)
        size = rng.normal() * rng.choice([0.02, 0.2, 1.0])
        if column >= 6 and rng.random() < 0.3:
            bound = (limits.lower, limits.upper)[rng.integers(2)][column - 6]
            size = bound - stand[column + 1] + rng.normal() * 1e-3
        path[:, column] = size * np.sin(np.pi * share / rng.choice([1, 2])) ** 2
    return path


def _spoilt(rng: np.random.Generator, path: Array, stand: Array) -> Trajectory:
    """A third of the time, with a wrong value, a missing end or a late start."""
    frames = len(path)
    qpos = np.c_[stand[:3] + path[:, :3], euler_to_quat(*path[:, 3:6].T), stand[7:] + path[:, 6:]]
    qpos[rng.integers(3, frames) : frames - 3, 3:7] *= -1  # the same rotation
    harm = rng.choice([np.nan, np.inf, -1e9, 1e-3, -1e-3, 0.05, 2.0])
    spoil, row = rng.integers(12), rng.choice([rng.integers(frames), rng.integers(-4, 4)])
    if spoil == 0:
        qpos[row, rng.integers(36)] += harm
    kept = slice(int(rng.integers(3, frames)) if spoil == 1 else None)
    trajectory = Trajectory.of(int(spoil == 2), Motion(qpos, np.ones((frames, 2), bool))[kept])
    if spoil == 3:
        trajectory.velocities[row, rng.integers(29)] += harm
    return trajectory


def main(count: int = 1_000_000, seed: int = 0) -> None:
    """Nine in ten plans meet the full profile, and the rest the gentle one."""
    faults = 0
    for profile, plans in (("full", count - count // 10), ("gentle", count // 10)):
        tally = campaign(plans, seed, profile)
        faults += tally.let_through + tally.wrongly_refused
        print(
            f"{profile}: {plans} plans, {tally.accepted} accepted, {tally.let_through} let through "
            f"wrongly, {tally.wrongly_refused} refused wrongly; "
            f"{1e3 * tally.gate_s / max(tally.accepted, 1):.3f} ms an accepted plan"
        )
        print("  refused for:", ", ".join(f"{k} {n}" for k, n in tally.refusals.most_common()))
    raise typer.Exit(1 if faults else 0)


if __name__ == "__main__":
    typer.run(main)

"""Offers seeded random plans to the gate, and has an independent judge look at each verdict.

Plans are made near the limits and then spoilt in random ways. Also times the gate.
"""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import typer

from motion_gen.core.g1 import SOLE
from motion_gen.core.joints import FEET, FPS, HANDS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.gate import Gate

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
    gate, held = Gate(robot, limits), Trajectory.of(0, Motion.still(robot.stand(), 3))
    with np.errstate(all="ignore"):
        for _ in range(count):
            plan = _random_plan(rng, robot.stand(), limits)
            began_s = time.thread_time()
            violation = gate.check_plan(plan, held, 0)
            took_s = time.thread_time() - began_s
            excess = _excess(plan, robot, limits)
            if violation:
                tally.refusals[violation.check] += 1
                tally.wrongly_refused += excess <= 1e-7
            else:
                tally.accepted, tally.gate_s = tally.accepted + 1, tally.gate_s + took_s
                tally.let_through += not excess <= _GREY
    return tally


def _random_plan(rng: np.random.Generator, stand: Array, limits: Limits) -> Plan:
    frames = int(rng.integers(12, 70))
    path = np.zeros((frames, 35))  # position, roll, pitch, yaw and joints, from the stand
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
    return Plan(0, 1, "", trajectory, int(rng.integers(3, 12)))


def _excess(plan: Plan, robot: Robot, limits: Limits) -> float:
    """How far the plan is beyond its worst limit; written apart from the gate on purpose."""
    qpos, velocities = plan.trajectory.motion.qpos, plan.trajectory.velocities
    if not (np.isfinite(qpos).all() and np.isfinite(velocities).all()):
        return np.inf
    place, quat, joints = qpos[:, :3], qpos[:, 3:7], qpos[:, 7:]
    lean = 2 * np.arctan2(np.hypot(quat[:, 1], quat[:, 2]), np.hypot(quat[:, 0], quat[:, 3]))
    turn = 2 * np.arccos(np.minimum(np.abs(np.einsum("ti,ti->t", quat[1:], quat[:-1])), 1))
    excesses = [
        plan.trajectory.start,
        plan.brake_frame - 10,
        np.abs(qpos[:3] - robot.stand()),
        np.abs(qpos[-3:] - qpos[-1]),
        np.abs(np.linalg.norm(quat, axis=1) - 1),
        joints - limits.upper,
        limits.lower - joints,
        np.abs(np.diff(joints, axis=0)) * FPS - limits.joint_speed,
        np.abs(np.diff(joints, 2, axis=0)) * FPS**2 - limits.joint_acceleration,
        np.abs(np.gradient(joints, 1 / FPS, axis=0) - velocities),
        place[:, 2] - limits.max_height,
        limits.min_height - place[:, 2],
        lean - limits.tilt,
        np.linalg.norm(np.diff(place, axis=0), axis=1) * FPS - limits.speed,
        np.linalg.norm(np.diff(place, 2, axis=0), axis=1) * FPS**2 - limits.acceleration,
        turn * FPS - limits.turn_rate,
        max(abs(place[-1, 2] - 0.75) - 0.07, lean[-1] - 0.3),
        np.abs(joints[-1, :12] - robot.stand()[7:19]) - 0.6,
    ]
    if limits.hand_speed < np.inf:
        positions, rotations = robot.link_poses(qpos)
        speeds = np.linalg.norm(np.diff(positions, axis=0), axis=2) * FPS
        soles = positions[:, FEET, 2:] + rotations[:, FEET, 2] @ SOLE.T
        excesses += [speeds[:, HANDS] - limits.hand_speed, speeds[:, FEET] - limits.foot_speed]
        excesses.append(soles.min(axis=(1, 2)) - limits.flight_height)
    return float(np.max([np.max(excess) for excess in excesses]))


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

"""How closely random goals are reached, measured on the simulated robot."""

from __future__ import annotations

import numpy as np
import typer

from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.stream.goal import ARRIVED_M, ARRIVED_RAD
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig, SimulatedOdometry
from motion_gen.stream.settings import PlannerSettings

POOR_ODOMETRY = SimulatedOdometry(rate_hz=10, delay_s=0.12, noise_m=0.02, noise_rad=np.radians(1))
_RANGE_M = 5.0


def main(
    count: int = 200,
    seed: int = 0,
    model: str = "builtin",
    tracker: str = "",
    poor_odometry: bool = False,
    verbose: bool = False,
) -> None:
    """`tracker` balances the simulated robot; plans are always validated with the shipped one."""
    studio, rng, rows = Studio(PlannerSettings(model=model)), np.random.default_rng(seed), []
    for trial in range(count):
        simulated = SimulatedRobot(studio.pipeline.robot, tracker or None, Conditions(seed=trial))
        rig = Rig(studio, simulated, seed=trial)
        rig.odometry = POOR_ODOMETRY if poor_odometry else SimulatedOdometry()
        rig.arm()
        bearing, yaw = rng.uniform(-np.pi, np.pi, 2)
        goal = Pose2(yaw=bearing) @ Pose2(_RANGE_M * np.sqrt(rng.random()), 0, yaw - bearing)
        outcome = rig.perform(Intent(route=Course(goal)))
        seconds = rig.now_s
        rig.run(1.0)
        miss = Pose2.of(simulated.qpos).to(goal)
        moving = np.diff(rig.references, axis=0).any(axis=1)
        restarts = (np.diff(np.flatnonzero(moving)) > 4).sum()
        rows.append((miss.distance, abs(miss.yaw), simulated.fallen, restarts, seconds))
        if verbose:
            print(
                np.round(goal, 2),
                outcome.kind,
                outcome.message,
                np.round(miss, 3),
                restarts,
                seconds,
            )
    metres, radians, falls, restarts, seconds = np.array(rows).T
    print(
        f"{count} goals: {falls.sum():.0f} falls; "
        f"{np.mean((metres <= ARRIVED_M) & (radians <= ARRIVED_RAD)):.1%} within 0.10 m and 8°; "
        f"median {np.median(metres):.3f} m and {np.degrees(np.median(radians)):.1f}°; "
        f"{restarts.mean():.2f} corrections after standing, at most {restarts.max():.0f}; "
        f"{seconds.mean():.1f} s a goal"
    )


if __name__ == "__main__":
    typer.run(main)

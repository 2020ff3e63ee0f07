"""How well trackers follow test clips, take steps, stand still and bear pushes.

python -m motion_gen.bench.tracker CLIPS [TRACKER]...    CLIPS is a folder of Kimodo CSV files.
"""

from __future__ import annotations

import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion
from motion_gen.generate.gait import STYLES, Style
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.sim.metrics import measure
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.sim.validator import Validator
from motion_gen.train.tracker.synthesizer import MotionSynthesizer

_SEED = 1000  # training used lower ones


def on_clips(validator: Validator, clips: list[Motion]) -> str:
    began = time.process_time()
    figures = [measure(clip, validator) for clip in clips]
    speed = sum(clip.seconds for clip in clips) / (time.process_time() - began)
    error, drift = np.mean([(f.joint_error_rad, f.drift_m) for f in figures], axis=0)
    falls, refused = sum(f.fell for f in figures), sum(bool(f.violation) for f in figures)
    return (
        f"{falls} falls and {refused} refused of {len(clips)}, joint error {error:.3f} rad, "
        f"drift {drift:.2f} m, {speed:.0f} times real time"
    )


def on_cuts(validator: Validator, clips: list[Motion], every: int) -> str:
    """Each clip is cut short at many frames and given the gait's stop."""
    maker, refusals, count = MotionSynthesizer(validator.robot, _SEED), [], 0
    for clip in clips:
        start = validator.placed(clip)
        snapshots = validator.follow(start, clip, keep=len(clip)).snapshots
        for end in range(HISTORY_FRAMES, len(clip), every):
            first = min(end - FPS, len(snapshots) - 1)
            plan = maker.stop(clip[:end], hold_s=0.1)[first:]
            if violation := validator.follow(snapshots[first], plan).violation:
                refusals.append(violation.check)
            count += 1
    return f"{len(refusals)} of {count} refused {' '.join(sorted(set(refusals)))}"


def on_steps(robot: Robot, tracker: str, most_m: float, most_rad: float) -> str:
    """Open loop, on the simulated robot: how far from where the reference ends it comes to rest."""
    maker, misses = MotionSynthesizer(robot, _SEED), []
    for seed in range(12):
        motion = maker.stop(maker.go(maker.stand(), most_m, most_rad))
        simulated = SimulatedRobot(robot, tracker, Conditions(seed=seed))
        simulated.receive(Trajectory.of(0, motion), 0)
        simulated.advance(motion.seconds)
        miss = Pose2.of(motion.qpos[-1]).to(Pose2.of(simulated.qpos))
        misses.append((100 * miss.distance, abs(np.degrees(miss.yaw))))
    (cm, degrees), (most_cm, most_degrees) = np.median(misses, axis=0), np.max(misses, axis=0)
    return f"median {cm:.1f} cm and {degrees:.1f}°, worst {most_cm:.1f} cm and {most_degrees:.1f}°"


def on_ground(robot: Robot, tracker: str) -> str:
    """The share of the reference's way that the robot covers, in each manner of walking."""
    maker, shares = MotionSynthesizer(robot, _SEED), []
    ways = {name: (Velocity(style.speed), style) for name, style in STYLES.items()}
    ways |= {"backward": (Velocity(-0.33), Style()), "sideways": (Velocity(left=0.2), Style())}
    for name, (velocity, style) in ways.items():
        walk = maker.stop(maker.walk(maker.stand(), velocity, style, 5))
        simulated = SimulatedRobot(robot, tracker)
        simulated.receive(Trajectory.of(0, walk), 0)
        simulated.advance(walk.seconds)
        shares.append(
            f"{name} {Pose2.of(simulated.qpos).distance / Pose2.of(walk.qpos[-1]).distance:.0%}"
        )
    return ", ".join(shares)


def on_standing(robot: Robot, tracker: str, seconds: float) -> str:
    simulated = SimulatedRobot(robot, tracker)
    simulated.advance(seconds)
    end = Pose2.of(simulated.qpos)
    return f"{100 * end.distance:.1f} cm and {abs(np.degrees(end.yaw)):.1f}° in {seconds:.0f} s"


def on_pushes(robot: Robot, tracker: str, speed: float) -> str:
    maker, falls = MotionSynthesizer(robot, _SEED), 0
    walk = maker.stop(maker.walk(maker.stand(), Velocity(0.5), Style(), 2.5))
    for seed, way in enumerate(np.arange(16) * np.pi / 8):
        simulated = SimulatedRobot(robot, tracker, Conditions(seed=seed))
        simulated.receive(Trajectory.of(0, walk), 30 if seed % 2 else len(walk))
        simulated.advance(1 + seed / 20)
        simulated.push(speed * np.array([np.cos(way), np.sin(way)]))
        simulated.advance(4)
        falls += simulated.fallen
    return f"{falls} falls in 16"


def main(
    clips: Path,
    trackers: Annotated[list[str] | None, typer.Argument()] = None,
    cut_every: Annotated[int, typer.Option(help="Frames between cuts.")] = 7,
    stand_seconds: float = 300,
) -> None:
    robot = Robot.load()
    retargeter, raw, repaired = MotionSynthesizer(robot, _SEED).retargeter, [], []
    for path in sorted(clips.glob("*.csv")):
        motion = read_motion(path, robot, "kimodo-csv").motion
        assert isinstance(motion, Motion)
        try:
            repaired.append(retargeter.repair(motion))
            raw.append(motion)
        except Refused as reason:
            print(f"left out {path.name}: {reason}")
    for tracker in trackers or ["builtin"]:
        validator = Validator(robot, tracker)
        print(validator.tracker.name)
        print("  clips as they are:", on_clips(validator, raw))
        print("  clips repaired:", on_clips(validator, repaired))
        print("  cut and stopped:", on_cuts(validator, repaired, cut_every))
        print("  steps of up to 10 cm and 6°:", on_steps(robot, tracker, 0.1, 0.1))
        print("  goals within 3 m:", on_steps(robot, tracker, 3.0, np.pi))
        print("  ground covered:", on_ground(robot, tracker))
        print("  standing:", on_standing(robot, tracker, stand_seconds))
        for speed in (0.5, 1.0):
            print(f"  pushes of {speed} m/s:", on_pushes(robot, tracker, speed))


if __name__ == "__main__":
    typer.run(main)

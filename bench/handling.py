"""Hands, carried poses, boxes and markers, measured on the simulated robot's true state."""

from __future__ import annotations

import numpy as np
import typer

from motion_gen.core.intent import LIMBS, Course, Intent, LimbTarget
from motion_gen.core.joints import FPS, HANDS, SIDES, Array
from motion_gen.core.markers import MarkerKind, body_markers
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.step import Box, BoxPlace, Step
from motion_gen.formats.script import Script
from motion_gen.sim.simulated_robot import Conditions
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig.trials import Case, Trial, run_trial
from motion_gen.stream.settings import PlannerSettings

app = typer.Typer(help=__doc__)
_MARKED = "walk 3 m, turn left, wave, clap, salute, march 2 m, raise both hands, then punch twice"


def _run(studio: Studio, seed: int, *steps: Step) -> Trial:
    trial = run_trial(studio, Script(list(steps)), Case(Conditions(seed=seed), 0.0))
    if trial.failure:
        print(f"seed {seed}: {trial.failure}")
    return trial


def _somewhere(rng: np.random.Generator, farthest_m: float) -> Pose2:
    bearing, yaw = rng.uniform(-np.pi, np.pi, 2)
    return Pose2(yaw=bearing) @ Pose2(rng.uniform(0.4, farthest_m), 0, yaw)


def _report(what: str, errors_m: list[float], limit_m: float) -> None:
    centimetres, within = 100 * np.array(errors_m), sum(e <= limit_m for e in errors_m)
    print(
        f"{what}: {within} of {len(errors_m)} within {100 * limit_m:g} cm; "
        f"median {np.median(centimetres):.1f} cm, worst {centimetres.max():.1f} cm"
    )


@app.command()
def reach(count: int = 20, seed: int = 0) -> None:
    """One wrist, to a random point up to 3 m away and 0.75 to 1.3 m high, a second after `done`."""
    studio, rng, errors = Studio(PlannerSettings(model="gait")), np.random.default_rng(seed), []
    for number in range(count):
        side, point = number % 2, np.r_[_somewhere(rng, 3.0)[:2], rng.uniform(0.75, 1.3)]
        trial = _run(studio, number, Step(Intent(), reach=(LimbTarget(0, LIMBS[side], point),)))
        wrist = studio.pipeline.robot.link_poses(trial.measured.qpos[-1:])[0][0, HANDS[side]]
        errors.append(float(np.linalg.norm(wrist - point)))
    _report("hand targets", errors, 0.03)


@app.command()
def carry(count: int = 5, seed: int = 0) -> None:
    """A tray through two goals: how far the wrists stray from where they began, from the pelvis."""
    studio, rng, errors = Studio(PlannerSettings(model="gait")), np.random.default_rng(seed), []
    for number in range(count):
        walks = [Step(Intent(route=Course(_somewhere(rng, 1.5)))) for _ in range(2)]
        trial = _run(studio, number, Step(Intent(seconds=3), hold="carry a tray"), *walks)
        wrists = _wrists_from_pelvis(trial.measured[3 * FPS :], studio)
        errors.append(float(np.linalg.norm(wrists - wrists[0], axis=-1).max()))
    _report("carried poses", errors, 0.05)


def _wrists_from_pelvis(motion: Motion, studio: Studio) -> Array:
    """(T, 2, 3), m, along the pelvis's own axes."""
    positions, rotations = studio.pipeline.robot.link_poses(motion.qpos)
    return np.asarray((positions[:, HANDS] - positions[:, :1]) @ rotations[:, 0])


@app.command()
def box(count: int = 50, seed: int = 0, farthest: float = 1.5) -> None:
    """A random box, of up to 2 kg, from one random place to another, 0.75 to 1.05 m high."""
    studio, rng, errors = Studio(PlannerSettings(model="gait")), np.random.default_rng(seed), []
    for number in range(count):
        start, end = (BoxPlace(_somewhere(rng, farthest), rng.uniform(0.75, 1.05)) for _ in "ab")
        load = Box((0.2, rng.uniform(0.2, 0.4), 0.2), rng.uniform(0.2, 2.0))
        steps = Step(Intent(), pick_up=start, box=load), Step(Intent(), put_down=end)
        trial = _run(studio, seed * count + number, *steps)
        errors.append(trial.box_errors[0] if trial.box_errors else np.inf)
        print(
            f"{load.mass_kg:.1f} kg: {errors[-1]:.3f} m in {trial.measured.seconds:.0f} s",
            flush=True,
        )
    _report("boxes", errors, 0.05)


@app.command()
def markers(text: str = _MARKED, seed: int = 0) -> None:
    """Frames from each announced marker to its event, in the reference and on the robot."""
    studio = Studio()
    trial = _run(studio, seed, Step(Intent(text)))
    for name, motion in (("reference", trial.reference), ("robot", trial.measured)):
        events = body_markers(motion, studio.pipeline.robot)
        for kind in (MarkerKind.FOOTFALL, MarkerKind.PEAK):
            lags = [
                min(
                    (e.frame - marker.frame for e in events if e[1:] == marker[1:]),
                    key=abs,
                    default=99,
                )
                for marker in trial.markers
                if marker.kind is kind and marker.name in SIDES
            ]
            print(
                f"{kind.value}, {name}: {sum(abs(lag) <= 1 for lag in lags)} of {len(lags)}", lags
            )


if __name__ == "__main__":
    app()

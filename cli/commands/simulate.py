from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..file_options import To, Urdf
from ..step_options import (
    Config,
    Constraints,
    Fence,
    Goal,
    Map,
    Model,
    Profile,
    Samples,
    Seconds,
    Seed,
    Set,
    Text,
    Tracker,
)
from ..system_options import Controller


def command(
    text: Text,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="What the robot did in the first run."),
    ] = None,
    goal: Goal = None,
    seconds: Seconds = None,
    seed: Seed = None,
    model: Model = None,
    constraints: Constraints = None,
    samples: Samples = None,
    tracker: Tracker = None,
    profile: Profile = None,
    controller: Controller = "",
    config: Config = None,
    fence: Fence = None,
    map_file: Map = None,
    urdf: Urdf = None,
    to: To = None,
    settings: Set = None,
    junit: Annotated[Path | None, typer.Option(help="Write the results as JUnit XML.")] = None,
    plots: Annotated[
        Path | None,
        typer.Option(help="A folder for a plot of each failure; by default, that of --junit."),
    ] = None,
) -> None:
    """Run in closed loop with the simulated robot, faster than real time. A script is a test."""
    from motion_gen.core.errors import Refused
    from motion_gen.formats import write_motion
    from motion_gen.formats.motion_files import output_format
    from motion_gen.stream.rig.trials import cases, run_trial

    from ..deployment import deployment_of
    from ..step_options import script_of
    from ..trial_reports import Results

    if output:
        output_format(output, to)
    script = script_of(text, goal, seconds, constraints)
    deployment = deployment_of(
        config,
        fence,
        map_file,
        settings,
        controller=controller,
        profile=profile,
        model=model,
        seed=seed,
        samples=samples,
        tracker=tracker,
        urdf=urdf,
    )
    studio, chosen = deployment.studio, deployment.studio.settings
    results = Results(script.name, plots or (junit and junit.parent))
    for number, case in enumerate(
        cases(script.variations, chosen.seed, deployment.simulated_robot)
    ):
        trial = run_trial(studio, script, case)
        results.add(trial)
        refused_outright = trial.failure and (trial.reference.qpos == trial.reference.qpos[0]).all()
        if output and number == 0 and not refused_outright:
            meta = {
                "prompt": text,
                "model": chosen.model,
                "seed": chosen.seed,
                "settings": {"case": str(case)},
            }
            write_motion(output, trial.measured, studio.pipeline.robot, to, meta)
    if junit:
        results.write_junit(junit)
    typer.echo(results.summary())
    if results.failures:
        raise Refused(results.failures[0])

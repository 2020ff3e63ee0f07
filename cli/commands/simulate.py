from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..file_options import Profile, To, Urdf
from ..step_options import Constraints, Goal, Model, Samples, Seconds, Seed, Set, Text, Tracker


def command(
    text: Text,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="What the robot did in the first run."),
    ] = None,
    goal: Goal = None,
    seconds: Seconds = None,
    seed: Seed = 0,
    model: Model = None,
    constraints: Constraints = None,
    samples: Samples = 1,
    tracker: Tracker = None,
    profile: Profile = "full",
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
    from motion_gen.stream.offline import Studio
    from motion_gen.stream.trials import cases, run_trial

    from ..step_options import planner_settings, script_of
    from ..trial_reports import Results

    if output:
        output_format(output, to)
    script = script_of(text, goal, seconds, constraints)
    options = {"model": model, "samples": samples, "tracker": tracker, "urdf": urdf and str(urdf)}
    chosen = planner_settings(settings, seed=seed, **options)
    studio = Studio(chosen, profile)
    results = Results(script.name, plots or (junit and junit.parent))
    for number, case in enumerate(cases(script.variations, seed)):
        trial = run_trial(studio, script, case, tracker)
        results.add(trial)
        refused_outright = trial.failure and (trial.reference.qpos == trial.reference.qpos[0]).all()
        if output and number == 0 and not refused_outright:
            meta = {
                "prompt": text,
                "model": chosen.model,
                "seed": seed,
                "settings": {"case": str(case)},
            }
            write_motion(output, trial.measured, studio.stages.robot, to, meta)
    if junit:
        results.write_junit(junit)
    typer.echo(results.summary())
    if results.failures:
        raise Refused(results.failures[0])

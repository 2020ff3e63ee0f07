from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..offline_options import DeploymentOptions, OutputOptions
from ..option_groups import with_option_groups
from ..step_options import StepOptions


@with_option_groups
def command(
    asked: StepOptions,
    options: DeploymentOptions,
    written: OutputOptions,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="What the robot did in the first run."),
    ] = None,
    junit: Annotated[Path | None, typer.Option(help="Write the results as JUnit XML.")] = None,
    plots: Annotated[
        Path | None,
        typer.Option(help="A folder for a plot of each failure; by default, that of --junit."),
    ] = None,
) -> None:
    """Run in closed loop with the simulated robot, faster than real time. A script is a test."""
    from motion_gen.core.errors import Refused
    from motion_gen.formats.motion_files import output_format
    from motion_gen.stream.rig.trials import cases, run_trial

    from ..trial_reports import Results

    if output:
        output_format(output, written.to)
    script, deployment = asked.script(), options.deployment()
    studio, chosen = deployment.studio, deployment.studio.settings
    results = Results(script.name, plots or (junit and junit.parent))
    for number, case in enumerate(
        cases(script.variations, chosen.seed, deployment.simulated_robot)
    ):
        trial = run_trial(studio, script, case)
        results.add(trial)
        refused_outright = trial.failure and (trial.reference.qpos == trial.reference.qpos[0]).all()
        if output and number == 0 and not refused_outright:
            meta = {"prompt": asked.text, "settings": {"case": str(case)}}
            written.write(output, trial.measured, trial.markers, studio, **meta)
    if junit:
        results.write_junit(junit)
    typer.echo(results.summary())
    if results.failures:
        raise Refused(results.failures[0].removeprefix("refused: "))

from __future__ import annotations

import math

import typer

from ..file_options import Output
from ..offline_options import DeploymentOptions, OutputOptions
from ..option_groups import with_option_groups
from ..step_options import StepOptions


@with_option_groups
def command(
    asked: StepOptions, output: Output, options: DeploymentOptions, written: OutputOptions
) -> None:
    """Write a validated reference. It starts standing at the origin facing +x and ends standing."""
    from motion_gen.core.errors import printable
    from motion_gen.formats.motion_files import output_format

    output_format(output, written.to)
    script, studio = asked.script(), options.deployment().studio
    generated = studio.generate(*script.steps)
    facts = studio.settings.model_dump(exclude_defaults=True) | {
        "profile": studio.guard_settings.chosen_profile,
        "goal": asked.goal,
        "seconds": asked.seconds,
    }
    motion, markers = generated.motion, generated.markers
    written.write(output, motion, markers, studio, prompt=asked.text, settings=facts)
    for step in generated.steps:
        miss_m = step.constraint_error
        met = "" if math.isnan(miss_m) else f", constraints met within {miss_m:.3f} m"
        typer.echo(printable(f"{step.label}: tracked within {step.joint_error:.3f} rad{met}"))
        for note in step.notes:
            typer.echo(f"  note: {note}")
    typer.echo(f"wrote {motion.seconds:.1f} s to {output}")

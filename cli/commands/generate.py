from __future__ import annotations

import typer

from ..file_options import Output, To, Urdf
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
    output: Output,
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
) -> None:
    """Write a validated reference. It starts standing at the origin facing +x and ends standing."""
    import math

    from motion_gen.formats import write_motion
    from motion_gen.formats.motion_files import output_format

    from ..deployment import deployment_of
    from ..step_options import script_of

    output_format(output, to)
    script = script_of(text, goal, seconds, constraints)
    studio = deployment_of(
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
    ).studio
    generated, chosen = studio.generate(*script.steps), studio.settings
    facts = chosen.model_dump(exclude_defaults=True) | {
        "profile": studio.guard_settings.chosen_profile,
        "goal": goal,
        "seconds": seconds,
    }
    meta = {"prompt": text, "model": chosen.model, "seed": chosen.seed, "settings": facts}
    write_motion(output, generated.motion, studio.pipeline.robot, to, meta)
    for step in generated.steps:
        met = (
            ""
            if math.isnan(step.constraint_error)
            else f", constraints met within {step.constraint_error:.3f} m"
        )
        typer.echo(f"{step.label}: tracked within {step.joint_error:.3f} rad{met}")
        for note in step.notes:
            typer.echo(f"  note: {note}")
    typer.echo(f"wrote {generated.motion.seconds:.1f} s to {output}")

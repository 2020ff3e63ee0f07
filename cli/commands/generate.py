from __future__ import annotations

import typer

from ..file_options import Output, Profile, To, Urdf
from ..step_options import Constraints, Goal, Model, Samples, Seconds, Seed, Set, Text, Tracker


def command(
    text: Text,
    output: Output,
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
) -> None:
    """Write a validated reference. It starts standing at the origin facing +x and ends standing."""
    import math

    from motion_gen.formats import write_motion
    from motion_gen.formats.motion_files import output_format
    from motion_gen.stream.offline import Studio

    from ..step_options import planner_settings, script_of

    output_format(output, to)
    script = script_of(text, goal, seconds, constraints)
    options = {"model": model, "samples": samples, "tracker": tracker, "urdf": urdf and str(urdf)}
    chosen = planner_settings(settings, seed=seed, **options)
    studio = Studio(chosen, profile)
    generated = studio.generate(*script.steps)
    facts = chosen.model_dump(exclude_defaults=True) | {
        "profile": profile,
        "goal": goal,
        "seconds": seconds,
    }
    meta = {"prompt": text, "model": chosen.model, "seed": seed, "settings": facts}
    write_motion(output, generated.motion, studio.stages.robot, to, meta)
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

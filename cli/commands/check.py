from __future__ import annotations

import json
from functools import partial
from typing import Annotated

import typer

from motion_gen.core.errors import MotionGenError, Refused

from ..file_options import Format, Fps, Jobs, Profile, Source, Urdf


def command(
    source: Source,
    format: Format = None,
    fps: Fps = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print an object, or for a folder a list of them.")
    ] = False,
    profile: Profile = "full",
    tracker: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="A TWIST2 or wbc-mjlab ONNX file, or a SONIC folder."),
    ] = None,
    urdf: Urdf = None,
    jobs: Jobs = None,
) -> None:
    """Judge a G1 motion as it is: limits, contacts, skate, balance, seams and physics."""
    from ..batch import Job, jobs_in, print_notes, raise_for, run_all
    from ..check_report import Report, judges, report_on
    from ..check_text import as_line, as_text

    whole = Job(source, format, fps, urdf)
    if not whole.is_folder:
        report = report_on(profile, tracker, whole)
        print(json.dumps(report, indent=2) if as_json else as_text(report))
        raise typer.Exit(0 if report["passed"] else 1)

    files = jobs_in(whole)
    judges(whole.robot, profile, tracker)  # fails once, not for every file
    results = run_all(partial(report_on, profile, tracker), files, jobs)
    reports: list[Report] = [
        {"file": str(job.source), "passed": False, "error": str(result)}
        if isinstance(result, MotionGenError)
        else result
        for job, result in zip(files, results, strict=True)
    ]
    if not as_json:
        print_notes({job: r.get("notes", []) for job, r in zip(files, reports, strict=True)})
    print(json.dumps(reports, indent=2) if as_json else "\n".join(map(as_line, reports)))
    failures = [result for result in results if isinstance(result, MotionGenError)]
    raise_for([*failures, *(Refused() for r in reports if r.get("violations"))], len(files))

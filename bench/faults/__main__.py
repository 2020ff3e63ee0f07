"""Runs the campaign. The planner, the guard, a bridge and the simulated robot share one clock."""

from __future__ import annotations

import itertools
import sys

import typer

from .campaign import FAULTS, report, run_fault
from .rig import CONTROLLERS


def main(
    rounds: int = 17, first: int = 0, model: str = "builtin", controller: str = "", fault: str = ""
) -> None:
    """A round is each of 30 faults with each of 4 controllers. Exits with 1 if any run failed.

    `controller` and `fault` keep only those whose names contain them.
    """
    controllers = [name for name in CONTROLLERS if controller in name]
    faults = [name for name in FAULTS if fault in name]
    runs = []
    for number, name, kind in itertools.product(range(first, first + rounds), controllers, faults):
        runs.append(run_fault(name, kind, number, model))
        figures = " ".join(f"{value:.2f}" for value in runs[-1].judgement[1:])
        print(number, name, kind, figures, runs[-1].judgement.failure, sep="; ", file=sys.stderr)
    print(f"Model {model}, {len(runs)} runs\n\n{report(runs)}")
    raise typer.Exit(any(run.judgement.failure for run in runs))


typer.run(main)

"""Every action of a model in closed loop, on random bodies: it should play, and never fall.

A third of the runs are one action, a third switch to another in mid-motion, and a third are
stopped at a random moment. The profiles take turns.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
import typer

from motion_gen.core.intent import Intent
from motion_gen.core.limits import PROFILES
from motion_gen.core.settings import parse
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.stream.command import OutcomeKind
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig
from motion_gen.stream.settings import PlannerSettings

KINDS = ("plain", "switched", "stopped")
_REST_WITHIN_S, _WATCHED_AFTER_S = 10.0, 1.0


class Run(NamedTuple):
    number: int
    profile: str
    kind: str
    action: str
    fell: bool
    hesitated: bool
    toned_down: bool
    refusal: str  # empty if it was carried out


@cache
def _studio(profile: str, model: str, tracker: str, bank: str) -> Studio:
    settings = {"model": model, "tracker": tracker, "ardy": {"bank": bank}}
    return Studio(parse(PlannerSettings, settings), profile)


def run_once(number: int, seconds: float, model: str, tracker: str, bank: str = "") -> Run:
    """The same arguments give the same run."""
    profile, kind = PROFILES[number % len(PROFILES)], KINDS[number % len(KINDS)]
    studio, random = _studio(profile, model, tracker, bank), np.random.default_rng(number)
    actions = studio.catalog.model.actions()
    combinations = len(PROFILES) * len(KINDS)
    round_, combination = divmod(number, combinations)
    action = actions[(round_ + combination * len(actions) // combinations) % len(actions)]
    conditions = Conditions.drawn(random, number)
    rig = Rig(studio, SimulatedRobot(studio.pipeline.robot, tracker or None, conditions), number)
    rig.arm()
    refusal, notes, moment_s = "", "", random.uniform(0.2, 0.8) * seconds
    if kind == "plain":
        outcome = rig.perform(Intent(action, seconds=seconds))
    else:
        first = str(random.choice(actions)) if kind == "switched" else action
        rig.planner.perform(Intent(first, seconds=seconds), lambda outcome: None)
        rig.run(moment_s)
        if kind == "switched":
            outcome = rig.perform(Intent(action, seconds=seconds - moment_s))
        else:
            rig.guard.stop("told to stop")
    if kind != "stopped":
        refusal = "" if outcome.kind is OutcomeKind.DONE else outcome.message
        notes = " ".join(outcome.notes)
    rig.run(_REST_WITHIN_S, until=lambda: rig.guard.buffer.at_rest)
    rig.run(_WATCHED_AFTER_S)
    changes = "hesitated" in notes, "toned down" in notes
    return Run(number, profile, kind, action, rig.simulated.fallen, *changes, refusal)


def report(runs: list[Run]) -> str:
    lines = [f"{sum(run.fell for run in runs)} falls in {len(runs)} runs"]
    for profile in PROFILES:
        for kind in KINDS[:2]:
            own = [run for run in runs if (run.profile, run.kind) == (profile, kind)]
            done = [run for run in own if not run.refusal]
            hesitant, calmer = (sum(r.hesitated for r in done), sum(r.toned_down for r in done))
            share = f"{len(done)} of {len(own)} done; {hesitant} hesitated, {calmer} toned down"
            lines.append(f"{profile}, {kind}: {share}")
    causes = Counter(re.split(r" is \d", run.refusal)[0] for run in runs if run.refusal)
    return "\n".join([*lines, *(f"{count:5} {cause}" for cause, count in causes.most_common())])


def main(
    count: int = 5000,
    first: int = 100_000,
    seconds: float = 5.0,
    model: str = "builtin",
    tracker: str = "",
    bank: str = "",
) -> None:
    """Exits with 1 after any fall. Runs below 100,000 were used in tuning."""
    runs = []
    for number in range(first, first + count):
        runs.append(run_once(number, seconds, model, tracker, bank))
        print(*runs[-1], sep="; ", file=sys.stderr)
    print(report(runs))
    raise typer.Exit(any(run.fell for run in runs))


if __name__ == "__main__":
    typer.run(main)

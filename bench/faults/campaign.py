"""One run of the campaign, and the tables that sum many up."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import Refused

from .judge import Judgement, judge
from .lies import LIES
from .outages import OUTAGES, set_going
from .rig import FaultRig, studio_for

FAULTS = OUTAGES | LIES


class Run(NamedTuple):
    controller: str
    fault: str
    round: int
    judgement: Judgement


def run_fault(controller: str, fault: str, round: int, model: str = "builtin") -> Run:
    """The same arguments give the same run."""
    seed = zlib.crc32(f"{controller} {fault} {round}".encode()) >> 1
    rig = FaultRig(studio_for(controller, fault in LIES, model), seed)
    try:
        rig.arm()
        if fault not in LIES:
            set_going(rig)
        FAULTS[fault](rig)
    except Refused as refusal:
        return Run(controller, fault, round, Judgement(str(refusal), *[math.nan] * 5))
    return Run(controller, fault, round, judge(rig))


def report(runs: list[Run]) -> str:
    """Markdown. Pairs are the median and, in brackets, the worst."""
    controllers = list(dict.fromkeys(run.controller for run in runs))
    columns = [[run for run in runs if run.controller == name] for name in controllers]
    rows = [["To a standstill after", *controllers], ["---"] * (1 + len(columns))]
    for fault in dict.fromkeys(run.fault for run in runs):
        rows.append([fault, *(_standstill(column, fault) for column in columns)])
    braking = (_values(column, "braking_s") for column in columns)
    rows.append(["time to braking", *(f"{np.median(s):.2f} s ({s.max():.2f} s)" for s in braking)])
    for name, field in (("pelvis to the fence", "fence_m"), ("body to a wall", "wall_m")):
        rows.append(
            [f"least from the {name}", *(f"{_values(c, field).min():.2f} m" for c in columns)]
        )
    failed = [run for run in runs if run.judgement.failure]
    counts = (f"{sum(run in failed for run in column)} of {len(column)}" for column in columns)
    rows.append(["failed", *counts])
    failures = [
        f"{r.controller}, {r.fault}, round {r.round}: {r.judgement.failure}" for r in failed
    ]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *failures])


def _values(runs: Iterable[Run], field: str) -> np.ndarray:
    """Those that were measured, or else one NaN."""
    values = np.array([getattr(run.judgement, field) for run in runs])
    return values[~np.isnan(values)] if not np.isnan(values).all() else np.array([math.nan])


def _standstill(runs: list[Run], fault: str) -> str:
    struck = [run for run in runs if run.fault == fault]
    seconds, metres = _values(struck, "seconds"), _values(struck, "metres")
    median = f"{np.median(seconds):.1f} s, {np.median(metres):.2f} m"
    return f"{median} ({seconds.max():.1f} s, {metres.max():.2f} m)"

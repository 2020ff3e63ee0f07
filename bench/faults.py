"""The fault campaign: seeded faults at random moments of motion, with each controller.

The planner, the guard, the bridge and the simulated robot run on one virtual clock. A run fails
if the robot falls, if the controller is asked to cross a joint limit, or if no stand follows.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import typer

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import FPS, Array
from motion_gen.core.planar import Pose2
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings

from .fault_kinds import FAULTS
from .fault_rig import CONTROLLERS, FaultRig

_STRIKE_S = (0.6, 1.8)  # after the command
_LONGEST_STOP_S = 8.0
_QUIET_FRAMES = 15
# At a standstill, over this many frames, the pelvis and every joint move less than this.
_SPAN_FRAMES, _STILL_M, _STILL_RAD = 5, 0.02, 0.1


@dataclass(frozen=True)
class Run:
    """Seconds and metres are from the fault, or from the stop that ends it, to a standstill."""

    controller: str
    fault: str
    seed: int  # of the round
    action: str
    failure: str
    seconds: float
    metres: float
    braking_s: float  # from a call to stop; NaN without one, infinite if the early stop was missed


def run_round(
    studio: Studio, controller: str, seed: int, faults: Iterable[str] = FAULTS
) -> Iterator[Run]:
    """Each fault once, in a random order, on one robot that has to recover from each."""
    rig = FaultRig(studio, controller, seed)
    order = rig.random.permutation(list(faults)).tolist()
    going = _set_going(rig, order[0])
    for fault, following in zip(order, [*order[1:], ""], strict=True):
        action = going
        FAULTS[fault](rig)
        struck = len(rig.measured)
        stood = rig.run(_LONGEST_STOP_S, lambda: _is_over(rig, struck))  # noqa: B023 (used at once)
        path = np.array(rig.measured[rig.marked - 1 :])
        moving = np.flatnonzero(_moving(path))
        seconds = (moving[-1] + _SPAN_FRAMES) / FPS if len(moving) else 0.0
        metres = float(np.linalg.norm(path[:, :2] - path[0, :2], axis=1).max())
        braking_s = rig.braking_s
        failure = "fell" if rig.simulated.fallen else rig.crossed() or ("" if stood else "no stand")
        try:
            if not failure:
                going = _set_going(rig, following)
        except Refused as refusal:
            failure = f"no recovery: {refusal}"
        yield Run(controller, fault, seed, action, failure, seconds, metres, braking_s)
        if failure:
            rig = FaultRig(studio, controller, int(rig.random.integers(2**31)))
            going = _set_going(rig, following)


def _set_going(rig: FaultRig, fault: str) -> str:
    """Commands that are refused, or over before the fault is due, are passed over."""
    rig.mend()
    random = rig.random
    for _ in range(20):
        if fault == "lost odometry":
            ahead = Pose2(random.uniform(2, 4), random.uniform(-2, 2), random.uniform(-1, 1))
            intent = Intent(route=Course(Pose2.of(rig.simulated.qpos) @ ahead))
        elif random.random() < 0.5:
            intent = Intent(route=Velocity(*random.uniform((-0.3, -0.15, -0.6), (0.7, 0.15, 0.6))))
        else:
            intent = Intent(str(random.choice(rig.catalog.actions())))
        rig.desk.perform(intent, lambda outcome: None)
        rig.run(random.uniform(*_STRIKE_S))
        performance = rig.desk.planner.performance
        if performance and rig.supervisor.report().state.value == "moving":
            return performance.label
    raise Refused(f"the robot cannot be set going: {rig.desk.report().reason}")


def _moving(path: Array) -> Array:
    change = path[_SPAN_FRAMES:] - path[:-_SPAN_FRAMES]
    pelvis, joints = np.linalg.norm(change[:, :3], axis=1), np.abs(change[:, 7:]).max(axis=1)
    return (pelvis > _STILL_M) | (joints > _STILL_RAD)


def _is_over(rig: FaultRig, struck: int) -> bool:
    if rig.simulated.fallen:
        return True
    if len(rig.measured) < struck + _QUIET_FRAMES:
        return False
    told = np.nan_to_num(rig.commanded[-_QUIET_FRAMES:])
    resting = (told == told[-1]).all() and (rig.supervisor.guard.at_rest or not rig.guard_runs)
    return bool(resting and not _moving(np.array(rig.measured[-_QUIET_FRAMES:])).any())


def _spread(runs: list[Run]) -> str:
    seconds, metres = np.array([(run.seconds, run.metres) for run in runs]).T
    median = f"{np.median(seconds):.1f} s, {np.median(metres):.2f} m"
    return f"{median} ({seconds.max():.1f} s, {metres.max():.2f} m)"


def report(runs: list[Run]) -> str:
    """Markdown: the median and, in brackets, the worst seconds and metres to a standstill."""
    controllers = list(dict.fromkeys(run.controller for run in runs))
    columns = [[run for run in runs if run.controller == name] for name in controllers]
    rows = [["Fault", *controllers], ["---"] * (1 + len(columns))]
    for fault in FAULTS:
        rows.append([fault, *(_spread([r for r in c if r.fault == fault]) for c in columns)])
    braking = [[r.braking_s for r in c if not math.isnan(r.braking_s)] for c in columns]
    latest = (max(filter(math.isfinite, times), default=math.nan) for times in braking)
    rows.append(["latest braking after a stop", *(f"{time:.2f} s" for time in latest)])
    missed = (f"{times.count(math.inf)} of {len(times)}" for times in braking)
    rows.append(["stops that missed the early stop", *missed])
    rows.append(["failed", *(f"{sum(bool(r.failure) for r in c)} of {len(c)}" for c in columns)])
    failures = [f"{r.controller}, seed {r.seed}, {r.fault} in {r.action}: {r.failure}"
                for r in runs if r.failure]  # fmt: skip
    late = [f"{r.controller}, seed {r.seed}, {r.fault}: missed the early stop"
            for r in runs if r.braking_s == math.inf]  # fmt: skip
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *failures, *late])


def main(rounds: int = 16, seed: int = 0, model: str = "", controller: str = "") -> None:
    """A round is 16 faults with each of 4 controllers. Exits with 1 if any run failed."""
    settings = PlannerSettings(model=model) if model else PlannerSettings()
    studios = {profile: Studio(settings, profile) for profile in set(CONTROLLERS.values())}
    chosen = [name for name in CONTROLLERS if name.startswith(controller)]
    runs = [
        run
        for name, number in itertools.product(chosen, range(seed, seed + rounds))
        for run in run_round(studios[CONTROLLERS[name]], name, number)
    ]
    print(f"Model {settings.model}, {len(runs)} faults\n\n{report(runs)}")
    raise typer.Exit(any(run.failure for run in runs))


if __name__ == "__main__":
    typer.run(main)

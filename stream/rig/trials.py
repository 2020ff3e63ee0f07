"""A script as a test: run in closed loop under each of its variations, and judged."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FPS
from motion_gen.core.markers import Marker
from motion_gen.core.motion import Motion
from motion_gen.core.planar import ORIGIN
from motion_gen.formats.script import Script, Variations
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot

from ..command import StepResult
from ..offline import Studio
from ..reading import read_steps
from .rig import Rig
from .stagehand import Stagehand

_PUSH_EVERY_FRAMES = 3 * FPS
_AFTER_S, _LONGEST_S = 1.0, 24 * 3600.0


@dataclass(frozen=True)
class Case:
    """One combination of a script's variations."""

    conditions: Conditions
    push_m_s: float

    def __str__(self) -> str:
        c = self.conditions
        return (
            f"seed {c.seed}, friction {c.friction:g}, payload {c.payload_kg:g} kg, "
            f"delay {c.delay_s:g} s, push {self.push_m_s:g} m/s"
        )


@dataclass(frozen=True, eq=False)
class Trial:
    """One run. It passed if `failure` is empty."""

    case: Case
    measured: Motion  # what the simulated robot did
    reference: Motion  # what it was told to do
    failure: str
    steps: tuple[StepResult, ...]
    markers: list[Marker]
    box_errors: list[float]  # of each box that was put down, m
    notes: tuple[str, ...]  # what was adapted


def cases(variations: Variations, first_seed: int, given: Mapping[str, Any]) -> Iterator[Case]:
    """`given` are the simulated robot's parameters, which hold for what a script does not vary."""
    unvaried = {"delay", "payload", "friction"} - variations.model_fields_set
    fixed = {name: [float(given[name])] for name in unvaried & given.keys()}
    variations = variations.model_copy(update=fixed)
    seeds = range(first_seed, first_seed + variations.seeds)
    amounts = (variations.delay, variations.payload, variations.friction, variations.push)
    for delay, payload, friction, push, seed in itertools.product(*amounts, seeds):
        yield Case(Conditions(delay, payload, friction, seed=seed), push)


def run_trial(studio: Studio, script: Script, case: Case) -> Trial:
    """Raises `InputError` for a step that is unusable."""
    with suppress(Refused):  # which fails the run, below
        read_steps(script.steps, ORIGIN, None, studio.catalog, studio.settings)
    is_sonic = (
        studio.guard_settings.controller == "sonic"
    )  # which balances with the policy that validates
    tracker = studio.settings.validating_tracker if is_sonic else studio.settings.tracker
    seed, robot = case.conditions.seed, studio.pipeline.robot
    simulated = SimulatedRobot(robot, tracker or None, case.conditions)
    rig = Rig(studio, simulated, seed)
    rig.arm()
    directions, stagehand = np.random.default_rng(seed), Stagehand(rig)

    def each_frame() -> None:
        if case.push_m_s and rig.frame % _PUSH_EVERY_FRAMES == 2 * FPS:
            angle = directions.uniform(0, 2 * math.pi)
            simulated.push([case.push_m_s * math.cos(angle), case.push_m_s * math.sin(angle)])
        stagehand.step()

    rig.each_frame = each_frame
    outcome = rig.perform(script.steps, _LONGEST_S)
    rig.each_frame = stagehand.step
    rig.run(10.0, until=lambda: rig.guard.buffer.at_rest)
    rig.run(_AFTER_S)
    failure = stagehand.failure if outcome.succeeded else f"{outcome.kind}: {outcome.message}"
    if simulated.fallen:
        number = outcome.steps[-1].number if outcome.steps else 1
        failure = f"step {number}: the simulated robot fell" if script.stays_up else ""
    reference = Motion.from_qpos(np.array(rig.references), robot)
    return Trial(
        case,
        rig.recorded(),
        reference,
        failure,
        outcome.steps,
        rig.markers,
        stagehand.box_errors,
        outcome.notes,
    )

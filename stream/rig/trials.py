"""A script as a test: run in closed loop under each of its variations, and judged."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats.script import Script, Variations
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot

from ..command import Outcome, OutcomeKind
from ..offline import Studio
from ..resolution import resolve
from .rig import Rig

_PUSH_EVERY_FRAMES = 3 * FPS
_AFTER_S = 1.0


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
    steps: list[tuple[float, Outcome]] = field(default_factory=list)  # when each began, s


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
    is_sonic = (
        studio.guard_settings.controller == "sonic"
    )  # which balances with the policy that validates
    tracker = studio.settings.validating_tracker if is_sonic else studio.settings.tracker
    seed, robot = case.conditions.seed, studio.pipeline.robot
    simulated = SimulatedRobot(robot, tracker or None, case.conditions)
    rig = Rig(studio, simulated, seed)
    rig.arm()
    directions = np.random.default_rng(seed)

    def push() -> None:
        if case.push_m_s and rig.frame % _PUSH_EVERY_FRAMES == 2 * FPS:
            angle = directions.uniform(0, 2 * math.pi)
            simulated.push([case.push_m_s * math.cos(angle), case.push_m_s * math.sin(angle)])

    rig.each_frame = push
    steps, failure = [], ""
    for number, step in enumerate(script.steps, 1):
        intent = step.intent_at(Pose2.of(simulated.qpos))
        if not step.is_met_by(OutcomeKind.REFUSED):
            resolve(intent, Pose2.of(simulated.qpos), studio.settings, studio.catalog.clips)
        steps.append((len(rig.measured) / FPS, outcome := rig.perform(intent)))
        if not simulated.fallen and not step.is_met_by(outcome.kind):
            failure = (
                f"step {number}: expected {step.expect}, but {outcome.kind}: {outcome.message}"
            )
        if failure or simulated.fallen:
            break
        rig.run(10.0, until=lambda: rig.guard.buffer.at_rest)
    rig.each_frame = lambda: None
    rig.run(_AFTER_S)
    if simulated.fallen and script.stays_up:
        failure = f"step {len(steps)}: the simulated robot fell"
    return Trial(
        case, rig.recorded(), Motion.from_qpos(np.array(rig.references), robot), failure, steps
    )

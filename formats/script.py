"""Scripts: a short YAML file of `perform` steps, with what to expect and what to vary.

Lengths are metres and angles degrees.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
import yaml
from pydantic import BeforeValidator, Field, NonNegativeFloat

from motion_gen.core.conditions import Delay, Friction, Payload
from motion_gen.core.errors import InputError
from motion_gen.core.intent import (
    Constraint,
    Course,
    Intent,
    LimbTarget,
    Route,
    Sampling,
    Velocity,
    Waypoint,
)
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.settings import Settings, parse

_MAX_BYTES, _MAX_DEPTH, _MAX_STEPS, _MAX_RUNS = 1_000_000, 12, 1000, 10_000

Triple = tuple[float, float, float]
Expectation = Literal["done", "arrived", "refused", "any"]
_one_or_more = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_Amount = TypeVar("_Amount")
Amounts = Annotated[list[_Amount], _one_or_more, Field(min_length=1)]


class Variations(Settings):
    """`simulate` runs every combination."""

    seeds: int = Field(default=1, ge=1)
    friction: Amounts[Friction] = Field(default=[0.8])
    payload: Amounts[Payload] = Field(default=[1.5])  # kg on the torso
    delay: Amounts[Delay] = Field(default=[0.01])  # s from the tracker to the motors
    push: Amounts[NonNegativeFloat] = Field(default=[0.0])  # m/s in a random direction, every 3 s


@dataclass(frozen=True, eq=False)
class Step:
    intent: Intent
    relative: bool = False  # its places are from where the robot stands when it begins
    expect: Expectation = "done"  # "done" is met by arriving too

    def intent_at(self, robot: Pose2) -> Intent:
        return self.intent.moved(robot) if self.relative else self.intent

    def is_met_by(self, outcome: str) -> bool:
        return self.expect in ("any", outcome) or (self.expect, outcome) == ("done", "arrived")


@dataclass(frozen=True, eq=False)
class Script:
    """Places are in odometry's frame. Offline, the robot starts at its origin."""

    steps: list[Step]
    variations: Variations = field(default_factory=Variations)
    stays_up: bool = True
    name: str = "command"


class _Target(Settings):
    time: float
    waypoint: tuple[float, float] | Triple | None = None
    left_hand: Triple | None = None
    right_hand: Triple | None = None
    left_foot: Triple | None = None
    right_foot: Triple | None = None
    orientation: Triple | None = None  # of the limbs: roll, pitch, yaw


class _Step(Settings):
    text: str = ""
    clip: str = ""
    goal: Triple | None = None
    via: list[tuple[float, float]] = Field(default=[])
    velocity: Triple | None = None
    constraints: str | list[_Target] = Field(default=[])
    seconds: float | None = Field(default=None, gt=0)
    wait: float | None = Field(default=None, gt=0)
    seed: int | None = Field(default=None, ge=0)
    samples: int = Field(default=0, ge=0, le=1000)
    history_frames: int = Field(default=0, ge=0, le=1000)
    steps: int = Field(default=0, ge=0, le=1000)
    text_guidance: float = -1.0
    constraint_guidance: float = -1.0
    relative: bool = False
    expect: Expectation = "done"


class _File(Settings):
    version: Literal["1"] = "1"
    steps: list[Any] = Field(min_length=1, max_length=_MAX_STEPS)
    vary: Variations = Variations()
    stays_up: bool = True


def read_script(path: Path) -> Script:
    """Raises `InputError`, naming the step at fault."""
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"it is over {_MAX_BYTES // 1000} kB")
        document = _document(path.read_bytes())
        whole = parse(_File, document if isinstance(document, dict) else {"steps": document}, "key")
        vary = whole.vary
        if (
            vary.seeds * math.prod(map(len, (vary.friction, vary.payload, vary.delay, vary.push)))
            > _MAX_RUNS
        ):
            raise InputError(f"vary asks for over {_MAX_RUNS} runs")
        steps = [_step(number, step, path.parent) for number, step in enumerate(whole.steps, 1)]
    except (OSError, yaml.YAMLError, InputError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    return Script(steps, vary, whole.stays_up, path.stem)


def _document(content: bytes) -> Any:
    depth = 0
    for event in yaml.parse(content):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
            event, yaml.CollectionEndEvent
        )
        if isinstance(event, yaml.AliasEvent) or depth > _MAX_DEPTH:
            raise InputError(f"YAML aliases and nesting over {_MAX_DEPTH} deep are not read")
    return yaml.load(content, _Loader)


class _Loader(yaml.BaseLoader):
    """Leaves scalars as text, so that "no" stays a word, and refuses a key that is given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        pairs = super().construct_mapping(node, deep).items()
        mapping = {str(key).lower(): value for key, value in pairs}
        if len(mapping) != len(node.value):
            raise InputError(
                f"a key is repeated after line {node.start_mark.line + 1}; is a - missing?"
            )
        return mapping


def _step(number: int, entry: Any, folder: Path) -> Step:
    try:
        step = parse(_Step, entry if isinstance(entry, dict) else {"text": entry}, "key")
        if step.text and step.clip:
            raise InputError("give text or a clip, not both")
        if step.wait and step.model_fields_set - {"wait", "expect"}:
            raise InputError("wait stands alone; use seconds for a duration")
        constraints = _constraints(step.constraints, folder)
        seconds = step.seconds or step.wait
        sampling = Sampling(*(getattr(step, name) for name in Sampling._fields))
        text = step.text or step.clip
        intent = Intent(
            text, _route(step), constraints, seconds, step.seed, sampling, bool(step.clip)
        )
    except InputError as error:
        raise InputError(f"step {number}: {error}") from error
    return Step(intent, step.relative, step.expect)


def _route(step: _Step) -> Route | None:
    if step.via and not step.goal:
        raise InputError("via needs a goal")
    if step.velocity:
        if step.goal or not step.seconds:
            raise InputError("a velocity needs seconds, and no goal")
        return Velocity(*step.velocity[:2], math.radians(step.velocity[2]))
    if step.goal:
        goal = Pose2(*step.goal[:2], math.radians(step.goal[2]))
        return Course(goal, np.array(step.via).reshape(-1, 2))
    return None


def _constraints(given: str | list[_Target], folder: Path) -> tuple[Constraint, ...]:
    if isinstance(given, str):
        from .constraints import read_constraints

        return tuple(read_constraints(folder / given))
    found: list[Constraint] = []
    for target in given:
        if target.model_fields_set <= {"time", "orientation"}:
            raise InputError(f"the constraint at {target.time:g} s needs a waypoint or a limb")
        quat = (
            None if target.orientation is None else euler_to_quat(*np.radians(target.orientation))
        )
        for name, place in target:
            if name == "waypoint" and place:
                yaw = math.radians(place[2]) if len(place) == 3 else None
                found.append(Waypoint(target.time, np.array(place[:2]), yaw))
            elif name.endswith(("hand", "foot")) and place:
                found.append(LimbTarget(target.time, name, np.array(place), quat))
    return tuple(found)

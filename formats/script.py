"""Scripts: a short YAML file of `perform` steps, with what to expect and what to vary.

Lengths are metres and angles degrees.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BeforeValidator, Field, NonNegativeFloat

from motion_gen.core.conditions import Delay, Friction, Payload
from motion_gen.core.errors import InputError
from motion_gen.core.settings import Settings, parse
from motion_gen.core.step import MAX_STEPS, Step

from .script_step import step_of

_MAX_BYTES, _MAX_DEPTH, _MAX_RUNS = 1_000_000, 12, 10_000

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
class Script:
    """Places are in odometry's frame. Offline, the robot starts at its origin."""

    steps: list[Step]
    variations: Variations = field(default_factory=Variations)
    stays_up: bool = True
    name: str = "command"


class _File(Settings):
    version: Literal["1"] = "1"
    steps: list[Any] = Field(min_length=1, max_length=MAX_STEPS)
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
        return step_of(entry, folder)
    except InputError as error:
        raise InputError(f"step {number}: {error}") from error

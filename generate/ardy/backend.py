"""What the engine needs from a back end: a way to run a step."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .features import Floats
from .graph.inputs import Step


class BackendUnusable(Exception):
    """A back end cannot run here, or gives wrong answers."""


class StepResult(NamedTuple):
    """The outputs of `step_graph`: normalised, and starting with the history."""

    tokens: Floats
    frames: Floats


class Backend(Protocol):
    """A runtime that executes a step's graph: ONNX Runtime or torch, on some device."""

    def run(self, step: Step) -> StepResult: ...

"""What every balancing policy looks like to the simulation."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Flag, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from motion_gen.core.errors import InputError
from motion_gen.core.joints import FPS, Array
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import CONJUGATE, quat_multiply

from ..model import Servos

if TYPE_CHECKING:
    from onnx import ModelProto

TICKS_PER_FRAME = 2
CONTROL_HZ = FPS * TICKS_PER_FRAME

Floats = NDArray[np.float32]
Rewrite = Callable[["ModelProto"], "ModelProto"]
_LARGE_BYTES = 8e6  # of an ONNX file


class Form(Flag):
    """How a policy's networks are run."""

    ORIGINAL = 0
    INT8 = auto()
    BATCHED = auto()  # on several robots at once, even if it was exported for one
    FLOAT_ENCODER = auto()  # SONIC's encoder is left out of `INT8`


class Tracker(ABC):
    """A policy that runs at 50 Hz, from a command and the robot's state to joint targets.

    A *command* is the reference for one tick, in the form that the policy was trained on. All of
    the policy's state is in a *memory* array that the caller owns, so that a simulation can be
    copied. `act` takes one robot, or a batch of robots with one command or one each.
    """

    name: str
    servos: Servos
    look_ahead = 0  # frames that it reads beyond the one that it is heading for

    @abstractmethod
    def commands(self, rows: Array, robot: Robot) -> Floats:
        """One command for each tick from a 50 Hz qpos row to the next.

        The last `look_ahead` frames' worth of rows are only there to be read ahead. Commands do not
        depend on where the rows are on the floor, or on which way they face.
        """

    @abstractmethod
    def start(self, command: Floats, qpos: Array, qvel: Array) -> Floats:
        """The memory to start from, for a robot in this state."""

    @abstractmethod
    def act(self, memory: Floats, command: Floats, qpos: Array, qvel: Array) -> Floats | Array:
        """The 29 joint targets for this tick, rad. Updates `memory`."""


class PolicyNetwork:
    """An ONNX file with one input and one output. A large one may use a GPU or several cores.

    `for_batches` rewrites a graph that cannot take a batch as it is.
    """

    def __init__(
        self, path: Path, form: Form = Form.ORIGINAL, for_batches: Rewrite | None = None
    ) -> None:
        if not path.is_file():
            raise InputError(f"cannot use the tracker {path}: there is no such file")
        options, large = onnxruntime.SessionOptions(), is_large(path)
        options.intra_op_num_threads = min(max((os.cpu_count() or 1) // 2, 1), 4) if large else 1
        gpu = {"CUDAExecutionProvider"}.intersection(onnxruntime.get_available_providers())
        providers = [*(gpu if large and Form.INT8 not in form else ()), "CPUExecutionProvider"]
        options.log_severity_level = 4
        try:
            model = _rewritten(path, form, for_batches) if form else path
            self._session = onnxruntime.InferenceSession(model, options, providers)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise InputError(f"cannot use the tracker {path}: {error}") from error
        inputs, output = self._session.get_inputs(), self._session.get_outputs()[0]
        if len(inputs) != 1 or inputs[0].type != "tensor(float)":
            raise InputError(f"cannot use the tracker {path}: it must have one float32 input")
        self._input, self._outputs = inputs[0].name, [output.name]
        self._takes_batches = inputs[0].shape[0] != 1
        self.path = path
        self.shapes = (tuple(inputs[0].shape[1:]), tuple(output.shape[1:]))  # less the batch axis

    def __call__(self, inputs: Floats) -> Floats:
        """For one input, or a batch."""
        batch = inputs.reshape(-1, *self.shapes[0])
        if self._takes_batches:
            outputs = self._run(batch)
        else:
            outputs = np.concatenate([self._run(row[None]) for row in batch])
        return outputs if inputs.ndim == batch.ndim else outputs[0]

    def _run(self, batch: Floats) -> Floats:
        return self._session.run(self._outputs, {self._input: batch})[0]


def is_large(path: Path) -> bool:
    """Whether an ONNX file, or any in a folder, is so large that reading it sets a tick's time."""
    files = path.glob("*.onnx") if path.is_dir() else [path]
    return any(file.is_file() and file.stat().st_size > _LARGE_BYTES for file in files)


def _rewritten(path: Path, form: Form, for_batches: Rewrite | None) -> bytes:
    import onnx  # small trackers never need it

    from .quantization import quantized

    model = onnx.load(path)
    if Form.BATCHED in form:
        model = for_batches(model) if for_batches else model
        stored = {tensor.name for tensor in model.graph.initializer}
        for value in (*model.graph.input, *model.graph.output):
            if value.name not in stored:
                value.type.tensor_type.shape.dim[0].dim_param = "batch"
        del model.graph.value_info[:]  # their shapes are one robot's
    return (quantized(model) if Form.INT8 in form else model).SerializeToString()


def gravity(quat: Array) -> tuple[Any, Any, Any]:
    """The downward direction in the frame of a body with orientation (4,) or (N, 4)."""
    w, x, y, z = quat.T
    return 2 * (w * y - x * z), -2 * (w * x + y * z), 2 * (x * x + y * y) - 1


def body_rates(position: Array, rotation: Array, quat: Array) -> tuple[Array, Array]:
    """Linear and angular velocity over each tick, (T - 1, 3), in the body's frame at its end."""
    linear = (np.diff(position, axis=0)[:, None] @ rotation[1:])[:, 0]
    turn = quat_multiply(quat[:-1] * CONJUGATE, quat[1:])
    return linear * CONTROL_HZ, np.copysign(2 * CONTROL_HZ, turn[:, :1]) * turn[:, 1:]


def twist_angle(quat: Array) -> Array:
    """The rotation about the vertical, rad. Unlike `heading`, it is steady in a deep bow."""
    return 2 * np.arctan2(quat.T[3], quat.T[0])


def servos_for(inertia: Array) -> Servos:
    """The usual gains for rotors of this inertia: 10 Hz, and twice critical damping."""
    frequency = 20 * np.pi
    return Servos(inertia * frequency**2, 4 * inertia * frequency)

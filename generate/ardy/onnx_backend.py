"""A step run by ONNX Runtime: on a CPU, or replayed as a CUDA graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime as ort

from .backend import BackendUnusable, StepResult
from .checkpoint import Checkpoint
from .config import TOKEN_FRAMES
from .features import WIDTH
from .graph.builder import Graph, Tensors
from .graph.inputs import Step, arrange
from .graph.step import step_graph
from .graph.transformer import Target

Provider = tuple[str, dict[str, Any]]

CPU: Provider = ("CPUExecutionProvider", {})
CUDA: Provider = ("CUDAExecutionProvider", {"use_tf32": 0})  # float32 must mean float32


def has_cuda() -> bool:
    return CUDA[0] in ort.get_available_providers()


def open_session(
    graph: Graph, providers: Sequence[Provider], threads: int, weights_as_inputs: bool
) -> ort.InferenceSession:
    """A session on the first of `providers`. ONNX Runtime would fall back to the CPU unasked."""
    wanted = providers[0][0]
    if wanted not in ort.get_available_providers():
        raise BackendUnusable("this ONNX Runtime has no GPU support; install onnxruntime-gpu")
    if wanted != CPU[0]:
        ort.preload_dlls()  # CUDA's libraries, where pip installed them
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # its errors are raised too
    options.add_session_config_entry("session.force_spinning_stop", "1")  # leave cores to physics
    if not weights_as_inputs:
        values = [ort.OrtValue.ortvalue_from_numpy(each) for each in graph.weights.values()]
        options.add_external_initializers(list(graph.weights), values)
    model = graph.model(weights_as_inputs)
    session = ort.InferenceSession(model, options, providers, enable_fallback=0)
    if wanted not in session.get_providers():
        raise BackendUnusable(f"{wanted} did not start; check the driver and its CUDA libraries")
    return session


class CpuBackend:
    """A `Backend` with one session for steps of any size.

    `briefly` reads the weights where they lie, which starts sooner and runs slower.
    """

    def __init__(
        self, model: Checkpoint, target: Target, threads: int, briefly: bool = False
    ) -> None:
        graph = step_graph(model, target)
        self._config, self._weights = model.config, graph.weights if briefly else {}
        self._session = open_session(graph, [CPU], threads, weights_as_inputs=briefly)

    def run(self, step: Step) -> StepResult:
        inputs = {**arrange(self._config, step), **self._weights}
        return StepResult(*self._session.run(None, inputs))


class CudaBackend:
    """A `Backend` that captures each size of step as one CUDA graph, when it first meets it.

    All of them read one copy of the weights. `device="cpu"` does the same without the capture.
    """

    def __init__(self, model: Checkpoint, precision: str, device: str = "cuda") -> None:
        self._model, self._target, self._device = model, Target(precision, gpu=True), device
        self._weights: dict[str, ort.OrtValue] = {}
        self._sessions: dict[int, ort.InferenceSession] = {}  # by the number of iterations
        self._replays: dict[tuple[tuple[int, ...], ...], _Replay] = {}  # by the inputs' shapes

    def run(self, step: Step) -> StepResult:
        inputs = arrange(self._model.config, step, padded=True)
        shapes = tuple(values.shape for values in inputs.values())
        if shapes not in self._replays:
            session, tokens = self._session(len(step.updates)), len(inputs["window_rows"])
            outputs = {
                "tokens": np.empty((tokens, self._model.config.token_width), np.float32),
                "frames": np.empty((tokens * TOKEN_FRAMES, WIDTH), np.float32),
            }
            buffers = self._placed(inputs) | self._weights, self._placed(outputs)
            self._replays[shapes] = _Replay(session, *buffers, number=len(self._replays) + 1)
        return self._replays[shapes](inputs)

    def _session(self, iterations: int) -> ort.InferenceSession:
        if iterations not in self._sessions:
            graph = step_graph(self._model, self._target, unroll=iterations)
            capturing = (CUDA[0], {**CUDA[1], "enable_cuda_graph": 1})
            providers = [CPU if self._device == "cpu" else capturing]
            self._sessions[iterations] = open_session(graph, providers, 1, weights_as_inputs=True)
            self._weights = self._weights or self._placed(graph.weights)
        return self._sessions[iterations]

    def _placed(self, tensors: Tensors) -> dict[str, ort.OrtValue]:
        place = ort.OrtValue.ortvalue_from_numpy
        return {name: place(values.copy(), self._device) for name, values in tensors.items()}


class _Replay:
    """One size of step, on buffers that never move."""

    def __init__(
        self,
        session: ort.InferenceSession,
        inputs: dict[str, ort.OrtValue],
        outputs: dict[str, ort.OrtValue],
        number: int,
    ) -> None:
        self._session, self._inputs, self._outputs = session, inputs, outputs
        self._binding, self._options = session.io_binding(), ort.RunOptions()
        self._options.add_run_config_entry("gpu_graph_id", str(number))
        for name, buffer in inputs.items():
            self._binding.bind_ortvalue_input(name, buffer)
        for name, buffer in outputs.items():
            self._binding.bind_ortvalue_output(name, buffer)

    def __call__(self, inputs: Tensors) -> StepResult:
        for name, values in inputs.items():
            self._inputs[name].update_inplace(np.ascontiguousarray(values))
        self._binding.synchronize_inputs()  # the copies are not on the session's stream
        self._session.run_with_iobinding(self._binding, self._options)
        return StepResult(*(buffer.numpy().copy() for buffer in self._outputs.values()))
